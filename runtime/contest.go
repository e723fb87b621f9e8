package runtime

import "slices"

// Contest is the Blocker of a fiber that waits for the first of many others to succeed.
type Contest struct {
	Contestants []*Fiber

	effects  []Value
	heir     *Fiber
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

// fiberDone leaves it to the watchers. A Contest is a listener only so that its fibers can find it.
func (*Contest) fiberDone(*Fiber) {}

// OpRaceAll runs the effects in a *Values as children that it makes interruptible. It gives the first success at
// once, while a watcher interrupts the others one by one. If all fail, it repeats the last cause.
var OpRaceAll = &Op{Perform: func(f *Fiber, effects, _ Value) Next {
	f.Push(spacer, Value{})
	c := Announce(f, &Contest{effects: effects.Ref().(*Values).Items, heir: f.Supervisor(), caller: f})
	found := f.Mask()
	c.Contestants = make([]*Fiber, len(c.effects))
	for i := range c.Contestants {
		c.Contestants[i] = f.spawnFor(c, i, RoleBranch, compete, c.heir)
	}
	for i := range c.Contestants {
		f.spawnFor(c, i, RoleWatcher, watch, c.heir)
	}
	f.Push(stopContestants, Of(c))
	if !f.EnterRegion(found.Interruptible) {
		return f.Deliver()
	}
	f.Push(takeWinner, Of(c))
	return f.Park(c)
}}

var (
	compete = Do(func(f *Fiber) Next {
		c := f.listener.(*Contest)
		return f.guard(bequeath, Of(c.heir), OpInterruptible.Of(c.effects[f.index], Value{}).Value())
	})
	watch = Do(func(f *Fiber) Next {
		contestant := f.listener.(*Contest).Contestants[f.index]
		return f.after(contestant, watched, Of(contestant))
	})
	watched = &Handler{OnValue: func(f *Fiber, contestant, _ Value) Next {
		return f.listener.(*Contest).judge(f, contestant.Ref().(*Fiber))
	}}
	takeWinner = &Handler{OnValue: func(f *Fiber, c, _ Value) Next { return f.takeResult(c.Ref().(*Contest).winner) }}

	stopContestants = always(func(f *Fiber, contest Value, result Next) Next {
		if !wasInterrupted(result) {
			return f.Repeat(result)
		}
		f.holdResult(result)
		return f.stopEach(contest.Ref().(*Contest).Contestants, ReasonCallerInterrupted)
	})
)

// judge is what a watcher does when its contestant has ended.
func (c *Contest) judge(watcher, contestant *Fiber) Next {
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
}
