package runtime

import "iter"

// Blocker is what a fiber waits for. Tools tell the kinds apart by type.
type Blocker interface {
	// Cancel withdraws an interrupted waiter, which must not be resumed afterwards.
	// It returns an effect for the waiter to run before it unwinds, or nil.
	Cancel(waiter *Fiber) *Effect
}

// Park makes the fiber wait until Resume is called or, if it is interruptible, until it is interrupted.
// The caller must return the result at once.
func (f *Fiber) Park(blocker Blocker) Next {
	f.waitOn(blocker)
	if f.inbox != nil {
		f.scheduler.enqueue(f)
	}
	return Next{effect: parked}
}

func (f *Fiber) waitOn(blocker Blocker) {
	if f.state, f.blocker = stateWaiting, blocker; f.scheduler.observer != nil {
		f.emitWaiting()
	}
}

//go:noinline
func (f *Fiber) emitWaiting() {
	f.emit(Event{Kind: Waiting, Object: f.blocker})
}

// Resume queues a waiting fiber, to go on with next.
func (f *Fiber) Resume(next Next) {
	s := f.scheduler
	if s.observer != nil && f.state == stateWaiting {
		f.emitWoken()
	}
	f.next, f.state, f.blocker = next, stateRunning, nil
	f.marks |= resumed
	if !f.queued { // This is enqueue, spelled out for the most common caller.
		f.queued = true
		s.ready.makeRoom()
		s.ready.putLast(f)
	}
}

//go:noinline
func (f *Fiber) emitWoken() {
	f.emit(Event{Kind: Woken, Other: f.scheduler.current, Object: f.blocker})
}

// Blocker returns what the fiber waits for, or nil.
func (f *Fiber) Blocker() Blocker { return f.blocker }

// Never is the Blocker of a wait that only an interrupt ends.
type Never struct{}

// Cancel has nothing to withdraw.
func (Never) Cancel(*Fiber) *Effect { return nil }

// OpNever waits for ever.
var OpNever = &Op{Perform: func(f *Fiber, _, _ Value) Next { return f.Park(Never{}) }}

// WaitList holds waiting fibers in order of arrival. A fiber is in at most one. The zero WaitList is empty.
type WaitList struct{ ring ring }

// Add puts f last.
func (w *WaitList) Add(f *Fiber) { w.ring.add(f, amongWaiters) }

// Remove takes f out.
func (w *WaitList) Remove(f *Fiber) { w.ring.remove(f, amongWaiters) }

// First returns the fiber that has waited longest, or nil.
func (w *WaitList) First() *Fiber { return w.ring.first }

// All yields the waiters in order.
func (w *WaitList) All() iter.Seq[*Fiber] { return w.ring.all(amongWaiters) }

// ResumeAll empties the list, resuming each fiber with next.
func (w *WaitList) ResumeAll(next Next) {
	for f := w.First(); f != nil; f = w.First() {
		w.Remove(f)
		f.Resume(next)
	}
}
