package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// execution is a process that has succeeded.
type execution struct {
	stdout string
	took   time.Duration
}

func execute(line []string) (execution, error) {
	command, start := exec.Command(line[0], line[1:]...), time.Now()
	command.Stderr = os.Stderr
	stdout, err := command.Output()
	if err != nil {
		return execution{}, fmt.Errorf("%s: %w", filepath.Base(line[0]), err)
	}
	return execution{string(stdout), time.Since(start)}, nil
}

// withFolder makes an empty folder, and removes it after use.
func withFolder(use func(folder string) error) error {
	folder, err := os.MkdirTemp("", "judge")
	if err != nil {
		return err
	}
	return errors.Join(use(folder), os.RemoveAll(folder))
}

// build puts a command of the project in a folder, and returns its path.
func build(folder, pkg string, flags ...string) (string, error) {
	binary := filepath.Join(folder, filepath.Base(pkg))
	_, err := execute(slices.Concat([]string{"go", "build", "-o", binary}, flags, []string{pkg}))
	return binary, err
}
