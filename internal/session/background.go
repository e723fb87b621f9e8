package session

import (
	"errors"
	"sync/atomic"
	"time"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// settle gives the fibers that can run their bounded turn after a statement, and returns the statement's outcome
// unless something worse happens meanwhile.
func (s *Session) settle(outcome Outcome) Outcome {
	if s.exited = outcome.End == Exited; s.exited {
		return outcome
	}
	scheduler := s.Scheduler()
	until := scheduler.Steps() + stepsBetween
	meanwhile := s.runBackground(func() bool { return hadTurn(scheduler, until) })
	if meanwhile.End == Success {
		return outcome
	}
	meanwhile.Diagnostics, meanwhile.Cause = append(outcome.Diagnostics, meanwhile.Diagnostics...), outcome.Cause
	return meanwhile
}

// runBackground runs fibers while there is no main one. The condition must hold before they are stuck.
func (s *Session) runBackground(until func() bool) (outcome Outcome) {
	defer recovered(func(fault *source.Diagnostic) { outcome = s.dropFibers(crashed(fault)) })
	err := s.Scheduler().Run(func() bool { return until() || s.exhausted.Load() })
	switch {
	case err != nil:
		s.exited = errors.As(err, new(rt.Halt))
		return s.stopped(err)
	case s.exhausted.Load():
		return s.outOfMemory()
	}
	return ended(Success)
}

// Idle calls wait on another goroutine, and lets fibers run from the end of a grace until it returns.
// Faults meanwhile go to Notify.
func (s *Session) Idle(grace time.Duration, wait func()) Outcome {
	var finished atomic.Bool
	returned := make(chan struct{})
	go func() {
		wait()
		finished.Store(true)
		close(returned)
		s.wake()
	}()
	select {
	case <-returned:
	case <-time.After(grace):
	}
	defer s.interrupts.Store(0)
	outcome := ended(Success)
	for !finished.Load() {
		done := s.Scheduler().Expect()
		meanwhile := s.runBackground(func() bool {
			if s.visitor.Load() != nil {
				(*s.visitor.Swap(nil))()
			}
			return finished.Load()
		})
		if done(); meanwhile.End != Success && outcome.End != Exited {
			s.notify(meanwhile.Diagnostics...)
			outcome = Outcome{End: meanwhile.End, Status: meanwhile.Status}
		}
	}
	return outcome
}

// Between calls visit while no fiber is taking a step, and waits for it. It is for the goroutine that Idle waits for.
func (s *Session) Between(visit func()) {
	done := make(chan struct{})
	visitor := func() {
		defer close(done)
		defer recovered(func(d *source.Diagnostic) { s.notify(d) })
		visit()
	}
	s.visitor.Store(&visitor)
	s.wake()
	<-done
}
