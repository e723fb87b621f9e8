package repl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"zrepl/internal/disk"
)

// pathOf reads a command's argument as a path. It may be quoted, and may start with ~/.
func pathOf(argument string) string {
	path := strings.Trim(argument, `"'`)
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return home + "/" + rest
		}
	}
	if path == "-" {
		return "./-" // Standard input is the prompt's.
	}
	return path
}

func (r *REPL) load(argument string) error {
	path := pathOf(argument)
	file, err := disk.ReadSource(path)
	if err != nil {
		return err
	}
	if !slices.Contains(r.loaded, path) {
		r.loaded = append(r.loaded, path)
	}
	r.evaluate(file)
	return nil
}

func (r *REPL) reload(string) error {
	if len(r.loaded) == 0 {
		return errors.New("no file has been loaded yet")
	}
	for _, path := range r.loaded {
		if err := r.load(path); err != nil {
			return err
		}
	}
	return nil
}

func (r *REPL) save(argument string) error {
	argument, replace := strings.CutPrefix(argument, "-f ")
	path := pathOf(strings.TrimSpace(argument))
	if path == "-f" {
		return usageError("save")
	}
	if _, err := os.Lstat(path); err == nil && !replace && path != r.savedTo {
		return fmt.Errorf("%s exists; `:save -f %s` replaces it", path, argument)
	}
	if err := disk.Replace(path, []byte(r.asProgram())); err != nil {
		return err
	}
	r.savedTo = path
	r.println("saved " + path)
	return nil
}

func (r *REPL) edit(argument string) error {
	if r.Edit == nil {
		return errors.New("there is no editor here")
	}
	if argument != "" {
		if err := r.Edit(pathOf(argument)); err != nil {
			return fmt.Errorf("the editor failed: %w", err)
		}
		return r.load(argument)
	}
	folder, err := os.MkdirTemp("", "zrepl")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "entry.scala")
	if err := disk.Replace(path, []byte(strings.TrimRight(r.lastEntry, " \n")+"\n")); err != nil {
		return err
	}
	if err := r.Edit(path); err != nil {
		return fmt.Errorf("the editor failed: %w", err)
	}
	file, err := disk.ReadSource(path)
	if err == nil {
		r.enterSource(file.Text)
	}
	return err
}
