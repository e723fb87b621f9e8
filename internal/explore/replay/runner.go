package replay

import (
	"bytes"
	"io"

	"zrepl/internal/session"
	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// maxOutput is how many bytes a run may print before it is cut short.
const maxOutput = 4 << 20

// End is the way in which a run ended.
type End string

// The ends.
const (
	Success End = "success"
	Failure End = "failure"
	Hang    End = "hang"
	Cut     End = "cut" // it was still going at the limit on one run
)

// EndOf returns the End of a session.
func EndOf(outcome session.Outcome) End {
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

// Runner makes one run after another of a loaded subject. Close it when done.
type Runner struct {
	Subject *Subject
	Program *session.Program
	// A run is cut once its Effort reaches MaxSteps, or IsStopped holds.
	MaxSteps  int64
	IsStopped func() bool
	// Audience, if set, hears all events. The Driver's Listener hears only those that a search needs.
	Audience rt.Observer
	Driver   Driver
	// Runs counts those that it has begun.
	Runs int

	session   *session.Session
	leftovers rt.Leftovers
	out       bytes.Buffer
	masks     masks
	cut       bool
}

// Key is what makes an outcome a different one.
type Key struct {
	End         End
	Status      int
	Interrupted bool
	// Stdout has fiber numbers and timestamps masked.
	Stdout string
}

// Result is what became of one run.
type Result struct {
	Key      Key
	Stdout   string
	Outcome  session.Outcome
	Schedule Schedule
	// InterruptedAt is where the main fiber was when it was interrupted from outside.
	InterruptedAt ir.Origin
	Turns         int
	Steps, Effort int64
}

// runOverhead is what starting a run costs, in steps.
const runOverhead = 30

// Cost returns what the run is worth in steps.
func (r *Result) Cost() int64 { return runOverhead + max(r.Steps, r.Effort) }

// eventsPerStep is for steps that do much, such as signalling a crowd.
const eventsPerStep = 3

// Effort returns the steps that a run has taken or, if that is more, what its events are worth in steps.
func Effort(s *rt.Scheduler) int64 { return max(s.Steps(), s.Events()/eventsPerStep) }

// searchedEvents do not depend on how steps are grouped into turns.
var searchedEvents = []rt.EventKind{
	rt.Read, rt.Wrote, rt.Made, rt.Printed, rt.Forked, rt.InterruptRequested, rt.Waiting, rt.Woken, rt.WaitCancelled, rt.Ended,
	rt.WindingDown, rt.Relaying, rt.TimerCancelled, rt.TimeNeeded, rt.Assumed,
}

// Run follows a schedule, unless choose says otherwise. That and the listener may be nil.
func (r *Runner) Run(schedule Schedule, choose Override, listener Listener) Result {
	d := &r.Driver
	d.prepare(schedule)
	d.Override, d.Listener, r.cut = choose, listener, false
	r.Runs++
	r.out.Reset()
	options := r.Subject.Options(d, &r.out, io.Discard)
	options.Until, options.Observer = r.mustStop, r.Audience
	r.session = r.Subject.Start(r.Program, options)
	defer r.session.Close()
	scheduler := r.session.Scheduler()
	if scheduler.Reuse(r.leftovers); r.Audience == nil {
		scheduler.KeepEvents(searchedEvents...)
	}
	outcome := r.session.Wait()
	r.leftovers = scheduler.Leave()
	if r.cut {
		return Result{Key: Key{End: Cut}, Steps: max(scheduler.Steps(), int64(d.Turns)), Effort: Effort(scheduler)}
	}
	return r.ResultAs(outcome)
}

// ResultAs returns the result that the current run would have if it ended now, in some way.
func (r *Runner) ResultAs(outcome session.Outcome) Result {
	d, scheduler := &r.Driver, r.session.Scheduler()
	result := Result{
		Key:    Key{End: EndOf(outcome), Status: outcome.Status, Interrupted: d.Interrupted},
		Stdout: r.out.String(), Outcome: outcome, Schedule: d.Taken(),
		Turns: d.Turns, Steps: max(scheduler.Steps(), int64(d.Turns)), Effort: Effort(scheduler),
	}
	if result.Key.End != Cut {
		result.Key.Stdout = r.Mask(result.Stdout)
	}
	if d.Interrupted {
		result.InterruptedAt, _ = d.thread.Sites.Origin(d.InterruptedAt)
	}
	return result
}

// Mask hides the fiber numbers and timestamps in an output.
func (r *Runner) Mask(stdout string) string {
	if r.masks == nil {
		r.masks = masks{}
	}
	return r.masks.of(stdout)
}

// Drop ends the current run after its turn. Its result then holds only its cost.
func (r *Runner) Drop() { r.cut = true }

// Session returns the current run.
func (r *Runner) Session() *session.Session { return r.session }

// Output returns what that has printed so far.
func (r *Runner) Output() []byte { return r.out.Bytes() }

func (r *Runner) mustStop() bool {
	return r.cut || Effort(r.session.Scheduler()) >= r.MaxSteps || r.out.Len() > maxOutput || r.IsStopped != nil && r.IsStopped()
}

// Close releases the goroutine that the runs share.
func (r *Runner) Close() { r.leftovers.Discard() }
