package session

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"zrepl/lang/eval/ir"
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
	return ended(Fault, diagnose(fault, s.Sites()))
}

// maxCallers is how many different places of a call stack are shown.
const maxCallers = 6

// diagnose shows a fault with the script's call stack. Each place appears once, however deep a recursion went.
func diagnose(fault *vm.Fault, sites *ir.Sites) *source.Diagnostic {
	d := &source.Diagnostic{Message: fault.Message, Hint: fault.Hint}
	if fault.Kind == vm.Internal {
		d.Message, d.Hint = "zrepl itself has failed: "+fault.Message, "this is a bug in zrepl, not in your program; please report it"
		defer addGoFrames(d, fault.Hint)
	}
	if len(fault.Sites) == 0 {
		return d
	}
	innermost, _ := sites.Origin(fault.Sites[0])
	d.Span = innermost.Span
	var callers []ir.Origin
	calls := map[ir.Origin]int{}
	for _, site := range fault.Sites[1:] {
		origin, _ := sites.Origin(site)
		if calls[origin]++; calls[origin] == 1 {
			callers = append(callers, origin)
		}
	}
	for i, caller := range callers {
		switch count := calls[caller]; {
		case i == maxCallers:
			return d.WithNote(source.Span{}, "and from %d more places", len(callers)-i)
		case count > 1:
			d = d.WithNote(caller.Span, "called from here, %d times over", count)
		case !contains(caller.Span, d.Span):
			d = d.WithNote(caller.Span, "called from here")
		}
	}
	return d
}

// addGoFrames notes the innermost places of a Go stack dump, from where it panicked.
func addGoFrames(d *source.Diagnostic, dump string) {
	const maxFrames = 8
	_, dump, _ = strings.Cut(dump, "\npanic(")
	frames := 0
	for line := range strings.Lines(dump) {
		if place, isPlace := strings.CutPrefix(line, "\t"); isPlace && !strings.Contains(place, "runtime/panic.go") && frames < maxFrames {
			place, _, _ = strings.Cut(strings.TrimSpace(place), " +0x")
			d = d.WithNote(source.Span{}, "at %s", place)
			frames++
		}
	}
}

// recovered turns a panic outside any fiber's step into a diagnostic. It must be deferred.
func recovered(report func(*source.Diagnostic)) {
	if panicked := recover(); panicked != nil {
		report(diagnose(&vm.Fault{Kind: vm.Internal, Message: fmt.Sprint(panicked), Hint: string(debug.Stack())}, nil))
	}
}
