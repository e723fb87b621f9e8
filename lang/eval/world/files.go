package world

import (
	"io/fs"
	"path"
	"slices"
)

// Files is a file system. Errors match fs.ErrNotExist, fs.ErrExist and the like where those apply.
type Files interface {
	Stat(name string) (FileInfo, error)
	Read(name string) ([]byte, error)
	// Write replaces a file's content and Append adds to it. Both create a missing file, but not its directory.
	Write(name string, data []byte) error
	Append(name string, data []byte) error
	// List returns the sorted names in a directory.
	List(name string) ([]string, error)
	MakeDirectory(name string) error
	// Remove deletes a file or an empty directory.
	Remove(name string) error
}

// FileInfo describes a file or directory.
type FileInfo struct {
	IsDirectory bool
	Size        int64
}

// Scratch is a file system in memory. The zero Scratch is empty.
type Scratch struct {
	// Base, if set, shows through wherever nothing was changed. It is only ever read.
	Base    Files
	changed map[string]*scratchFile // nil for what was removed
}

type scratchFile struct {
	isDirectory bool
	data        []byte
}

// Stat implements Files.
func (s *Scratch) Stat(name string) (FileInfo, error) {
	name = path.Clean(name)
	file, changed := s.changed[name]
	switch {
	case file != nil:
		return FileInfo{file.isDirectory, int64(len(file.data))}, nil
	case !changed && s.Base != nil:
		return s.Base.Stat(name)
	case name == path.Dir(name):
		return FileInfo{IsDirectory: true}, nil
	}
	return FileInfo{}, fs.ErrNotExist
}

// expect fails unless name is a directory, or unless it is a file.
func (s *Scratch) expect(name string, directory bool) error {
	info, err := s.Stat(name)
	if err == nil && info.IsDirectory != directory {
		return fs.ErrInvalid
	}
	return err
}

// Read implements Files.
func (s *Scratch) Read(name string) ([]byte, error) {
	if err := s.expect(name, false); err != nil {
		return nil, err
	}
	if file := s.changed[path.Clean(name)]; file != nil {
		return slices.Clip(file.data), nil
	}
	return s.Base.Read(name)
}

// Write implements Files.
func (s *Scratch) Write(name string, data []byte) error {
	if s.expect(name, true) == nil {
		return fs.ErrInvalid
	}
	return s.put(name, &scratchFile{data: slices.Clone(data)})
}

// Append implements Files.
func (s *Scratch) Append(name string, data []byte) error {
	if file := s.changed[path.Clean(name)]; file != nil && !file.isDirectory {
		file.data = append(file.data, data...)
		return nil
	}
	if _, err := s.Stat(name); err != nil {
		return s.Write(name, data)
	}
	old, err := s.Read(name)
	if err != nil {
		return err
	}
	return s.Write(name, append(old, data...))
}

// List implements Files.
func (s *Scratch) List(name string) ([]string, error) {
	if err := s.expect(name, true); err != nil {
		return nil, err
	}
	name = path.Clean(name)
	var names []string
	if s.Base != nil && s.changed[name] == nil {
		var err error
		if names, err = s.Base.List(name); err != nil {
			return nil, err
		}
	}
	for changed := range s.changed {
		if path.Dir(changed) == name {
			names = append(names, path.Base(changed))
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(child string) bool {
		file, changed := s.changed[path.Join(name, child)]
		return changed && file == nil
	}), nil
}

// MakeDirectory implements Files.
func (s *Scratch) MakeDirectory(name string) error {
	if _, err := s.Stat(name); err == nil {
		return fs.ErrExist
	}
	return s.put(name, &scratchFile{isDirectory: true})
}

// Remove implements Files.
func (s *Scratch) Remove(name string) error {
	if _, err := s.Stat(name); err != nil {
		return err
	}
	if children, _ := s.List(name); len(children) > 0 {
		return fs.ErrExist
	}
	return s.put(name, nil)
}

func (s *Scratch) put(name string, file *scratchFile) error {
	name = path.Clean(name)
	if err := s.expect(path.Dir(name), true); err != nil {
		return err
	}
	if s.changed == nil {
		s.changed = map[string]*scratchFile{}
	}
	s.changed[name] = file
	return nil
}
