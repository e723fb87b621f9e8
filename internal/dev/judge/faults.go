package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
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
		precedents, err := j.gather(s)
		if err != nil {
			return err
		}
		return withFolder(func(folder string) error { return seed(folder, faults, precedents) })
	}
	return command
}

// gather runs a series of programs on ZIO.
func (j *judge) gather(s *series) (precedents []precedent, err error) {
	stage, err := j.openStage()
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, stage.close()) }()
	for index := range s.programs {
		shown, _, err := stage.run(s.term(index), s.runs)
		if err != nil {
			return nil, err
		}
		precedents = append(precedents, shown)
	}
	return precedents, nil
}

// seed has a faulty build of this command look for a disagreement, with one fault after another.
func seed(folder string, faults []fault, precedents []precedent) error {
	record := filepath.Join(folder, "precedents.txt")
	overlay, err := writeOverlay(folder, faults)
	if err := errors.Join(err, writePrecedents(record, precedents)); err != nil {
		return err
	}
	faulty, err := build(folder, "./"+home, "-overlay", overlay)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	var caught atomic.Int32
	for _, f := range faults {
		group.Go(func() error {
			replayed, err := execute([]string{"env", faultVariable + "=" + f.name, faulty, "replay", record})
			index, none := strconv.Atoi(strings.TrimSpace(replayed.stdout))
			if err != nil || none != nil {
				return errors.Join(err, fmt.Errorf("not caught: %s", f.name))
			}
			// The fault must be what makes the difference.
			if sound, err := precedents[index].try(); err != nil || !sound.agrees() {
				return errors.Join(err, fmt.Errorf("zrepl disagrees even without a fault, about %v", sound))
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

func replayCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "replay FILE",
		Short:  "Print the index of the first precedent that a complete search disagrees with",
		Args:   cobra.ExactArgs(1),
		Hidden: true,
		RunE: func(_ *cobra.Command, args []string) error {
			precedents, err := readPrecedents(args[0])
			for index, p := range precedents {
				v, err := p.search(firstBudget)
				if err != nil {
					return err
				}
				if v.disagrees() {
					fmt.Println(index)
					break
				}
			}
			return err
		},
	}
}
