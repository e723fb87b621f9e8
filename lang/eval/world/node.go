package world

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

// node is a file, a directory or a link of a Scratch.
type node struct {
	FileInfo
	// origin is the name in the Base from which content or entries have yet to come, if there is one.
	origin  string
	data    []byte
	target  string           // of a link
	entries map[string]*node // nil for a name that is known to be free
}

func newNode(mode fs.FileMode) *node {
	n := &node{FileInfo: FileInfo{Mode: mode}, entries: map[string]*node{}}
	n.Identity = n
	return n
}

func (n *node) Is(other Identity) bool { return other == Identity(n) }

// place is where a name leads.
type place struct {
	directories []*node  // from the root down to the one that holds the entry
	names       []string // of the entry in each of those
	node        *node    // nil if the name is free
}

func (p place) set(n *node) { p.directories[len(p.names)-1].entries[p.names[len(p.names)-1]] = n }

// maxLinks is how many links Linux follows in one name.
const maxLinks = 40

func isAbsolute(name string) bool { return path.IsAbs(name) || filepath.IsAbs(name) }

// locate walks a name as a kernel does. Only its last part may be missing, and may be left a link.
func (s *Scratch) locate(name string, follow bool) (place, error) {
	if name == "" {
		return place{}, syscall.ENOENT
	}
	if err := s.mount(); err != nil {
		return place{}, err
	}
	if !isAbsolute(name) {
		name = s.directory + "/" + name
	}
	at, parts, links := place{node: s.root}, split(name), 0
	up := func() {
		if last := len(at.names) - 1; last >= 0 {
			at = place{at.directories[:last], at.names[:last], at.directories[last]}
		}
	}
	for len(parts) > 0 {
		part := parts[0]
		switch parts = parts[1:]; {
		case at.node == nil:
			return place{}, syscall.ENOENT
		case !at.node.Mode.IsDir():
			return place{}, syscall.ENOTDIR
		case part == "..":
			up()
		case part != ".":
			entry, err := s.entry(at.node, part)
			if err != nil {
				return place{}, err
			}
			at = place{append(at.directories, at.node), append(at.names, part), entry}
			if entry == nil || entry.target == "" || len(parts) == 0 && !follow {
				continue
			}
			if links++; links > maxLinks {
				return place{}, syscall.ELOOP
			}
			if up(); isAbsolute(entry.target) {
				at = place{node: s.root}
			}
			parts = slices.Concat(split(entry.target), parts)
		}
	}
	return at, nil
}

func split(name string) []string {
	return strings.FieldsFunc(filepath.ToSlash(name), func(r rune) bool { return r == '/' })
}

// find is locate for what must exist.
func (s *Scratch) find(name string, follow bool) (place, error) {
	at, err := s.locate(name, follow)
	if err == nil && at.node == nil {
		err = syscall.ENOENT
	}
	return at, err
}

func (s *Scratch) mount() (err error) {
	if s.root != nil {
		return nil
	}
	root := newNode(fs.ModeDir | 0o777)
	if s.Base != nil {
		if s.directory, err = s.Base.RealPath("."); err != nil {
			return err
		}
		root.origin = "/"
	}
	s.root = root
	return nil
}

// entry returns what a directory holds under a name, or nil. It asks the Base only once.
func (s *Scratch) entry(directory *node, name string) (*node, error) {
	if known, ok := directory.entries[name]; ok || directory.origin == "" {
		return known, nil
	}
	n := newNode(0)
	if n.origin = path.Join(directory.origin, name); filepath.VolumeName(name) != "" {
		n.origin = name + "/"
	}
	var err error
	if n.FileInfo, err = s.Base.Lstat(n.origin); err == nil && n.Mode&fs.ModeSymlink != 0 {
		n.target, err = s.Base.Readlink(n.origin)
	}
	if errors.Is(err, fs.ErrNotExist) {
		n = nil
	} else if err != nil {
		return nil, err
	}
	directory.entries[name] = n
	return n, nil
}

// names returns the sorted names in a directory.
func (s *Scratch) names(directory *node) (names []string, err error) {
	if !directory.Mode.IsDir() {
		return nil, syscall.ENOTDIR
	}
	if directory.origin != "" {
		if names, err = s.Base.List(directory.origin); err != nil {
			return nil, err
		}
	}
	for name := range directory.entries {
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		entry, known := directory.entries[name]
		return known && entry == nil
	}), nil
}
