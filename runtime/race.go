package runtime

import "time"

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
	caller *Fiber // set while it waits
}

// fiberDone wakes the caller when the first side ends.
func (r *Race) fiberDone(side *Fiber) {
	side.Touch(Wrote, r)
	if r.winner == nil {
		r.winner = side
	}
	if caller := r.caller; caller != nil {
		r.caller = nil
		caller.Resume(Return(Unit()))
	}
}

// Cancel leaves the sides to stop as children do. A timer is a daemon that nothing would stop, so it is signalled.
func (r *Race) Cancel(caller *Fiber) *Effect {
	caller.Touch(Wrote, r)
	r.caller = nil
	if r.Right.role == RoleTimer {
		caller.Signal(r.Right, caller.scheduler.interrupt(caller.ID(), caller.Trace(false).For(ReasonCallerInterrupted)))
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
	r := Announce(f, &Race{sides: [2]Value{left, right}, heir: f.Supervisor()})
	if f.Push(decide, Of(r)); f.IsSplit() && !f.interruptible && r.heir == f {
		return r.startMasked(f, rightRole)
	}
	r.spawnSides(f, rightRole)
	return r.await(f)
}

func (r *Race) spawnSides(f *Fiber, rightRole Role) {
	rightParent := r.heir
	if rightRole == RoleTimer {
		rightParent = nil
	}
	r.Left = f.spawnFor(r, 0, RoleBranch, raceSide, r.heir)
	r.Right = f.spawnFor(r, 1, rightRole, raceSide, rightParent)
}

func (r *Race) await(f *Fiber) Next {
	if r.winner != nil {
		return Return(Unit())
	}
	r.caller = f
	return f.Park(r)
}

// startMasked is for a caller whose sides inherit a mask. ZIO makes them in one step and starts them in the next.
// A signal that the caller passes on in between can end a side that has not started, in spite of that mask.
func (r *Race) startMasked(f *Fiber, rightRole Role) Next {
	type start struct {
		race      *Race
		rightRole Role
		before    *Cause
	}
	return Run(DoWith(start{r, rightRole, f.pending}, func(f *Fiber, s start) Next {
		r := s.race
		if r.spawnSides(f, s.rightRole); f.pending == s.before {
			return r.await(f)
		}
		for _, side := range []*Fiber{r.Left, r.Right} {
			if side.parent == f {
				side.waitOn(unstarted{r})
				f.Signal(side, f.parentalInterrupt())
			}
		}
		return split(f, r, func(f *Fiber, r *Race) Next {
			r.startSide(f, r.Left)
			return split(f, r, func(f *Fiber, r *Race) Next {
				r.startSide(f, r.Right)
				return r.await(f)
			})
		})
	}))
}

func (r *Race) startSide(f, side *Fiber) {
	if f.Touch(Wrote, r); side.blocker == (unstarted{r}) {
		side.Resume(Run(raceSide))
	}
}

// unstarted is the Blocker of such a side.
type unstarted struct{ *Race }

// Cancel leaves the side to end.
func (u unstarted) Cancel(side *Fiber) *Effect {
	side.Touch(Wrote, u.Race)
	return nil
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
	OpRace = &Op{Perform: func(f *Fiber, left, right Value) Next { return f.race(left, right, firstSuccess) }}
	// OpRaceFirst is OpRace, except that a failure wins too.
	OpRaceFirst = &Op{Perform: func(f *Fiber, left, right Value) Next { return f.race(left, right, firstExit) }}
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
func RaceWith(site Site, left *Effect, right, leftDone, rightDone Value) *Effect {
	return opRaceWith.atThree(site, left.Value(), right, Of(&pair{leftDone, rightDone}))
}

var (
	opRaceWith = &Op{Perform: func(f *Fiber, left, operands Value) Next {
		right := f.effectOf(operands.Ref().(*pair).first)
		f.Push(spacer, operands.Ref().(*pair).second)
		return f.startRace(left, right.Value(), RoleBranch, callHandler)
	}}
	callHandler = deciding(func(f *Fiber, r *Race) Next {
		handlers := f.pop().data
		f.takeResult(r.winner)
		handler := handlers.Ref().(*pair).first
		if r.winner == r.Right {
			handler = handlers.Ref().(*pair).second
		}
		return f.Continue2(handler, Of(r.winner.Exit()), Of(r.loser()))
	})
)

type expired struct{}

// Expired is what OpTimeout gives when time runs out.
func Expired() Value { return Of(expired{}) }

// OpTimeout races an effect against a timer of a Long of nanoseconds. It ends as the effect did or gives Expired,
// in either case once the loser has been interrupted and has ended. Only the timer is always interruptible.
var OpTimeout = &Op{Perform: func(f *Fiber, effect, nanos Value) Next { return f.startRace(effect, nanos, RoleTimer, timeIsUp) }}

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
