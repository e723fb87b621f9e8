package timeline

import (
	"slices"
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/source"
)

// symbol is how a mark is drawn, and what the key calls it. The page uses the same ones.
type symbol struct {
	Mark    mark   `json:"mark"`
	Glyph   string `json:"glyph"`
	Meaning string `json:"meaning"`
	role    report.Role
}

func symbols() []symbol {
	return []symbol{
		{requested, "!", "interrupt requested", report.Doubtful},
		{deferred, "◇", "deferred", report.Doubtful},
		{delivered, "◆", "delivered", report.Bad},
		{skipped, "/", "handler skipped", report.Keyword},
		{dropped, "↓", "value dropped", report.Keyword},
		{printed, "»", "output", report.Strong},
		{waits, "○", "waits", report.Faint},
		{succeeded, "✓", "success", report.Good},
		{failed, "✗", "failure", report.Bad},
		{folded, "⋮", "not drawn", report.Faint},
	}
}

func symbolOf(m mark) symbol {
	all := symbols()
	if i := slices.IndexFunc(all, func(s symbol) bool { return s.Mark == m }); i >= 0 {
		return all[i]
	}
	return symbol{}
}

func (s shade) glyph(palette report.Palette) string {
	switch s {
	case open:
		return palette.Paint(report.Faint, "│")
	case masked:
		return palette.Paint(report.Doubtful, "▒")
	case finalizing:
		return palette.Paint(report.Accent, "█")
	case shared:
		return palette.Paint(report.Faint, "┊")
	}
	return " "
}

// key explains the shades and marks that the rows use.
func key(rows []row, palette report.Palette) string {
	var lines []string
	used := source.PageWidth
	add := func(glyph, meaning string) {
		if width := len(meaning) + 4; used+width > source.PageWidth {
			lines, used = append(lines, ""), width
		} else {
			lines[len(lines)-1] += "  "
			used += width
		}
		lines[len(lines)-1] += glyph + " " + palette.Paint(report.Faint, meaning)
	}
	for i, s := range []shade{open, masked, finalizing, shared} {
		if s == open || slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.shades, s) }) {
			add(s.glyph(palette), [...]string{"interruptible", "uninterruptible", "finalizer", "several fibers"}[i])
		}
	}
	for _, s := range usedSymbols(rows) {
		add(palette.Paint(s.role, s.Glyph), s.Meaning)
	}
	return strings.Join(lines, "\n")
}

func usedSymbols(rows []row) []symbol {
	return slices.DeleteFunc(symbols(), func(s symbol) bool {
		return !slices.ContainsFunc(rows, func(r row) bool { return r.mark == s.Mark })
	})
}
