package runtime

import (
	"iter"
	"math"
	"time"
)

// The logical clock stands still while fibers work, and jumps to the next deadline when none can. So that a
// fiber which never waits can be timed out, it also advances after each long stretch of steps with no idle moment.
const (
	busyStretch = 10 * stepsPerTurn
	busyTime    = 10 * time.Millisecond // per stretch, unless paced
)

// clock orders timers by logical time alone, so a program's order does not depend on the machine.
// Pacing only holds each timer back until its real deadline.
type clock struct {
	paced      bool
	start      time.Time // the date that programs see at first
	began      time.Time // the real moment from which a paced clock counts
	now        time.Duration
	timers     timers
	lastTimer  int64
	stretchEnd int64 // the step count at which busy time next passes
	pacing
}

func (c *clock) configure(config Config) {
	c.paced, c.start, c.stretchEnd = config.Paced, config.Start, busyStretch
	if c.paced {
		c.start = time.Now()
		c.began = c.start
	}
}

// LogicalTime returns how far the logical clock has advanced.
func (c *clock) LogicalTime() time.Duration { return c.now }

// Elapsed returns the time since the start as programs see it: real if paced, and otherwise logical.
func (c *clock) Elapsed() time.Duration {
	if c.paced {
		c.headStart = 0 // The program would see that a sleep is short.
		return time.Since(c.began)
	}
	return c.now
}

// Started returns the date and time at which the scheduler was made.
func (c *clock) Started() time.Time { return c.start }

// Now returns the date and time as programs see it.
func (c *clock) Now() time.Time { return c.start.Add(c.Elapsed()) }

// ReadClock is Now for a step. If the program may act on the answer, the step must call NeedTime too.
func (f *Fiber) ReadClock() time.Time {
	f.TouchFirst(Read, Time{})
	return f.scheduler.Now()
}

// NeedTime tells a search that it matters what the clock reads now, and not only how long the fiber sleeps.
func (f *Fiber) NeedTime() { f.note(TimeNeeded, nil, nil) }

// SetPaced changes whether sleeps take real time. The date goes on from where it is.
func (c *clock) SetPaced(paced bool) {
	if paced == c.paced {
		return
	}
	elapsed := c.Elapsed()
	if c.paced = paced; paced {
		c.began, c.countedTo = time.Now().Add(-elapsed), elapsed
	}
	for i := range c.timers {
		timer := &c.timers[i]
		timer.deadline += elapsed - c.now
		timer.real = timer.deadline
	}
	c.now = elapsed
}

// Timer is the Blocker of a sleeping fiber. It is that fiber, so a sleep allocates nothing.
type Timer Fiber

// Deadline returns the logical time at which the fiber wakes. It must still be sleeping.
func (t *Timer) Deadline() time.Duration { return t.scheduler.timers[t.timer].deadline }

// Cancel takes the timer off the clock.
func (t *Timer) Cancel(*Fiber) *Effect {
	if s := t.scheduler; s.searcher != nil && s.current != nil {
		s.current.Emit(Event{Kind: TimerCancelled, Value: Long(int64(t.Deadline()))})
	}
	t.scheduler.timers.remove(int(t.timer))
	return nil
}

// Alarm returns a Blocker, for Park or Block, that resumes f with unit after a time.
func (f *Fiber) Alarm(after time.Duration) Blocker {
	c := &f.scheduler.clock
	elapsed := c.now
	if c.paced {
		elapsed = time.Since(c.began)
	}
	if after >= math.MaxInt64-max(c.now, elapsed) {
		return Never{}
	}
	after -= c.headStart
	c.lastTimer++
	c.timers.add(alarm{deadline: c.now + after, order: c.lastTimer, real: elapsed + after, sleeper: f})
	return (*Timer)(f)
}

// OpSleep waits for its operand, a Long of nanoseconds.
var OpSleep = &Op{Perform: func(f *Fiber, nanos, _ Value) Next { return f.Sleep(time.Duration(nanos.Long())) }}

// Timekeeper holds null, or a function that stands in for the scheduler's clock, as a test's clock does.
// Given a Long of nanoseconds, it makes the effect that sleeps for them.
var Timekeeper = &FiberRef{}

// Sleep goes on with unit after a time by the fiber's Timekeeper. Every sleep and timeout comes through here.
func (f *Fiber) Sleep(duration time.Duration) Next {
	if timekeeper := f.Get(Timekeeper); !timekeeper.IsNull() {
		return f.Continue(timekeeper, Long(int64(duration)))
	}
	return f.SleepLive(duration)
}

// SleepLive goes on with unit after a time by the scheduler's own clock.
func (f *Fiber) SleepLive(duration time.Duration) Next {
	if duration <= 0 {
		return Return(Unit())
	}
	return f.Park(f.Alarm(duration))
}

// idle waits for something to happen while no fiber is ready. It reports false if nothing ever will.
func (s *Scheduler) idle() bool {
	if s.wakeQuiet() {
		return true
	}
	if len(s.timers) == 0 && s.expected == 0 {
		return false
	}
	s.stopTicking()
	switch {
	case len(s.timers) == 0, !s.paced && s.expected > 0:
		<-s.arrived
	case s.paced:
		s.pace()
	default:
		s.Advance(s.timers[0].deadline - s.now)
	}
	s.beginStretch()
	s.startTicking()
	s.countedTo = s.Elapsed()
	return true
}

// passBusyTime reports whether a stretch has ended.
func (s *Scheduler) passBusyTime() bool {
	if s.steps < s.stretchEnd {
		return false
	}
	s.beginStretch()
	if s.paced {
		s.catchUp(maxLag)
		return true
	}
	passed := busyTime
	if len(s.timers) > 0 {
		// Stopping at a deadline lets its sleepers set their next timers before later ones fire.
		passed = min(passed, s.timers[0].deadline-s.now)
	}
	s.Advance(passed)
	return true
}

func (s *Scheduler) beginStretch() {
	s.stretchEnd = s.steps + busyStretch
	s.forgetTicks()
}

// Advance moves the logical clock, and wakes the fibers whose timers are then due.
func (s *Scheduler) Advance(by time.Duration) {
	s.now += by
	for len(s.timers) > 0 && s.timers[0].deadline <= s.now {
		sleeper := s.timers[0].sleeper
		s.timers.remove(0)
		sleeper.Resume(Return(Unit()))
		sleeper.marks |= overdue
	}
}

// Deadlines yields the logical times of all timers, in no order.
func (c *clock) Deadlines() iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		for i := 0; i < len(c.timers) && yield(c.timers[i].deadline); {
			i++
		}
	}
}

// NextDeadline returns the logical time of the earliest timer, if there is one.
func (c *clock) NextDeadline() (time.Duration, bool) {
	if len(c.timers) == 0 {
		return 0, false
	}
	return c.timers[0].deadline, true
}
