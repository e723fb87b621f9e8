// Package step lets a person be the scheduler of a program: choose each fiber's turn, interrupt it, move the clock,
// and go back.
package step

import (
	"io"
	"sync/atomic"

	"zrepl/internal/explore"
	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	rt "zrepl/runtime"
)

// move is something that the user did. Going back makes all earlier moves again, on a fresh run.
type move struct {
	kind moveKind
	// fiber is the number of the one that runs or is interrupted. Zero leaves the choice to the schedule.
	fiber int32
	steps int
	// variant is that of the first step, if the user has chosen one.
	variant *int
}

type moveKind uint8

const (
	takeSteps moveKind = iota
	interrupt
	advanceClock
)

// run is one run of the program, which stands still between moves.
type run struct {
	*session.Session
	driver   *replay.Driver
	main     *rt.Fiber
	narrator narrator
	// stop is set from outside, to end a move that takes too long.
	stop *atomic.Bool

	steps int
	// wanted is the fiber that the current move is for, and isOver tells when that is over.
	wanted  *rt.Fiber
	isOver  func() bool
	variant *int // that the user has asked for, until its step begins
	// outcome is set once the program has ended, or while it hangs.
	outcome *session.Outcome
}

func startRun(subject *explore.Subject, program *session.Program, schedule replay.Schedule, stop *atomic.Bool) *run {
	r := &run{driver: replay.NewDriver(schedule), stop: stop}
	r.driver.Override = r.choose
	options := subject.Options(r.driver, io.Discard, io.Discard)
	options.Observer, options.Until = &r.narrator, func() bool { return r.isOver() }
	r.Session = subject.Start(program, options)
	if schedule.IsDefault() { // Any other counts the switch points that it was made with.
		r.Scheduler().SplitPlainCode()
	}
	r.main, r.narrator.Sites, r.narrator.Name = r.ready().At(0), r.Sites(), name
	return r
}

func (r *run) ready() *rt.Ready { return r.Scheduler().Ready() }

// indexOf returns where a fiber is among the ready ones, or -1.
func (r *run) indexOf(f *rt.Fiber) int {
	for i := range r.ready().Len() {
		if r.ready().At(i) == f {
			return i
		}
	}
	return -1
}

// proposed returns the fiber that the schedule has next, or nil if none is ready.
func (r *run) proposed() *rt.Fiber {
	if r.ready().Len() == 0 {
		return nil
	}
	return r.ready().At(r.driver.Proposal(r.ready()).Index)
}

func (r *run) choose(ready *rt.Ready, choice rt.Choice) rt.Choice {
	if r.wanted != nil && ready.At(choice.Index) != r.wanted {
		r.driver.Abandon()
		choice = rt.Choice{Index: max(r.indexOf(r.wanted), 0)}
	}
	if r.variant != nil && *r.variant != choice.Variant {
		r.driver.Abandon()
		choice.Variant = *r.variant
	}
	r.steps, r.variant = r.steps+1, nil
	r.narrator.Began = ready.At(choice.Index).NextSite()
	return choice
}

func (r *run) fiber(number int32) *rt.Fiber {
	if next := r.proposed(); next != nil && next.ID().Number == number {
		return next // as for most moves, which going back makes again
	}
	for f := range r.Scheduler().Fibers() {
		if f.ID().Number == number {
			return f
		}
	}
	return nil
}

// proceed takes steps until a condition holds, and returns that as a move. If fiber is nil, the schedule chooses.
func (r *run) proceed(fiber *rt.Fiber, isOver func() bool) move {
	began, made := r.steps, move{kind: takeSteps, variant: r.variant}
	if fiber != nil {
		made.fiber = fiber.ID().Number
	}
	r.wanted, r.isOver = fiber, func() bool { return r.steps > began && isOver() || r.stop.Load() }
	r.wait()
	made.steps = r.steps - began
	return made
}

// wait lets the session go on until isOver, and then sees whether the program has ended or hangs.
func (r *run) wait() {
	outcome := r.Wait()
	if _, sleeps := r.Scheduler().NextDeadline(); outcome.End == session.Cut && r.ready().Len() == 0 && !sleeps {
		r.isOver = r.stop.Load
		outcome = r.Wait()
	}
	if r.outcome = &outcome; outcome.End == session.Cut {
		r.outcome = nil
		r.driver.CatchUp()
	}
}

// maxStride bounds the steps of one stride, for a fiber that goes round and round on one line.
const maxStride = 1000

// stride lets a fiber go on until it has done something worth telling, comes to another line, or must wait.
// It follows the schedule while that keeps to the fiber, if following is set.
func (r *run) stride(f *rt.Fiber, following bool) move {
	began, line, told := r.steps, r.narrator.lineOf(f.NextSite()), r.narrator.count
	return r.proceed(f, func() bool {
		if r.indexOf(f) < 0 || following && r.proposed() != f || r.steps-began >= maxStride {
			return true
		}
		next := r.narrator.lineOf(f.NextSite())
		return r.narrator.count != told || next != line && next.File != nil
	})
}

// make makes a move whose length is known.
func (r *run) make(m move) {
	switch f := r.fiber(m.fiber); m.kind {
	case takeSteps:
		end := r.steps + m.steps
		r.variant = m.variant
		r.proceed(f, func() bool { return r.steps >= end })
	case interrupt:
		r.driver.Abandon()
		if r.outcome = nil; f == r.main {
			f.ShutDown()
		} else {
			f.Signal(f, rt.Interrupt(rt.NoFiber, f.Trace(false).For(rt.ReasonAsked)))
		}
		r.settle()
	case advanceClock:
		if r.ready().Len() > 0 {
			r.driver.Abandon()
		}
		deadline, _ := r.Scheduler().NextDeadline()
		r.Scheduler().Advance(deadline - r.Scheduler().LogicalTime())
		r.driver.CatchUp()
	}
}

// settle takes no step, and only sees whether the program hangs.
func (r *run) settle() {
	r.isOver = func() bool { return true }
	r.wait()
}

// isEnded reports whether nothing more can happen, even after an interrupt.
func (r *run) isEnded() bool { return r.outcome != nil && r.outcome.End != session.Hang }
