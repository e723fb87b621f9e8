package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"zrepl/lang/source"
)

// maxDiagnostics keeps the first errors, which explain the rest, from scrolling away.
const maxDiagnostics = 20

// Write prints diagnostics, each with its source line and a caret.
func (p Palette) Write(w io.Writer, diagnostics ...*source.Diagnostic) {
	if len(diagnostics) == 0 {
		return
	}
	var text strings.Builder
	for _, d := range diagnostics[:min(len(diagnostics), maxDiagnostics)] {
		p.diagnostic(&text, d)
	}
	if more := len(diagnostics) - maxDiagnostics; more > 0 {
		fmt.Fprintf(&text, "and %d more\n", more)
	}
	_, _ = io.WriteString(w, text.String()) // There is nowhere left to report a failure.
}

func (p Palette) diagnostic(text *strings.Builder, d *source.Diagnostic) {
	role := [...]Role{source.Error: Bad, source.Warning: Doubtful, source.Remark: Accent}[d.Severity]
	fmt.Fprintf(text, "%s%s %s\n", place(d.Span), p.Paint(role, d.Severity.String()+":"), p.Paint(Strong, Inert(d.Message)))
	p.excerpt(text, d.Span, role)
	for _, note := range d.Notes {
		fmt.Fprintf(text, "%s%s %s\n", place(note.Span), p.Paint(Accent, "note:"), Inert(note.Message))
		p.excerpt(text, note.Span, Accent)
	}
	if d.Hint != "" {
		fmt.Fprintf(text, "%s %s\n", p.Paint(Good, "hint:"), Inert(d.Hint))
	}
}

func place(span source.Span) string {
	if span.File == nil {
		return ""
	}
	return Inert(span.String()) + ": "
}

// excerptReach is how many characters of a long line are shown on each side of the place.
const excerptReach = 100

func (p Palette) excerpt(text *strings.Builder, span source.Span, role Role) {
	if span.File == nil {
		return
	}
	number, _ := span.Position()
	line := span.File.Line(number)
	start := min(max(span.Start, line.Start), line.End)
	end := min(max(span.End, start), line.End)
	before := []rune(shown(span.File.Text[line.Start:start]))
	if len(before) > excerptReach {
		before = append([]rune("…"), before[len(before)-excerptReach:]...)
	}
	rest := []rune(shown(span.File.Text[start:line.End]))
	if len(rest) > excerptReach {
		rest = append(rest[:excerptReach], '…')
	}
	width := min(uniseg.StringWidth(shown(span.File.Text[start:end])), uniseg.StringWidth(string(rest)))
	label := fmt.Sprintf("%4d", number)
	fmt.Fprintf(text, "%s %s\n", p.Paint(Faint, label+" |"), p.Code(string(before)+string(rest)))
	fmt.Fprintf(text, "%s %s%s\n", p.Paint(Faint, strings.Repeat(" ", len(label))+" |"),
		strings.Repeat(" ", uniseg.StringWidth(string(before))), p.Paint(role, strings.Repeat("^", max(width, 1))))
}

func shown(code string) string { return Inert(strings.ReplaceAll(code, "\t", "    ")) }
