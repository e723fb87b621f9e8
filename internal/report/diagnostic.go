package report

import (
	"fmt"
	"io"
	"strings"

	"zrepl/lang/source"
)

// maxDiagnostics keeps the first errors, which explain the rest, from scrolling away.
const maxDiagnostics = 20

// Write prints diagnostics, each with its source lines.
func (p Palette) Write(w io.Writer, diagnostics ...*source.Diagnostic) {
	if len(diagnostics) > 0 {
		_, _ = io.WriteString(w, p.Render(diagnostics...)) // There is nowhere left to report a failure.
	}
}

// Render returns what Write prints.
func (p Palette) Render(diagnostics ...*source.Diagnostic) string {
	as := func(role Role) func(string) string { return func(text string) string { return p.Paint(role, text) } }
	style := source.Style{Error: as(Bad), Warning: as(Doubtful), Message: as(Strong), Gutter: as(Accent), Hint: as(Good)}
	var texts []string
	for _, d := range diagnostics[:min(len(diagnostics), maxDiagnostics)] {
		texts = append(texts, d.Render(style))
	}
	if more := len(diagnostics) - maxDiagnostics; more > 0 {
		texts = append(texts, fmt.Sprintf("and %d more\n", more))
	}
	return strings.Join(texts, "\n")
}

// Plain renders diagnostics without colour.
func Plain(diagnostics ...*source.Diagnostic) string { return Palette(nil).Render(diagnostics...) }
