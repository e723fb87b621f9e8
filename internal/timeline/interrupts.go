package timeline

import (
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
