package world

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// Scratch is a file system in memory. The zero Scratch is empty, and its working directory is the root.
type Scratch struct {
	// Base, if set, shows through wherever nothing was changed. It is only ever read.
	Base Files
	// Used, if set, hears of each operation, those on open files included.
	Used func(writes bool)

	root      *node
	directory string
}

func (s *Scratch) use(writes bool) {
	if s.Used != nil {
		s.Used(writes)
	}
}

// Stat implements Files.
func (s *Scratch) Stat(name string) (FileInfo, error) { return s.describe(name, true) }

// Lstat implements Files.
func (s *Scratch) Lstat(name string) (FileInfo, error) { return s.describe(name, false) }

func (s *Scratch) describe(name string, follow bool) (FileInfo, error) {
	s.use(false)
	at, err := s.find(name, follow)
	if err != nil {
		return FileInfo{}, err
	}
	return at.node.FileInfo, nil
}

// RealPath implements Files.
func (s *Scratch) RealPath(name string) (string, error) {
	s.use(false)
	at, err := s.find(name, true)
	if name = strings.Join(at.names, "/"); filepath.VolumeName(name) == "" {
		name = "/" + name
	}
	return name, err
}

// List implements Files.
func (s *Scratch) List(name string) ([]string, error) {
	s.use(false)
	at, err := s.find(name, true)
	if err != nil {
		return nil, err
	}
	return s.names(at.node)
}

// MakeDirectory implements Files.
func (s *Scratch) MakeDirectory(name string, perm fs.FileMode) error {
	return s.create(name, newNode(fs.ModeDir|perm))
}

// Symlink implements Files.
func (s *Scratch) Symlink(target, name string) error {
	if target == "" {
		return syscall.ENOENT
	}
	link := newNode(fs.ModeSymlink | 0o777)
	link.target = target
	return s.create(name, link)
}

func (s *Scratch) create(name string, n *node) error {
	s.use(true)
	at, err := s.locate(name, false)
	switch {
	case err != nil:
		return err
	case at.node != nil:
		return syscall.EEXIST
	}
	at.set(n)
	return nil
}

// Readlink implements Files.
func (s *Scratch) Readlink(name string) (string, error) {
	s.use(false)
	at, err := s.find(name, false)
	switch {
	case err != nil:
		return "", err
	case at.node.target == "":
		return "", syscall.EINVAL
	}
	return at.node.target, nil
}

// Rename implements Files.
func (s *Scratch) Rename(from, to string) error {
	s.use(true)
	source, err := s.find(from, false)
	if err != nil {
		return err
	}
	target, err := s.locate(to, false)
	switch {
	case err != nil || target.node == source.node:
		return err
	case slices.Contains(target.directories, source.node):
		return syscall.EINVAL
	case target.node == nil:
	case source.node.Mode.IsDir() && !target.node.Mode.IsDir():
		return syscall.ENOTDIR
	case !source.node.Mode.IsDir() && target.node.Mode.IsDir():
		return syscall.EISDIR
	default:
		if err := s.unlink(target); err != nil {
			return err
		}
	}
	source.set(nil)
	target.set(source.node)
	return nil
}

// Remove implements Files.
func (s *Scratch) Remove(name string) error {
	s.use(true)
	at, err := s.find(name, false)
	if err != nil {
		return err
	}
	return s.unlink(at)
}

func (s *Scratch) unlink(at place) error {
	if at.node == s.root {
		return syscall.EBUSY
	}
	if names, _ := s.names(at.node); len(names) > 0 {
		return syscall.ENOTEMPTY
	}
	at.set(nil)
	return nil
}

// SetAttributes implements Files.
func (s *Scratch) SetAttributes(name string, like FileInfo) error {
	s.use(true)
	at, err := s.find(name, true)
	if err == nil {
		at.node.Mode, at.node.Modified = at.node.Mode.Type()|like.Mode.Perm(), like.Modified
	}
	return err
}
