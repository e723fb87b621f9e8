// Package parser turns Scala 2.13 and Scala 3 source text into a syntax tree.
package parser

import (
	"errors"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// Parse parses a whole file. The error is a *source.Diagnostic.
func Parse(file *source.File) (*ast.File, error) {
	return ParseRange(file, 0, len(file.Text))
}

// ParseRange parses the statements in file.Text[start:end], which may all be indented. Spans refer to the
// whole file, and the cost depends only on the size of the range.
func ParseRange(file *source.File, start, end int) (*ast.File, error) {
	return nil, source.Errorf(file.Span(start, end), "parsing is not supported yet")
}

// Incomplete reports whether err, from Parse, says only that the text stopped too early, so that a prompt
// should ask for another line.
func Incomplete(err error) bool {
	var d *source.Diagnostic
	return errors.As(err, &d) && d.Span.File != nil && int(d.Span.Start) == len(d.Span.File.Text)
}
