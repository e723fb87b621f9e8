// Package disk is zrepl's use of real files.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2/maybe"

	"zrepl/lang/source"
)

// maxSource keeps an endless device from being read as a program.
const maxSource = 64 << 20

// ReadSource reads a program. The name - stands for standard input. An error is one clear line.
func ReadSource(name string) (*source.File, error) {
	file := os.Stdin
	if name == "-" {
		name = "<stdin>"
	} else {
		var err error
		if file, err = os.Open(name); err != nil {
			return nil, failed("read", name, err)
		}
		defer func() { _ = file.Close() }()
	}
	data, err := io.ReadAll(io.LimitReader(file, maxSource+1))
	if err != nil {
		return nil, failed("read", name, err)
	}
	decoded, err := source.Decode(name, data)
	switch {
	case err != nil:
		return nil, err
	case strings.ContainsRune(decoded.Text, 0):
		return nil, failed("read", name, errors.New("it is a binary file, not text"))
	case len(data) > maxSource:
		return nil, failed("read", name, fmt.Errorf("it is larger than %d MB", maxSource>>20))
	}
	return decoded, nil
}

// Replace writes a file in one step, so that a full disk or a kill leaves the old one whole.
func Replace(name string, data []byte) error {
	target := name
	if linked, err := filepath.EvalSymlinks(name); err == nil {
		target = linked
	}
	if info, err := os.Stat(target); err == nil && !info.Mode().IsRegular() {
		return failed("write", name, errors.New("it is not a plain file"))
	}
	if err := maybe.WriteFile(target, data, 0o666); err != nil {
		return failed("write", name, err)
	}
	return nil
}

func failed(verb, name string, err error) error {
	if detailed, ok := errors.AsType[*fs.PathError](err); ok {
		err = detailed.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
