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
// From there on the clock is one more fiber that is ready, and whose step races with every use of time.

// maxDelays is how many delays one run may have.
const maxDelays = 2

const clockIdentity identity = 2 << 32

// timeUse is a step whose result a delay could change, and the time that the delay would have to reach.
type timeUse struct {
	step  int32
	until time.Duration
}

// anyTime is the until of a read of the clock.
const anyTime time.Duration = -1

func (r *recorder) useTime(until time.Duration) {
	r.use(r.time, false)
	r.timeUses = append(r.timeUses, timeUse{r.last(), until})
}

// delays is the part of a run's progress that concerns them.
type delays struct {
	// planned holds the times that the plan has called for, and the first paid of them have been reached.
	planned     [maxDelays]time.Duration
	owed, paid  int
	clock       int32 // among the fibers, once one is planned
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
	c.now = now
}

// planDelay takes a delayStep.
func (c *Conductor) planDelay(until time.Duration) {
	if c.owed == 0 {
		c.clock = c.admit(nil, clockIdentity).index
	}
	c.planned[c.owed] = until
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
	epoch := r.steps[step].epoch
	after := sort.Search(len(r.steps), func(i int) bool { return r.steps[i].epoch > epoch })
	end := r.steps[after-1].time
	if until == anyTime {
		until = end + r.slack
	}
	if r.work++; end < until && until-end <= r.slack {
		r.wanted = append(r.wanted, delayRequest{epoch, until})
	}
}
