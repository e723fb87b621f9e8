package explore

import (
	"cmp"
	"slices"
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

// After patience steps with no idle moment, fibers are taken to spin, and each stride of steps brings the next timer.
const (
	patience = 200_000
	stride   = 10_000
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
	progress
}

// progress is the part of a Conductor that starts afresh with each run.
type progress struct {
	taken        []turn // the switches that were made
	followed     int    // how many of the schedule's are past
	count        int    // of steps
	contested    bool   // more than one fiber has been ready
	touchedPlain bool

	interrupter   *rt.Fiber
	interruptedAt rt.Site // or none

	epochs  int
	idled   bool          // since the last step
	now     time.Duration // at the last step
	hurryAt int64
	sleeps  bool // a fiber has set a timer
	// spun is set if time passed, or a wait ran out, while fibers still had work. The order of steps then matters in itself.
	spun, drifted bool

	// Of the current step: whether it has touched anything of the program's, and where it last touched plain data.
	busy      bool
	plainSite rt.Site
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
	c.schedule, c.progress = schedule, progress{taken: c.taken[:0], hurryAt: patience, interruptedAt: none}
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
	if c.count == 0 {
		main := ready.At(0)
		if c.scheduler != nil {
			main.Scheduler().Recycle(c.scheduler)
		}
		c.scheduler, c.thread, c.idled = main.Scheduler(), main.Host().(*vm.Thread), true
		c.admit(main, mainIdentity)
	}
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
	c.contested, c.busy, c.plainSite = c.contested || ready.Len() > 1, false, 0
	if c.count++; c.isRecording() {
		c.beginStep(c.fiberOf(ready.At(index)))
	}
	c.thread.Refuel()
	return index
}

// Proposal returns the index of the ready fiber that the schedule has next.
func (c *Conductor) Proposal(ready *rt.Ready) int {
	if !c.isSwitchDue() {
		return 0
	}
	return c.schedule.switches[c.followed].index % ready.Len()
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
			c.startInterrupter()
		}
	case s.Steps() >= c.hurryAt:
		if deadline, any := s.NextDeadline(); any {
			s.Advance(deadline - s.LogicalTime())
		}
		c.hurryAt = s.Steps() + stride
	case s.LogicalTime() != c.now:
		c.drifted = true
	}
	c.now = s.LogicalTime()
}

// startInterrupter has a fiber do what Ctrl-C does, so that the search can give it any turn.
func (c *Conductor) startInterrupter() {
	main := c.fibers[0].Fiber
	c.current = nil // No step forks it.
	c.interrupter = main.StartRoot(rt.Do(func(f *rt.Fiber) rt.Next {
		if f.Touch(rt.Read, main); !main.IsWindingDown() {
			c.interruptedAt = main.NextSite()
			main.ShutDown()
		}
		return rt.Return(rt.Unit())
	}), nil)
	c.admit(c.interrupter, interrupterIdentity)
}

// Observe implements rt.Observer.
func (c *Conductor) Observe(event rt.Event) {
	switch {
	case event.Kind == rt.Resumed || event.Kind == rt.RegionChanged: // the commonest, which say nothing of order
	case event.Kind == rt.Woken && event.Other == nil:
		c.wake(&event)
	case !c.isRecording() || c.current == nil:
	case event.Plain:
		c.touchPlain(&event, c.plainObjectOf(event.Object))
	case event.Kind == rt.Printed && event.Object == vm.Stdout:
		c.touchPlain(&rt.Event{Kind: rt.Wrote, Fiber: event.Fiber, Guarded: true}, c.console)
	default:
		if event.Kind == rt.Waiting {
			_, isTimer := event.Object.(*rt.Timer)
			c.sleeps = c.sleeps || isTimer
		} else if _, isRef := event.Object.(*rt.Ref); isRef && event.Kind != rt.Made {
			c.busy = true
		}
		c.record(&event)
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

// touchPlain records a use of data by plain code. At a seam, other fibers get a turn first.
func (c *Conductor) touchPlain(event *rt.Event, index int32) {
	site, seam := event.Fiber.Site(), place(0)
	_, isVariable := event.Object.(*vm.Value)
	unprotected := !c.thread.IsSynchronized() && (!isVariable || event.Declared != 0)
	if c.busy && unprotected {
		switch {
		case isVariable:
			seam = c.placeOf(event.Declared)
		case site != c.plainSite || c.hasWritten(index) || c.takesLock(event): // Otherwise it is all one call of the library.
			seam = c.placeOf(site)
		}
	}
	if _, found := slices.BinarySearch(c.schedule.seams, seam); found {
		if c.thread.Suspend((*rt.Fiber).Interleave); !c.isRecording() {
			return
		}
		seam = 0
	}
	c.busy, c.plainSite, c.touchedPlain = true, site, true
	u := c.access(event.Kind, index)
	if u.seam = cmp.Or(u.seam, seam); u.site == 0 || event.Kind == rt.Wrote {
		u.site = site
	}
	u.unprotected = u.unprotected || unprotected && !event.Guarded
	c.objects[index].declared, c.objects[index].isData = event.Declared, true
}

// takesLock reports whether an event is the start of a synchronized block that the program wrote, and not the library.
func (c *Conductor) takesLock(event *rt.Event) bool {
	if event.Object != any(c.thread) {
		return false
	}
	origin, _ := c.thread.Sites.Origin(event.Fiber.Site())
	return origin.Operator == "synchronized"
}

func (c *Conductor) placeOf(site rt.Site) place {
	if missing := int(site) + 1 - len(c.places); missing > 0 {
		c.places = append(c.places, make([]place, missing)...)
	}
	if origin, placed := c.thread.Sites.Origin(site); placed && c.places[site] == 0 {
		line, column := origin.Span.Position()
		c.places[site] = place(line<<8 | column&0xFF)
	}
	return c.places[site]
}

// isExact reports whether the trace says all that the order of the run's steps depends on.
func (c *Conductor) isExact() bool {
	return !c.contested || c.isRecording() && !c.spun && (!c.drifted || !c.sleeps)
}
