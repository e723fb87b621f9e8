package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"zrepl/lang/eval/world"
)

// Files is the real file system, as a program sees it.
type Files struct{}

// Open implements world.Files.
func (Files) Open(name string, flag int, perm fs.FileMode) (world.File, error) {
	file, err := os.OpenFile(name, flag, perm)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stat implements world.Files.
func (Files) Stat(name string) (world.FileInfo, error) { return described(os.Stat(name)) }

// Lstat implements world.Files.
func (Files) Lstat(name string) (world.FileInfo, error) { return described(os.Lstat(name)) }

func described(info fs.FileInfo, err error) (world.FileInfo, error) {
	if err != nil {
		return world.FileInfo{}, err
	}
	return world.FileInfo{Mode: info.Mode(), Size: info.Size(), Modified: info.ModTime(), Identity: identity{info}}, nil
}

type identity struct{ fs.FileInfo }

func (a identity) Is(other world.Identity) bool {
	b, isReal := other.(identity)
	return isReal && os.SameFile(a.FileInfo, b.FileInfo)
}

// RealPath implements world.Files.
func (Files) RealPath(name string) (string, error) {
	if !filepath.IsAbs(name) {
		directory, err := os.Getwd()
		if err != nil {
			return "", err
		}
		name = directory + "/" + name // Join would drop a link that is followed by "..".
	}
	name, err := filepath.EvalSymlinks(name)
	return filepath.ToSlash(name), err
}

// List implements world.Files.
func (Files) List(name string) ([]string, error) {
	entries, err := os.ReadDir(name)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

// MakeDirectory implements world.Files.
func (Files) MakeDirectory(name string, perm fs.FileMode) error { return os.Mkdir(name, perm) }

// Symlink implements world.Files.
func (Files) Symlink(target, name string) error { return os.Symlink(target, name) }

// Readlink implements world.Files.
func (Files) Readlink(name string) (string, error) { return os.Readlink(name) }

// Rename implements world.Files.
func (Files) Rename(from, to string) error {
	err := os.Rename(from, to)
	if errors.Is(err, syscall.EEXIST) { // Go refuses every directory as a target, without asking the system.
		return syscall.Rename(from, to)
	}
	return err
}

// Remove implements world.Files.
func (Files) Remove(name string) error { return os.Remove(name) }

// SetAttributes implements world.Files.
func (Files) SetAttributes(name string, like world.FileInfo) error {
	return errors.Join(os.Chmod(name, like.Mode), os.Chtimes(name, like.Modified, like.Modified))
}
