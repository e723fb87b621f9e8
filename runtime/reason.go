package runtime

// Reason says why an interrupt was made. Programs cannot see it; it is there for explanations.
type Reason uint8

// The reasons. Those up to ReasonQueueShutDown belong to plain failures, and the rest to signals.
const (
	ReasonUnknown Reason = iota // the program built the cause itself
	ReasonSelf
	ReasonQueueShutDown
	ReasonAsked // the program interrupted a fiber
	ReasonParentInterrupted
	ReasonParentEnded
	ReasonTimedOut
	ReasonTimerUnneeded
	ReasonLostRace
	ReasonSiblingFailed
	ReasonCallerInterrupted // the fiber works for an operator, whose caller was interrupted
	ReasonScopeClosed
	ReasonApplicationEnded
	ReasonShutDown
)

// For returns the trace with a reason.
func (t Trace) For(reason Reason) Trace {
	t.Reason = reason
	return t
}

// parentalInterrupt returns the signal that f sends to its children.
func (f *Fiber) parentalInterrupt() *Cause {
	reason := ReasonParentEnded
	if f.pending != nil {
		reason = ReasonParentInterrupted
	}
	return Interrupt(f.ID(), f.Trace(false).For(reason))
}

// FirstSignal returns the first interrupt that the fiber was sent, whether it has read it or not, or nil.
func (f *Fiber) FirstSignal() *Cause {
	if f.pending != nil {
		return f.pending.First(CauseInterrupt)
	}
	in := &f.inbox
	for in.earlier != nil {
		in = in.earlier
	}
	return in.last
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
