// Package project finds the sources in a folder, as sbt, Mill or scala-cli would.
package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"zrepl/internal/disk"
	"zrepl/lang/source"
)

// maxFiles keeps a folder such as / from being read as a program.
const maxFiles = 20_000

// Source is a file of a project.
type Source struct {
	Name string
	// Scala is the version that its build file names, or empty.
	Scala string
}

// Find lists the files that some paths stand for. A folder stands for its main sources, and for its tests if they are wanted.
func Find(paths []string, withTests bool) (sources []Source, err error) {
	seen := map[string]bool{}
	for _, path := range paths {
		found := []Source{{Name: path}}
		if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
			if found, err = search(path, withTests); err != nil {
				return nil, err
			}
		} else if filepath.Ext(path) == ".scala" {
			found[0].Scala = versionAround(filepath.Dir(path))
		}
		for _, s := range found {
			if whole, _ := filepath.Abs(s.Name); !seen[whole] {
				sources, seen[whole] = append(sources, s), true
			}
		}
	}
	return sources, nil
}

// Read reads the files that Find lists.
func Read(paths []string, withTests bool) ([]*source.File, error) {
	sources, err := Find(paths, withTests)
	if err != nil {
		return nil, err
	}
	files := make([]*source.File, len(sources))
	for i, s := range sources {
		if files[i], err = disk.ReadSource(s.Name); err != nil {
			return nil, err
		}
		files[i].Scala = s.Scala
	}
	return files, nil
}

func search(root string, withTests bool) (sources []Source, err error) {
	version, visited := versionAround(root), 0
	var tests []Source
	// The separator has a link to a folder followed.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		path = filepath.Clean(path)
		inner, _ := filepath.Rel(root, path)
		switch visited++; {
		case err != nil:
			return fmt.Errorf("cannot read %s: %w", path, err)
		case len(sources)+len(tests) > maxFiles || visited > 50*maxFiles:
			return fmt.Errorf("%s holds more than %d sources, or too many other files; name the project's own folder", root, maxFiles)
		case entry.IsDir() && inner != "." && isLeftOut(path, version):
			return filepath.SkipDir
		case entry.IsDir() || !isSource(entry.Name()):
		case isTest(inner):
			tests = append(tests, Source{path, version})
		default:
			sources = append(sources, Source{path, version})
		}
		return nil
	})
	if withTests || sources == nil {
		sources = append(sources, tests...)
	}
	if err == nil && sources == nil {
		return nil, fmt.Errorf("there is no .scala or .z file in %s", root)
	}
	return sources, err
}

func isSource(name string) bool {
	return !strings.HasPrefix(name, ".") && slices.Contains([]string{".scala", ".z"}, filepath.Ext(name))
}

// isTest reports whether a path within a project is that of a test source.
func isTest(path string) bool {
	names := strings.Split(filepath.ToSlash(path), "/")
	at := slices.IndexFunc(names, func(name string) bool { return name == "test" || name == "main" })
	return strings.HasSuffix(path, ".test.scala") || at >= 0 && names[at] == "test"
}

// isLeftOut reports whether a folder holds a build's own files, or the sources for another platform or version of Scala.
// Inside the sources, a package may have any of these names.
func isLeftOut(folder, version string) bool {
	name := filepath.Base(folder)
	beside := func(others ...string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return exists(filepath.Join(filepath.Dir(folder), other)) })
	}
	switch name {
	case "target":
		return !strings.Contains(filepath.ToSlash(folder), "src/")
	case "node_modules":
		return true
	case "resources":
		return beside(buildFiles...) || beside("scala", "src") || slices.Contains([]string{"main", "test"}, filepath.Base(filepath.Dir(folder)))
	case "project", "out", "mill-build":
		return beside(buildFiles...)
	case "js", "native", "js-native":
		return beside("jvm", "shared")
	}
	return strings.HasPrefix(name, ".") || isForAnotherVersion(name, version)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Resources returns the folders that a build would put on the class path beside some sources, those of the tests first.
func Resources(files []*source.File) (folders []string) {
	for _, file := range slices.Backward(files) {
		for folder := filepath.Dir(file.Name); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
			if name := filepath.Base(folder); name == "scala" || name == "src" || versionFolder().MatchString(name) {
				if resources := filepath.Join(filepath.Dir(folder), "resources"); !slices.Contains(folders, resources) {
					folders = append(folders, resources)
				}
				break
			}
		}
	}
	return folders
}

// Around returns the folder of the build that a path is only a part of. It is empty if there is none.
func Around(path string) string {
	whole, _ := filepath.Abs(path)
	for folder := whole; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if slices.ContainsFunc(buildFiles, func(name string) bool { return exists(filepath.Join(folder, name)) }) {
			if folder == whole {
				break
			}
			return folder
		}
	}
	return ""
}
