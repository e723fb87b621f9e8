package explore

import (
	"cmp"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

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
	Override func(ready *rt.Ready, proposed rt.Choice) rt.Choice

	recorder
	schedule  Schedule
	scheduler *rt.Scheduler
	thread    *vm.Thread
	places    []place // by site
	taken     []turn  // the switches that were made
	delayed   []delay // and the delays
	slack     time.Duration
	assumed   []string // by the library, in any run so far
	progress
	rehearsal
	interrupter *rt.Fiber
}

// progress is the part of a Conductor that starts afresh with each run.
type progress struct {
	followed     int  // how many of the schedule's switches are past
	count        int  // of turns
	contested    bool // more than one fiber has been ready
	touchedPlain bool

	interruptedAt rt.Site // or none
	delays
	occasions

	epochs  int
	idled   bool // since the last step
	hurryAt int64
	// spun is set if time passed, or a wait ran out, while fibers still had work. The order of steps then matters in itself.
	spun, drifted bool

	// Of the current step: whether it has touched anything of the program's, whether it has enabled another
	// fiber to run, and where it last touched plain data.
	busy, enabled bool
	lastPlain     plainUse
	callSeam      callSeam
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
	c.schedule, c.taken, c.delayed, c.interrupter, c.splitsLooks = schedule, c.taken[:0], c.delayed[:0], nil, false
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
func (c *Conductor) Choose(ready *rt.Ready) rt.Choice {
	if c.isRepeating() {
		if choice, repeated := c.repeat(ready); repeated {
			return choice
		}
	}
	if c.count == 0 {
		c.attach(ready.At(0))
		c.admit(ready.At(0), mainIdentity)
		c.idled = true
	}
	if c.isAtFork() {
		c.addCheckpoint()
	}
	c.CatchUp()
	c.takeOwnSteps(ready)
	choice := c.Proposal(ready)
	if c.isSwitchDue() {
		c.followed++
	}
	if c.Override != nil {
		choice = c.Override(ready, choice)
	}
	c.take(ready.At(choice.Index), choice)
	c.contested = c.contested || ready.Len() > 1 || ready.At(0).Variants() > 1
	return choice
}

// take begins the turn that was chosen.
func (c *Conductor) take(f *rt.Fiber, choice rt.Choice) {
	if choice != (rt.Choice{}) {
		c.taken = append(c.taken, turn{c.count, choice})
	}
	c.busy, c.enabled, c.lastPlain, c.callSeam = false, false, plainUse{}, callSeam{}
	if !f.IsInPlainCode() || c.current == nil || c.current.Fiber != f {
		c.passes = 0
	}
	if c.isPlanned() {
		c.addTurn(f, choice)
	}
	if c.interruptedAt != none && f == c.fibers[0].Fiber && f.Pending() == nil && !f.IsMidStep() {
		c.interruptedAt = f.NextSite() // It may have finished a step since the signal was sent.
	}
	if c.count++; c.isRecording() {
		c.beginTurn(c.fiberOf(f), choice.Variant)
	}
	c.thread.Refuel()
}

// takeOwnSteps takes the steps that are no turns: those that the plan has next or, after it, the delays that are due.
func (c *Conductor) takeOwnSteps(ready *rt.Ready) {
	for c.isPlanned() {
		switch next := c.plan[len(c.steps)].action; {
		case next.kind == delayStep:
			c.planDelay(next.until)
		case next.fiber == clockIdentity && c.owesDelay():
			c.takeDelay(false)
		case next.kind == turnStep:
			return
		default:
			if choice := c.find(ready, next.owner()); !c.diverged {
				c.lookAhead(c.fiberOf(ready.At(choice.Index)), next.kind)
			}
		}
	}
	for c.owesDelay() {
		c.takeDelay(false)
	}
}

func (c *Conductor) attach(main *rt.Fiber) {
	c.scheduler, c.thread = main.Scheduler(), main.Host().(*vm.Thread)
}

// Proposal returns the choice that the schedule has next.
func (c *Conductor) Proposal(ready *rt.Ready) (choice rt.Choice) {
	switch {
	case c.isPlanned():
		choice = c.find(ready, c.plan[len(c.steps)].fiber)
	case c.isSwitchDue():
		choice = c.schedule.switches[c.followed].Choice
		choice.Index %= ready.Len()
		choice.Variant %= ready.At(choice.Index).Variants()
	}
	if f := ready.At(choice.Index); f.MayBeLate() && c.splitsLooks && c.isRecording() && c.fiberOf(f).hasLooked {
		choice.Variant = rt.Late
	}
	return choice
}

// find returns the choice that gives a planned fiber or courier its turn. If there is none, the plan is dropped.
func (c *Conductor) find(ready *rt.Ready, id identity) rt.Choice {
	for choice, actor := range c.choices(ready) {
		if actor.id == id {
			return choice
		}
	}
	c.plan, c.diverged = nil, true
	return rt.Choice{}
}

func (c *Conductor) isSwitchDue() bool {
	return c.followed < len(c.schedule.switches) && c.schedule.switches[c.followed].step == c.count
}

// Abandon drops the switches and delays that are still to come.
func (c *Conductor) Abandon() { c.schedule.switches, c.schedule.delays = nil, nil }

// CatchUp does what the schedule has before its next turn, if a fiber is ready for one. Choose does so too.
func (c *Conductor) CatchUp() {
	if c.scheduler != nil && c.scheduler.Ready().Len() > 0 {
		c.keepTime()
		c.followDelays(false)
	}
}

// keepTime starts an epoch after an idle moment, and hurries the clock of a program that has none.
func (c *Conductor) keepTime() {
	s := c.scheduler
	switch {
	case c.idled:
		c.idled, c.hurryAt = false, s.Steps()+patience
		c.beginEpoch()
		if c.epochs++; c.epochs == c.schedule.interruptAfter {
			c.current = nil // No step forks it.
			c.startInterrupter()
			c.addStride(stride{kind: interruptStride})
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

// mainResult stands for whether the main fiber has its result, after which Ctrl-C comes too late.
type mainResult struct{}

// startInterrupter has a fiber do what Ctrl-C does, so that the search can give it any turn.
func (c *Conductor) startInterrupter() {
	main := c.fibers[0].Fiber
	c.interrupter = main.StartRoot(rt.Do(func(f *rt.Fiber) rt.Next {
		if f.Touch(rt.Read, mainResult{}); !main.IsWindingDown() {
			c.interruptedAt = main.NextSite()
			main.ShutDown()
		}
		return rt.Return(rt.Unit())
	}), nil, nil)
}

// isExact reports whether the trace says all that the order of the run's steps depends on.
func (c *Conductor) isExact() bool {
	return !c.contested || c.isRecording() && !c.spun && (!c.drifted || !c.has(setsTimer))
}
