package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Style decorates the parts of a report, with colour for instance. A nil function leaves its part plain.
type Style struct {
	Error   func(string) string // the word "error" and its carets
	Warning func(string) string // the word "warning" and its carets
	Message func(string) string // the first line's message
	Gutter  func(string) string // line numbers, the margin, and the marks under a note's span
	Hint    func(string) string // the word "hint"
}

func decorate(style func(string) string, text string) string {
	if style == nil {
		return text
	}
	return style(text)
}

// Render draws the diagnostic with the source lines that it points at. The result ends in a line break.
//
//	error: expected `)` but found `]`
//	 --> list.z:1:14
//	  |
//	1 | val a = f(1, ]
//	  |              ^
func (d *Diagnostic) Render(style Style) string {
	severity := [...]func(string) string{Error: style.Error, Warning: style.Warning, Remark: style.Gutter}[d.Severity]
	r := report{style: style, margin: d.marginWidth()}
	r.line(decorate(severity, d.Severity.String()+":"), decorate(style.Message, Visible(d.Message)))
	r.excerpt(d.Span, severity, "^", "")
	for _, note := range d.Notes {
		if note.Span.File == nil {
			r.line(r.gutter("", " ="), "note:", Visible(note.Message))
		} else {
			r.excerpt(note.Span, style.Gutter, "-", Visible(note.Message))
		}
	}
	for i, step := range d.Steps {
		r.paragraph(fmt.Sprintf("%d.", i+1), style.Message, step.Message)
		r.file = nil
		r.excerpt(step.Span, severity, "^", "")
	}
	switch {
	case d.Hint == "":
	case len(d.Steps) > 0:
		r.paragraph("hint:", style.Hint, d.Hint)
	default:
		r.line(r.gutter("", " ="), decorate(style.Hint, "hint:"), Visible(d.Hint))
	}
	return r.text.String()
}

// paragraph sets text off by an empty line, and wraps it beside a label.
func (r *report) paragraph(label string, style func(string) string, text string) {
	r.line()
	margin := decorate(style, label)
	for _, line := range Wrap(Visible(text), PageWidth-len(label)-1) {
		r.line(margin, line)
		margin = strings.Repeat(" ", len(label))
	}
}

func (d *Diagnostic) marginWidth() int {
	last, _ := d.Span.Position()
	for _, note := range slices.Concat(d.Notes, d.Steps) {
		line, _ := note.Span.Position()
		last = max(last, line)
	}
	return len(strconv.Itoa(last))
}

type report struct {
	text   strings.Builder
	style  Style
	margin int
	file   *File  // of the last excerpt
	shown  string // the last excerpt's numbered line
}

func (r *report) line(parts ...string) {
	r.text.WriteString(strings.TrimRight(strings.Join(parts, " "), " "))
	r.text.WriteByte('\n')
}

func (r *report) gutter(number, mark string) string {
	return decorate(r.style.Gutter, fmt.Sprintf("%*s%s", r.margin, number, mark))
}

// excerpt shows the first line of span and underlines the span.
func (r *report) excerpt(span Span, underline func(string) string, mark, label string) {
	if span.File == nil {
		return
	}
	if span.File != r.file {
		r.line(r.gutter("", "-->"), Visible(span.String()))
		r.line(r.gutter("", " |"))
		r.file, r.shown = span.File, ""
	}
	number, _ := span.Position()
	before, inside, after := CutLine(span.File.Line(number), span)
	if shown := r.gutter(strconv.Itoa(number), " |") + " " + before + inside + after; shown != r.shown {
		r.line(shown)
		r.shown = shown
	}
	marks := decorate(underline, strings.Repeat(mark, max(Columns(inside), 1)))
	r.line(r.gutter("", " |"), strings.Repeat(" ", Columns(before))+marks, label)
}

// CutLine splits a line around span, ready to print. A long line is shortened on both sides.
func CutLine(line, span Span) (before, inside, after string) {
	const longLine, context = 120, 40
	start := min(max(span.Start, line.Start), line.End)
	end := min(max(span.End, start), line.End)
	text := line.File.Text
	before, inside, after = text[line.Start:start], text[start:end], text[end:line.End]
	if utf8.RuneCountInString(line.Text()) > longLine {
		if kept := lastRunes(before, context); kept != before {
			before = "…" + kept
		}
		if kept := firstRunes(inside, 2*context); kept != inside {
			inside, after = kept, "…"
		} else if kept := firstRunes(after, context); kept != after {
			after = kept + "…"
		}
	}
	return Visible(before), Visible(inside), Visible(after)
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

func lastRunes(text string, n int) string {
	return text[len(firstRunes(text, utf8.RuneCountInString(text)-n)):]
}

// Visible makes text safe to print on one line of a terminal: a tab becomes four spaces, and control
// characters, including those that reorder text, are spelt out.
func Visible(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			out.WriteString("    ")
		case r < ' ':
			out.WriteRune('␀' + r)
		case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&out, "<%U>", r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// VisibleLines is Visible for text whose line breaks and tabs must stay.
func VisibleLines(text string) string {
	var out strings.Builder
	for {
		end := strings.IndexAny(text, "\n\t")
		if end < 0 {
			return out.String() + Visible(text)
		}
		out.WriteString(Visible(text[:end]) + text[end:end+1])
		text = text[end+1:]
	}
}

// Columns returns how many terminal cells text takes up.
func Columns(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
