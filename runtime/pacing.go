package runtime

import (
	"sync/atomic"
	"time"
)

// Steps say little about real time, since one can sort a million numbers. So while a paced scheduler is busy a ticker
// runs beside it, and the host asks after each of its built-in calls whether that has ticked.
const (
	tickPeriod = 10 * time.Millisecond
	// maxTicks in one stretch make it late. Short of that, a program's order does not depend on the machine.
	maxTicks = 3
	// ticksPerStall in a row count as one, since the system may only have had other work.
	ticksPerStall = 5
	// maxLag is how far the logical clock may fall behind, so that sleepers get to set their next timers.
	maxLag = maxTicks * tickPeriod
)

// pacing ties the logical clock to the real one.
type pacing struct {
	countedTo time.Duration // the real time that the logical clock has made up for
	ticker    *time.Ticker
	closed    chan struct{}
	unseen    atomic.Int32 // ticks
	ticks     int32        // in this stretch

	// The fibers that were ready during a long call would have run beside it on ZIO. So for as many turns,
	// sleeps count from the start of that call.
	headStart      time.Duration
	headStartTurns int
}

func (c *clock) startTicking() {
	switch c.forgetTicks(); {
	case !c.paced:
	case c.ticker != nil:
		c.ticker.Reset(tickPeriod)
	default:
		c.ticker, c.closed = time.NewTicker(tickPeriod), make(chan struct{})
		go countTicks(&c.unseen, c.ticker.C, c.closed)
	}
}

func countTicks(count *atomic.Int32, ticks <-chan time.Time, closed <-chan struct{}) {
	for {
		select {
		case <-ticks:
			count.Add(1)
		case <-closed:
			return
		}
	}
}

func (p *pacing) forgetTicks() {
	p.unseen.Store(0)
	p.ticks = 0
}

func (p *pacing) stopTicking() {
	if p.ticker != nil {
		p.ticker.Stop()
	}
}

func (p *pacing) closeTicker() {
	if p.ticker != nil {
		close(p.closed)
		p.ticker = nil
	}
}

// HasTicked reports whether real time has passed that KeepTime should hear of.
func (f *Fiber) HasTicked() bool { return f.scheduler.unseen.Load() != 0 }

// KeepTime reports whether the fibers have kept the clock waiting for too long. If so, it wakes the sleepers that
// are overdue, and makes the current step the last of f's turn.
func (f *Fiber) KeepTime() (isLate bool) {
	s := f.scheduler
	unseen := s.unseen.Swap(0)
	if s.ticks += 1 + unseen/ticksPerStall; s.ticks < maxTicks {
		return false
	}
	waiting := s.ready.count
	s.beginStretch()
	s.catchUp(0)
	if s.chooser == nil && unseen > 1 && waiting > 0 {
		s.headStart, s.headStartTurns, s.routineEnd = time.Duration(unseen-1)*tickPeriod, 1+waiting, 0
	}
	f.UseUpTurn()
	return true
}

// ExcuseDelay is for a host that has been busy with work of its own, such as compiling, which is to reorder nothing.
func (f *Fiber) ExcuseDelay() { f.scheduler.forgetTicks() }

// spendHeadStart is called after the turn of that call, and after each of those. It wakes the sleepers for which the head start was enough.
func (s *Scheduler) spendHeadStart() {
	if s.headStartTurns--; s.headStartTurns == 0 {
		s.headStart = 0
	}
	s.Advance(0)
}

// catchUp moves the logical clock on by the real time that fibers have worked. It stops at a deadline if that
// leaves it no more than lag behind, and before one whose real time has not come.
func (s *Scheduler) catchUp(lag time.Duration) {
	elapsed := time.Since(s.began)
	for {
		owed := elapsed - s.countedTo
		if len(s.timers) == 0 || s.timers[0].deadline-s.now > owed {
			s.now, s.countedTo = s.now+owed, elapsed
			return
		}
		next := s.timers[0]
		if next.real > elapsed {
			return
		}
		gap := max(0, next.deadline-s.now)
		s.Advance(gap)
		if s.countedTo += gap; owed-gap <= lag {
			return
		}
	}
}

// pace waits in real time for the timers that are due next, or until something arrives from outside.
func (s *Scheduler) pace() {
	began, next := s.Elapsed(), s.timers[0]
	if wait := s.timers.lastReal(0, next.deadline) - began; wait > 0 {
		select {
		case <-time.After(wait):
		case <-s.arrived:
			s.now = min(s.now+s.Elapsed()-began, next.deadline)
			return
		}
	}
	s.Advance(next.deadline - s.now)
}
