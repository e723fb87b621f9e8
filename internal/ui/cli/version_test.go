package cli

import (
	"os"
	"runtime/debug"
	"strings"
	"testing"
)

func TestReleaseIsTheNewestInTheChangelog(t *testing.T) {
	changelog, err := os.ReadFile("../../../CHANGELOG.md")
	if err != nil {
		t.Fatal(err)
	}
	if _, newest, _ := strings.Cut(string(changelog), "\n## "); !strings.HasPrefix(newest, release+"\n") {
		t.Errorf("the changelog does not start with %s", release)
	}
}

func TestVersionNamesTheCommit(t *testing.T) {
	commit := debug.BuildSetting{Key: "vcs.revision", Value: "0123456789abcdef"}
	for want, settings := range map[string][]debug.BuildSetting{
		release:                            nil,
		release + " (commit 0123456789ab)": {commit, {Key: "vcs.modified", Value: "false"}},
		release + " (commit 0123456789ab, with changes)": {commit, {Key: "vcs.modified", Value: "true"}},
	} {
		if got := versionOf(&debug.BuildInfo{Settings: settings}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
