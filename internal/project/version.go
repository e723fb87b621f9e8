package project

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"zrepl/internal/disk"
)

var (
	buildFiles = []string{"build.sbt", "build.mill", "build.mill.scala", "build.sc", "project.scala"}

	// The setting is a version, or a name that stands for one.
	versionSetting = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?://> *using +scala +|[^/\n]*(?:/[^/\n]+)*?\bscalaVersion\b[^=\n]*=[\s{]*(?:(?:T|Task) *[{(] *)?)"?([\w.]+)`)
	})
	versionFolder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:scala|src)-(\d)(?:\.(\d+|x))?([+-]?)$`) })
)

// usualVersion decides among the folders of several versions, if no build file does.
const usualVersion = "2.13"

// versionAround returns the version of Scala that the nearest build file, in a folder or above it, names. It may be empty.
func versionAround(folder string) string {
	folder, _ = filepath.Abs(folder)
	for {
		for _, name := range buildFiles {
			if build, err := disk.ReadSource(filepath.Join(folder, name)); err == nil {
				if version := versionIn(build.Text, folder); version != "" {
					return version
				}
			}
		}
		if filepath.Dir(folder) == folder {
			return ""
		}
		folder = filepath.Dir(folder)
	}
}

// versionIn reads the build file of a folder. A name in it may be defined in sbt's folder `project`.
func versionIn(build, folder string) string {
	setting := versionSetting().FindStringSubmatch(build)
	if setting == nil {
		return ""
	}
	if value := setting[1]; value[0] == '2' || value[0] == '3' {
		return value
	}
	name := setting[1][strings.LastIndex(setting[1], ".")+1:]
	definition := regexp.MustCompile(`\b` + name + `\b[^=\n]*=\s*"([23]\.[\w.]+)`)
	helpers, _ := fs.Glob(os.DirFS(folder), "project/*.scala")
	for _, helper := range helpers {
		if file, err := disk.ReadSource(filepath.Join(folder, helper)); err == nil {
			build += "\n" + file.Text
		}
	}
	if defined := definition.FindStringSubmatch(build); defined != nil {
		return defined[1]
	}
	return ""
}

// isForAnotherVersion reports whether a folder, such as scala-3 or scala-2.13+, is one whose sources a version does not use.
func isForAnotherVersion(name, version string) bool {
	parts := versionFolder().FindStringSubmatch(name)
	if parts == nil {
		return false
	}
	wanted := numbers(parts[1] + "." + parts[2])
	own := numbers(cmp.Or(version, usualVersion))
	order := slices.Compare(own[:min(len(own), len(wanted))], wanted)
	return order > 0 && parts[3] != "+" || order < 0 && parts[3] != "-"
}

func numbers(version string) (all []int) {
	for part := range strings.SplitSeq(version, ".") {
		if n, err := strconv.Atoi(part); err == nil {
			all = append(all, n)
		}
	}
	return all
}
