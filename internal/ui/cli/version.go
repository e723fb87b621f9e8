package cli

import (
	"fmt"
	"runtime/debug"
)

// release is the newest version in CHANGELOG.md.
const release = "0.2.0"

func version() string {
	build, _ := debug.ReadBuildInfo()
	return versionOf(build)
}

// versionOf adds the commit to the release, where Go has stamped the build with one.
func versionOf(build *debug.BuildInfo) string {
	if build == nil {
		return release
	}
	var commit, changes string
	for _, setting := range build.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = setting.Value
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changes = ", with changes"
		}
	}
	if commit == "" {
		return release
	}
	return fmt.Sprintf("%s (commit %.12s%s)", release, commit, changes)
}
