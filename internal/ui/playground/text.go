package playground

import (
	"cmp"
	"fmt"
	"path"
	"slices"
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
			Severity: d.Severity.String(), Remark: remarks(source.Note{Span: d.Span, Message: cmp.Or(withoutFlags(d.Message), d.Message)})[0],
			Notes: remarks(d.Notes...), Steps: remarks(d.Steps...), Hint: source.Visible(withoutFlags(d.Hint)),
		})
	}
	return shown
}

// withoutFlags drops the clauses of a text that name a flag, since a page has none.
func withoutFlags(text string) string {
	namesFlag := func(clause string) bool { return strings.Contains(" "+strings.ReplaceAll(clause, "`", " "), " --") }
	return strings.Join(slices.DeleteFunc(strings.Split(text, "; "), namesFlag), "; ")
}

// editorRange converts offsets in bytes to those of the editor.
func editorRange(text string, start, end int) [2]int {
	units := func(offset int) int { return len(utf16.Encode([]rune(text[:offset]))) }
	return [2]int{units(start), units(end)}
}

// byteOffset converts an offset of the editor's to one in bytes.
func byteOffset(text string, units int) int {
	for offset, r := range text {
		if units -= utf16.RuneLen(r); units < 0 {
			return offset
		}
	}
	return len(text)
}

func place(own *source.File, span source.Span) *Place {
	if span.File == nil {
		return nil
	}
	number, _ := span.Position()
	before, inside, after := source.CutLine(span.File.Line(number), span)
	p := &Place{Label: fmt.Sprintf("%s:%d", path.Base(span.File.Name), number), Excerpt: [3]string{strings.TrimLeft(before, " "), inside, after}}
	if span.File == own {
		p.Label, p.Range = fmt.Sprint("line ", number), new(editorRange(own.Text, int(span.Start), int(span.End)))
	}
	return p
}
