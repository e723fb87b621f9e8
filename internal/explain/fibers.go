package explain

import (
	"fmt"
	"iter"
	"strings"

	"zrepl/internal/report"
	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// maxTreeFibers is how many fibers the tree shows.
const maxTreeFibers = 100

// Fibers draws the tree of live fibers, with each one's state, region and place.
func Fibers(scheduler *rt.Scheduler, sites *ir.Sites, palette report.Palette) string {
	var lines []string
	count := 0
	walk(scheduler.Roots(), 0, func(f *rt.Fiber, depth int) {
		if count++; count <= maxTreeFibers {
			lines = append(lines, strings.Repeat("  ", depth)+describe(f)+palette.Paint(report.Faint, at(f.Site(), sites)))
		}
	})
	if count == 0 {
		return "no fiber is alive"
	}
	if count > maxTreeFibers {
		lines = append(lines, fmt.Sprintf("and %d more", count-maxTreeFibers))
	}
	return strings.Join(lines, "\n")
}

func at(site rt.Site, sites *ir.Sites) string {
	if origin, placed := sites.Origin(site); placed {
		return " at " + report.Inert(origin.Span.String())
	}
	return ""
}

func walk(fibers iter.Seq[*rt.Fiber], depth int, visit func(f *rt.Fiber, depth int)) {
	for f := range fibers {
		visit(f, depth)
		walk(f.Children(), depth+1, visit)
	}
}

func describe(f *rt.Fiber) string {
	region := "interruptible"
	if !f.IsInterruptible() {
		region = "uninterruptible"
	}
	if f.Pending() != nil {
		region += ", interrupt pending"
	}
	return fmt.Sprintf("fiber %d (%s) %s", f.ID().Number, region, activity(f))
}

func activity(f *rt.Fiber) string {
	switch blocker := f.Blocker().(type) {
	case nil:
		return "is running"
	case *rt.Fiber:
		return fmt.Sprintf("waits for fiber %d", blocker.ID().Number)
	case *rt.Timer:
		return "sleeps"
	case rt.Never:
		return "waits for ever"
	case *rt.Promise:
		return "waits for a promise"
	}
	return "waits"
}
