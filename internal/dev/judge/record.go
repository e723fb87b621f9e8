package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"zrepl/internal/dev/judge/zio"
	"zrepl/internal/recorded"
)

func (j *judge) recordCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "record PATH...",
		Short: "Run programs on ZIO and write their .out files",
		Long:  "Run programs on ZIO and write their .out files. In a folder, only programs that already have one are run.",
		Args:  cobra.MinimumNArgs(1),
	}
	runs := command.Flags().Int("runs", 3, "how many times to run each program")
	patience := command.Flags().Duration("patience", 15*time.Second, "how long a run may take before it counts as a hang")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		if *runs < 1 {
			return errors.New("--runs must be at least 1")
		}
		files, err := programsIn(paths, hasRecord)
		if err != nil {
			return err
		}
		programs, err := j.compile(files)
		if err != nil {
			return err
		}
		var failures []error
		for i, program := range programs {
			failures = append(failures, j.record(program, recordOf(files[i]), *runs, *patience))
		}
		return errors.Join(failures...)
	}
	return command
}

func recordOf(file string) string { return strings.TrimSuffix(file, filepath.Ext(file)) + ".out" }

func hasRecord(file string) bool {
	_, err := os.Stat(recordOf(file))
	return err == nil
}

func (j *judge) record(program *zio.Program, file string, runs int, patience time.Duration) error {
	if err := program.Err(); err != nil {
		return err
	}
	tally := recorded.Tally{}
	for range runs {
		err := withFolder(func(folder string) error {
			outcome, err := observe(program.Command(zio.Brief(j.java)), folder, patience)
			tally[outcome.Masked()]++
			return err
		})
		if err != nil {
			return err
		}
	}
	fmt.Printf("%s: %s, distinct outcomes: %d\n", file, program.Dialect().Name, len(tally))
	return os.WriteFile(file, []byte(tally.String()), 0o644)
}

// observe runs a command in a folder, with no input.
func observe(line []string, folder string, patience time.Duration) (recorded.Outcome, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command := exec.CommandContext(ctx, line[0], line[1:]...)
	command.Dir = folder
	stdout, err := command.Output()
	if command.ProcessState == nil {
		return recorded.Outcome{}, err
	}
	return recorded.Of(command.ProcessState.ExitCode(), ctx.Err() != nil, string(stdout)), nil
}
