package explain

import (
	"fmt"

	"zrepl/internal/report"
	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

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
