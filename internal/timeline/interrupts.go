package timeline

import (
	"fmt"
	"slices"
	"strings"

	"zrepl/internal/explain"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func (r *recorder) request(f, target *rt.Fiber, signal *rt.Cause) {
	from, to := r.laneOf(f), r.laneOf(target)
	if leaf := signal.First(rt.CauseInterrupt); leaf != nil {
		signal = leaf
	}
	reason := signal.Trace.Reason
	e := entry{
		mark: requested, other: to, text: "interrupts " + to.name(),
		detail: "This is only a request. It lands before the target's next step, if that is interruptible, and it is never cleared.",
	}
	switch {
	case reason == rt.ReasonShutDown:
		r.shutDown, e.other, e.text = true, nil, "is told to stop from outside"
	case reason == rt.ReasonParentInterrupted:
		e.text = "passes the interrupt on to its child, " + to.name()
	case reason == rt.ReasonParentEnded:
		e.text = "is done, and so interrupts its child, " + to.name()
	case reason != rt.ReasonAsked:
		e.text += ": " + r.words.Reason(signal)
	}
	if target.IsDone() {
		e.mark, e.other, e.text, e.detail = plain, nil, e.text+", which has already ended", "Interrupting a fiber that has ended changes nothing."
	}
	// A parent repeats its request as it ends, and operators do not look whether a fiber has ended.
	e.internal = reason != rt.ReasonAsked && (target.IsDone() || to.senders[from])
	if to.senders == nil {
		to.senders = map[*lane]bool{}
	}
	to.senders[from] = true
	if r.add(f, e); !e.internal && target.IsInPlainCode() && target.Blocker() != nil {
		r.add(target, entry{
			mark: deferred, text: "is not stopped: its blocking call goes on",
			detail: "An interrupt lands between steps, and plain code is one step. Only `attemptBlockingInterrupt` also interrupts the thread.",
		})
	}
}

func (r *recorder) putOff(f *rt.Fiber, l *lane) {
	e := entry{mark: deferred, site: f.RegionSite(), internal: l.putOff != nil && l.putOff == l.region || l.unwinding}
	if l.putOff = l.region; f.IsWindingDown() {
		e.text, e.detail = "ignores the interrupt: it already has its result", "The fiber only waits for its children now."
	} else {
		e.text = "defers the interrupt: " + r.words.WhyMasked(f)
		e.detail = "The request is kept, and lands when the fiber is next interruptible. Whoever waits for the fiber waits for that too."
		if r.words.Region(f.RegionSite()) == explain.Internal {
			e.needs = l.region
		}
	}
	r.add(f, e)
}

func (r *recorder) deliver(f *rt.Fiber, l *lane) {
	e := entry{mark: delivered, internal: l.unwinding, text: "is interrupted"}
	e.detail = "The interrupt lands. The fiber drops what it was about to do and unwinds: finalizers run, and handlers do not."
	switch {
	case !l.started:
		e.text += " before its first step: no finalizer was installed yet"
		e.detail = "Forked does not mean started. None of this fiber's code runs, not even its `ensuring` or `onInterrupt`."
	case l.landed:
		e.text += " again: a signal is never cleared"
	case l.reopened:
		e.text += ", now that it can be"
	case l.cancelled:
		e.text += " in " + r.words.Quoted(f.Site())
	default:
		e.text += " between two steps"
	}
	l.unwinding, l.landed, l.cancelled = true, true, false
	r.add(f, e)
}

func (r *recorder) drop(f *rt.Fiber, value rt.Value) {
	r.add(f, entry{
		mark: dropped, internal: value.Is(rt.KindUnit), text: "drops the value " + explain.Glimpse(vm.ThreadOf(f), value),
		detail: "The work was done, but the interrupt took the place of its result, so the code that follows never sees it.",
	})
}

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
	leaf := slices.MinFunc(fresh, func(a, b *rt.Cause) int { return int(a.Kind) - int(b.Kind) })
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
