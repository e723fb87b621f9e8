package runtime

import (
	"cmp"
	"iter"
	"slices"
)

// What tools ask about fibers between two steps. None of it changes a run.

// Fibers yields each live fiber with its depth in the tree, parents before their children.
func (s *Scheduler) Fibers() iter.Seq2[*Fiber, int] {
	return func(yield func(*Fiber, int) bool) {
		// A family can be too deep for recursion.
		for stack := [][]*Fiber{slices.Collect(s.Roots())}; len(stack) > 0; {
			depth := len(stack) - 1
			if len(stack[depth]) == 0 {
				stack = stack[:depth]
				continue
			}
			f := stack[depth][0]
			if !yield(f, depth) {
				return
			}
			stack[depth] = stack[depth][1:]
			stack = append(stack, slices.Collect(f.Children()))
		}
	}
}

// NextSite returns the place of the step that the fiber takes next, as far as that is known.
func (f *Fiber) NextSite() Site {
	if e := f.next.effect; e != nil && e.site != 0 && f.state == stateRunning {
		return e.site
	}
	return f.site
}

// IsEnding reports whether the fiber has no work left but to end.
func (f *Fiber) IsEnding() bool { return f.marks&midStep != 0 && len(f.frames) == 0 }

// HasUnreadSignal reports whether an interrupt has been sent that the fiber has yet to see.
func (f *Fiber) HasUnreadSignal() bool { return f.inbox != nil }

// Finalizers returns where the finalizers that the fiber has yet to run were added, in the order in which it would run them.
func (f *Fiber) Finalizers() (sites []Site) {
	for _, frame := range slices.Backward(f.frames) {
		switch {
		case frame.handler.finalizes:
			sites = append(sites, frame.site)
		case frame.handler == closeOnExit || frame.handler == closing:
			for entry := frame.data.Ref().(*Scope).newest; entry != nil; entry = entry.older {
				sites = append(sites, entry.site)
			}
		}
	}
	return sites
}

// FirstSignal returns the first interrupt that the fiber was sent, whether it has read it or not, or nil.
func (f *Fiber) FirstSignal() *Cause {
	return cmp.Or(f.pending, f.inbox).First(CauseInterrupt)
}

// InheritsRegion reports whether the fiber is still in the region that it was forked in.
func (f *Fiber) InheritsRegion() bool {
	for _, frame := range f.frames {
		if frame.handler.region || frame.handler == cancelerEnd {
			return false
		}
	}
	return f.id.Number != MainFiber
}

// Rival returns the other side of the race that a live fiber is in, or nil.
func (f *Fiber) Rival() *Fiber {
	race, ok := f.listener.(*Race)
	switch {
	case !ok:
		return nil
	case race.Left == f:
		return race.Right
	}
	return race.Left
}
