package explore

import (
	"cmp"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Schedule is all that sets one run of a program apart from another. The zero Schedule is the default order.
type Schedule struct {
	switches []turn
	// seams are the places before which plain code lets other fibers in, in ascending order.
	seams []place
	// interruptAfter, unless zero, has the main fiber interrupted from outside. It is one more than the number
	// of times that the program is idle before that.
	interruptAfter int
}

// turn is a departure from the default order: at some step, another index into the ready fibers than 0.
type turn struct{ step, index int }

// place is a line and column. Unlike a site, it is the same for every loading of a program.
type place uint32

// After patience steps with no idle moment, fibers are taken to spin, and each hurryGap of steps brings the next timer.
const (
	patience = 200_000
	hurryGap = 10_000
)

// interrupterIdentity is that of the fiber which interrupts the main one from outside.
const interrupterIdentity identity = 1 << 32

// Conductor makes a run follow a Schedule. It is the Chooser of that run, and must hear its events.
type Conductor struct {
	// Override, if set, has the last word on each choice.
	Override func(ready *rt.Ready, proposed int) int

	recorder
	schedule  Schedule
	scheduler *rt.Scheduler
	thread    *vm.Thread
	places    []place // by site
	taken     []turn  // the switches that were made
	progress
	rehearsal
	interrupter *rt.Fiber
}

// progress is the part of a Conductor that starts afresh with each run.
type progress struct {
	followed     int  // how many of the schedule's switches are past
	count        int  // of steps
	contested    bool // more than one fiber has been ready
	touchedPlain bool

	interruptedAt rt.Site // or none

	epochs  int
	idled   bool          // since the last step
	now     time.Duration // at the last step
	hurryAt int64
	sleeps  bool // a fiber has set a timer
	// spun is set if time passed, or a wait ran out, while fibers still had work. The order of steps then matters in itself.
	spun, drifted bool

	// Of the current step: whether it has touched anything of the program's, whether it has enabled another
	// fiber to run, and where it last touched plain data.
	busy, enabled bool
	lastPlain     plainUse
	// passes counts the seams that plain code has passed since another fiber ran.
	passes    int
	lockCount int
}

// maxRecorded is how many steps of one run are recorded.
const maxRecorded = 400_000

// NewConductor returns the conductor of one run.
func NewConductor(schedule Schedule) *Conductor {
	c := new(Conductor)
	c.prepare(schedule)
	return c
}

func (c *Conductor) prepare(schedule Schedule) {
	c.reset()
	c.schedule, c.taken, c.interrupter = schedule, c.taken[:0], nil
	c.progress = progress{hurryAt: patience, interruptedAt: none}
	c.rehearsal = rehearsal{plan: c.plan[:0], strides: c.strides[:0], checkpoints: c.checkpoints[:0]}
}

// Compare implements rt.Searcher.
func (c *Conductor) Compare(a, b *rt.Fiber) int {
	return cmp.Compare(c.identityOf(a), c.identityOf(b))
}

func (c *Conductor) identityOf(f *rt.Fiber) identity {
	if record := c.fiberOf(f); record != nil {
		return record.id
	}
	return identity(f.ID().Number)
}

func (c *Conductor) isRecording() bool { return c.count <= maxRecorded }

// Choose implements rt.Chooser.
func (c *Conductor) Choose(ready *rt.Ready) int {
	if c.isRepeating() {
		if index, repeated := c.repeat(ready); repeated {
			return index
		}
	}
	if c.count == 0 {
		c.attach(ready.At(0))
		c.admit(ready.At(0), mainIdentity)
		c.idled = true
	}
	if c.count < len(c.plan) && c.plan[c.count].forks {
		c.addCheckpoint()
	}
	interrupter := c.interrupter
	c.keepTime()
	index := c.Proposal(ready)
	if c.isSwitchDue() {
		c.followed++
	}
	if c.Override != nil {
		index = c.Override(ready, index)
	}
	if index != 0 {
		c.taken = append(c.taken, turn{c.count, index})
	}
	c.contested, c.busy, c.enabled, c.lastPlain = c.contested || ready.Len() > 1, false, false, plainUse{}
	if f := ready.At(index); !f.IsInPlainCode() || c.current == nil || c.current.Fiber != f {
		c.passes = 0
	}
	if c.count < len(c.plan) {
		c.addStride(ready.At(index), index, c.interrupter != interrupter)
	}
	if c.count++; c.isRecording() {
		c.beginStep(c.fiberOf(ready.At(index)))
	}
	c.thread.Refuel()
	return index
}

func (c *Conductor) attach(main *rt.Fiber) {
	c.scheduler, c.thread = main.Scheduler(), main.Host().(*vm.Thread)
}

// Proposal returns the index of the ready fiber that the schedule has next.
func (c *Conductor) Proposal(ready *rt.Ready) int {
	if c.count < len(c.plan) {
		return c.find(ready, c.plan[c.count].fiber)
	}
	if !c.isSwitchDue() {
		return 0
	}
	return c.schedule.switches[c.followed].index % ready.Len()
}

// find returns the index of a planned fiber among the ready ones. If it is not there, the plan is dropped.
func (c *Conductor) find(ready *rt.Ready, id identity) int {
	for i := range ready.Len() {
		if c.identityOf(ready.At(i)) == id {
			return i
		}
	}
	c.plan, c.diverged = nil, true
	return 0
}

func (c *Conductor) isSwitchDue() bool {
	return c.followed < len(c.schedule.switches) && c.schedule.switches[c.followed].step == c.count
}

// Abandon drops the switches that are still to come.
func (c *Conductor) Abandon() { c.schedule.switches = nil }

// keepTime starts an epoch after an idle moment, and hurries the clock of a program that has none.
func (c *Conductor) keepTime() {
	s := c.scheduler
	switch {
	case c.idled:
		c.idled, c.epoch, c.hurryAt = false, int32(len(c.steps)), s.Steps()+patience
		if c.epochs++; c.epochs == c.schedule.interruptAfter {
			c.current = nil // No step forks it.
			c.startInterrupter()
			c.admit(c.interrupter, interrupterIdentity)
		}
	case s.Steps() >= c.hurryAt:
		if deadline, hasTimer := s.NextDeadline(); hasTimer {
			s.Advance(deadline - s.LogicalTime())
		}
		c.hurryAt = s.Steps() + hurryGap
	case s.LogicalTime() != c.now:
		c.drifted = true
	}
	c.now = s.LogicalTime()
}

// startInterrupter has a fiber do what Ctrl-C does, so that the search can give it any turn.
func (c *Conductor) startInterrupter() {
	main := c.fibers[0].Fiber
	c.interrupter = main.StartRoot(rt.Do(func(f *rt.Fiber) rt.Next {
		if f.Touch(rt.Read, main); !main.IsWindingDown() {
			c.interruptedAt = main.NextSite()
			main.ShutDown()
		}
		return rt.Return(rt.Unit())
	}), nil)
}

// Observe implements rt.Observer.
func (c *Conductor) Observe(event rt.Event) {
	switch {
	case c.isRepeating():
		c.takeCue(&event)
	case event.Kind == rt.Woken && event.Other == nil:
		c.wake(&event)
	case !c.isRecording() || c.current == nil:
	case event.Plain:
		c.touchPlain(&event, c.plainObjectOf(event.Object))
	case event.Kind == rt.Printed && event.Object == vm.Stdout:
		c.touchPlain(&rt.Event{Kind: rt.Wrote, Fiber: event.Fiber, Guarded: true}, c.console)
	default:
		c.note(&event)
		c.record(&event)
	}
}

// note keeps what an event means for the rest of the step, or of the run.
func (c *Conductor) note(event *rt.Event) {
	switch event.Kind {
	case rt.Waiting:
		_, isTimer := event.Object.(*rt.Timer)
		c.sleeps = c.sleeps || isTimer
	case rt.Forked, rt.Woken:
		c.busy, c.enabled = true, true
	case rt.Read, rt.Wrote:
		switch event.Object.(type) {
		case *rt.Ref:
			c.busy = true
		case *rt.Promise, vm.Monitor:
			c.busy, c.enabled = true, c.enabled || event.Kind == rt.Wrote
		}
	}
}

// wake takes in a wait that ended between two steps.
func (c *Conductor) wake(event *rt.Event) {
	f := c.fiberOf(event.Fiber)
	if f != nil && c.isRecording() && f.gate == none {
		return
	}
	if c.scheduler.Ready().Len() == 0 {
		c.idled = true
	}
	if c.spun = c.spun || !c.idled; f != nil {
		f.gate = none
	}
}

// isExact reports whether the trace says all that the order of the run's steps depends on.
func (c *Conductor) isExact() bool {
	return !c.contested || c.isRecording() && !c.spun && (!c.drifted || !c.sleeps)
}
