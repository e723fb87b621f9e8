package learn

import (
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

// span is a piece of prose in one colour.
type span struct {
	text  string
	paint func(string) string
}

func plain(prose string) string { return prose }

func (p page) painter(role report.Role) func(string) string {
	return func(text string) string { return p.palette.Paint(role, text) }
}

// unbroken stands for a space inside code, where a line must not break.
const unbroken = "\u00a0"

// code returns a span of code. Colour, if there is any, takes the place of backquotes.
func (p page) code(text string) span {
	if text = strings.ReplaceAll(text, " ", unbroken); p.palette == nil {
		text = code(text)
	}
	return span{text, p.painter(report.Accent)}
}

// message divides one of zrepl's own messages, in which only backquotes have a meaning.
func (p page) message(text string, paint func(string) string) (spans []span) {
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			spans = append(spans, p.code(part))
		} else {
			spans = append(spans, span{part, paint})
		}
	}
	return spans
}

func unpainted(spans []span) string {
	return strings.Join(slice.Map(spans, func(s span) string { return source.Visible(s.text) }), "")
}

func painted(spans []span) string {
	return strings.Join(slice.Map(spans, func(s span) string { return s.paint(strings.ReplaceAll(s.text, unbroken, " ")) }), "")
}

func wrap(spans []span, width int) []string { return slice.Map(breakLines(spans, width), painted) }

// breakLines divides spans into lines, and spells out their control characters.
func breakLines(spans []span, width int) (lines [][]span) {
	whole, next := unpainted(spans), 0
	for _, text := range source.Wrap(whole, width) {
		from := next + strings.Index(whole[next:], text)
		next = from + len(text)
		var line []span
		start := 0
		for _, s := range spans {
			end := start + len(source.Visible(s.text))
			if max(start, from) < min(end, next) {
				line = append(line, span{whole[max(start, from):min(end, next)], s.paint})
			}
			start = end
		}
		lines = append(lines, line)
	}
	return lines
}

// beside puts one margin before the first of some lines, and another before the rest.
func beside(first, rest string, lines []string) []string {
	return slice.Map(lines, func(line string) string {
		line, first = strings.TrimRight(first+line, " "), rest
		return line
	})
}

func hanging(marker string, lines []string) []string {
	return beside(marker, strings.Repeat(" ", source.Columns(marker)), lines)
}
