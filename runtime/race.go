package runtime

import (
	"slices"
	"time"
)

// bequeath is the fold of a branch. It gives that hidden fiber's children to a *Fiber, the heir, so that they outlive it.
var bequeath = always(func(f *Fiber, heir Value, result Next) Next {
	for f.hasChildren() {
		f.handOver(f.children.first, heir.Ref().(*Fiber))
	}
	return f.Repeat(result)
})

// Race is the Blocker of a fiber that waits for the first of two others to end.
type Race struct {
	Left, Right *Fiber

	sides  [2]Value // an effect, or the nanoseconds of a timer
	heir   *Fiber
	winner *Fiber
	caller *Fiber // nil once it has stopped waiting
}

// fiberDone wakes the caller when the first side ends.
func (r *Race) fiberDone(side *Fiber) {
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
		caller.Signal(r.Right, Interrupt(caller.ID(), caller.Trace(false).For(ReasonCallerInterrupted)))
	}
	return nil
}

func (r *Race) loser() *Fiber {
	if r.winner == r.Left {
		return r.Right
	}
	return r.Left
}

// raceSide is what each side of a race runs. It finds its work through its listener, so that starting it builds no effect.
var raceSide = Do(func(f *Fiber) Next {
	r := f.listener.(*Race)
	if f.role == RoleBranch {
		return f.guard(bequeath, Of(r.heir), r.sides[f.index])
	}
	if !f.EnterRegion(true) {
		return f.Deliver()
	}
	return f.Sleep(time.Duration(r.sides[f.index].Long()))
})

// startRace goes on with a frame, whose data is the Race, when a side has ended. A timer is a daemon.
func (f *Fiber) startRace(left, right Value, rightRole Role, decide *Handler) Next {
	r := Announce(f, &Race{sides: [2]Value{left, right}, heir: f.Supervisor(), caller: f})
	rightParent := r.heir
	if rightRole == RoleTimer {
		rightParent = nil
	}
	r.Left = f.spawnFor(r, 0, RoleBranch, raceSide, r.heir)
	r.Right = f.spawnFor(r, 1, rightRole, raceSide, rightParent)
	f.Push(decide, Of(r))
	return f.Park(r)
}

func (f *Fiber) race(left, byNameRight Value, decide *Handler) Next {
	return f.startRace(left, f.effectOf(byNameRight).Value(), RoleBranch, decide)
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
	return f.stop(r.loser(), ReasonLostRace)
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
var OpTimeout = &Op{func(f *Fiber, effect, nanos Value) Next { return f.startRace(effect, nanos, RoleTimer, timeIsUp) }}

var (
	timeIsUp = deciding(func(f *Fiber, r *Race) Next {
		f.Push(timedOut, Of(r))
		if r.winner == r.Left {
			return f.stop(r.Right, ReasonTimerUnneeded)
		}
		return f.stop(r.Left, ReasonTimedOut)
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
	c, found, heir := Announce(f, &Contest{caller: f}), f.Mask(), f.Supervisor()
	for _, effect := range effects.Ref().(*Values).Items {
		start := Do(func(branch *Fiber) Next {
			return branch.guard(bequeath, Of(heir), OpInterruptible.Of(effect, Value{}).Value())
		})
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
	return f.stopEach(contest.Ref().(*Contest).Contestants, ReasonCallerInterrupted)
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
		for _, other := range c.Contestants {
			watcher.Touch(Read, other)
		}
		return watcher.stopEach(slices.DeleteFunc(slices.Clone(c.Contestants), (*Fiber).IsDone), ReasonLostRace)
	})
	return watcher.WaitFor(contestant)
}
