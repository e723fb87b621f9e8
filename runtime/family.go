package runtime

import (
	"iter"
	"slices"
)

// Parent returns the fiber that supervises f, or nil if f is a root.
func (f *Fiber) Parent() *Fiber { return f.parent }

// Children yields the live children of f, oldest first.
func (f *Fiber) Children() iter.Seq[*Fiber] { return f.children.all(amongSiblings) }

// Roots yields the live fibers that have no parent, oldest first.
func (s *Scheduler) Roots() iter.Seq[*Fiber] { return s.roots.all(amongSiblings) }

// handOver makes one of f's children a child of heir, or a daemon if that is nil.
func (f *Fiber) handOver(child, heir *Fiber) {
	child.leaveParent()
	child.enrol(heir)
	if heir != nil {
		heir.note(Adopted, child, nil)
	}
}

// enrol adds f to the children of parent. A parent that is due or done passes its interrupt on at once.
func (f *Fiber) enrol(parent *Fiber) {
	f.parent, f.forgotten = parent, false
	if s := f.scheduler; s.searcher != nil && parent != nil && parent != s.current {
		// This depends on the parent's state, and decides the order of its children.
		s.declare(Read, parent)
		s.declare(Wrote, Family{parent})
	}
	if parent != nil && (parent.IsDone() || parent.isDue()) {
		signal := parent.pending
		if signal == nil {
			signal = parent.parentalInterrupt()
		}
		parent.Signal(f, signal)
		if parent.IsDone() {
			f.parent = nil
		}
	}
	f.scheduler.declare(Read, Family{f.parent})
	f.family().add(f, amongSiblings)
}

func (f *Fiber) leaveParent() {
	f.scheduler.declare(Read, Family{f.parent})
	f.family().remove(f, amongSiblings)
	f.parent = nil
}

func (f *Fiber) family() *ring {
	if f.parent == nil {
		return &f.scheduler.roots
	}
	return &f.parent.children
}

// signalChildren interrupts, in f's name, the children that it has not forgotten.
// It returns the signal, which a further call may be given to send again.
func (f *Fiber) signalChildren(signal *Cause, times int32) *Cause {
	if signal == nil {
		signal = f.parentalInterrupt()
	}
	for child := range f.Children() {
		if !child.forgotten {
			f.signalRepeatedly(child, signal, times)
		}
	}
	return signal
}

// stopChildren awaits the oldest child, having first signalled and forgotten all of them if that one is new.
func (f *Fiber) stopChildren() Next {
	oldest := f.children.first
	if !oldest.forgotten {
		f.scheduler.declare(Wrote, Family{f})
		f.signalChildren(nil, 1)
		for child := range f.Children() {
			child.forgotten = true
		}
	}
	if f.scheduler.searcher != nil {
		// Looking again after each would race with the ends of the others, to no effect.
		return f.inTurn(slices.Collect(f.Children()), (*Fiber).WaitFor)
	}
	return f.WaitFor(oldest)
}

// parentalInterrupt returns the signal that f sends to its children.
func (f *Fiber) parentalInterrupt() *Cause {
	reason := ReasonParentEnded
	if f.pending != nil {
		reason = ReasonParentInterrupted
	}
	return f.scheduler.interrupt(f.ID(), f.Trace(false).For(reason))
}

// ReleaseChildren makes daemons of f's children, so that they outlive it.
func (f *Fiber) ReleaseChildren() {
	for f.children.first != nil {
		f.handOver(f.children.first, nil)
	}
}
