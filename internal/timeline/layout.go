package timeline

import (
	"slices"

	"github.com/dustin/go-humanize"

	"zrepl/internal/explain"
	rt "zrepl/runtime"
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
	index  int // of the entry or, for a gap, of the first that it stands for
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
	for i, recorded := range t.entries {
		g.shading[recorded.lane] = recorded.shading
		e, visible := f.visible(recorded, view)
		if !visible {
			continue
		}
		r := row{entry: e, index: i, column: g.place(e.lane)}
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
	if view.folds() {
		rows = shorten(rows, room, view)
	}
	for _, r := range rows {
		width = max(width, len(r.shades), r.column+1)
	}
	return rows, width
}

// rareRows is how many rows of one kind and place are kept wherever they are in a long timeline.
const rareRows = 3

// shorten leaves out the middle of a long timeline, but for the rows that are rare or pinned.
func shorten(rows []row, room limits, view View) (kept []row) {
	type kind struct {
		mark mark
		site rt.Site
	}
	seen := map[kind]int{}
	var gap []row
	for i, r := range rows {
		seen[kind{r.mark, r.site}]++
		isRare := seen[kind{r.mark, r.site}] <= rareRows && r.mark != plain && r.mark != waits
		if i >= room.firstRows && i < len(rows)-room.lastRows && !isRare && !r.pinned {
			gap = append(gap, r)
			continue
		}
		if len(gap) > 1 {
			gap = []row{gapRow(gap, view)}
		}
		kept, gap = append(append(kept, gap...), r), nil
	}
	return kept
}

func gapRow(gap []row, view View) row {
	last := gap[len(gap)-1]
	text := humanize.Comma(int64(len(gap))) + " rows are left out here"
	if view.Unfolder != "" {
		text += "; " + view.Unfolder + " draws them"
	}
	return row{index: gap[0].index, shades: last.shades, entry: entry{
		mark: folded, time: last.time, text: text, detail: "A long timeline shows its start, its end, and what is rare in between.",
	}}
}

// isFold reports whether a row stands for others. The last row of a recording that was cut short does not.
func (r row) isFold() bool { return r.mark == folded && !r.last }

// sentence is the row's text with its subject.
func (r row) sentence() string {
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
