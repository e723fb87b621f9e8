package runtime

import (
	"iter"
	"time"
)

// What a search needs in order to fingerprint a run between two turns. None of it changes the run.

// StateWriter takes the content of a structure whose layout depends on its past.
type StateWriter interface {
	Value(v Value)
}

// WriteState gives the items in order, wherever they lie.
func (b *buffer) WriteState(w StateWriter) {
	for i := range b.size {
		w.Value(b.slots[(b.head+i)&(len(b.slots)-1)])
	}
}

// WriteState gives the fibers of a family.
func (r *ring) WriteState(w StateWriter) {
	for f := range r.all(amongSiblings) {
		w.Value(Of(f))
	}
}

// WriteState gives the waiters.
func (w *WaitList) WriteState(to StateWriter) {
	for f := range w.All() {
		to.Value(Of(f))
	}
}

// Sleepers yields, in no order, each fiber that has a timer and how long that has left.
func (c *clock) Sleepers() iter.Seq2[*Fiber, time.Duration] {
	return func(yield func(*Fiber, time.Duration) bool) {
		for i := 0; i < len(c.timers) && yield(c.timers[i].sleeper, c.timers[i].deadline-c.now); {
			i++
		}
	}
}

// Registers returns all of the fiber's registers, and where the window of its last activation starts.
func (f *Fiber) Registers() (all []Value, base int) { return f.registers, int(f.base) }

// Frames yields the handler of each frame, from the bottom. If that is from PushWindow, the number is where its window starts.
func (f *Fiber) Frames() iter.Seq2[*Handler, int] {
	return func(yield func(*Handler, int) bool) {
		for i := 0; i < len(f.frames) && yield(f.frames[i].handler, int(int32(f.frames[i].data.word))); {
			i++
		}
	}
}

// Unstamped returns the bits of a Value that holds no pointer, less the stamp of PushWindowAhead, which is only good
// for one step. It reports false for a Value that holds one.
func (v Value) Unstamped() (uint64, bool) {
	if v.word>>63 != 0 {
		return uint64(uint32(v.word)), v.ptr == nil
	}
	return v.word, v.ptr == nil
}

// Upcoming returns the effect that the fiber is to run next, or nil if it has a result for its frames.
func (f *Fiber) Upcoming() *Effect { return f.next.Effect() }

// Position tells apart the places in the code at which a fiber can stand between two turns.
type Position struct {
	op      *Op
	handler *Handler
	operand uintptr
	Site    Site
	marks   int32
}

// Position returns where the fiber stands.
func (f *Fiber) Position() Position {
	p := Position{Site: f.NextSite(), marks: int32(f.marks)}
	if last := len(f.frames) - 1; last >= 0 {
		if p.handler = f.frames[last].handler; p.handler == thenResume {
			p.operand = f.frames[last].data.Shape()
		}
	}
	if e := f.Upcoming(); e != nil {
		p.op, p.operand = e.op, e.a.Shape()
	}
	return p
}

// HasExecutors reports whether fibers may need the threads of an executor. The order in which they become ready then matters.
func (s *Scheduler) HasExecutors() bool { return s.dispatch != nil }

// IsParked reports whether the fiber gets no turn until it is woken or signalled.
func (f *Fiber) IsParked() bool { return f.state == stateWaiting && !f.queued }

// Choices returns in how many ways the next turn can begin: one for each ready fiber, or else for each of its Recipients.
func (s *Scheduler) Choices() int {
	count := s.ready.Len()
	if len(s.relays) > 0 {
		for _, r := range s.relays {
			count += max(len(r.recipients)-1, 0)
		}
	}
	return count
}
