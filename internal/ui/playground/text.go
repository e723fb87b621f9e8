package playground

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf16"

	"zrepl/internal/report"
	"zrepl/lang/source"
)

// Reports spell out the control characters of a user's text, so these two can only come from paint.
const opening, closing = "\x01", "\x02"

// paint is the report.Palette whose results spans takes apart.
func paint(role report.Role, text string) string {
	return opening + string('0'+rune(role)) + text + closing
}

func roleName(role report.Role) string {
	return [...]string{
		report.Strong: "strong", report.Faint: "faint", report.Good: "good", report.Bad: "bad",
		report.Doubtful: "doubtful", report.Accent: "accent", report.Keyword: "keyword", report.Literal: "literal",
	}[role]
}

// spans divides painted text by role. Where roles nest, the innermost counts.
func spans(painted string) (all []Span) {
	roles := []string{""}
	for rest := strings.TrimRight(painted, "\n") + closing; rest != ""; {
		end := strings.IndexAny(rest, opening+closing)
		if end > 0 {
			all = append(all, Span{roles[len(roles)-1], rest[:end]})
		}
		if after, opens := strings.CutPrefix(rest[end:], opening); opens {
			roles, rest = append(roles, roleName(report.Role(after[0]-'0'))), after[1:]
		} else {
			roles, rest = roles[:len(roles)-1], rest[end+1:]
		}
	}
	return all
}

// maxDiagnostics keeps a file of nonsense from filling the page.
const maxDiagnostics = 20

// present prepares diagnostics for a page whose editor holds a file.
func present(own *source.File, diagnostics []*source.Diagnostic) (shown []Diagnostic) {
	remarks := func(notes ...source.Note) (all []Remark) {
		for _, note := range notes {
			all = append(all, Remark{source.Visible(note.Message), place(own, note.Span)})
		}
		return all
	}
	for _, d := range diagnostics[:min(len(diagnostics), maxDiagnostics)] {
		shown = append(shown, Diagnostic{
			Severity: d.Severity.String(), Remark: remarks(source.Note{Span: d.Span, Message: d.Message})[0],
			Notes: remarks(d.Notes...), Steps: remarks(d.Steps...), Hint: source.Visible(d.Hint),
		})
	}
	return shown
}

func place(own *source.File, span source.Span) *Place {
	if span.File == nil {
		return nil
	}
	number, _ := span.Position()
	before, inside, after := source.CutLine(span.File.Line(number), span)
	p := &Place{Label: fmt.Sprintf("%s:%d", path.Base(span.File.Name), number), Excerpt: [3]string{strings.TrimLeft(before, " "), inside, after}}
	if span.File == own {
		units := func(offset int32) int { return len(utf16.Encode([]rune(own.Text[:offset]))) }
		p.Label, p.Range = fmt.Sprint("line ", number), &[2]int{units(span.Start), units(span.End)}
	}
	return p
}
