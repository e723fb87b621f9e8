package explain

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxBystanders is how many fibers outside the chain a report names, of the live ones and of those that have ended.
const maxBystanders = 5

// station is what fibers that are alike have in common.
type station struct{ forked, at rt.Site }

func stationOf(f *rt.Fiber) station { return station{f.ID().Site, f.Site()} }

// bystanders lists the live fibers that are not on the path, with those that are alike on one line.
func (c *chain) bystanders() *source.Diagnostic {
	var firsts []*rt.Fiber
	alike := map[station]int{}
	for _, f := range c.live {
		if key := stationOf(f); !c.visited[f] && bodyOf(f) == f && !c.isIdleWorker(f) {
			if alike[key]++; alike[key] == 1 {
				firsts = append(firsts, f)
			}
		}
	}
	if len(firsts) == 0 {
		return nil
	}
	d := Remark("other fibers are alive too")
	for _, f := range firsts[:min(len(firsts), maxBystanders)] {
		text := c.Introduce(f) + " " + c.Activity(f)
		if more := alike[stationOf(f)] - 1; more > 0 {
			text += fmt.Sprintf(", with %d more like it", more)
		}
		d.Steps = append(d.Steps, source.Note{Span: c.Span(f.Site()), Message: Sentence(text)})
	}
	if more := len(firsts) - maxBystanders; more > 0 {
		d.Steps = append(d.Steps, source.Note{Message: fmt.Sprintf("There are fibers at %s.", english.Plural(more, "more place", ""))})
	}
	return d
}

// endedEarly lists the latest of the program's forks that failed or were interrupted.
func (c *chain) endedEarly(t *vm.Thread) []*source.Diagnostic {
	d := Remark("these fibers ended early, which may or may not be the cause")
	for _, failed := range c.scheduler.Failures() {
		if f := failed.Fiber; f.Role() == rt.RoleWritten && hasPrefix(c.Operator(f.ID().Site), "fork") {
			d.Steps = append(d.Steps, source.Note{Span: c.placeOfEnd(f), Message: Sentence(c.Introduce(f) + " " + c.End(t, f))})
		}
	}
	if d.Steps = d.Steps[max(len(d.Steps)-maxBystanders, 0):]; len(d.Steps) == 0 {
		return nil
	}
	return []*source.Diagnostic{d}
}
