package session

import (
	"cmp"
	"errors"
	"math"

	"zrepl/internal/explain"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// drive is the running of fibers until a main one is done.
type drive struct {
	*Session
	scheduler *rt.Scheduler
	main      *rt.Fiber
	// interrupted is set once main has been interrupted from outside.
	interrupted bool
	// leaving is set if main is only there to stop the others, so that an interrupt abandons it at once.
	leaving bool
	// explainAt, unless zero, is the step count at which to say whom main is waiting for, if it has not had to wait before.
	explainAt int64
	// explained is set once that has been said.
	explained bool
}

func (s *Session) newDrive(main *rt.Fiber) *drive {
	return &drive{Session: s, scheduler: main.Scheduler(), main: main}
}

// run returns Success once main is done, whatever its exit, or else what came in between.
func (d *drive) run() (outcome Outcome) {
	defer recovered(func(fault *source.Diagnostic) { outcome = d.dropFibers(crashed(fault)) })
	for {
		err := d.scheduler.Run(d.needsAttention)
		switch {
		case errors.Is(err, rt.ErrStuck):
			report := explain.Hang(d.scheduler, d.main, d.Sites(), d.outline)
			if d.interrupted {
				return ended(Interrupted, report...)
			}
			if !d.options.AwaitInterrupt {
				return ended(Hang, report...)
			}
			d.notify(append(report, explain.Remark("waiting for Ctrl-C, which interrupts the program"))...)
			done := d.scheduler.Expect()
			_ = d.scheduler.Run(d.isAlerted) // No fiber runs, and with something expected it is not stuck.
			done()
		case err != nil:
			return d.stopped(err)
		case d.exhausted.Load():
			return d.outOfMemory()
		case d.main.IsDone() && d.interrupted:
			return ended(Interrupted)
		case d.main.IsDone():
			return ended(Success)
		case d.isCut():
			return ended(Cut)
		case d.interrupts.Load() > 0:
			if d.interrupts.Add(-1); d.interrupted || d.leaving {
				return d.abandon()
			}
			d.interrupt()
		default: // It is time to explain the wait.
			d.explainAt, d.explained = 0, true
			d.notify(explain.Waiting(d.scheduler, d.main, d.Sites(), "waiting for fibers to stop; Ctrl-C abandons them")...)
		}
	}
}

// abandon gives up on main, and says what keeps it unless that is on the screen already.
func (d *drive) abandon() Outcome {
	if d.explained {
		return ended(Interrupted, explain.Remark("abandoned"))
	}
	return ended(Interrupted, explain.Waiting(d.scheduler, d.main, d.Sites(), "abandoned; this is what had not stopped")...)
}

func (d *drive) interrupt() {
	d.interrupted = true
	d.main.ShutDown()
	d.main.BreakStep()
	d.explainWait()
}

// stepsBeforeExplaining is how long fibers that are told to stop may compute before the delay is explained.
const stepsBeforeExplaining = 10_000_000

func (d *drive) explainWait() { d.explainAt = d.scheduler.Steps() + stepsBeforeExplaining }

// needsAttention is called between two turns. It is spared most of them while it only waits for main to end.
func (d *drive) needsAttention() bool {
	d.rest.endIfDue(d.scheduler)
	if !d.interrupted && !d.leaving && d.explainAt == 0 && d.options.Until == nil {
		horizon := cmp.Or(d.options.MaxSteps, math.MaxInt64)
		if d.rest.fiber != nil {
			horizon = min(horizon, d.rest.until)
		}
		d.scheduler.SkipCondition(horizon)
	}
	if last := d.thread.Fiber; (d.interrupted || d.leaving) && last != nil && last.Blocker() == nil {
		last.BreakStep()
	}
	return d.main.IsDone() || d.isAlerted() || d.isCut() || d.explainAt != 0 && d.mustWait()
}

// mustWait reports whether a person would now notice a delay.
func (d *drive) mustWait() bool {
	if d.scheduler.Ready().Len() > 0 {
		return d.scheduler.Steps() >= d.explainAt
	}
	_, hasTimer := d.scheduler.NextDeadline()
	return hasTimer && d.options.Paced
}

func (d *drive) isCut() bool {
	o := &d.options
	return o.MaxSteps > 0 && d.scheduler.Steps() >= o.MaxSteps || o.Until != nil && o.Until()
}

func (s *Session) isAlerted() bool { return s.interrupts.Load() > 0 || s.exhausted.Load() }

// outOfMemory drops all fibers, with no finalizers, since it is they that hold the memory.
func (s *Session) outOfMemory() Outcome {
	defer s.exhausted.Store(false)
	return s.dropFibers(s.stopped(s.thread.OutOfMemory()))
}

// dropFibers follows a fault after which the scheduler cannot go on. A prompt keeps its variables.
func (s *Session) dropFibers(outcome Outcome) Outcome {
	if s.main == nil {
		outcome.Diagnostics[0] = outcome.Diagnostics[0].WithNote(source.Span{}, "the running fibers were dropped, without their finalizers")
	}
	s.thread.Fiber, s.main, s.rest = nil, nil, rest{}
	s.replaceScheduler().Close()
	return outcome
}
