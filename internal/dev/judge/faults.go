package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
)

// faultsFile describes the faults, from home.
const faultsFile = "testdata/faults.txt"

// faultVariable is the environment variable that names the fault to be tried.
const faultVariable = "JUDGE_FAULT"

// fault is a patch to a file of the runtime.
type fault struct{ name, file, old, new string }

func readFaults(file string) (faults []fault, err error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	for _, paragraph := range strings.Split(strings.TrimSpace(string(text)), "\n\n")[1:] {
		lines := strings.Split(paragraph, "\n")
		if len(lines) != 4 {
			return nil, fmt.Errorf("%s: %q does not have four lines", file, lines[0])
		}
		faults = append(faults, fault{lines[0], lines[1], lines[2], lines[3]})
	}
	return faults, nil
}

// patch returns the files, by name, that make the runtime in a folder have whichever fault the environment names.
// One build then serves for all the faults.
func patch(folder string, faults []fault) (map[string]string, error) {
	files := map[string]string{
		"seeded.go": fmt.Sprintf("package runtime\n\nimport \"os\"\n\nvar seededFault = os.Getenv(%q)\n", faultVariable),
	}
	for _, f := range faults {
		if files[f.file] == "" {
			text, err := os.ReadFile(filepath.Join(folder, f.file))
			if err != nil {
				return nil, err
			}
			files[f.file] = string(text)
		}
		if count := strings.Count(files[f.file], f.old); count != 1 {
			return nil, fmt.Errorf("%q does not apply: %s has %q %d times", f.name, f.file, f.old, count)
		}
		files[f.file] = strings.Replace(files[f.file], f.old, strings.ReplaceAll(f.new, "FAULT", fmt.Sprintf("(seededFault == %q)", f.name)), 1)
	}
	return files, nil
}

// writeOverlay puts the patched files in a folder, and returns the file that tells `go build` of them.
func writeOverlay(folder string, faults []fault) (string, error) {
	files, err := patch("runtime", faults)
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for name, text := range files {
		replace[filepath.Join("runtime", name)] = filepath.Join(folder, name)
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	overlay := filepath.Join(folder, "overlay.json")
	description, jsonErr := json.Marshal(map[string]any{"Replace": replace})
	return overlay, errors.Join(err, jsonErr, os.WriteFile(overlay, description, 0o600))
}

func (j *judge) faultsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "faults",
		Short: "Check that the programs of `agree` catch faults that are seeded into the runtime",
		Args:  cobra.NoArgs,
	}
	s := seriesFlags(command, 1000)
	command.RunE = func(*cobra.Command, []string) error {
		faults, err := readFaults(filepath.Join(home, faultsFile))
		if err != nil {
			return err
		}
		return s.with(j.java, func() error {
			return withFolder(func(folder string) error { return s.seed(folder, faults) })
		})
	}
	return command
}

// seed builds a faulty zrepl, and looks for a disagreement with one fault after another.
func (s *series) seed(folder string, faults []fault) error {
	overlay, err := writeOverlay(folder, faults)
	if err != nil {
		return err
	}
	faulty, err := build(folder, "./cmd/zrepl", "-pgo=off", "-overlay", overlay)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var caught atomic.Int32
	for _, f := range faults {
		group.Go(func() error {
			index, err := s.catch(external(faulty, faultVariable+"="+f.name))
			if err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
			caught.Add(1)
			fmt.Printf("%-52s caught by program %d\n", f.name, index+1)
			return nil
		})
	}
	err = group.Wait()
	fmt.Printf("%d of %d faults caught\n", caught.Load(), len(faults))
	return err
}

// catch returns the index of the first program about which only a faulty explorer disagrees with ZIO.
func (s *series) catch(faulty explorer) (uint64, error) {
	for index := range s.programs {
		shown, err := s.recall(s.Term(index))
		if err != nil {
			return 0, err
		}
		v, err := shown.search(faulty, firstBudget)
		if err != nil {
			return 0, err
		}
		if !v.disagrees() {
			continue
		}
		if sound, err := shown.try(builtIn); err != nil || sound.agrees() {
			return index, err
		}
	}
	return 0, errors.New("not caught")
}
