package timeline

import (
	"fmt"
	"strconv"
	"strings"

	"zrepl/internal/explain"
	"zrepl/internal/report"
	"zrepl/lang/source"
)

const (
	cellWidth     = 3
	maxTreeFibers = 60
	minTextWidth  = 30 // A long file name widens the page instead.
)

func textLimits() limits { return limits{columns: 9, firstRows: 200, lastRows: 60} }

// Text draws the timeline in 80 columns, with time running down. Below it come a key, and the tree of fibers.
func (t *Timeline) Text(view View, palette report.Palette) string {
	f := t.fold(view)
	rows, columns := t.layOut(view, f, textLimits())
	timeWidth, lineWidth := len("time"), len("line")
	for i := range rows {
		timeWidth, lineWidth = max(timeWidth, source.Columns(timeOf(rows, i))), max(lineWidth, source.Columns(t.lineOf(&rows[i])))
	}
	textWidth := max(source.PageWidth-timeWidth-2-columns*cellWidth-1-lineWidth, minTextWidth)
	var out strings.Builder
	write := func(time, lanes, text string, paint func(string) string, line string) {
		gap := strings.Repeat(" ", max(0, textWidth-source.Columns(text))+1+lineWidth-source.Columns(line))
		whole := fmt.Sprintf("%*s  %s%s%s%s", timeWidth, time, lanes, paint(text), gap, palette.Paint(report.Faint, line))
		out.WriteString(strings.TrimRight(whole, " ") + "\n")
	}
	write("time", fmt.Sprintf("%-*s", columns*cellWidth, t.lanes[0].label()), "", unpainted, "line")
	for i := range rows {
		r := &rows[i]
		paint := unpainted
		if s := symbolOf(r.mark); s.Glyph != "" {
			paint = func(text string) string { return palette.Paint(s.role, text) }
		}
		sentence := source.Visible(r.sentence())
		lines := source.Wrap(sentence, textWidth)
		write(timeOf(rows, i), r.drawLanes(columns, palette), lines[0], paint, t.lineOf(r))
		if len(lines) > 1 {
			unmarked := row{column: -1, target: -1, shades: r.shades}
			for _, line := range source.Wrap(strings.TrimSpace(strings.TrimPrefix(sentence, lines[0])), textWidth-2) {
				write("", unmarked.drawLanes(columns, palette), "  "+line, paint, "")
			}
		}
	}
	out.WriteString("\n" + key(rows, palette) + "\n")
	if len(t.lanes) > 1 {
		out.WriteString("\n" + explain.Tree(t.family(f, maxTreeFibers), palette) + "\n")
	}
	return out.String()
}

func unpainted(text string) string { return text }

func (t *Timeline) lineOf(r *row) string { return t.words.Line(t.span(&r.entry)) }

// label is what heads a lane: its fiber's number, if that fits a cell.
func (l *lane) label() string {
	if l.number > 99 {
		return "+"
	}
	return strconv.Itoa(int(l.number))
}

// drawLanes draws the cells of a row. A fork or a request is a line from one lane to another.
func (r row) drawLanes(columns int, palette report.Palette) string {
	var out strings.Builder
	s := symbolOf(r.mark)
	left, right := min(r.column, r.target), max(r.column, r.target)
	for column := range columns {
		shade, width := absent, 1
		if column < len(r.shades) {
			shade = r.shades[column]
		}
		glyph := shade.glyph(palette)
		switch {
		case column == r.target && r.mark == forked:
			glyph, width = palette.Paint(report.Strong, r.other.label()), len(r.other.label())
		case column == r.target && s.Glyph != "":
			glyph = palette.Paint(s.role, s.Glyph)
		case left == right || column < left || column > right:
		case shade == absent:
			glyph = palette.Paint(report.Faint, "─")
		case shade == open && column == left:
			glyph = palette.Paint(report.Faint, "├")
		case shade == open && column == right:
			glyph = palette.Paint(report.Faint, "┤")
		}
		out.WriteString(glyph)
		if left <= column && column < right {
			out.WriteString(palette.Paint(report.Faint, strings.Repeat("─", cellWidth-width)))
		} else {
			out.WriteString(strings.Repeat(" ", cellWidth-width))
		}
	}
	return out.String()
}
