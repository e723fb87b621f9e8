package repl

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"zrepl/internal/disk"
	"zrepl/internal/report"
	"zrepl/lang/source"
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
	argument, replace := cutForce(argument)
	if argument == "" || strayFlag.MatchString(argument) {
		return usageError("save")
	}
	path := pathOf(argument)
	if _, err := os.Lstat(path); err == nil && !replace {
		switch saved, isOurs := r.saved[path]; {
		case !isOurs:
			return fmt.Errorf("%s exists; `:save -f %s` replaces it", path, argument)
		case !holds(path, saved):
			return fmt.Errorf("%s has changed since it was saved; `:save -f %s` replaces it", path, argument)
		}
	}
	program := r.asProgram()
	if err := disk.Replace(path, []byte(program)); err != nil {
		return err
	}
	if r.saved == nil {
		r.saved = map[string]string{}
	}
	r.saved[path] = program
	r.println("saved " + report.Inert(path))
	return nil
}

// strayFlag matches a word that starts with a dash, in an argument that is not quoted.
var strayFlag = regexp.MustCompile(`^([^"'].*\s)?-\S`)

// cutForce takes -f off either end of an argument.
func cutForce(argument string) (rest string, found bool) {
	switch words := strings.Fields(argument); {
	case words[0] == "-f":
		rest = strings.TrimPrefix(argument, "-f")
	case words[len(words)-1] == "-f":
		rest = strings.TrimSuffix(argument, "-f")
	default:
		return argument, false
	}
	return strings.TrimSpace(rest), true
}

func holds(path, text string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != int64(len(text)) {
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && string(data) == text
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
	return r.editLastEntry()
}

func (r *REPL) editLastEntry() error {
	folder, err := os.MkdirTemp("", "zrepl")
	if err != nil {
		return err
	}
	path, draft := filepath.Join(folder, "entry.scala"), strings.TrimRight(r.lastEntry, " \n")+"\n"
	if err := disk.Replace(path, []byte(draft)); err != nil {
		return errors.Join(err, os.RemoveAll(folder))
	}
	var file *source.File
	if err = r.Edit(path); err != nil {
		err = fmt.Errorf("the editor failed: %w", err)
	} else {
		file, err = disk.ReadSource(path)
	}
	if _, gone := os.Stat(path); err != nil && gone == nil && !holds(path, draft) {
		return fmt.Errorf("%w; what you wrote is kept in %s", err, path)
	}
	_ = os.RemoveAll(folder) // At worst, a temporary file is left.
	if err == nil {
		r.enterSource(file.Text)
	}
	return err
}
