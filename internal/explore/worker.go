package explore

import (
	"bytes"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"zrepl/internal/session"
	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// maxOutput is how many bytes a run may print before it is cut short.
const maxOutput = 4 << 20

// worker runs the program, on one goroutine.
type worker struct {
	subject  *Subject
	program  *session.Program
	maxSteps int64
	slack    time.Duration
	stopped  *atomic.Bool

	scheduler *rt.Scheduler // of the current run
	conductor Conductor
	reverser  reverser
	audience  rt.Observer
	leftovers rt.Leftovers
	out       bytes.Buffer
	cutShort  []unfinished
	masks     masks
	// lapses counts the runs that had to be made again, because repeating steps in strides led them elsewhere.
	lapses int
}

// unfinished is a fiber that was ready when the run ended.
type unfinished struct {
	id identity
	readiness
}

// result is what became of one run.
type result struct {
	key      outcomeKey
	stdout   string
	outcome  session.Outcome
	schedule Schedule
	// interruptedAt is where the main fiber was when it was interrupted from outside.
	interruptedAt ir.Origin
	steps, effort int64
	epochs        int
	contested     bool
	occasions
	assumed []string
}

// eventsPerStep is for steps that do much, such as signalling a crowd.
const eventsPerStep = 3

// Effort returns the steps that a run has taken or, if that is more, what its events are worth in steps.
func Effort(s *rt.Scheduler) int64 { return max(s.Steps(), s.Events()/eventsPerStep) }

func (r *result) cost() int64 { return runOverhead + max(r.steps, r.effort) }

// outcomeKey is what makes an outcome a different one.
type outcomeKey struct {
	end         End
	status      int
	interrupted bool
	stdout      string
}

type override = func(ready *rt.Ready, proposed rt.Choice) rt.Choice

// run follows a schedule, or else choose. The conductor keeps the trace.
func (w *worker) run(schedule Schedule, choose override) result {
	w.conductor.prepare(schedule)
	return w.perform(choose)
}

// follow makes the run that starts with a path in the tree, and goes on in the default order.
func (w *worker) follow(base Schedule, splitsLooks bool, path path) result {
	c := &w.conductor
	c.prepareFor(base, splitsLooks, path)
	repeats := c.isRepeating()
	r := w.perform(nil)
	if repeats && (c.isRepeating() || c.diverged || c.isPlanned()) {
		w.lapses++
		c.checkpoints = c.checkpoints[:0]
		return w.follow(base, splitsLooks, path)
	}
	return r
}

// perform makes the run that the conductor is prepared for.
func (w *worker) perform(choose override) result {
	c := &w.conductor
	c.Override, c.slack = choose, w.slack
	w.out.Reset()
	options := w.subject.Options(c, &w.out, io.Discard)
	options.Until, options.Observer = w.mustStop, w.audience
	s := w.subject.Start(w.program, options)
	defer s.Close()
	scheduler := s.Scheduler()
	w.scheduler = scheduler
	if scheduler.Reuse(w.leftovers); w.audience == nil {
		scheduler.KeepEvents(recordedEvents...)
	}
	outcome := s.Wait()
	if w.leftovers = scheduler.Leave(); c.isRepeating() {
		return result{}
	}
	r := result{outcome: outcome, schedule: c.schedule, contested: c.contested, assumed: c.assumed, effort: Effort(scheduler)}
	r.stdout, r.steps, r.epochs = w.out.String(), max(scheduler.Steps(), int64(c.count)), c.epochs
	r.schedule.switches, r.schedule.delays, r.occasions = slices.Clone(c.taken), slices.Clone(c.delayed), c.occasions
	r.key = outcomeKey{end: endOf(r.outcome), status: r.outcome.Status, interrupted: c.interruptedAt != none}
	if r.key.end != Cut {
		r.key.stdout = w.masks.of(r.stdout)
	}
	if r.key.interrupted {
		r.interruptedAt, _ = c.thread.Sites.Origin(c.interruptedAt)
	}
	w.noteEnd(r.outcome.End, scheduler.Ready())
	return r
}

func (w *worker) mustStop() bool {
	return Effort(w.scheduler) >= w.maxSteps || w.stopped.Load() || w.out.Len() > maxOutput || w.conductor.astray
}

func (w *worker) spanOf(site rt.Site) source.Span {
	origin, _ := w.conductor.thread.Sites.Origin(site)
	return origin.Span
}

// noteEnd records that the last step ends the process, and so could keep other fibers from theirs.
func (w *worker) noteEnd(end session.End, ready *rt.Ready) {
	c := &w.conductor
	w.cutShort = w.cutShort[:0]
	if !c.isRecording() || end == session.Cut || end == session.Hang {
		return
	}
	c.endAll()
	cut := func(f *fiber) {
		if f != c.current {
			left := extend(&w.cutShort)
			left.id = f.id
			c.noteReadiness(&left.readiness, f)
		}
	}
	for _, actor := range c.choices(ready) {
		cut(actor)
	}
	if c.owesDelay() {
		cut(c.fibers[c.clock])
	}
	for deadline := range c.scheduler.Deadlines() {
		c.timeUses = append(c.timeUses, timeUse{c.last(), deadline})
	}
}

func endOf(outcome session.Outcome) End {
	switch {
	case outcome.End == session.Hang:
		return Hang
	case outcome.End == session.Cut:
		return Cut
	case outcome.Status == session.StatusSuccess:
		return Success
	}
	return Failure
}
