package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// A report shows this many steps from each end of a long chain, and names this many fibers outside it.
const (
	stepsAtEachEnd = 5
	maxBystanders  = 5
)

// Hang says why main can never go on, given a scheduler that is stuck.
func Hang(scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites) []*source.Diagnostic {
	c := follow(scheduler, main, sites, true)
	return c.report(&source.Diagnostic{Message: "the program hangs: " + c.verdict})
}

// Waiting says under a headline what keeps main from ending, while other fibers may still be running.
func Waiting(scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites, headline string) []*source.Diagnostic {
	return follow(scheduler, main, sites, false).report(Remark(headline))
}

// chain is the path of who waits for whom, from the main fiber down to the root cause.
type chain struct {
	Words
	live    []*rt.Fiber
	stuck   bool // no fiber can run, so each wait is for ever
	visited map[*rt.Fiber]bool
	steps   []source.Note
	// obstacle is the last fiber on the path that an interrupt has not stopped, if there is one.
	obstacle *rt.Fiber
	// throughPermit is set once the path goes through a permit or a lock that another fiber holds.
	throughPermit bool
	verdict, hint string
	*clues
}

func follow(scheduler *rt.Scheduler, main *rt.Fiber, sites *ir.Sites, stuck bool) *chain {
	c := &chain{Words: Words{sites}, stuck: stuck, visited: map[*rt.Fiber]bool{}}
	for f := range scheduler.Fibers() {
		c.live = append(c.live, f)
	}
	f := main
	for f != nil && !c.visited[f] {
		c.visited[f] = true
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
		c.concludeCycle(f)
	case c.obstacle != nil:
		c.concludeObstacle(c.obstacle)
	}
	return c
}

func (c *chain) step(span source.Span, format string, args ...any) {
	c.steps = append(c.steps, source.Note{Span: span, Message: Sentence(fmt.Sprintf(format, args...))})
}

// explainSignal says why a fiber that was interrupted is still there.
func (c *chain) explainSignal(f *rt.Fiber) {
	signal := f.FirstSignal()
	if signal == nil || f.IsWindingDown() || f.IsInterruptible() && !f.IsInPlainCode() {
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

func (c *chain) concludeCycle(first *rt.Fiber) {
	c.verdict = "its fibers wait for each other"
	if len(c.visited) == 1 {
		c.verdict = "the main fiber waits for itself"
	} else {
		c.step(source.Span{}, "that closes a circle, which leads back to %s", nameOf(first))
	}
	switch {
	case c.obstacle != nil && c.Region(c.obstacle.RegionSite()) == Finalizer:
		c.hint = "interrupting a fiber waits for its finalizers, so they must not wait for the interrupter. " +
			"Do that work before the interrupt, or use `interruptFork`, which does not wait."
	case c.hint == "":
		c.hint = "one of these fibers has to go first: move its work ahead of its wait, or fork the part that waits."
	}
}

func (c *chain) concludeObstacle(f *rt.Fiber) {
	c.verdict = c.short(f) + " cannot be interrupted"
	region := c.Region(f.RegionSite())
	example := " as in `effect.interruptible.fork`"
	if f.Role() != rt.RoleWritten {
		example = fmt.Sprintf(" as in `effect.interruptible`, before it goes to %s", c.Quoted(f.ID().Site))
	}
	switch {
	case f.IsInterruptible():
		c.hint = "`attemptBlockingInterrupt` can break a blocked thread, and `disconnect` spares the caller the wait."
	case !f.InheritsRegion() && region == Written:
		c.hint = "protect only what must not be cut short: use `ZIO.uninterruptibleMask(restore => …)`, and wrap the waiting part in `restore(…)`."
	case !f.InheritsRegion():
		c.hint = "this code must end by itself. Move the wait out of it, or limit the wait, as in `effect.interruptible.timeout(1.second)`."
	case c.Operator(f.ID().Site) == "disconnect" || c.waitsOnDisconnected(f):
		c.hint = "`disconnect` frees only a caller that is interruptible. Write `effect.disconnect.interruptible`, in that order."
	case region == Written:
		c.hint = "use `ZIO.uninterruptibleMask(restore => …)`, and wrap what may be stopped in `restore`, as in `" + c.restored(f) + "`."
	case region == Resource:
		c.hint = "make the forked effect interruptible again," + example + ". For a fiber that lives as long as a scope, use `forkScoped` outside the acquire."
	default:
		c.hint = "make the effect interruptible again," + example + "."
	}
}

func (c *chain) waitsOnDisconnected(f *rt.Fiber) bool {
	other, ok := f.Blocker().(*rt.Fiber)
	return ok && c.Operator(other.ID().Site) == "disconnect"
}

// restored writes the call that forked f, with restore in the right place.
func (c *chain) restored(f *rt.Fiber) string {
	switch operator := c.Operator(f.ID().Site); {
	case f.Role() == rt.RoleWritten:
		return "restore(effect)." + operator
	case hasPrefix(operator, "timeout"):
		return "restore(effect)." + operator + "(…)"
	case f.Rival() != nil || hasPrefix(operator, "zip"):
		return "restore(left)." + operator + "(restore(right))"
	default:
		return "restore(ZIO." + operator + "(…))"
	}
}

// short names a fiber for a headline.
func (c *chain) short(f *rt.Fiber) string {
	if role := c.Role(f); role != "" {
		return role
	}
	return nameOf(f)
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

// station is what fibers that are alike have in common.
type station struct{ forked, at rt.Site }

func stationOf(f *rt.Fiber) station { return station{f.ID().Site, f.Site()} }

// bystanders lists the live fibers that are not on the path, with those that are alike on one line.
func (c *chain) bystanders() *source.Diagnostic {
	var firsts []*rt.Fiber
	alike := map[station]int{}
	for _, f := range c.live {
		if key := stationOf(f); !c.visited[f] {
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
