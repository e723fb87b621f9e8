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
	if f.Submission() != nil {
		return c.explainSubmission(f)
	}
	if pool, isClosing := poolAwaited(f); pool != nil {
		return c.explainPool(f, pool, isClosing)
	}
	if operator := c.streamAwaited(f); operator != 0 {
		return c.explainStream(f, operator)
	}
	switch blocker := f.Blocker().(type) {
	case *rt.Fiber:
		c.explainAwait(f, bodyOf(blocker))
		return bodyOf(blocker)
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
	case rt.Quiet:
		c.state(f, "")
		return blocker.Holdout(f)
	case *rt.Promise:
		return c.explainPromise(f, blocker)
	case rt.EmptyQueue:
		if blocker.Hub() != nil {
			return c.explainSubscription(f, blocker.Queue)
		}
		return c.explainShared(f, blocker.Site(), offering)
	case rt.FullQueue:
		if blocker.Hub() != nil {
			return c.explainShared(f, blocker.Site(), reading)
		}
		return c.explainShared(f, blocker.Site(), taking)
	case rt.OpenQueue:
		return c.explainShared(f, blocker.Site(), shuttingDown)
	case *rt.Callback:
		if !hasPrefix(c.Operator(f.Site()), "async") {
			c.openEnd(f)
			break
		}
		c.deadEnd(f, "a callback is never called", "call the callback on every path through the code that registers it, failures included.")
		c.isOpenEnded = true
	case *rt.Retry:
		c.deadEnd(f, "a transaction retries for ever", "a transaction that retries runs again only when another fiber changes a `TRef` that it has read.")
		c.isOpenEnded = true
	case rt.Never:
		hint := "only an interrupt ends this wait. Give it a `timeout`, or `fork` it and go on."
		if !f.IsInterruptible() {
			hint = "not even an interrupt ends this wait, since " + c.WhyMasked(f) + "."
		}
		c.deadEnd(f, "it waits for an effect that never ends", hint)
	default:
		if f.IsInPlainCode() && c.Operator(f.Site()) == "wait" {
			return c.explainShared(f, 0, notifying)
		}
		if pool := c.keepsAlive(f); pool != nil {
			c.step(c.Span(pool.Site), "the main method has returned, but the threads of %s are no daemons, and keep the program alive", c.made("pool", pool.Site))
			c.suggest("a pool of threads is never shut down", "call `shutdown` on the pool when its work is done.")
			break
		}
		c.openEnd(f)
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

// openEnd ends the chain at a wait of which nothing more is known.
func (c *chain) openEnd(f *rt.Fiber) {
	c.state(f, "")
	c.isOpenEnded = true
}

func (c *chain) explainPromise(f *rt.Fiber, promise *rt.Promise) *rt.Fiber {
	switch thing := c.promised(promise); {
	case promise.Source != nil:
		c.explainAwait(f, promise.Source)
		return promise.Source
	case promise.IsAlarm:
		c.deadEnd(f, "a sleep waits for the TestClock, which nothing moves far enough",
			"in a test, time passes only in `TestClock.adjust`. Fork the effect that sleeps, then adjust the clock, then join. "+
				"`@@ TestAspect.withLiveClock` gives the test the real clock.")
		c.needsClock = true
	case thing == "promise":
		return c.explainShared(f, promise.Site, completing)
	case thing == "latch":
		return c.explainShared(f, promise.Site, countingDown)
	case thing == "barrier":
		c.deadEnd(f, "too few fibers come to a barrier", "as many fibers must wait at once as the barrier has parties.")
		c.isOpenEnded = true
	default:
		c.openEnd(f)
	}
	return nil
}

func (c *chain) explainSubscription(f *rt.Fiber, subscription *rt.Queue) *rt.Fiber {
	next := c.explainShared(f, subscription.Hub().Site(), publishing)
	before, since := subscription.Published()
	if before == 0 || !c.stuck {
		return next
	}
	c.step(c.Span(subscription.Site()), "the subscription of %s began here, after %s had been published. A hub keeps nothing for those who subscribe later",
		nameOf(f), english.Plural(before, "item", ""))
	if since == 0 && c.verdict == publishing.verdict {
		c.verdict = "everything was published before the subscription began"
		c.hint = "subscribe before publishing. If another fiber subscribes, have it complete a promise once it has, and await that first."
	}
	return next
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
		c.step(source.Span{}, "%s has nothing left to run, but no fiber ends before its children. It waits for %s to stop", c.Introduce(f), nameOf(other))
	case f.IsWindingDown() && other.ID().Number == rt.MainFiber:
		c.step(source.Span{}, "the session waits for an entry that was left behind, which has a main fiber of its own")
	case f.IsWindingDown():
		c.step(source.Span{}, "the main fiber has nothing left to run, but a program exits only when its daemons have stopped. It waits for %s", nameOf(other))
	case other.Role() == rt.RoleTest:
		c.step(source.Span{}, "%s %s", c.Introduce(f), c.Activity(f))
	case signal == nil && rival != nil && rival.IsDone() && rival.Exit().Cause() != nil && c.wantsSuccess(f, other):
		c.state(f, fmt.Sprintf(". The other side %s, but %s wants a success, so it goes on waiting", c.End(vm.ThreadOf(f), rival), operator))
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

// wantsSuccess reports whether f waits for one side of a race by the rule of the operator, and not by its own choice.
func (c *chain) wantsSuccess(f, side *rt.Fiber) bool {
	return f.Site() == side.ID().Site && slices.Contains([]string{"race", "raceAwait", "raceEither", "<|>"}, c.Operator(f.Site()))
}

func (c *chain) explainBranches(f *rt.Fiber, branches ...*rt.Fiber) *rt.Fiber {
	live := slices.DeleteFunc(slices.Clone(branches), (*rt.Fiber).IsDone)
	if len(live) == 0 {
		c.deadEnd(f, "a race has no one left to win it", "")
		return nil
	}
	c.state(f, fmt.Sprintf(", with %s still going", english.Plural(len(live), "fiber", "")))
	// A timer that cannot fire is the most likely to be the mistake, and a branch that is meant never to end the least.
	return slices.MinFunc(live, func(a, b *rt.Fiber) int { return innocence(a) - innocence(b) })
}

func innocence(branch *rt.Fiber) int {
	switch blocker := branch.Blocker().(type) {
	case *rt.Promise:
		if blocker.IsAlarm {
			return 0
		}
	case rt.Never:
		return 2
	}
	return 1
}
