package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"zrepl/internal/disk"
	"zrepl/internal/timeline"
)

// checkPage refuses a name for --html under which something would be lost. A slip such as `trace --html *.sc` gives one.
func checkPage(name string, sources []string) error {
	if name == "" {
		return nil
	}
	info, err := os.Stat(name)
	isSource := func(source string) bool {
		other, err := os.Stat(source)
		return err == nil && os.SameFile(info, other)
	}
	switch {
	case isProgramName(name) || err == nil && slices.ContainsFunc(sources, isSource):
		return fmt.Errorf("--html takes the name of the page to write, and %s looks like a program", name)
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("--html takes the name of the page to write, and %s is a directory", name)
	case !info.Mode().IsRegular() || info.Size() == 0:
		return nil
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if !timeline.IsPage(file) {
		return fmt.Errorf("%s exists, and is not a page that zrepl wrote; give --html another name, or delete it first", name)
	}
	return nil
}

// savePage checks the name again, since the traced program may have written there.
func savePage(name string, sources []string, page string) error {
	if err := checkPage(name, sources); err != nil {
		return err
	}
	return save(name, []byte(page))
}

func isProgramName(name string) bool {
	return slices.Contains([]string{".z", ".scala", ".sc", ".sbt"}, filepath.Ext(name))
}

func save(name string, data []byte) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(name, data, 0o666) // a pipe or a device, such as /dev/stdout
	}
	return disk.Replace(name, data)
}
