package explain

import (
	"cmp"
	"slices"

	"zrepl/internal/explain/outline"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// explainShared explains a wait for the object that was made at a site, which is zero if it is not known.
func (c *chain) explainShared(f *rt.Fiber, made rt.Site, wanted counterpart) *rt.Fiber {
	if !c.stuck {
		c.state(f, "")
		return nil
	}
	object, isOnlyOne := c.objectAwaited(f, made)
	calls := c.outline.CallsOn(object, wanted.operators)
	if isOnlyOne {
		for _, call := range calls {
			if failed := c.failedWith(call); failed != nil {
				c.explainFailed(f, failed, call, wanted)
				return nil
			}
			if sleeper := c.sleeperWith(call); sleeper != nil {
				c.state(f, "")
				c.explainOwner(call, sleeper)
				return sleeper
			}
		}
	}
	if call, other := c.stoppedBefore(f, calls, object, isOnlyOne); other != nil {
		c.state(f, "")
		c.step(call.Operator.Span, "this `%s` could end the wait of %s, but it comes after the place where %s waits", call.Operator.Name, nameOf(f), nameOf(other))
		if other == f {
			c.circleHints[f] = "one fiber cannot both wait and end that wait. Do the two in the other order, or fork one of them."
		}
		return other
	}
	c.state(f, ", and no fiber that could "+wanted.deed+" will run again")
	c.suggest(wanted.verdict, wanted.hint)
	c.isOpenEnded = true
	return nil
}

// objectAwaited returns the program's name for what f waits for, and whether the name stands for that in all fibers.
func (c *chain) objectAwaited(f *rt.Fiber, made rt.Site) (object outline.Object, isOnlyOne bool) {
	if c.stops == nil {
		c.readSource()
	}
	object, isNamed := c.outline.Receiver(c.Span(f.Site()))
	if made == 0 {
		return object, isNamed && c.outline.IsSingle(object)
	}
	if queue, ok := f.Blocker().(rt.EmptyQueue); ok && queue.Hub() != nil {
		object, isNamed = outline.Object{}, false // The receiver is the subscription.
	}
	if !f.Scheduler().MadeOnce(made) {
		return object, false
	}
	names := c.outline.Made(c.Span(made))
	if isNamed && slices.Contains(names, object) {
		return object, true
	}
	// Any name of the effect that makes the object comes before the name of its result.
	if last := len(names) - 1; last >= 0 && c.outline.IsOnlyName(names[last]) {
		return names[last], true
	}
	return object, false
}

// readSource finds the places of the fibers, so that even a long chain of waits is quick to follow.
func (c *chain) readSource() {
	c.outline.Update(c.Sites)
	c.stops, c.failures = new(outline.Stops[*rt.Fiber]), map[outline.Fork]*rt.Fiber{}
	c.sleepers = map[outline.Fork]*rt.Fiber{}
	seen := map[station]bool{}
	for _, f := range c.live {
		if promise, ok := f.Blocker().(*rt.Promise); ok && promise.IsAlarm && f.Role() == rt.RoleWritten {
			c.sleepers[outline.Fork{Operator: c.Span(f.ID().Site)}] = f
		}
		if !f.IsWindingDown() && !seen[stationOf(f)] {
			_, wantsPermit := f.Blocker().(*rt.Claim)
			_, wantsLock := f.Blocker().(*rt.Lock)
			c.stops.Add(c.outline, f, c.Span(f.Site()), wantsPermit || wantsLock)
			seen[stationOf(f)] = true
		}
	}
	for _, failed := range c.scheduler.Failures() {
		fork := outline.Fork{Operator: c.Span(failed.ID().Site), Side: failed.Side}
		if hasPrefix(c.Operator(failed.ID().Site), "foreachPar") {
			fork.Side = 0
		}
		// One that has failed is the reason why its siblings were interrupted.
		if c.failures[fork] == nil || !wasInterrupted(failed.Fiber) {
			c.failures[fork] = failed.Fiber
		}
	}
}

// failedWith returns a fiber that has failed or been interrupted, and whose effect holds a call.
func (c *chain) failedWith(call outline.Call) *rt.Fiber {
	inner, outer := c.outline.Forks(call)
	for i, fork := range slices.Concat(inner, outer) {
		// One that is further out counts only if it never got to fork.
		if failed := c.failures[fork]; failed != nil && (i < len(inner) || failed.Site() == failed.ID().Site) {
			return failed
		}
	}
	return nil
}

// sleeperWith returns a fiber that sleeps on the TestClock, and whose effect holds a call.
func (c *chain) sleeperWith(call outline.Call) *rt.Fiber {
	inner, _ := c.outline.Forks(call)
	for _, fork := range inner {
		if sleeper := c.sleepers[fork]; sleeper != nil {
			return sleeper
		}
	}
	return nil
}

func (c *chain) explainOwner(call outline.Call, owner *rt.Fiber) {
	c.step(call.Operator.Span, "this `%s` could end such a wait. It is in the effect of %s", call.Operator.Name, c.Introduce(owner))
}

func (c *chain) explainFailed(f, failed *rt.Fiber, call outline.Call, wanted counterpart) {
	c.state(f, "")
	c.explainOwner(call, failed)
	c.step(c.placeOfEnd(failed), "%s %s", nameOf(failed), c.End(vm.ThreadOf(f), failed))
	who := "the fiber that would have ended the wait"
	if wanted.caller != "" || c.outline.IsConditional(call) {
		who = wanted.verdict + ", and " + cmp.Or(wanted.caller, "a fiber that might "+wanted.deed)
	}
	switch {
	case !wasInterrupted(failed):
		c.suggest(who+" failed", "nobody hears of a failure in a fiber that is not joined. Join it, or race the wait against its `join` with `raceFirst`.")
	case failed.FirstSignal().Trace.Reason == rt.ReasonParentEnded:
		c.suggest(who+" was interrupted when its parent ended",
			"a fiber lives no longer than the one that forks it. Have the parent join it, or start it with `forkScoped` or `forkDaemon`.")
	default:
		c.suggest(who+" was interrupted", "an interrupted fiber skips the rest of its work, and one that has not started has no finalizers yet. "+
			"Whoever interrupts it must end this wait too.")
	}
}

// stoppedBefore returns a fiber that would go on to make one of the calls. That is f itself only if there is no other.
func (c *chain) stoppedBefore(f *rt.Fiber, calls []outline.Call, object outline.Object, isOnlyOne bool) (own outline.Call, self *rt.Fiber) {
	for _, call := range calls {
		for _, other := range c.stops.Before(c.outline, call, object) {
			if stationOf(other) != stationOf(f) && isOnlyOne {
				return call, other
			} else if stationOf(other) == stationOf(f) && self == nil {
				own, self = call, f
			}
		}
	}
	return own, self
}
