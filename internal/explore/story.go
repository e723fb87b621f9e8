package explore

import (
	"fmt"

	"zrepl/internal/explain"
	"zrepl/internal/explore/replay"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxStory is how many sentences a story has.
const maxStory = 8

// storyteller puts a run's switches into words, with the interrupts that land because of them.
type storyteller struct {
	driver    *replay.Driver
	sentences []string
	known     map[*rt.Fiber]bool
	// turns counts those of each fiber, and interrupted holds the fibers whose interrupt has been told.
	turns       map[*rt.Fiber]int
	interrupted map[*rt.Fiber]bool
	next        rt.Site // where the current step began
	delays      int     // that have been told
}

func tell(runner *replay.Runner, run *replay.Result) []string {
	if run.Schedule.IsDefault() {
		return nil
	}
	t := &storyteller{driver: &runner.Driver, known: map[*rt.Fiber]bool{}, turns: map[*rt.Fiber]int{}, interrupted: map[*rt.Fiber]bool{}}
	runner.Audience = t
	runner.Run(run.Schedule, func(ready *rt.Ready, choice rt.Choice) rt.Choice {
		if t.driver.Turns >= run.Turns { // as in a livelock
			runner.Drop()
		}
		return t.choose(ready, choice)
	}, nil)
	runner.Audience = nil
	if more := len(t.sentences) - maxStory; more > 1 {
		return append(t.sentences[:maxStory], fmt.Sprintf("and %d more such turns", more))
	}
	return t.sentences
}

func (t *storyteller) choose(ready *rt.Ready, choice rt.Choice) rt.Choice {
	d := t.driver
	usual, chosen := ready.At(0), ready.At(choice.Index)
	t.next = chosen.NextSite()
	for _, delay := range d.Delays()[t.delays:] {
		t.say("the clock moves on to %s while %s %s", explain.Duration(delay.Until), t.name(usual), t.position(usual))
	}
	if t.delays = len(d.Delays()); usual != chosen && usual != d.Interrupter && chosen != d.Interrupter {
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
	if len(chosen.Recipients()) == 0 {
		t.turns[chosen]++
	}
	return choice
}

// Observe tells where each fiber first fails with an interrupt.
func (t *storyteller) Observe(event rt.Event) {
	f := event.Fiber
	if event.Kind != rt.InterruptDelivered || t.interrupted[f] || len(t.sentences) == 0 || f.Role() == rt.RoleTimer || f == t.driver.Interrupter {
		return
	}
	narrator := explain.Narrator{Words: t.words(), Name: t.name, Began: t.next, IsFirst: t.turns[f] == 1}
	if t.interrupted[f] = true; narrator.IsFirst || t.next != 0 {
		t.say("%s", narrator.Narrate(&event))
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

func (t *storyteller) words() explain.Words { return explain.Words{Sites: t.driver.Thread().Sites} }

// position says where a fiber that could take a step stands.
func (t *storyteller) position(f *rt.Fiber) string {
	switch site := f.NextSite(); {
	case t.turns[f] == 0:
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
