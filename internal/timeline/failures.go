package timeline

import (
	"fmt"
	"slices"
	"strings"

	"zrepl/internal/explain"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// fail records the first leaf of a cause that is new to the fiber, and that is no signal.
func (r *recorder) fail(f *rt.Fiber, l *lane, cause *rt.Cause) {
	if l.known == nil {
		l.known = map[*rt.Cause]bool{}
	}
	var fresh []*rt.Cause
	for _, leaf := range explain.Leaves(cause) {
		if !l.known[leaf] && (leaf.Kind != rt.CauseInterrupt || f.Pending() == nil) {
			l.known[leaf], fresh = true, append(fresh, leaf)
		}
	}
	// A handler that does not apply may fail anew with what it was given.
	if len(fresh) == 0 || l.lastMark == skipped && l.lastSkip == f.Site() {
		return
	}
	leaf := explain.Foremost(fresh)
	e := entry{mark: failed, incidental: true}
	switch by, _ := leaf.Value.Ref().(*rt.FiberID); {
	case leaf.Kind == rt.CauseFail:
		e.text, e.detail = "fails with "+explain.Glimpse(vm.ThreadOf(f), leaf.Value), "This is a typed error, which `catchAll` can handle."
	case leaf.Kind == rt.CauseDie:
		e.text, e.detail = "dies of "+explain.Glimpse(vm.ThreadOf(f), leaf.Value), "This is a defect. Only handlers of causes or defects see it."
	case leaf.Trace.Reason == rt.ReasonSelf && leaf.Trace.Fiber == l.number && by.Number == l.number:
		e.text, e.detail = "interrupts itself: a plain failure, not a signal", recoverable
	default:
		e.text, e.detail = "gets an interrupt cause from "+r.words.Quoted(f.Site())+": a plain failure, not a signal", recoverable
	}
	if leaf.Kind != rt.CauseInterrupt && leaf.Trace.Fiber != 0 && leaf.Trace.Fiber != l.number {
		e.text += ", passed on from " + explain.Name(leaf.Trace.Fiber)
	}
	// The library's own code may fail anew with the same error, with nothing in between to show.
	e.internal, l.lastFailure = l.lastMark == failed && l.lastFailure == e.text, e.text
	r.add(f, e)
}

const recoverable = "No one has told this fiber to stop. Nothing is pending, so a handler of causes can recover for good."

// handlerKind says what the handler that an operator installs is given.
type handlerKind uint8

const (
	noHandler handlerKind = iota // the program wrote none there
	ofErrors
	ofDefects
	ofCauses
)

func (r *recorder) handlerAt(site rt.Site) handlerKind {
	operator := r.words.Operator(site)
	startsWith := func(prefix string) bool { return strings.HasPrefix(operator, prefix) }
	switch {
	case operator == "exit" || startsWith("sandbox") || strings.Contains(operator, "Cause") && !startsWith("fail") && !startsWith("log"):
		return ofCauses
	case strings.Contains(operator, "Defect"):
		return ofDefects
	case slices.ContainsFunc([]string{"catch", "either", "option", "ignore", "orElse", "retry", "tapError", "mapError"}, startsWith),
		operator == "fold" || operator == "foldZIO":
		return ofErrors
	}
	return noHandler
}

func (r *recorder) skipHandler(f *rt.Fiber, l *lane, cause *rt.Cause) {
	e := entry{
		mark: skipped, internal: r.handlerAt(f.Site()) == noHandler || l.lastSkip == f.Site(),
		text:   fmt.Sprintf("skips %s, because an interrupt is pending", r.words.Quoted(f.Site())),
		detail: "No handler runs in an interruptible region once a signal has come. Use `onInterrupt` or `ensuring` to react to one.",
	}
	if lost := cause.First(rt.CauseFail); lost != nil {
		e.internal, e.text = false, e.text+"; the error "+explain.Glimpse(vm.ThreadOf(f), lost.Value)+" is lost"
	}
	if l.lastSkip = f.Site(); f.Site() != 0 {
		r.add(f, e)
	}
}

func (r *recorder) enterHandler(f *rt.Fiber, l *lane, cause *rt.Cause) {
	operator := r.words.Quoted(f.Site())
	e := entry{mark: plain, text: "runs the handler of " + operator, detail: "The failure has reached a handler that takes its kind."}
	switch kind := r.handlerAt(f.Site()); {
	case kind == noHandler:
		return
	case kind == ofErrors && cause.Has(rt.CauseFail):
		e.text += explain.Dropped(cause)
	case kind == ofErrors && strings.HasPrefix(operator, "`orElse") && !cause.Has(rt.CauseDie):
	case kind == ofErrors:
		e.mark, e.text = skipped, "skips "+operator+", because it takes only typed errors"
		e.detail = "Interrupts and defects pass by typed handlers. `catchAllCause` and `exit` see them."
	case kind == ofDefects && !cause.Has(rt.CauseDie):
		e.mark, e.text, e.detail = skipped, "skips "+operator+", because it takes only defects", "This cause holds no defect."
	}
	if e.mark == skipped {
		l.lastSkip = f.Site()
	} else if f.Pending() != nil {
		l.unwinding = false
		e.detail = "The handler runs only because the fiber is uninterruptible here. It cannot clear the interrupt."
	}
	r.add(f, e)
}

// skipFinalizer records a conditional finalizer that does not run. After a success that is worth a row only if
// an interrupt has come.
func (r *recorder) skipFinalizer(f *rt.Fiber, cause *rt.Cause) {
	e := entry{
		mark: skipped, incidental: true, internal: r.words.Region(f.Site()) != explain.Finalizer || cause == nil && f.FirstSignal() == nil,
		text:   "skips " + r.words.Quoted(f.Site()) + ", because the effect succeeded",
		detail: "This finalizer depends on how its effect ends. `ensuring` and `onExit` always run.",
	}
	if cause != nil {
		e.text = "skips " + r.words.Quoted(f.Site()) + ", because the effect " + r.words.Fate(vm.ThreadOf(f), cause)
	}
	r.add(f, e)
}
