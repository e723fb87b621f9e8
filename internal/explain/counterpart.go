package explain

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// counterpart is the call that would end a wait for a promise or a queue. Nobody owns those, so the only clue to who
// would make it is the source: a call on the same name, further on in the code where another fiber has stopped.
type counterpart struct {
	operators     []string
	deed          string
	verdict, hint string
}

var (
	completing = counterpart{
		operators: []string{"succeed", "fail", "failCause", "die", "done", "complete", "completeWith", "interrupt"},
		deed:      "complete it",
		verdict:   "a promise is never completed",
		hint: "if the fiber that should complete it can fail or be interrupted first, use `effect.intoPromise(promise)`, which passes on any ending " +
			"once the fiber has started. `zrepl trace` shows how each fiber ended, and whether it ever started.",
	}
	offering = counterpart{
		operators: []string{"offer", "offerAll", "publish", "publishAll"},
		deed:      "add an item",
		verdict:   "nothing is added to an empty queue",
		hint:      "fork a producer first, or have the producer call `shutdown` when it is done, which interrupts those that wait.",
	}
	taking = counterpart{
		operators: []string{"take", "takeAll", "takeUpTo", "takeN", "takeBetween", "poll"},
		deed:      "make room",
		verdict:   "nothing is taken from a full queue",
		hint:      "fork a consumer before offering, or use a larger, `sliding` or `dropping` queue.",
	}
	notifying = counterpart{
		operators: []string{"notify", "notifyAll"},
		deed:      "notify it",
		verdict:   "a `wait` is never notified",
		hint:      "a `notify` that comes before the `wait` is lost. Keep the news in a variable, and wait in a loop: `while (!ready) lock.wait()`.",
	}
	shuttingDown = counterpart{
		operators: []string{"shutdown"},
		deed:      "shut it down",
		verdict:   "a queue is never shut down",
		hint:      "call `shutdown` when the queue's work is done.",
	}
)

func (c *chain) explainShared(f *rt.Fiber, wanted counterpart) *rt.Fiber {
	if !c.stuck {
		c.state(f, "")
		return nil
	}
	calls := c.callsLike(f.Site(), wanted.operators)
	for _, call := range calls {
		if other := c.stoppedBefore(call); other != nil {
			c.state(f, "")
			c.step(call.Span, "this `%s` would end the wait of %s, but it comes after the place where %s waits", call.Operator, nameOf(f), nameOf(other))
			if other == f {
				c.hint = "one fiber cannot both wait and end that wait. Do the two in the other order, or fork one of them."
			}
			return other
		}
	}
	c.state(f, ", and no fiber that could "+wanted.deed+" will run again")
	if len(calls) > 0 {
		c.step(calls[0].Span, "this `%s` would end the wait of %s, but nothing is left to run it", calls[0].Operator, nameOf(f))
	}
	c.suggest(wanted.verdict, wanted.hint)
	return nil
}

// clues is the source and the live fibers, arranged so that a long chain of waits is quick to follow.
type clues struct {
	calls map[named][]ir.Origin
	stops map[definition][]stop // from the last in the source to the first
}

// named is a name that is the receiver of calls.
type named struct {
	file *source.File
	name string
}

type definition struct {
	file   *source.File
	within string
}

// stop is where in a definition a fiber waits.
type stop struct {
	start int32
	fiber *rt.Fiber
}

func (c *chain) gatherClues() {
	c.clues = &clues{map[named][]ir.Origin{}, map[definition][]stop{}}
	for origin := range c.Sites.All() {
		if name := receiver(origin.Span); name != "" && name != "_" {
			key := named{origin.Span.File, name}
			c.calls[key] = append(c.calls[key], origin)
		}
	}
	seen := map[station]bool{}
	for _, f := range c.live {
		if at, _ := c.Sites.Origin(f.Site()); !f.IsWindingDown() && !seen[stationOf(f)] {
			key := definition{at.Span.File, at.Within}
			c.stops[key], seen[stationOf(f)] = append(c.stops[key], stop{at.Span.Start, f}), true
		}
	}
	for _, stops := range c.stops {
		slices.SortStableFunc(stops, func(a, b stop) int { return cmp.Compare(b.start, a.start) })
	}
}

// callsLike returns the calls of some operators on the name that is the receiver at a site.
func (c *chain) callsLike(site rt.Site, operators []string) (calls []ir.Origin) {
	if c.clues == nil {
		c.gatherClues()
	}
	at := c.Span(site)
	for _, origin := range c.calls[named{at.File, receiver(at)}] {
		if slices.Contains(operators, origin.Operator) {
			calls = append(calls, origin)
		}
	}
	return calls
}

// receiver returns the name before the dot that precedes an operator, or nothing.
func receiver(operator source.Span) string {
	if operator.File == nil {
		return ""
	}
	before, dotted := strings.CutSuffix(operator.File.Text[:operator.Start], ".")
	if !dotted {
		return ""
	}
	return before[len(strings.TrimRightFunc(before, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })):]
}

// stoppedBefore returns the fiber that waits closest before a call, in the same definition and the same forked effect.
func (c *chain) stoppedBefore(call ir.Origin) *rt.Fiber {
	stops := c.stops[definition{call.Span.File, call.Within}]
	for _, s := range stops[sort.Search(len(stops), func(i int) bool { return stops[i].start < call.Span.Start }):] {
		if forked := c.Span(s.fiber.ID().Site); forked.File != call.Span.File || forked.Start <= s.start || forked.Start >= call.Span.Start {
			return s.fiber
		}
	}
	return nil
}
