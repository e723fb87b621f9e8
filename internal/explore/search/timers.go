package search

import (
	"slices"
	"time"
)

// Work takes time, so a timer can fire while fibers are ready. A delay stands for that: the clock takes a step, like a
// fiber, and moves on by at most the slack. It conflicts with reading the clock and with setting or cancelling a timer,
// and the fibers that it wakes race with the rest.
//
// When no fiber is ready the clock moves for free. If a delay could have done the same, that move is ordered like one.
// Otherwise it is a barrier, which nothing moves across.
//
// Delays multiply the schedules, so there are none until a run shows that one could matter: two steps race across a
// move of the clock, a step meets a timer that is nearly due, or the program acts on what the clock reads.

// maxDelays is how many delays one run may have.
const maxDelays = 2

func (k *knowledge) needDelays() { k.learnt.delays = k.slack > 0 }

// raceAcrossJump takes in that a step races with one which comes after a move of the clock. The timer of a timeout only
// sleeps, unless its clock is a test's, so it is all the same whether it is stopped before that or during it.
func (r *recorder) raceAcrossJump(first int32) {
	if !r.steps[first].isTimeout || len(r.usesOf(first)) > 1 {
		r.needDelays()
	}
}

// useTime records a step that goes otherwise if the clock has moved.
func (r *recorder) useTime() {
	if r.isTimed = true; r.mode.delays {
		r.use(timeObject, false)
	}
}

// meetTimer records a step that goes otherwise if a timer has fired.
func (r *recorder) meetTimer(deadline time.Duration) {
	if r.useTime(); deadline-r.driver.Scheduler().LogicalTime() <= r.slack {
		r.needDelays()
	}
}

func (r *recorder) needTime() {
	r.occasions, r.learnt.needsTime = r.occasions|actsOnClock, r.slack > 0
	r.needDelays()
}

// delayTargets returns the times to which a delay could now move the clock, in order.
func (r *recorder) delayTargets() (targets []time.Duration) {
	s := r.driver.Scheduler()
	limit := s.LogicalTime() + r.slack
	for deadline := range s.Deadlines() {
		if deadline <= limit {
			targets = append(targets, deadline)
		}
	}
	if r.mode.needsTime {
		targets = append(targets, limit)
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// canDelay reports whether there is any.
func (r *recorder) canDelay() bool {
	if !r.mode.delays || r.delaysLeft == 0 {
		return false
	}
	s := r.driver.Scheduler()
	deadline, hasTimer := s.NextDeadline()
	return r.mode.needsTime || hasTimer && deadline-s.LogicalTime() <= r.slack
}
