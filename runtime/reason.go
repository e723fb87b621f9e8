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
