package session

import (
	"errors"

	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// End is the way in which a run or an entry ended.
type End uint8

// The ends.
const (
	Success     End = iota
	Failure         // with a Cause
	Hang            // no fiber can ever run again
	Fault           // a mistake that scalac would have caught, a missing feature, or a runaway
	Interrupted     // by Interrupt
	Cut             // by Options.MaxSteps or Options.Until
	Exited          // the program ended the process, with a status of its own
	Refused         // the source has errors, and nothing ran
)

func (e End) String() string {
	return [...]string{"success", "failure", "hang", "fault", "interrupted", "cut", "exited", "refused"}[e]
}

// The exit statuses.
const (
	StatusSuccess     = rt.StatusSuccess
	StatusFailure     = rt.StatusFailure
	StatusRefused     = 2
	StatusHang        = 3
	StatusInterrupted = rt.StatusShutDown
)

// Outcome is how a run or an entry ended.
type Outcome struct {
	End    End
	Status int
	Cause  *rt.Cause
	// Fault is what kind of Fault it was.
	Fault vm.FaultKind
	// Diagnostics explains a Hang, a Fault, a refusal, or what an interrupt left running.
	Diagnostics []*source.Diagnostic
}

func ended(end End, diagnostics ...*source.Diagnostic) Outcome {
	status := [...]int{
		Failure: StatusFailure, Hang: StatusHang, Fault: StatusFailure, Interrupted: StatusInterrupted,
		Cut: StatusFailure, Refused: StatusRefused,
	}[end]
	return Outcome{End: end, Status: status, Diagnostics: diagnostics}
}

// stopped returns the outcome of a scheduler that stopped with an error other than rt.ErrStuck.
func (s *Session) stopped(err error) Outcome {
	if halt, ok := errors.AsType[rt.Halt](err); ok {
		return Outcome{End: Exited, Status: halt.Status}
	}
	fault, ok := errors.AsType[*vm.Fault](err)
	if !ok {
		fault = &vm.Fault{Kind: vm.Internal, Message: err.Error()}
	}
	outcome := ended(Fault, diagnose(fault, s.Sites()))
	outcome.Fault = fault.Kind
	return outcome
}
