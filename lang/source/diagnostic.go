package source

import (
	"fmt"
	"slices"
)

// Severity says whether a diagnostic stops the program from running.
type Severity uint8

// The severities.
const (
	Error Severity = iota
	Warning
	Remark // only says what is going on
)

// String returns "error", "warning" or "note".
func (s Severity) String() string { return [...]string{"error", "warning", "note"}[s] }

// Diagnostic is a message about a place in a program.
type Diagnostic struct {
	Severity Severity
	Span     Span
	Message  string // what is wrong: lower case, no full stop, code in backquotes
	Notes    []Note // other places and facts that explain it
	Steps    []Note // a longer account, in whole sentences, that is drawn as a numbered list
	Hint     string // what to do about it, if that is known
	// Unsupported marks a limit of zrepl's, which need be no mistake of the program's.
	Unsupported bool
}

// Note is a remark that goes with a diagnostic. Its Span may be zero.
type Note struct {
	Span    Span
	Message string
}

// Errorf returns an error diagnostic at span.
func Errorf(span Span, format string, args ...any) *Diagnostic {
	return &Diagnostic{Span: span, Message: fmt.Sprintf(format, args...)}
}

// WithHint sets the hint and returns d.
func (d *Diagnostic) WithHint(format string, args ...any) *Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// WithNote adds a note and returns d.
func (d *Diagnostic) WithNote(span Span, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, Note{Span: span, Message: fmt.Sprintf(format, args...)})
	return d
}

// Error returns the position and the message on one line.
func (d *Diagnostic) Error() string {
	if d.Span.File == nil {
		return d.Message
	}
	return d.Span.String() + ": " + d.Message
}

// HasErrors reports whether any of some diagnostics is an error.
func HasErrors(diagnostics []*Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d *Diagnostic) bool { return d.Severity == Error })
}
