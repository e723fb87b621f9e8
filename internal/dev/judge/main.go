// Judge holds zrepl up against real ZIO. It is for zrepl's developers, runs from the root of the project,
// and needs Java and Maven. See docs/testing.md.
package main

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"zrepl/internal/dev/judge/zio"
	"zrepl/internal/memory"
)

// home is this command's folder, from the root of the project.
const home = "internal/dev/judge"

// judge holds the flags that all subcommands share.
type judge struct{ java string }

func main() {
	memory.Tune()
	j := new(judge)
	root := &cobra.Command{Use: "judge", Short: "Compare zrepl with real ZIO", SilenceUsage: true}
	root.CompletionOptions.DisableDefaultCmd = true
	root.PersistentFlags().StringVar(&j.java, "java", "java", "the java `command`")
	root.AddCommand(j.agreeCommand(), j.faultsCommand(), showCommand(), j.recordCommand(), j.speedCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}

// programsIn returns the files that are named, and the .z files that are in the folders and that pass a test.
func programsIn(paths []string, wanted func(path string) bool) ([]string, error) {
	var files []string
	for _, root := range paths {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && (path == root || filepath.Ext(path) == ".z" && wanted(path)) {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, errors.New("there are no programs there")
	}
	return files, nil
}

func (j *judge) compile(files []string) ([]*zio.Program, error) {
	programs := make([]*zio.Program, len(files))
	for i, file := range files {
		var err error
		if programs[i], err = zio.Read(file); err != nil {
			return nil, err
		}
	}
	return programs, zio.Compile(j.java, programs...)
}
