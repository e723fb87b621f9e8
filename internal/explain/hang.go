// Package explain tells people what a program's fibers are doing, and why.
package explain

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxFibers is how many fibers a report names.
const maxFibers = 12

// Remark returns a diagnostic that is no error and has no place.
func Remark(message string) *source.Diagnostic {
	return &source.Diagnostic{Severity: source.Remark, Message: message}
}

// Hang says why main can never go on, given a scheduler that is stuck.
func Hang(scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites) []*source.Diagnostic {
	return withFibers(&source.Diagnostic{Message: "the program hangs: no fiber can ever run again"}, scheduler, main, sites)
}

// Waiting says under a headline which fibers keep main from stopping, while others may still be running.
func Waiting(scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites, headline string) []*source.Diagnostic {
	return withFibers(Remark(headline), scheduler, main, sites)
}

func withFibers(d *source.Diagnostic, scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites) []*source.Diagnostic {
	count := 0
	walk(scheduler.Roots(), 0, func(f *rt.Fiber, _ int) {
		origin, placed := sites.Origin(f.Site())
		if f == main && !placed {
			return
		}
		if count++; count <= maxFibers {
			d = d.WithNote(origin.Span, "%s", describe(f))
		}
	})
	if count > maxFibers {
		d = d.WithNote(source.Span{}, "and %d more fibers", count-maxFibers)
	}
	return []*source.Diagnostic{d}
}
