package replay

import (
	"slices"
	"time"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/zio/service"
	rt "zrepl/runtime"
)

// After patience steps with no idle moment, fibers are taken to spin, and each hurryGap of steps brings the next timer.
const (
	patience = 200_000
	hurryGap = 10_000
)

// Override has the last word on each choice of a run.
type Override = func(ready *rt.Ready, proposed rt.Choice) rt.Choice

// Listener hears a run as a series of steps. Each begins with Turn, Delay or Idle, and ends with EndStep or with the run.
type Listener interface {
	// Turn begins the turn of a fiber.
	Turn(f *rt.Fiber, choice rt.Choice)
	// Delay begins a move of the clock while fibers are ready.
	Delay(until time.Duration)
	// Idle begins whatever the scheduler does when none is.
	Idle()
	// Event hears what a step does. The use is nil unless plain code makes it.
	Event(event *rt.Event, use *PlainUse)
	// EndStep may also come when no step has begun.
	EndStep()
}

// Driver makes a run follow a Schedule. It is the Chooser of that run, and must hear its events.
type Driver struct {
	Override Override
	Listener Listener
	Progress

	schedule  Schedule
	taken     []Switch
	delayed   []Delay
	scheduler *rt.Scheduler
	thread    *vm.Thread
	main      *rt.Fiber
	// forkers holds, by number, that of the fiber which forked each. It outlasts a run, so that the next need not
	// hear the forks that it repeats.
	forkers   []int32
	interrupt *rt.Effect
	event     rt.Event
	splitter
}

// Progress is the part of a Driver that starts afresh with each run.
type Progress struct {
	Turns int
	// Epochs is one more than the number of times that the program has been idle.
	Epochs int
	// Contested is set once there has been a choice.
	Contested bool
	// Spun is set if a wait ran out while fibers still had work, and Drifted if the clock moved by itself then.
	// How many steps they took has then mattered in itself.
	Spun, Drifted bool
	// LongestDelay is the most by which one has moved the clock.
	LongestDelay time.Duration

	// Interrupter does what Ctrl-C does, and InterruptedAt is where the main fiber was then.
	Interrupter   *rt.Fiber
	Interrupted   bool
	InterruptedAt rt.Site

	nextSwitch, nextDelay int
	extraTurns            int
	now                   time.Duration
	hurryAt               int64
	idled, isDelaying     bool
}

// NewDriver returns the driver of one run.
func NewDriver(schedule Schedule) *Driver {
	d := new(Driver)
	d.prepare(schedule)
	return d
}

func (d *Driver) prepare(schedule Schedule) {
	d.schedule, d.taken, d.delayed, d.scheduler = schedule, d.taken[:0], d.delayed[:0], nil
	d.Progress, d.last = Progress{idled: true}, nil
}

// Taken returns the schedule that the run has really had so far.
func (d *Driver) Taken() Schedule {
	taken := d.schedule
	taken.Switches, taken.Delays = slices.Clone(d.taken), slices.Clone(d.delayed)
	return taken
}

// Delays returns those that the run has had so far.
func (d *Driver) Delays() []Delay { return d.delayed }

// Scheduler is that of the run, from its first choice on.
func (d *Driver) Scheduler() *rt.Scheduler { return d.scheduler }

// Thread is that of the run, from its first choice on.
func (d *Driver) Thread() *vm.Thread { return d.thread }

// Choose implements rt.Chooser.
func (d *Driver) Choose(ready *rt.Ready) rt.Choice {
	if d.scheduler == nil {
		d.main = ready.At(0)
		d.scheduler, d.thread = d.main.Scheduler(), d.main.Host().(*vm.Thread)
	}
	d.endStep()
	d.CatchUp()
	choice := d.Proposal(ready)
	if d.isSwitchDue() {
		d.nextSwitch++
	}
	if d.Override != nil {
		choice = d.Override(ready, choice)
	}
	d.Contested = d.Contested || ready.Len() > 1 || ready.At(0).Variants() > 1
	d.take(ready.At(choice.Index), choice)
	return choice
}

func (d *Driver) endStep() {
	if d.Listener != nil {
		d.Listener.EndStep()
	}
}

// take begins the turn that was chosen.
func (d *Driver) take(f *rt.Fiber, choice rt.Choice) {
	if choice != (rt.Choice{}) {
		d.taken = append(d.taken, Switch{d.Turns, choice})
	}
	if d.Interrupted && f == d.main && f.Pending() == nil && !f.IsMidStep() {
		d.InterruptedAt = f.NextSite() // It may have finished a step since the signal was sent.
	}
	d.Turns, d.extraTurns = d.Turns+1+d.extraTurns, 0
	d.beginTurn(f)
	if d.thread.Refuel(); d.Listener != nil {
		d.Listener.Turn(f, choice)
	}
}

// Lengthen is for an Override. It has the turn that is chosen stand for some more, in each of which the fiber would go on.
func (d *Driver) Lengthen(turns int) {
	d.scheduler.Lengthen(turns)
	d.extraTurns = turns
}

// Proposal returns the choice that the schedule has next.
func (d *Driver) Proposal(ready *rt.Ready) (choice rt.Choice) {
	if d.isSwitchDue() {
		choice = d.schedule.Switches[d.nextSwitch].Choice
		choice.Index %= ready.Len()
		choice.Variant %= ready.At(choice.Index).Variants()
	}
	return choice
}

func (d *Driver) isSwitchDue() bool {
	return d.nextSwitch < len(d.schedule.Switches) && d.schedule.Switches[d.nextSwitch].Turn == d.Turns
}

// HasSwitchesLeft reports whether the schedule has any that are still to come.
func (d *Driver) HasSwitchesLeft() bool { return d.nextSwitch < len(d.schedule.Switches) }

// Abandon drops the switches and delays that are still to come.
func (d *Driver) Abandon() { d.schedule.Switches, d.schedule.Delays = nil, nil }

// CatchUp does what the schedule has before its next turn, if a fiber is ready for one. Choose does so too.
func (d *Driver) CatchUp() {
	if d.scheduler == nil || d.scheduler.Ready().Len() == 0 {
		return
	}
	d.keepTime()
	for ; d.nextDelay < len(d.schedule.Delays) && d.schedule.Delays[d.nextDelay].Turn <= d.Turns; d.nextDelay++ {
		d.Delay(d.schedule.Delays[d.nextDelay].Until)
	}
}

// Delay moves the clock on to a time. An Override may call it.
func (d *Driver) Delay(until time.Duration) {
	if d.Listener != nil {
		d.Listener.Delay(until)
	}
	by := max(until-d.scheduler.LogicalTime(), 0)
	d.delayed, d.LongestDelay, d.isDelaying = append(d.delayed, Delay{d.Turns, until}), max(d.LongestDelay, by), true
	d.scheduler.Advance(by)
	d.now, d.isDelaying = d.scheduler.LogicalTime(), false
	d.endStep()
}

// Idle implements rt.Searcher.
func (d *Driver) Idle() {
	if d.scheduler == nil || d.scheduler.IsAborted() || d.main.IsDone() {
		return
	}
	d.endStep()
	if d.idled = true; d.Listener != nil {
		d.Listener.Idle()
	}
}

// keepTime starts an epoch after an idle moment, and hurries the clock of a program that has none.
func (d *Driver) keepTime() {
	switch s := d.scheduler; {
	case d.idled:
		d.idled, d.hurryAt = false, s.Steps()+patience
		if d.Epochs++; d.Epochs == d.schedule.InterruptAfter {
			d.startInterrupter()
		}
	case s.Steps() >= d.hurryAt:
		if deadline, hasTimer := s.NextDeadline(); hasTimer {
			s.Advance(deadline - s.LogicalTime())
		}
		d.hurryAt = s.Steps() + hurryGap
	case s.LogicalTime() != d.now:
		d.Drifted = true
	}
	d.now = d.scheduler.LogicalTime()
}

// MainResult stands for whether the main fiber has its result, after which Ctrl-C comes too late.
type MainResult struct{}

// startInterrupter has a fiber do what Ctrl-C does, so that a search can give it any turn.
func (d *Driver) startInterrupter() {
	if d.interrupt == nil {
		d.interrupt = rt.Do(func(f *rt.Fiber) rt.Next {
			if f.Touch(rt.Read, MainResult{}); !d.main.IsWindingDown() {
				d.Interrupted, d.InterruptedAt = true, d.main.NextSite()
				d.main.ShutDown()
			}
			return rt.Return(rt.Unit())
		})
	}
	d.Interrupter = d.main.StartRoot(d.interrupt, nil, nil)
	d.setForker(d.Interrupter, 0)
}

// Observe implements rt.Observer.
func (d *Driver) Observe(event rt.Event) {
	switch {
	case event.Kind == rt.Forked:
		d.setForker(event.Other, event.Fiber.ID().Number)
	case event.Kind == rt.Woken && event.Other == nil && !d.idled && !d.isDelaying:
		_, isInput := event.Object.(*service.Input)
		d.Spun = d.Spun || !isInput
	}
	if use := d.hear(&event); d.Listener != nil {
		d.event = event // The address of the parameter would move it to the heap.
		d.Listener.Event(&d.event, use)
	}
}

func (d *Driver) setForker(f *rt.Fiber, forker int32) {
	number := int(f.ID().Number)
	if missing := number + 1 - len(d.forkers); missing > 0 {
		d.forkers = append(d.forkers, make([]int32, missing)...)
	}
	d.forkers[number] = forker
}

// Compare implements rt.Searcher. It goes by the path of forks, since each fiber numbers its own in order.
func (d *Driver) Compare(a, b *rt.Fiber) int { return slices.Compare(d.lineage(a), d.lineage(b)) }

func (d *Driver) lineage(f *rt.Fiber) (numbers []int32) {
	for n := f.ID().Number; n != 0; n = d.forkers[n] {
		if numbers = append(numbers, n); n == rt.MainFiber || int(n) >= len(d.forkers) {
			break
		}
	}
	slices.Reverse(numbers)
	return numbers
}
