package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zrepl/internal/explain/outline"
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// stepsAtEachEnd is how much of a long chain a report shows.
const stepsAtEachEnd = 5

// Hang says why main can never go on, given a scheduler that is stuck. The outline is brought up to date if it is
// needed, and the runs of a program may share it.
func Hang(scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites, syntax *outline.Outline) []*source.Diagnostic {
	c := &chain{Words: Words{sites}, scheduler: scheduler, stuck: true, outline: syntax}
	c.follow(main)
	report := c.report(&source.Diagnostic{Message: "the program hangs: " + cmp.Or(c.verdict, "no fiber can ever run again")})
	if c.isOpenEnded {
		report = append(report, c.endedEarly(vm.ThreadOf(main))...)
	}
	return report
}

// Waiting says under a headline what keeps main from ending, while other fibers may still be running.
func Waiting(scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites, headline string) []*source.Diagnostic {
	c := &chain{Words: Words{sites}, scheduler: scheduler}
	c.follow(main)
	return c.report(Remark(headline))
}

// chain is the path of who waits for whom, from the main fiber down to the root cause.
type chain struct {
	Words
	scheduler *rt.Scheduler
	live      []*rt.Fiber
	stuck     bool // no fiber can run, so each wait is for ever
	path      []*rt.Fiber
	visited   map[*rt.Fiber]bool
	steps     []source.Note

	verdict, hint string
	// circleHints holds the advice for a fiber's wait, should that turn out to be part of a circle.
	circleHints map[*rt.Fiber]string
	// obstacle is the last fiber on the path that an interrupt has not stopped, if there is one.
	obstacle *rt.Fiber
	// isOpenEnded is set if the path ends in a wait that some unknown fiber might have ended, and needsClock if it ends
	// in a sleep on the TestClock.
	isOpenEnded, needsClock bool
	// isStarved is set if it ends at a pool of threads.
	isStarved bool

	outline            *outline.Outline
	stops              *outline.Stops[*rt.Fiber] // nil until the source is read
	failures, sleepers map[outline.Fork]*rt.Fiber
}

func (c *chain) follow(main *rt.Fiber) {
	c.visited, c.circleHints = map[*rt.Fiber]bool{}, map[*rt.Fiber]string{}
	for f := range c.scheduler.Fibers() {
		if !f.IsSpareThread() && f.Guest() == f {
			c.live = append(c.live, f)
		}
	}
	f := main
	for f != nil && !c.visited[f] {
		c.visited[f], c.path = true, append(c.path, f)
		// What keeps an interrupt from f goes right after the step that says what f does, and before any that lead on.
		second := len(c.steps) + 1
		next := c.explainWait(f)
		onward := slices.Clone(c.steps[second:])
		c.steps = c.steps[:second]
		c.explainSignal(f)
		c.steps = append(c.steps, onward...)
		f = next
	}
	switch {
	case f != nil:
		c.concludeCircle(c.path[slices.Index(c.path, f):])
	case c.isStarved, c.stuck && c.verdict == "" && c.explainStarvation(nil):
	case c.obstacle != nil && !c.needsClock:
		c.concludeObstacle(c.obstacle)
	}
}

func (c *chain) step(span source.Span, format string, args ...any) {
	c.steps = append(c.steps, source.Note{Span: span, Message: Sentence(fmt.Sprintf(format, args...))})
}

// explainSignal says why a fiber that was interrupted is still there.
func (c *chain) explainSignal(f *rt.Fiber) {
	signal := f.FirstSignal()
	if signal == nil || f.IsWindingDown() || f.Submission() != nil || f.IsInterruptible() && !f.IsInPlainCode() {
		return
	}
	c.obstacle = f
	sent, reason := nameOf(f)+" was sent an interrupt", c.Reason(signal)
	if sender := Name(signal.Trace.Fiber); signal.Trace.Reason != rt.ReasonShutDown && !strings.Contains(reason, sender) {
		sent += " by " + sender
	}
	sent += ", because " + reason
	region := f.RegionSite()
	switch {
	case f.IsInterruptible():
		c.step(source.Span{}, "%s. It cannot land, since plain code is one step, however long it takes", sent)
	case f.InheritsRegion():
		c.step(c.Span(region), "%s. It cannot land: the fiber was forked inside %s, and a new fiber inherits the uninterruptible region that it is forked in",
			sent, c.Inside(region))
	case c.Region(region) == Finalizer || c.Region(region) == Exiting:
		c.step(c.Span(region), "%s. It is now inside %s, which is uninterruptible and must end first", sent, c.Inside(region))
	default:
		c.step(c.Span(region), "%s. It cannot land while the fiber is inside %s, where interrupts have to wait", sent, c.Inside(region))
	}
}

func (c *chain) report(d *source.Diagnostic) []*source.Diagnostic {
	d.Steps, d.Hint = c.steps, c.hint
	if extra := len(c.steps) - 2*stepsAtEachEnd; extra > 1 {
		gap := source.Note{Message: fmt.Sprintf("The chain goes on through %d more steps.", extra)}
		d.Steps = slices.Replace(c.steps, stepsAtEachEnd, stepsAtEachEnd+extra, gap)
	}
	if others := c.bystanders(); others != nil {
		return []*source.Diagnostic{d, others}
	}
	return []*source.Diagnostic{d}
}
