package runtime

import (
	"slices"
	"time"
)

// opBranch runs an effect on a hidden fiber, and then gives that fiber's children to a *Fiber, the heir,
// so that they outlive it.
var opBranch = &Op{func(f *Fiber, effect, heir Value) Next { return f.guard(bequeath, heir, effect) }}

var bequeath = always(func(f *Fiber, heir Value, result Next) Next {
	for f.children.first != nil {
		f.handOver(f.children.first, heir.Ref().(*Fiber))
	}
	return f.Repeat(result)
})

// Race is the Blocker of a fiber that waits for the first of two others to end.
type Race struct {
	Left, Right *Fiber

	winner *Fiber
	caller *Fiber    // nil once it has stopped waiting
	starts [2]Effect // of the two sides, here to spare two allocations
}

// FiberDone wakes the caller when the first side ends.
func (r *Race) FiberDone(side *Fiber) {
	side.Touch(Wrote, r)
	if caller := r.caller; caller != nil {
		r.winner, r.caller = side, nil
		caller.Resume(Return(Unit()))
	}
}

// Cancel leaves the sides to stop as children do. A timer is a daemon that nothing would stop, so it is signalled.
func (r *Race) Cancel(caller *Fiber) *Effect {
	caller.Touch(Wrote, r)
	r.caller = nil
	if r.Right.role == RoleTimer {
		caller.Signal(r.Right, Interrupt(caller.ID(), caller.Trace(false)))
	}
	return nil
}

func (r *Race) loser() *Fiber {
	if r.winner == r.Left {
		return r.Right
	}
	return r.Left
}

func (r *Race) startBranch(f *Fiber, side int, effect Value) *Fiber {
	heir := f.Supervisor()
	r.starts[side] = Effect{op: opBranch, a: effect, b: Of(heir)}
	return f.SpawnAs(RoleBranch, &r.starts[side], heir)
}

// wait goes on with a frame, whose data is r, when a side has ended.
func (r *Race) wait(f *Fiber, decide *Handler) Next {
	r.caller, r.Left.listener, r.Right.listener = f, r, r
	f.Push(decide, Of(r))
	return f.Park(r)
}

func (f *Fiber) race(left, byNameRight Value, decide *Handler) Next {
	r, right := new(Race), f.effectOf(byNameRight)
	r.Left = r.startBranch(f, 0, left)
	r.Right = r.startBranch(f, 1, right.Value())
	return r.wait(f, decide)
}

func deciding(decide func(f *Fiber, r *Race) Next) *Handler {
	return &Handler{OnValue: func(f *Fiber, race, _ Value) Next { return decide(f, race.Ref().(*Race)) }}
}

// The operations that run an effect and a by-name effect as two children, in the caller's region.
var (
	// OpRace gives the first success, once the other side has been interrupted and has ended.
	OpRace = &Op{func(f *Fiber, left, right Value) Next { return f.race(left, right, firstSuccess) }}
	// OpRaceFirst is OpRace, except that a failure wins too.
	OpRaceFirst = &Op{func(f *Fiber, left, right Value) Next { return f.race(left, right, firstExit) }}
)

var (
	firstExit    = deciding(stopLoser)
	firstSuccess = deciding(func(f *Fiber, r *Race) Next {
		if r.winner.succeeded() {
			return stopLoser(f, r)
		}
		return f.after(r.loser(), secondChance, Of(r))
	})
	secondChance = deciding(func(f *Fiber, r *Race) Next {
		if r.loser().succeeded() {
			return f.takeResult(r.loser())
		}
		return Raise(r.Left.next.Raised().Both(r.Right.next.Raised()))
	})
	repeatWinner = deciding(func(_ *Fiber, r *Race) Next { return r.winner.next })
)

func stopLoser(f *Fiber, r *Race) Next {
	f.takeResult(r.winner)
	f.Push(repeatWinner, Of(r))
	return f.stop(r.loser())
}

// RaceWith starts two sides as OpRace does, and goes on with the function for the one that ends first.
// That takes the winner's *Exit and the other *Fiber, which is left running.
func RaceWith(left *Effect, right, leftDone, rightDone Value) *Effect {
	decide := deciding(func(f *Fiber, r *Race) Next {
		f.takeResult(r.winner)
		handler := leftDone
		if r.winner == r.Right {
			handler = rightDone
		}
		return f.Continue2(handler, Of(r.winner.Exit()), Of(r.loser()))
	})
	return Do(func(f *Fiber) Next { return f.race(left.Value(), right, decide) })
}

type expired struct{}

// Expired is what OpTimeout gives when time runs out.
func Expired() Value { return Of(expired{}) }

// OpTimeout races an effect against a timer of a Long of nanoseconds. It ends as the effect did or gives Expired,
// in either case once the loser has been interrupted and has ended. Only the timer is always interruptible.
var OpTimeout = &Op{func(f *Fiber, effect, nanos Value) Next {
	r := new(Race)
	r.Left = r.startBranch(f, 0, effect)
	r.starts[1] = Effect{op: opTimer, a: nanos}
	r.Right = f.SpawnAs(RoleTimer, &r.starts[1], nil)
	return r.wait(f, timeIsUp)
}}

var (
	opTimer = &Op{func(f *Fiber, nanos, _ Value) Next {
		if !f.EnterRegion(true) {
			return f.Deliver()
		}
		return f.Sleep(time.Duration(nanos.Long()))
	}}
	timeIsUp = deciding(func(f *Fiber, r *Race) Next {
		f.Push(timedOut, Of(r))
		return f.stop(r.loser())
	})
	timedOut = deciding(func(f *Fiber, r *Race) Next {
		f.Inherit(r.Left.bindings)
		if r.winner == r.Right && r.Right.succeeded() {
			return Return(Expired())
		}
		return r.winner.next
	})
)

// Contest is the Blocker of a fiber that waits for the first of many others to succeed.
type Contest struct {
	Contestants []*Fiber

	failures int
	winner   *Fiber // the first to succeed, or the last to fail
	caller   *Fiber // nil once it has stopped waiting
}

// Cancel leaves the contestants to the caller's finalizer.
func (c *Contest) Cancel(caller *Fiber) *Effect {
	caller.Touch(Wrote, c)
	c.caller = nil
	return nil
}

// OpRaceAll runs the effects in a *Values as children that it makes interruptible. It gives the first success at
// once, while a watcher interrupts the others one by one. If all fail, it repeats the last cause.
var OpRaceAll = &Op{func(f *Fiber, effects, _ Value) Next {
	f.Push(spacer, Value{})
	c, found, heir := &Contest{caller: f}, f.Mask(), f.Supervisor()
	for _, effect := range effects.Ref().(*Values).Items {
		start := opBranch.Of(OpInterruptible.Of(effect, Value{}).Value(), Of(heir))
		c.Contestants = append(c.Contestants, f.SpawnAs(RoleBranch, start, heir))
	}
	for _, contestant := range c.Contestants {
		f.SpawnAs(RoleWatcher, Do(func(watcher *Fiber) Next { return c.watch(watcher, contestant) }), heir)
	}
	f.Push(stopContestants, Of(c))
	if !f.EnterRegion(found.Interruptible) {
		return f.Deliver()
	}
	f.Then(func(Value) Next { return f.takeResult(c.winner) })
	return f.Park(c)
}}

var stopContestants = always(func(f *Fiber, contest Value, result Next) Next {
	if !wasInterrupted(result) {
		return f.Repeat(result)
	}
	f.holdResult(result)
	return f.inTurn(contest.Ref().(*Contest).Contestants, (*Fiber).stop)
})

func (c *Contest) watch(watcher, contestant *Fiber) Next {
	watcher.Then(func(Value) Next {
		watcher.Touch(Wrote, c)
		if !contestant.succeeded() {
			c.failures++
		}
		if c.winner != nil || !contestant.succeeded() && c.failures < len(c.Contestants) {
			return Return(Unit())
		}
		if c.winner = contestant; c.caller != nil {
			c.caller.Resume(Return(Unit()))
		}
		return watcher.inTurn(slices.DeleteFunc(slices.Clone(c.Contestants), (*Fiber).IsDone), (*Fiber).stop)
	})
	return watcher.WaitFor(contestant)
}
