package explore

import (
	"fmt"
	"slices"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxStory is how many sentences a story has.
const maxStory = 8

// storyteller puts a run's switches into words, with the interrupts that land because of them.
type storyteller struct {
	*worker
	sentences []string
	known     []*rt.Fiber
	next      rt.Site // where the current step began
}

func (w *worker) tell(schedule Schedule) []string {
	if len(schedule.switches) == 0 {
		return nil
	}
	t := &storyteller{worker: w}
	w.audience = t
	w.run(schedule, t.choose)
	w.audience = nil
	if more := len(t.sentences) - maxStory; more > 1 {
		return append(t.sentences[:maxStory], fmt.Sprintf("and %d more such turns", more))
	}
	return t.sentences
}

func (t *storyteller) choose(ready *rt.Ready, index int) int {
	c := &t.conductor
	usual, chosen := ready.At(0), ready.At(index)
	t.next = chosen.NextSite()
	switch {
	case index == 0 || usual == c.interrupter:
	case chosen == c.interrupter:
		t.say("the interrupt comes while the main fiber is%s", t.position(c.fibers[0].Fiber))
	case usual.IsInPlainCode():
		t.say("%s goes next, while %s is in the middle of%s", t.name(chosen), t.name(usual), t.line(" ", usual.Site()))
	case c.fiberOf(usual) != nil && c.fiberOf(usual).lastStep == none:
		t.say("%s goes next, before %s has started", t.name(chosen), t.name(usual))
	default:
		t.say("%s goes next, while %s is%s", t.name(chosen), t.name(usual), t.position(usual))
	}
	return index
}

// Observe tells where each fiber first fails with an interrupt.
func (t *storyteller) Observe(event rt.Event) {
	f := t.conductor.fiberOf(event.Fiber)
	if event.Kind != rt.InterruptDelivered || f == nil || f.interrupted || len(t.sentences) == 0 || f.Role() == rt.RoleTimer || f.Fiber == t.conductor.interrupter {
		return
	}
	if f.interrupted = true; f.steps == 1 {
		t.say("%s is interrupted before its first step", t.name(f.Fiber))
	} else {
		t.say("%s is interrupted%s", t.name(f.Fiber), t.operator(t.next))
	}
}

func (t *storyteller) say(format string, args ...any) {
	t.sentences = append(t.sentences, fmt.Sprintf(format, args...))
}

// name says where a fiber comes from, the first time.
func (t *storyteller) name(f *rt.Fiber) string {
	if f.ID().Number == rt.MainFiber {
		return "the main fiber"
	}
	name := fmt.Sprintf("fiber %d", f.ID().Number)
	origin, placed := t.conductor.thread.Sites.Origin(f.ID().Site)
	if placed && !slices.Contains(t.known, f) {
		t.known = append(t.known, f)
		name += fmt.Sprintf(" (`%s`,%s)", source.Visible(origin.Operator), t.line(" ", f.ID().Site))
	}
	return name
}

func (t *storyteller) position(f *rt.Fiber) string {
	if at := t.operator(f.NextSite()); at != "" {
		return at
	}
	return " ready"
}

func (t *storyteller) operator(site rt.Site) string {
	origin, _ := t.conductor.thread.Sites.Origin(site)
	if origin.Operator == "" {
		return t.line(" at ", site)
	}
	return t.line(" at `"+source.Visible(origin.Operator)+"` on ", site)
}

func (t *storyteller) line(before string, site rt.Site) string {
	span := t.spanOf(site)
	if span.File == nil {
		return ""
	}
	line, _ := span.Position()
	if len(t.subject.Files) > 1 && span.File != t.subject.Files[len(t.subject.Files)-1] {
		return fmt.Sprintf("%sline %d of %s", before, line, source.Visible(span.File.Name))
	}
	return fmt.Sprintf("%sline %d", before, line)
}
