// Package source holds program text, positions in it, and the diagnostics that point at them.
package source

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// BOM is the byte order mark that some editors put first in a file. It takes up no column.
const BOM = "\uFEFF"

// File is a named piece of program text. It is safe for concurrent use.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Scala is the version that its build file names, or empty.
	Scala string `json:"-"`

	indexOnce  sync.Once
	lineStarts []int32
}

// NewFile returns a file with the given text. Lines are indexed on the first lookup.
func NewFile(name, text string) *File {
	return &File{Name: name, Text: text}
}

// Span returns the span of the bytes from start up to end.
func (f *File) Span(start, end int) Span {
	return Span{File: f, Start: int32(start), End: int32(end)}
}

// Position returns the line and column of a byte offset. Both count from 1, columns in characters.
func (f *File) Position(offset int) (line, column int) {
	offset = min(max(offset, 0), len(f.Text))
	starts := f.lines()
	line = max(sort.Search(len(starts), func(i int) bool { return int(starts[i]) > offset }), 1)
	return line, 1 + utf8.RuneCountInString(f.Text[min(int(starts[line-1]), offset):offset])
}

// LineCount returns the number of lines, counting the one after the last line break.
func (f *File) LineCount() int { return len(f.lines()) }

// Line returns the span of line n, counted from 1, without its line break.
func (f *File) Line(n int) Span {
	starts := f.lines()
	start, end := int(starts[n-1]), len(f.Text)
	if n < len(starts) {
		end = int(starts[n])
	}
	return f.Span(start, start+len(strings.TrimRight(f.Text[start:end], "\r\n")))
}

func (f *File) lines() []int32 {
	f.indexOnce.Do(func() {
		text := strings.TrimPrefix(f.Text, BOM)
		offset := len(f.Text) - len(text)
		for line := range strings.SplitAfterSeq(text, "\n") {
			f.lineStarts = append(f.lineStarts, int32(offset))
			offset += len(line)
		}
	})
	return f.lineStarts
}

// Span is a range of bytes in a file. The zero Span stands for no position.
type Span struct {
	File       *File
	Start, End int32
}

// Text returns the source text that s covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Position returns the line and column at which s starts, or zeros for the zero Span.
func (s Span) Position() (line, column int) {
	if s.File == nil {
		return 0, 0
	}
	return s.File.Position(int(s.Start))
}

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span {
	return Span{File: s.File, Start: s.Start, End: last.End}
}

// String returns "name:line:column".
func (s Span) String() string {
	if s.File == nil {
		return "<unknown>"
	}
	line, column := s.Position()
	return fmt.Sprintf("%s:%d:%d", s.File.Name, line, column)
}

// FileLine returns where s starts, as file:line.
func (s Span) FileLine() string {
	if s.File == nil {
		return "?:0"
	}
	line, _ := s.Position()
	return fmt.Sprintf("%s:%d", s.File.Name, line)
}

// Contains reports whether another span lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// Version returns the Scala that a `//> using scala` line among the file's first comments names, or else its build's.
func (f *File) Version(comments string) string {
	for line := range strings.Lines(strings.TrimPrefix(comments, BOM)) {
		directive, ok := strings.CutPrefix(strings.TrimSpace(line), "//>")
		if words := strings.Fields(directive); ok && len(words) == 3 && words[0] == "using" && words[1] == "scala" {
			return strings.Trim(words[2], `"`)
		}
	}
	return f.Scala
}
