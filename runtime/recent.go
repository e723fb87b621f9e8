package runtime

// recentCauses remembers the causes that were last built for interrupts. Fibers that are stopped one after another,
// or in a loop, mostly end in just the same way, and so they can share them.
type recentCauses struct {
	interrupt           *Cause
	sent, read, unwound lastThen
	interrupted         *Exit
}

// lastThen is a memo of thenRepeated.
type lastThen struct {
	first, next, joined *Cause
	times               int32
}

func (l *lastThen) of(first, next *Cause, times int32) *Cause {
	if first == nil && times == 1 {
		return next
	}
	if l.first != first || l.next != next || l.times != times {
		*l = lastThen{first, next, first.thenRepeated(next, times), times}
	}
	return l.joined
}

// exit converts a Next made by Return or Raise.
func (r *recentCauses) exit(result Next) *Exit {
	cause := result.Raised()
	if cause == nil || !cause.isSignals() {
		return result.exit()
	}
	if r.interrupted == nil || r.interrupted.Cause() != cause {
		r.interrupted = Failure(cause)
	}
	return r.interrupted
}

// interrupt is Interrupt. An observer tells signals apart by their addresses, so for one each is new.
func (s *Scheduler) interrupt(by *FiberID, trace Trace) *Cause {
	if last := s.recent.interrupt; last == nil || last.Value != Of(by) || last.Trace != trace || s.observer != nil {
		s.recent.interrupt = Interrupt(by, trace)
	}
	return s.recent.interrupt
}

// thenPending returns a cause followed by the fiber's pending interrupts, of which there must be some.
func (f *Fiber) thenPending(cause *Cause) *Cause {
	if !cause.isSignals() {
		return cause.Then(f.pending)
	}
	return f.scheduler.recent.unwound.of(cause, f.pending, 1)
}
