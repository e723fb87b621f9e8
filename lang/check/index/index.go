// Package index finds the definitions of the built-in library by the layout of its source, without parsing it.
//
// A file has a package line, then imports, then definitions, all at column 0. The members of a class start two
// spaces further in than its one-line header. Any line that is indented further still, or that starts with a
// closing bracket, continues the definition above it.
package index

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"unsafe"

	"zrepl/lang/source"
)

// Index lists the library's definitions. It reads class bodies on demand, so one goroutine must own it.
type Index struct {
	files    map[string][]*File
	entries  map[string][]*Entry
	packages []string
}

// File is one file of the library.
type File struct {
	*source.File
	Package string
	Imports source.Span // empty if there are none

	bodyStart int
}

// New indexes the .z files of each source, at any depth. The sources are embedded, so failing to read one panics.
func New(sources ...fs.FS) *Index {
	ix := &Index{files: map[string][]*File{}, entries: map[string][]*Entry{}}
	for _, dir := range sources {
		err := fs.WalkDir(dir, ".", func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".z" {
				return err
			}
			text, err := fs.ReadFile(dir, name)
			// Nothing else holds the bytes, and a second copy of the library would slow every start.
			ix.add(readFile(source.NewFile(name, unsafe.String(unsafe.SliceData(text), len(text)))))
			return err
		})
		if err != nil {
			panic(err)
		}
	}
	slices.Sort(ix.packages)
	return ix
}

func (ix *Index) add(file *File) {
	if ix.files[file.Package] == nil {
		ix.packages = append(ix.packages, file.Package)
	}
	ix.files[file.Package] = append(ix.files[file.Package], file)
}

// Packages returns the sorted paths of the packages that have files.
func (ix *Index) Packages() []string { return ix.packages }

// Entries returns the top-level definitions of a package. A class that is reopened has several.
func (ix *Index) Entries(pkg string) []*Entry {
	entries, ok := ix.entries[pkg]
	if !ok {
		for _, file := range ix.files[pkg] {
			entries = append(entries, scan(file, nil, file.bodyStart, len(file.Text), 0)...)
		}
		ix.entries[pkg] = entries
	}
	return entries
}

// Walk visits every entry of the library, each before its members.
func (ix *Index) Walk(visit func(*Entry)) {
	var walk func([]*Entry)
	walk = func(entries []*Entry) {
		for _, entry := range entries {
			visit(entry)
			walk(entry.Members())
		}
	}
	for _, pkg := range ix.packages {
		walk(ix.Entries(pkg))
	}
}

// readFile reads the package line and the imports.
func readFile(text *source.File) *File {
	file := &File{File: text}
	offset := 0
	for line := range strings.Lines(text.Text) {
		end := offset + len(line)
		switch {
		case strings.HasPrefix(line, "package "):
			file.Package = strings.TrimSpace(line[len("package "):])
			file.Imports, file.bodyStart = text.Span(end, end), end
		case strings.HasPrefix(line, "import "):
			file.Imports.End, file.bodyStart = int32(end), end
		case file.Package != "" && strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "//"):
			return file
		}
		offset = end
	}
	return file
}
