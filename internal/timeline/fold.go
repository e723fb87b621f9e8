package timeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"zrepl/internal/explain"
	rt "zrepl/runtime"
)

// Of the fibers that one place forks, all are drawn if they are few. Otherwise the first are, and then one for each
// other way that they went.
const (
	smallCrowd   = 8
	firstOfCrowd = 3
	mostOfCrowd  = 20
)

// crowd is the fibers that were forked at one place, in one role.
type crowd struct {
	size, drawn int
	shapes      map[uint64]bool
	folded      []*lane
}

// folding says which lanes a view leaves out.
type folding struct {
	hidden map[*lane]bool
	// crowds holds each crowd under the first of its fibers that is left out.
	crowds map[*lane]*crowd
}

func (t *Timeline) fold(view View) folding {
	f := folding{hidden: map[*lane]bool{}, crowds: map[*lane]*crowd{}}
	if view.All {
		return f
	}
	type origin struct {
		site rt.Site
		role rt.Role
	}
	crowds := map[origin]*crowd{}
	for _, l := range t.lanes[1:] {
		key := origin{l.site, l.role}
		if crowds[key] == nil {
			crowds[key] = &crowd{shapes: map[uint64]bool{}}
		}
		crowds[key].size++
	}
	shapes, pinned := t.shapes(), t.pinnedLanes()
	for _, l := range t.lanes[1:] {
		switch c := crowds[origin{l.site, l.role}]; {
		case f.hidden[l.forker], l.isMachinery():
			f.hidden[l] = true
		case !view.folds(), pinned[l], c.size <= smallCrowd, c.drawn < firstOfCrowd, c.drawn < mostOfCrowd && !c.shapes[shapes[l]]:
			c.drawn++
			c.shapes[shapes[l]] = true
		default:
			f.hidden[l], c.folded = true, append(c.folded, l)
			f.crowds[c.folded[0]] = c
		}
	}
	return f
}

// shapes returns the shape of each lane with those of its descendants mixed in, since they are folded along with it.
func (t *Timeline) shapes() map[*lane]uint64 {
	const oddMultiplier = 31
	shapes := map[*lane]uint64{}
	for _, l := range slices.Backward(t.lanes) {
		shapes[l] += l.shape
		shapes[l.forker] += oddMultiplier * shapes[l]
	}
	return shapes
}

// pinnedLanes returns the lanes that a pinned entry needs.
func (t *Timeline) pinnedLanes() map[*lane]bool {
	pinned := map[*lane]bool{}
	for _, e := range t.entriesThat(func(e *entry) bool { return e.pinned }) {
		addAncestors(pinned, e, func(l *lane) *lane { return l.forker })
	}
	return pinned
}

// addAncestors adds the lanes of an entry to a set, with all that are above them.
func addAncestors(set map[*lane]bool, e *entry, above func(*lane) *lane) {
	for _, l := range []*lane{e.lane, e.other} {
		for ; l != nil && !set[l]; l = above(l) {
			set[l] = true
		}
	}
}

// isMachinery reports whether a fiber only serves an operator or a tool, and has nothing to show.
func (l *lane) isMachinery() bool {
	return l.role == rt.RoleWatcher || l.role == rt.RoleWatchdog || l.role == rt.RoleTimer && l.end == failed || l.site == 0 && l.rows <= 1
}

// visible returns an entry as the view has it, and false if it has no row.
func (f folding) visible(e entry, view View) (entry, bool) {
	if c := f.crowds[e.other]; c != nil && e.mark == forked && !f.hidden[e.lane] {
		e.mark, e.other, e.text = folded, nil, fmt.Sprintf("forks %s here, not drawn", english.Plural(len(c.folded), "more fiber", ""))
		e.detail = explain.Sentence("of these, " + c.summary())
		return e, true
	}
	if e.mark == requested && f.hidden[e.lane] && e.other != nil && !f.hidden[e.other] {
		e.lane, e.other, e.text = e.other, nil, "is sent an interrupt by a hidden fiber"+strings.TrimPrefix(e.text, "interrupts "+e.other.name())
	}
	if view.All {
		return e, !e.summary
	}
	minor := e.internal || e.needs != nil && !e.needs.shown || e.summary && !view.folds() || e.surplus && !e.pinned && view.folds()
	return e, !minor && !f.hidden[e.lane] && !f.hidden[e.other]
}

func (c *crowd) summary() string {
	counts, lines := map[string]int{}, 0
	for _, l := range c.folded {
		lines += l.lines
		switch {
		case l.end == waits:
			counts["still alive"]++
		case l.end != failed:
			counts["succeeded"]++
		case strings.HasPrefix(l.fate, "was interrupted"):
			counts["interrupted"]++
		default:
			counts["failed"]++
		}
	}
	var parts []string
	for _, end := range []string{"succeeded", "failed", "interrupted", "still alive"} {
		if counts[end] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[end], end))
		}
	}
	if lines > 0 {
		return strings.Join(parts, ", ") + "; they printed " + english.Plural(lines, "line", "")
	}
	return strings.Join(parts, ", ")
}

// family returns the tree of the fibers that are drawn, with how each ended. A daemon is put under its forker.
func (t *Timeline) family(f folding, limit int) (branches []explain.Branch) {
	children := map[*lane][]*lane{}
	for _, l := range t.lanes {
		children[l.parent] = append(children[l.parent], l)
	}
	var visit func(parent *lane, depth int)
	visit = func(parent *lane, depth int) {
		for _, l := range children[parent] {
			switch c := f.crowds[l]; {
			case len(branches) > limit:
			case len(branches) == limit:
				branches = append(branches, explain.Branch{Text: "and more"})
			case c != nil:
				text := fmt.Sprintf("%d more from the same fork: %s", len(c.folded), c.summary())
				branches = append(branches, explain.Branch{Depth: depth, Text: text})
			case !f.hidden[l]:
				branches = append(branches, explain.Branch{Depth: depth, Text: l.title() + " " + l.fate})
				visit(l, depth+1)
			}
		}
	}
	visit(nil, 0)
	return branches
}

func (l *lane) title() string {
	if l.about == "" {
		return l.name()
	}
	return l.name() + " (" + l.about + ")"
}
