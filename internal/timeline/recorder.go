package timeline

import (
	"fmt"
	"hash/maphash"
	"time"

	"github.com/dustin/go-humanize"

	"zrepl/internal/explain"
	"zrepl/internal/session"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// recorder is the observer that turns events into entries.
type recorder struct {
	Timeline
	next   rt.Observer // the caller's own
	onFull func()
	// shutDown is set once the main fiber has been told to stop from outside.
	shutDown bool

	main     *rt.Fiber // the latest: at a prompt, each statement has its own, and they share a lane
	mainLane *lane
	byFiber  map[*rt.Fiber]*lane
	clock    *rt.Scheduler
	offset   time.Duration // from the clock's time to the timeline's
	now      time.Duration
	seed     maphash.Seed
}

// liveState is what the recorder must remember of a live fiber.
type liveState struct {
	shading
	started     bool
	landed      bool           // an interrupt has been delivered
	senders     map[*lane]bool // of the interrupts that it has been sent
	putOff      *stretch       // in which it last deferred an interrupt
	unwinding   bool           // an interrupt has landed, and no handler has run since
	reopened    bool           // it has just left a region, with an interrupt pending
	lastMark    mark
	cancelled   bool               // its wait has just been cancelled
	known       map[*rt.Cause]bool // the failures that already have an entry
	lastWait    rt.Blocker
	lastFailure string
	lastSkip    rt.Site
	lastQuiet   rt.Site
	openLine    int // one more than the index of the entry whose printed line is unfinished, or zero
}

func newRecorder(next rt.Observer) *recorder {
	main := &lane{number: rt.MainFiber, liveState: liveState{started: true}}
	r := &recorder{next: next, mainLane: main, byFiber: map[*rt.Fiber]*lane{}, seed: maphash.MakeSeed()}
	r.lanes = []*lane{main}
	return r
}

func (r *recorder) isFull() bool { return len(r.entries) >= MaxEvents }

// bound says which limit has ended the recording.
func (r *recorder) bound() string {
	if r.isFull() {
		return "after " + humanize.Comma(MaxEvents) + " events"
	}
	return "after " + humanize.Comma(r.clock.Steps()/1000*1000) + " steps"
}

// Observe implements rt.Observer.
func (r *recorder) Observe(e rt.Event) {
	if r.next != nil {
		r.next.Observe(e)
	}
	scheduler := e.Fiber.Scheduler()
	if r.isFull() || scheduler.IsAborted() && !isShutDown(e) {
		return
	}
	if scheduler != r.clock {
		r.clock, r.offset = scheduler, r.now-scheduler.LogicalTime()
	}
	r.now = scheduler.LogicalTime() + r.offset
	if r.record(e, r.laneOf(e.Fiber)); r.isFull() && r.onFull != nil {
		r.onFull()
	}
}

// isShutDown reports whether an event is a stop from outside, which a prompt sends after a run has hung.
func isShutDown(e rt.Event) bool {
	return e.Kind == rt.InterruptRequested && e.Cause.Trace.Reason == rt.ReasonShutDown
}

func (r *recorder) record(e rt.Event, l *lane) {
	switch f := e.Fiber; e.Kind {
	case rt.Forked:
		r.fork(f, e.Other)
	case rt.Adopted:
		r.adopt(f, e.Other)
	case rt.Resumed:
		l.started = true
	case rt.Waiting:
		r.wait(f, l)
	case rt.Woken:
		r.wake(e, l)
	case rt.Printed:
		r.print(f, l, e.Text)
	case rt.RegionChanged:
		r.changeRegion(f, l)
	case rt.WaitCancelled:
		l.cancelled = true
	case rt.FinalizerStarted:
		r.startFinalizer(f, l)
	case rt.FinalizerEnded:
		r.endFinalizer(f, l)
	case rt.FinalizerSkipped:
		r.skipFinalizer(f, e.Cause)
	case rt.InterruptRequested:
		r.request(f, e.Other, e.Cause)
	case rt.InterruptDeferred:
		r.putOff(f, l)
	case rt.InterruptDelivered:
		r.deliver(f, l)
	case rt.ValueDropped:
		r.drop(f, e.Value)
	case rt.Unwinding:
		r.fail(f, l, e.Cause)
	case rt.HandlerSkipped:
		r.skipHandler(f, l, e.Cause)
	case rt.HandlerEntered:
		r.enterHandler(f, l, e.Cause)
	case rt.CallbackIgnored:
		r.add(f, entry{
			mark: dropped, text: "calls back too late, and is ignored",
			detail: "Only the first callback counts, and none after an interrupt. The work behind it was done all the same.",
		})
	case rt.Ended:
		r.end(f, l)
	}
}

// laneOf returns the lane of a fiber, which at a prompt may be older than the recording.
func (r *recorder) laneOf(f *rt.Fiber) *lane {
	if f.ID().Number == rt.MainFiber {
		if f != r.main {
			r.main, r.mainLane.liveState = f, liveState{started: true}
		}
		return r.mainLane
	}
	l := r.byFiber[f]
	if l == nil {
		l = &lane{number: f.ID().Number, site: f.ID().Site, role: f.Role(), about: r.words.Role(f), liveState: liveState{started: true}}
		if !f.IsInterruptible() {
			l.region = new(stretch)
		}
		r.byFiber[f], r.lanes = l, append(r.lanes, l)
	}
	return l
}

// add records an entry in a fiber's lane, at the fiber's place. Unless it is minor, that shows the stretch it is in.
func (r *recorder) add(f *rt.Fiber, e entry) {
	l := r.laneOf(f)
	if e.site == 0 && !f.IsWindingDown() {
		e.site = f.Site()
	}
	e.lane, e.time, e.shading = l, r.now, l.shading
	if r.entries = append(r.entries, e); e.internal || e.surplus || e.needs != nil {
		return
	}
	l.lastMark = e.mark
	l.rows++
	l.shape = maphash.Comparable(r.seed, struct {
		before uint64
		mark   mark
		site   rt.Site
	}{l.shape, e.mark, e.site})
	if l.finalizer == nil && l.region != nil && !e.last && !e.incidental {
		l.region.shown = true
	}
	// Operators such as debug print from a finalizer of their own, which is not worth showing.
	for s := l.finalizer; s != nil && !s.shown && (e.mark != printed || e.site != s.site); s = s.outer {
		s.shown = true
	}
}

// finish closes the main lane with the outcome.
func (r *recorder) finish(outcome session.Outcome) *Timeline {
	main := r.mainLane
	main.end = failed
	switch {
	case r.isFull() || outcome.End == session.Cut && r.clock != nil:
		main.end, main.fate = folded, "had not ended when the trace stopped, "+r.bound()
	case outcome.End == session.Hang && r.shutDown:
		main.fate = "hung, and so was interrupted"
	case outcome.End == session.Hang:
		main.fate = "hangs: no fiber can ever run again"
	case outcome.Cause != nil && r.main != nil:
		main.fate = r.words.Fate(vm.ThreadOf(r.main), outcome.Cause)
	case outcome.End == session.Exited && r.main != nil && vm.ThreadOf(r.main).World.Testing != nil:
		if main.fate = "reported that the test failed"; outcome.Status == session.StatusSuccess {
			main.end, main.fate = succeeded, "reported that the test passed"
		}
	case outcome.End == session.Exited:
		main.fate = fmt.Sprintf("ended the process with status %d, without finalizers", outcome.Status)
	case outcome.End == session.Interrupted || r.shutDown:
		main.fate = "was stopped from outside"
	case outcome.End == session.Success:
		main.end, main.fate = succeeded, "succeeded"
	default:
		main.fate = "was stopped by an error"
	}
	r.entries = append(r.entries, entry{
		mark: main.end, lane: main, time: r.now, shading: main.shading, last: true,
		text: main.fate, detail: explain.Sentence("the main fiber " + main.fate),
	})
	for f, l := range r.byFiber {
		if l.fate == "" {
			l.end, l.fate = waits, "is still alive, and "+r.words.Activity(f)
		}
	}
	timeline := r.Timeline
	timeline.Outcome = outcome
	return &timeline
}
