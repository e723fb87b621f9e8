package learn

import (
	"fmt"
	"io"
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/source"
)

// page lays out text from any source, so that none of it can command the terminal. A blank line precedes each piece.
type page struct {
	out     io.Writer
	palette report.Palette
}

func code(text string) string { return "`" + text + "`" }

func (p page) print(text string) { _, _ = io.WriteString(p.out, text) } // The terminal keeps its own errors.

func (p page) line(text string) { p.print(text + "\n") }

func (p page) heading(title string) {
	p.line("\n" + p.palette.Paint(report.Strong, source.Visible(title)))
}

// rule marks where something new begins.
func (p page) rule(label string) {
	label = "── " + source.Visible(label) + " "
	p.line("\n" + p.palette.Paint(report.Faint, label+strings.Repeat("─", max(0, source.PageWidth-source.Columns(label)))))
}

func (p page) paragraph(text string) {
	p.line("")
	p.wrapped("", text, plain)
}

// remark is a paragraph in the colour of a role.
func (p page) remark(role report.Role, text string) {
	p.line("")
	p.wrapped("", text, p.painter(role))
}

func (p page) problem(err error) { p.remark(report.Bad, "zrepl: "+err.Error()) }

// wrapped writes one of zrepl's own messages beside a marker.
func (p page) wrapped(marker, text string, paint func(prose string) string) {
	p.line(strings.Join(hanging(marker, wrap(p.message(text, paint), source.PageWidth-source.Columns(marker))), "\n"))
}

// listing shows a file with the line numbers that timelines and explanations refer to.
func (p page) listing(file *source.File) {
	text := strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(file.Text, source.BOM), "\r\n", "\n"), "\n")
	p.line("")
	for i, line := range strings.Split(p.palette.Code(report.Inert(text)), "\n") {
		p.line(strings.TrimRight(p.palette.Paint(report.Faint, fmt.Sprintf("%3d │", i+1))+" "+line, " "))
	}
}

// output shows the end of what a program printed.
func (p page) output(text string) {
	const maxLines = 40
	if text == "" {
		p.remark(report.Faint, "It prints nothing.")
		return
	}
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	p.line("")
	if earlier := len(lines) - maxLines; earlier > 1 {
		p.line(p.palette.Paint(report.Faint, fmt.Sprintf("(%d earlier lines)", earlier)))
		lines = lines[earlier:]
	}
	p.line(report.Inert(strings.Join(lines, "\n")))
}

func (p page) diagnose(diagnostics []*source.Diagnostic) {
	if len(diagnostics) > 0 {
		p.line("")
		p.palette.Write(p.out, diagnostics...)
	}
}
