package explain

import (
	"fmt"
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxTreeLines is how many fibers, or nodes of a cause, a tree shows.
const maxTreeLines = 100

// Branch is a line of a tree. A list of them has parents first.
type Branch struct {
	Depth int
	Text  string
	Role  report.Role
	Notes []string // drawn below the text
}

// Tree draws branches, wrapped to the page.
func Tree(branches []Branch, palette report.Palette) string {
	const maxDepth = 12
	// continues[i][d] says whether a later branch at depth d belongs to the same parent.
	continues := make([][maxDepth + 1]bool, len(branches)+1)
	for i := len(branches) - 1; i > 0; i-- {
		depth := min(branches[i].Depth, maxDepth)
		copy(continues[i-1][:depth], continues[i][:depth])
		continues[i-1][depth] = true
	}
	var lines []string
	for i, b := range branches {
		first, further, depth := "", "", min(b.Depth, maxDepth)
		for d := 1; d <= depth; d++ {
			if continues[i][d] {
				first, further = further+"├─ ", further+"│  "
			} else {
				first, further = further+"└─ ", further+"   "
			}
		}
		if depth < maxDepth && continues[i][depth+1] {
			further += "│ "
		} else {
			further += "  "
		}
		for j, text := range append([]string{b.Text}, b.Notes...) {
			for _, line := range source.Wrap(source.Visible(text), source.PageWidth-source.Columns(further)) {
				if j == 0 {
					line = palette.Paint(b.Role, line)
				}
				lines, first = append(lines, palette.Paint(report.Faint, first)+line), further
			}
		}
	}
	return strings.Join(lines, "\n")
}

// Fibers draws the tree of live fibers, with what each does, its region, and any interrupt that has yet to stop it.
func Fibers(scheduler *rt.Scheduler, sites *ir.Sites, palette report.Palette) string {
	w, count := Words{sites}, 0
	var branches []Branch
	for f, depth := range scheduler.Fibers() {
		if count++; count <= maxTreeLines {
			branches = append(branches, w.branchOf(f, depth))
		}
	}
	if count == 0 {
		return "no fiber is alive"
	}
	if count > maxTreeLines {
		branches = append(branches, Branch{Text: fmt.Sprintf("and %d more", count-maxTreeLines), Role: report.Faint})
	}
	return Tree(branches, palette)
}

func (w Words) branchOf(f *rt.Fiber, depth int) Branch {
	b := Branch{Depth: depth, Text: fmt.Sprintf("fiber %d", f.ID().Number)}
	if role := w.Role(f); role != "" {
		b.Text += " (" + role + ")"
	}
	b.Text += " " + w.Activity(f) + w.at(f.Site())
	if !f.IsInterruptible() {
		b.Notes = append(b.Notes, w.Status(f))
	}
	if signal := f.FirstSignal(); signal != nil {
		b.Notes = append(b.Notes, "interrupt pending: "+w.Reason(signal))
	}
	return b
}

func (w Words) at(site rt.Site) string {
	if span := w.Span(site); span.File != nil {
		return " at " + span.String()
	}
	return ""
}
