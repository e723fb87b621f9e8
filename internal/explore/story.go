package explore

import (
	"fmt"

	"zrepl/internal/explain"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxStory is how many sentences a story has.
const maxStory = 8

// storyteller puts a run's switches into words, with the interrupts that land because of them.
type storyteller struct {
	*worker
	sentences []string
	known     map[*rt.Fiber]bool
	next      rt.Site // where the current step began
	delays    int     // that have been told
}

func (w *worker) tell(schedule Schedule) []string {
	if schedule.IsDefault() {
		return nil
	}
	t := &storyteller{worker: w, known: map[*rt.Fiber]bool{}}
	w.audience = t
	w.run(schedule, t.choose)
	w.audience = nil
	if more := len(t.sentences) - maxStory; more > 1 {
		return append(t.sentences[:maxStory], fmt.Sprintf("and %d more such turns", more))
	}
	return t.sentences
}

func (t *storyteller) choose(ready *rt.Ready, choice rt.Choice) rt.Choice {
	c := &t.conductor
	usual, chosen := ready.At(0), ready.At(choice.Index)
	t.next = chosen.NextSite()
	for _, d := range c.delayed[t.delays:] {
		t.say("the clock moves on to %s while %s %s", explain.Duration(d.until), t.name(usual), t.position(usual))
	}
	if t.delays = len(c.delayed); usual != chosen && usual != c.interrupter && chosen != c.interrupter {
		t.say("%s runs while %s %s", t.name(chosen), t.name(usual), t.position(usual))
	}
	switch {
	case choice.Variant == 0:
	case chosen.MayBeLate():
		t.say("%s has begun its step%s, and sees its interrupt only after that", t.name(chosen), t.words().OnLine(t.next))
	default:
		recipients := chosen.Recipients()
		t.say("%s signals %s before %s", t.name(chosen), t.name(recipients[choice.Variant]), t.name(recipients[0]))
	}
	return choice
}

// Observe tells where each fiber first fails with an interrupt.
func (t *storyteller) Observe(event rt.Event) {
	f := t.conductor.fiberOf(event.Fiber)
	if event.Kind != rt.InterruptDelivered || f == nil || f.interrupted || len(t.sentences) == 0 || f.Role() == rt.RoleTimer || f.Fiber == t.conductor.interrupter {
		return
	}
	if f.interrupted = true; f.steps == 1 {
		t.say("%s is interrupted before its first step", t.name(f.Fiber))
	} else if t.next != 0 {
		t.say("%s is interrupted at %s", t.name(f.Fiber), t.words().Place(t.next))
	}
}

func (t *storyteller) say(format string, args ...any) {
	t.sentences = append(t.sentences, source.Visible(fmt.Sprintf(format, args...)))
}

// name says where a fiber comes from, the first time.
func (t *storyteller) name(f *rt.Fiber) string {
	if t.known[f] {
		return explain.Name(f.ID().Number)
	}
	t.known[f] = true
	return t.words().Introduce(f)
}

func (t *storyteller) words() explain.Words { return explain.Words{Sites: t.conductor.thread.Sites} }

// position says where a fiber that could take a step stands.
func (t *storyteller) position(f *rt.Fiber) string {
	switch record, site := t.conductor.fiberOf(f), f.NextSite(); {
	case record != nil && record.steps == 0:
		return "has yet to start"
	case f.IsInPlainCode():
		return "is in the middle of its code" + t.words().OnLine(f.Site())
	case len(f.Recipients()) > 0:
		return "has yet to signal " + t.name(f.Recipients()[0])
	case site == 0 || f.IsWindingDown() || f.IsEnding():
		return "is about to end"
	case f.IsMidStep():
		return "is in the middle of " + t.words().Place(site)
	default:
		return "is at " + t.words().Place(site)
	}
}
