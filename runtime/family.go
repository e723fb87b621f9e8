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
func (f *Fiber) signalChildren(times int32) {
	signal := f.parentalInterrupt()
	for child := range f.Children() {
		if !child.forgotten {
			f.signalRepeatedly(child, signal, times)
		}
	}
}

// supervised returns the children that f has not forgotten.
func (f *Fiber) supervised() []*Fiber {
	return slices.DeleteFunc(slices.Collect(f.Children()), func(child *Fiber) bool { return child.forgotten })
}

func (f *Fiber) forgetChildren() {
	for child := range f.Children() {
		child.forgotten = true
	}
}

// stopChildren awaits the oldest child, having first signalled and forgotten all of them if that one is new.
func (f *Fiber) stopChildren() Next {
	if f.IsSplit() {
		// It awaits them all, since looking again after each would race with the ends of the others, to no effect.
		all, recipients := f.LiveChildren(), f.supervised()
		f.forgetChildren()
		return f.stopAll(all, recipients, f.parentalInterrupt())
	}
	oldest := f.children.first
	if !oldest.forgotten {
		f.signalChildren(1)
		f.forgetChildren()
	}
	return f.WaitFor(oldest)
}

// stopAll signals the recipients, and then awaits all.
func (f *Fiber) stopAll(all, recipients []*Fiber, signal *Cause) Next {
	f.Push(&roundGoesOn, Of(&round{all, (*Fiber).WaitFor}))
	return f.signalAll(recipients, signal)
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
