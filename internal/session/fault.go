package session

import (
	"fmt"
	"runtime/debug"
	"strings"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
)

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
		case !caller.Span.Contains(d.Span):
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

// crashed returns the outcome of a run that such a panic has ended.
func crashed(d *source.Diagnostic) Outcome {
	outcome := ended(Fault, d)
	outcome.Fault = vm.Internal
	return outcome
}
