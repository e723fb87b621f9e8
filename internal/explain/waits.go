package explain

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// explainWait adds the steps for one fiber's wait. It returns the fiber that could end the wait or, if there is
// none, gives the chain its verdict.
func (c *chain) explainWait(f *rt.Fiber) *rt.Fiber {
	switch blocker := f.Blocker().(type) {
	case *rt.Fiber:
		c.explainAwait(f, blocker)
		return blocker
	case *rt.Race:
		return c.explainBranches(f, blocker.Left, blocker.Right)
	case *rt.Contest:
		return c.explainBranches(f, blocker.Contestants...)
	case *rt.Parallel:
		return c.explainBranches(f, blocker.Branches...)
	case *rt.Claim:
		return c.explainClaim(f, blocker)
	case *rt.Lock:
		c.explainLock(f, blocker)
		return blocker.Holder
	case *rt.Promise:
		if blocker.Source != nil {
			c.explainAwait(f, blocker.Source)
			return blocker.Source
		}
		return c.explainShared(f, completing)
	case rt.EmptyQueue:
		return c.explainShared(f, offering)
	case rt.FullQueue:
		return c.explainShared(f, taking)
	case rt.OpenQueue:
		return c.explainShared(f, shuttingDown)
	case *rt.Callback:
		c.deadEnd(f, "a callback is never called", "call the callback on every path through the code that registers it, failures included.")
	case *rt.Retry:
		c.deadEnd(f, "a transaction retries for ever", "a transaction that retries runs again only when another fiber changes a `TRef` that it has read.")
	case rt.Never:
		c.deadEnd(f, "it waits for an effect that never ends", "only an interrupt ends this wait. Give it a `timeout`, or `fork` it and go on.")
	default:
		if f.IsInPlainCode() && c.Operator(f.Site()) == "wait" {
			return c.explainShared(f, notifying)
		}
		c.deadEnd(f, "no fiber can ever run again", "")
	}
	return nil
}

// state adds the step that says what f does, followed by any further clause.
func (c *chain) state(f *rt.Fiber, further string) {
	c.step(c.Span(f.Site()), "%s %s%s", c.Introduce(f), c.Activity(f), further)
}

func (c *chain) deadEnd(f *rt.Fiber, verdict, hint string) {
	c.state(f, "")
	c.suggest(verdict, hint)
}

// suggest keeps the first verdict, since a link that gives one is where the program went wrong.
func (c *chain) suggest(verdict, hint string) {
	if c.stuck && c.verdict == "" {
		c.verdict, c.hint = verdict, hint
	}
}

func (c *chain) explainAwait(f, other *rt.Fiber) {
	operator, signal, rival := c.Quoted(f.Site()), other.FirstSignal(), other.Rival()
	switch {
	case f.IsWindingDown() && other.Parent() == f:
		c.step(source.Span{}, "%s has done its own work, but no fiber ends before its children. It waits for %s to stop", c.Introduce(f), nameOf(other))
	case f.IsWindingDown() && other.ID().Number == rt.MainFiber:
		c.step(source.Span{}, "the session waits for an entry that was left behind, which has a main fiber of its own")
	case f.IsWindingDown():
		c.step(source.Span{}, "the main fiber has done its work, but a program exits only when its daemons have stopped. It waits for %s", nameOf(other))
	case signal == nil && rival != nil && rival.IsDone() && rival.Exit().Cause() != nil:
		c.state(f, fmt.Sprintf(". The other side %s, but %s wants a success, so it goes on waiting", c.Fate(vm.ThreadOf(f), rival.Exit().Cause()), operator))
		c.suggest("one side of a race failed, and the other never ends", "use `raceFirst` if a failure should end the race too.")
	case signal == nil || signal.Trace.Fiber != f.ID().Number:
		c.state(f, "")
	case signal.Trace.Reason == rt.ReasonScopeClosed:
		c.step(c.Span(f.Site()), "%s is closing a scope, which interrupts %s and waits for it to stop", c.Introduce(f), nameOf(other))
	case signal.Trace.Site == f.Site():
		c.state(f, fmt.Sprintf(". Interrupting means waiting: %s does not return until that fiber has ended", operator))
	default:
		c.state(f, "")
	}
}

func (c *chain) explainBranches(f *rt.Fiber, branches ...*rt.Fiber) *rt.Fiber {
	live := slices.DeleteFunc(slices.Clone(branches), (*rt.Fiber).IsDone)
	if len(live) == 0 {
		c.deadEnd(f, "a race has no one left to win it", "")
		return nil
	}
	c.state(f, fmt.Sprintf(", with %s still going", english.Plural(len(live), "fiber", "")))
	// A branch that is meant never to end is the least likely to be the mistake.
	return live[max(0, slices.IndexFunc(live, func(f *rt.Fiber) bool { return f.Blocker() != rt.Blocker(rt.Never{}) }))]
}

func (c *chain) explainLock(f *rt.Fiber, lock *rt.Lock) {
	c.state(f, "")
	deed, hint := "holds that lock, taken here", "have all fibers take their locks in the same order."
	if lock.Initialises {
		deed, hint = "is initialising it", "an initialiser must not wait for a fiber that uses what it initialises. Move that work into a method."
	}
	c.step(c.Span(lock.Site), "%s %s", nameOf(lock.Holder), deed)
	if c.throughPermit || lock.Initialises {
		c.hint = hint
	}
	c.throughPermit = true
}

func (c *chain) explainClaim(f *rt.Fiber, claim *rt.Claim) *rt.Fiber {
	if total := claim.Semaphore.Permits(); claim.Wanted > total {
		c.state(f, fmt.Sprintf(". It has asked for %d, and there are only %d in all", claim.Wanted, total))
		c.suggest("a semaphore has too few permits", "ask for no more permits than the semaphore was made with.")
		return nil
	}
	c.state(f, "")
	for held := range claim.Semaphore.Claims() {
		switch owner := held.Owner; {
		case held == claim || held.Missing == held.Wanted:
			continue
		case owner.IsDone():
			c.step(c.Span(held.Site), "%s took permits here, and has ended without giving them back", nameOf(owner))
			c.suggest("a permit is never given back", "close the scope that holds the permit, or use `withPermit`.")
			return nil
		case owner == f:
			c.step(c.Span(held.Site), "%s itself holds what it waits for, since it came through here", nameOf(f))
			c.hint = "permits are not re-entrant, and neither is `Ref.Synchronized`. Do the inner work without asking again."
		default:
			c.step(c.Span(held.Site), "%s holds %s of that semaphore, taken here", nameOf(owner), english.Plural(int(held.Wanted-held.Missing), "permit", ""))
			if c.throughPermit {
				c.hint = "have all fibers take their permits in the same order."
			}
			c.throughPermit = true
		}
		return held.Owner
	}
	return nil
}
