package runtime

import (
	"maps"
	"slices"
)

// Quiet is the Blocker of a fiber that waits until no other of its group can run, as a test's clock does before it
// moves. The group is the fibers in which a FiberRef holds what it holds in the waiter.
type Quiet struct{ Group *FiberRef }

// OpAwaitQuiet waits for Quiet in the group of its operand, a *FiberRef.
var OpAwaitQuiet = &Op{Perform: func(f *Fiber, group, _ Value) Next {
	quiet := Quiet{group.Ref().(*FiberRef)}
	f.Touch(Wrote, quiet) // Those who wait for it go on in order of arrival.
	f.scheduler.awaitingQuiet.Add(f)
	return f.Park(quiet)
}}

// Cancel withdraws the waiter.
func (Quiet) Cancel(waiter *Fiber) *Effect {
	waiter.scheduler.awaitingQuiet.Remove(waiter)
	return nil
}

// Holdout returns a fiber that keeps the waiter waiting, because it is ready, blocks its thread or is yet to get one, or else nil.
func (q Quiet) Holdout(waiter *Fiber) (found *Fiber) {
	s, own := waiter.scheduler, waiter.Get(q.Group).Ref()
	for i := range s.ready.Len() {
		if f := s.ready.At(i); f.Get(q.Group).Ref() == own {
			return f
		}
	}
	for _, f := range slices.AppendSeq(s.dispatch.waiting(), maps.Keys(s.holding)) {
		if f.Get(q.Group).Ref() == own && (found == nil || f.ID().Number < found.ID().Number) {
			found = f
		}
	}
	return found
}

// HasQuietGroup reports whether some fiber waits for a Quiet that has come.
func (s *Scheduler) HasQuietGroup() bool {
	for f := range s.awaitingQuiet.All() {
		if f.blocker.(Quiet).Holdout(f) == nil {
			return true
		}
	}
	return false
}

// wakeQuiet resumes the first waiter of each group that is quiet, and reports whether there was one.
func (s *Scheduler) wakeQuiet() (woken bool) {
	if s.awaitingQuiet.First() == nil {
		return false
	}
	for _, f := range slices.Collect(s.awaitingQuiet.All()) {
		if f.blocker.(Quiet).Holdout(f) == nil {
			s.awaitingQuiet.Remove(f)
			f.Resume(Return(Unit()))
			woken = true
		}
	}
	return woken
}
