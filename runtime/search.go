package runtime

import "slices"

// Searcher is a Chooser that compares schedules. Under one, the way in which a fiber's work falls into steps
// depends only on what those steps declare that they touch:
//
//   - A wait for a fiber, a promise or the branches of a Parallel always ends the step, even if it is already over.
//     Waiting is announced, Woken is not, and the wait itself touches nothing.
//   - No count of forks makes a fiber yield.
//   - The helpers that interrupt the branches of ForeachPar are real fibers.
//   - Changes to the tree of fibers are declared as uses of a Family.
type Searcher interface {
	Chooser
	// Compare orders fibers in a way that no schedule changes, as their numbers do.
	Compare(a, b *Fiber) int
	// Idle is called when no fiber is ready, before anything else is done about that. It may Advance the clock.
	Idle()
}

// Time stands for the logical clock.
type Time struct{}

// Family stands for the set of a fiber's live children or, with no Parent, of the roots. Joining it and leaving it
// commute, so they are declared as Read; whatever depends on who is in it is declared as Wrote.
type Family struct{ Parent *Fiber }

// End stands for whether a fiber is done, for a step that asks nothing else about it.
type End struct{ Fiber *Fiber }

// Status stands for whether a fiber is suspended.
type Status struct{ Fiber *Fiber }

// IsSearched reports whether the scheduler's Chooser is a Searcher.
func (s *Scheduler) IsSearched() bool { return s.searcher != nil }

// declare is Touch for the runtime's own bookkeeping, which only a Searcher cares about. No switch point follows it.
func (s *Scheduler) declare(access EventKind, object any) {
	if s.searcher != nil {
		s.touch(access, object)
	}
}

//go:noinline
func (s *Scheduler) touch(access EventKind, object any) {
	if s.current != nil && s.observer != nil && s.countEvent(access) {
		s.observer.Observe(Event{Kind: access, Fiber: s.current, Object: object})
	}
}

// pass goes on after a wait that is already over.
func (f *Fiber) pass(blocker Blocker, next Next) Next {
	if f.scheduler.searcher == nil {
		return next
	}
	return f.passSearched(blocker, next)
}

// declareWait is for a fiber that gives up a thread if it has to wait, so that it matters whether it does.
func (s *Scheduler) declareWait(blocker Blocker) {
	if awaited, isFiber := blocker.(*Fiber); isFiber {
		s.declare(Read, End{awaited})
	} else {
		s.declare(Read, blocker)
	}
}

func (f *Fiber) passSearched(blocker Blocker, next Next) Next {
	if s := f.scheduler; s.dispatch.concerns(f) {
		s.declareWait(blocker)
		return next
	}
	f.waitOn(blocker)
	f.next, f.state, f.blocker = next, stateRunning, nil
	f.marks |= resumed
	f.scheduler.enqueueFirst(f)
	return Next{effect: parked}
}

// LiveRoots returns the fibers that have no parent, for a step that acts on them.
func (s *Scheduler) LiveRoots() []*Fiber {
	roots := slices.Collect(s.Roots())
	if s.declare(Wrote, Family{}); s.searcher != nil {
		slices.SortFunc(roots, s.searcher.Compare)
	}
	return roots
}

// LiveChildren returns the children of f, for a step that acts on them.
func (f *Fiber) LiveChildren() []*Fiber {
	f.scheduler.declare(Wrote, Family{f})
	return slices.Collect(f.Children())
}

// hasChildren is the test for a step that acts on the answer.
func (f *Fiber) hasChildren() bool {
	if f.scheduler.searcher != nil {
		f.declareFamily()
	}
	return f.children.first != nil
}

// declareFamily is apart from hasChildren so that every fiber's end can have that inlined.
//
//go:noinline
func (f *Fiber) declareFamily() { f.scheduler.touch(Wrote, Family{f}) }

// Interleave is Pause for an observer, before a Plain use. In the default order the fiber goes straight on.
func (f *Fiber) Interleave() Next {
	f.next = Return(Unit())
	f.scheduler.enqueueFirst(f)
	return f.switchAway()
}
