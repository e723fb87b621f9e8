package timeline

import (
	"slices"

	"github.com/dustin/go-humanize"

	"zrepl/internal/explain"
)

// shade is how a lane looks in one row.
type shade byte

const (
	absent     shade = ' '
	open       shade = 'i'
	masked     shade = 'u'
	finalizing shade = 'f'
	shared     shade = 's' // the last column, while it stands for all the lanes that have no room
)

// row is an entry with its place among the lanes.
type row struct {
	entry
	column int
	target int     // the column that a fork or a request points at, or else column
	shades []shade // of each column, once the row has happened
}

// limits is how much room a drawing has.
type limits struct{ columns, firstRows, lastRows int }

// grid gives each live lane a column, and takes it back when the lane ends.
type grid struct {
	view     View
	limit    int
	columns  map[*lane]int
	holders  []*lane
	overflow int // how many lanes share the last column
	shading  map[*lane]shading
}

func (g *grid) place(l *lane) int {
	if column, placed := g.columns[l]; placed {
		return column
	}
	column := slices.Index(g.holders, nil)
	switch {
	case column >= 0:
		g.holders[column] = l
	case len(g.holders) < g.limit-1:
		column, g.holders = len(g.holders), append(g.holders, l)
	default:
		column = g.limit - 1
		g.overflow++
	}
	g.columns[l] = column
	return column
}

func (g *grid) release(l *lane) {
	if column := g.columns[l]; column < len(g.holders) {
		g.holders[column] = nil
	} else {
		g.overflow--
	}
	delete(g.columns, l)
}

func (g *grid) shades() []shade {
	shades := make([]shade, len(g.holders), len(g.holders)+1)
	for i, l := range g.holders {
		switch s := g.shading[l]; {
		case l == nil:
			shades[i] = absent
		case s.finalizer != nil && (s.finalizer.shown || g.view.All):
			shades[i] = finalizing
		case s.region != nil && (s.region.shown || g.view.All):
			shades[i] = masked
		default:
			shades[i] = open
		}
	}
	if g.overflow > 0 {
		return append(shades, shared)
	}
	return shades
}

// layOut returns the rows of a view, and how many columns they take.
func (t *Timeline) layOut(view View, f folding, room limits) (rows []row, width int) {
	g := grid{view: view, limit: room.columns, columns: map[*lane]int{}, shading: map[*lane]shading{}}
	g.place(t.lanes[0])
	for _, recorded := range t.entries {
		g.shading[recorded.lane] = recorded.shading
		e, visible := f.visible(recorded, view)
		if !visible {
			continue
		}
		r := row{entry: e, column: g.place(e.lane)}
		if r.target = r.column; e.other != nil && e.mark != waits {
			r.target = g.place(e.other)
		}
		if e.mark == forked {
			g.shading[e.other] = shading{region: e.other.firstRegion}
		}
		if e.last {
			g.release(e.lane)
		}
		r.shades = g.shades()
		rows = append(rows, r)
	}
	if extra := len(rows) - room.firstRows - room.lastRows; extra > 1 && !view.All {
		gap := rows[room.firstRows+extra-1]
		gap.column, gap.target, gap.entry = 0, 0, entry{
			mark: folded, time: gap.time, text: humanize.Comma(int64(extra)) + " rows are left out here; `--all` draws them",
			detail: "A long timeline shows its start and its end.",
		}
		rows = slices.Replace(rows, room.firstRows, room.firstRows+extra, gap)
	}
	for _, r := range rows {
		width = max(width, len(r.shades), r.column+1)
	}
	return rows, width
}

// sentence is the row's text with its subject.
func (r *row) sentence() string {
	if r.lane == nil {
		return r.text
	}
	return r.lane.name() + " " + r.text
}

// timeOf returns the time of a row, or nothing if the row before it has the same.
func timeOf(rows []row, i int) string {
	if i > 0 && rows[i-1].time == rows[i].time {
		return ""
	}
	return explain.Duration(rows[i].time)
}
