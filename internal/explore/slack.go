package explore

import (
	"cmp"
	"slices"
	"sort"
	"time"
)

// Work takes time, so a timer can fire while fibers are ready. A delay stands for that: it moves the clock on by at
// most the slack, and the fibers that this wakes race with the rest. A run calls for one where it could matter:
//
//   - two steps race, though the clock moved between them;
//   - a timer that is nearly due is cancelled, or is left at the end, or its sleeper is signalled or looked at;
//   - the program reads the clock.
//
// The tree then gets a branch at the start of the epoch, whose first step only says that the epoch is to have a delay.
// From there on the clock is one more fiber that is ready, and whose step races with reads of the clock, and with the
// setting and cancelling of the timers that it can reach.

// maxDelays is how many delays one run may have.
const maxDelays = 2

// The identities of the clock, as one of the fibers, and of the time that it writes.
const clockIdentity, timeIdentity identity = 2 << 32, 3 << 32

// timeUse is a step whose result a delay could change, and the time that the delay would have to reach.
type timeUse struct {
	step  int32
	until time.Duration
}

// anyTime is the until of a read of the clock.
const anyTime time.Duration = -1

// epochTimes are the logical times at which the current epoch began, at which it is, and to which delays will take it.
type epochTimes struct{ began, now, delayedTo time.Duration }

// setTimer and cancelTimer race with the epoch's delays if those can reach the timer. Otherwise a delay only shifts it.
func (r *recorder) setTimer(f *fiber, deadline time.Duration) {
	if f.deadline = deadline; deadline-r.now <= r.delayedTo-r.began || f.needsTime {
		r.endLook()
		r.use(r.time, false)
	}
}

func (r *recorder) cancelTimer(deadline time.Duration) {
	if r.timeUses = append(r.timeUses, timeUse{r.last(), deadline}); deadline <= r.delayedTo {
		r.use(r.time, false)
	}
}

// delays is the part of a run's progress that concerns them.
type delays struct {
	// planned holds the owed times that the plan has called for, and the first paid of them have been reached.
	planned     [maxDelays]time.Duration
	owed, paid  int
	clock       int32 // among the fibers, once one is planned
	longest     time.Duration
	isDelaying  bool
	nextOfToken int // index into the schedule's delays
}

func (d *delays) owesDelay() bool { return d.paid < d.owed }

// beginEpoch follows an idle moment.
func (c *Conductor) beginEpoch() {
	now := c.scheduler.LogicalTime()
	_, hasTimer := c.scheduler.NextDeadline()
	if c.epoch = int32(len(c.steps)); c.slack == 0 || now == c.now && !hasTimer {
		c.horizon = c.epoch
	}
	// A delay is measured from the end of an epoch, which its own delays may have moved on.
	for c.horizon < c.epoch && (now-c.steps[c.horizon].time)/(maxDelays+1) > c.slack {
		c.horizon++
	}
	c.epochTimes = epochTimes{now, now, now}
}

// planDelay takes a delayStep.
func (c *Conductor) planDelay(until time.Duration) {
	if c.owed == 0 {
		c.clock = c.admit(nil, clockIdentity).index
	}
	c.planned[c.owed], c.delayedTo = until, until
	c.owed++
	s := c.begin(c.clock)
	s.kind, s.time, c.epoch = delayStep, until, int32(len(c.steps))
}

// takeDelay takes the clock's step.
func (c *Conductor) takeDelay(whenIdle bool) {
	d := delay{c.count, c.planned[c.paid], whenIdle}
	c.paid++
	c.addStride(stride{kind: delayStride, delay: d})
	c.delay(d)
}

// delay moves the clock, as a step of the clock's if the plan called for that.
func (c *Conductor) delay(d delay) {
	c.longest = max(c.longest, d.until-c.now)
	c.delayed, c.now = append(c.delayed, d), max(c.now, d.until)
	if c.current = nil; c.owed > 0 && c.isRecording() {
		c.beginStep(c.fibers[c.clock])
		c.write(c.time)
	}
	c.isDelaying = true
	c.advanceTo(d.until)
	c.isDelaying = false
}

func (c *Conductor) advanceTo(until time.Duration) {
	c.scheduler.Advance(max(until-c.scheduler.LogicalTime(), 0))
}

// followDelays takes those of the schedule that are due.
func (c *Conductor) followDelays(whenIdle bool) {
	for _, d := range c.schedule.delays[min(c.nextOfToken, len(c.schedule.delays)):] {
		if d.step > c.count || whenIdle && (!d.whenIdle || c.scheduler.Ready().Len() > 0) {
			return
		}
		c.nextOfToken++
		c.delay(delay{c.count, d.until, whenIdle})
	}
}

// Idle implements rt.Searcher. An epoch does not end while it owes a delay.
func (c *Conductor) Idle() {
	switch {
	case c.scheduler == nil || c.scheduler.IsAborted() || c.fibers[0].IsDone():
	case c.isRepeating():
		c.repeatIdle()
	default:
		for c.followDelays(true); c.owesDelay() && c.scheduler.Ready().Len() == 0; {
			c.takeDelay(true)
		}
	}
}

func delayAction(until time.Duration) action {
	a := finalAction(clockIdentity.derive(int(until)))
	a.kind, a.until = delayStep, until
	return a
}

// delayRequest is a delay that a run calls for, in the epoch that starts at a depth.
type delayRequest struct {
	depth int32
	until time.Duration
}

// proposeDelays adds a branch for each delay that the run calls for.
func (r *reverser) proposeDelays(g *growth) {
	if r.wanted = r.wanted[:0]; r.slack == 0 {
		return
	}
	for _, race := range r.races {
		if r.spansEpochs(race) {
			r.request(race.first, r.steps[race.second].time)
		}
	}
	for _, use := range r.timeUses {
		r.request(use.step, use.until)
	}
	slices.SortFunc(r.wanted, func(a, b delayRequest) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.until, b.until))
	})
	earlier, counted := 0, int32(0)
	for _, wanted := range slices.Compact(r.wanted) {
		for ; counted < wanted.depth; counted++ {
			if r.steps[counted].kind == delayStep {
				earlier++
			}
		}
		if a := delayAction(wanted.until); earlier < maxDelays && !r.hasBranch(wanted.depth, a.fiber) {
			r.propose(g, wanted.depth, []*action{&a})
		}
	}
}

// request asks for a delay in the epoch of a step, if the slack allows it.
func (r *reverser) request(step int32, until time.Duration) {
	epoch, end := r.steps[step].epoch, r.steps[r.epochEnd(step)-1].time
	if until == anyTime {
		until = end + r.slack
	}
	if r.work++; step < r.relevant && end < until && until-end <= r.slack {
		r.wanted = append(r.wanted, delayRequest{epoch, until})
	}
}

// inVainUntil returns the end of the first epoch whose delay has changed the order of nothing, or else of the run.
// What follows that is the business of the branch without the delay.
func (r *reverser) inVainUntil() int32 {
	isDelay := func(step int32) bool { return step >= 0 && r.steps[step].kind == delayStep }
	for step := range r.path.length() {
		// Of two delays in one epoch, the first may only prepare for the second.
		if isDelay(step) && !isDelay(step-1) && !isDelay(step+1) {
			if end := r.epochEnd(step + 1); !r.hasOvertaking(step+1, end) {
				return end
			}
		}
	}
	return int32(len(r.steps))
}

func (t *trace) epochEnd(step int32) int32 {
	return int32(sort.Search(len(t.steps), func(i int) bool { return t.steps[i].epoch > t.steps[step].epoch }))
}

// hasOvertaking reports whether, in an epoch with a delay, a step wins a race against one that was due earlier.
func (r *reverser) hasOvertaking(start, end int32) bool {
	races := r.races[sort.Search(len(r.races), func(i int) bool { return r.races[i].second >= start }):]
	dues, latest := make([]time.Duration, end-start), map[int32]time.Duration{}
	for at := start; at < end; at++ {
		s := &r.steps[at]
		count := sort.Search(len(races), func(i int) bool { return races[i].second > at })
		own := races[:count]
		races = races[count:]
		due := max(latest[s.fiber], s.due)
		for _, cause := range r.causesOf(s) {
			if cause >= start && !slices.ContainsFunc(own, func(r race) bool { return r.first == cause }) {
				due = max(due, dues[cause-start])
			}
		}
		for _, race := range own {
			if race.first >= start && (dues[race.first-start] > due || r.wakesEarly(race)) {
				return true
			}
		}
		dues[at-start], latest[s.fiber] = due, due
		r.work++
	}
	return false
}

// wakesEarly reports whether a race is between a delay and a step that meets a fiber which that has woken.
func (r *reverser) wakesEarly(race race) bool {
	first := &r.steps[race.first]
	if r.fibers[first.fiber].id == clockIdentity {
		for use := range r.clashes(first, &r.steps[race.second]) {
			if r.objects[use.object].id != timeIdentity {
				return true
			}
		}
	}
	return false
}
