package search

import (
	"iter"
	"time"

	"zrepl/internal/explore/replay"
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/zio/service"
	rt "zrepl/runtime"
)

// recorder turns what a run does into a trace. The reduction is only as sound as this is complete: whatever a step
// depends on or changes must be among its uses.
type recorder struct {
	registry
	*knowledge
	driver *replay.Driver
	fiber  *rt.Fiber // whose step is open
	now    moment
	// began is the time before a move of the clock, and delaysLeft how many the run may still have.
	began      time.Duration
	delaysLeft int
	isIdle     bool
	// isTimed is set if the last step would go otherwise after a move of the clock.
	isTimed bool
}

// choices yields the actors that can take the next turn, each with the choice that gives it that.
func (r *recorder) choices(ready *rt.Ready) iter.Seq2[rt.Choice, int32] {
	return func(yield func(rt.Choice, int32) bool) {
		for i := range ready.Len() {
			f := ready.At(i)
			for variant := range max(len(f.Recipients()), 1) {
				if !yield(rt.Choice{Index: i, Variant: variant}, r.actorFor(f, variant)) {
					return
				}
			}
		}
	}
}

// actorFor returns whose step a turn is. A fiber may relay a signal to several others in any order, so each of
// those turns is the step of an actor of its own, and they commute.
func (r *recorder) actorFor(f *rt.Fiber, variant int) int32 {
	if recipients := f.Recipients(); len(recipients) > 0 {
		return r.actorsByName[r.signalName(f, recipients[variant])]
	}
	return r.actorOf(f)
}

func (r *recorder) signalName(sender, recipient *rt.Fiber) name {
	return r.actors[r.actorOf(sender)].name.derive(uint64(r.actors[r.actorOf(recipient)].name))
}

// Turn implements replay.Listener.
func (r *recorder) Turn(f *rt.Fiber, choice rt.Choice) {
	index := r.actorFor(f, choice.Variant)
	r.open(index).isTimeout = f.Role() == rt.RoleTimer
	r.fiber, r.isIdle, r.isTimed = f, false, false
	a := r.edit(index)
	if r.use(a.self, true); a.number == 0 {
		a.isDone, a.readyFrom = true, never
		r.edit(r.actorOf(f)).readyFrom = r.last() + 1
		return
	}
	for _, signal := range a.signals {
		r.enablers = append(r.enablers, r.actors[signal].last)
	}
	isSignalled := f.HasUnreadSignal() || a.signals != nil
	if a.signals = nil; a.gate == none {
		return
	}
	if isSignalled || f.Blocker() != nil {
		r.useGate(f) // The step could have come before the end of the wait, and gone otherwise.
	} else if opener := r.objects[a.gate].opener; opener != none {
		r.enablers = append(r.enablers, opener)
		if awaited := r.steps[opener].actor; a.gate == r.actors[awaited].self+endedObject {
			r.steps[r.last()].joins = awaited
		}
	} else if a.branches != nil {
		r.enablers = r.conflicts(r.enablers, a.gate, true)
	}
	if f.Blocker() == nil {
		a.gate = none
	}
}

// useGate records that the open step depends on whether f's wait is over.
func (r *recorder) useGate(f *rt.Fiber) {
	a := &r.actors[r.actorOf(f)]
	if a.gate == none {
		return
	}
	r.use(a.gate, a.branches != nil) // Branches that succeed only read it, so as to commute.
	if timer, sleeps := f.Blocker().(*rt.Timer); sleeps {
		r.meetTimer(timer.Deadline())
	}
}

// Delay implements replay.Listener.
func (r *recorder) Delay(time.Duration) {
	r.open(clockActor)
	r.edit(clockActor)
	r.use(timeObject, true)
	r.fiber, r.began, r.isIdle, r.isTimed = nil, r.driver.Scheduler().LogicalTime(), false, false
}

// Idle implements replay.Listener.
func (r *recorder) Idle() {
	r.Delay(0)
	r.isIdle = true
}

// EndStep implements replay.Listener.
func (r *recorder) EndStep() {
	if !r.isOpen {
		return
	}
	s := &r.steps[r.last()]
	if r.isIdle {
		// A delay could have done the same sooner, unless the clock has moved further than that, or not at all.
		moved := r.driver.Scheduler().LogicalTime() - r.began
		if s.jump = r.last(); moved == 0 || moved > r.slack || r.delaysLeft == 0 {
			s.barrier = r.last()
		}
	}
	if r.close(); r.fiber != nil && r.fiber.IsParked() && r.actors[r.actorOf(r.fiber)].gate != none {
		r.edit(r.actorOf(r.fiber)).readyFrom = never
	}
}

// endRun records that the open step has ended the run. Of what other fibers had left to do, only printing would have shown.
func (r *recorder) endRun() {
	r.use(consoleObject, true)
	r.use(resultObject, true)
	for deadline := range r.driver.Scheduler().Deadlines() {
		r.meetTimer(deadline)
	}
}

// tick moves on to the moment of an event.
func (r *recorder) tick() {
	if events := r.driver.Scheduler().Events(); events != r.now.events {
		r.now = moment{events: events}
	} else {
		r.now.nth++
	}
}

// Event implements replay.Listener.
func (r *recorder) Event(event *rt.Event, plain *replay.PlainUse) {
	if r.driver.Scheduler() == nil {
		return
	}
	r.tick()
	switch {
	case event.Kind == rt.Assumed:
		r.assume(event.Text)
	case event.Kind == rt.Forked && !r.isOpen:
		r.admitInterrupter(event.Other)
	case !r.isOpen:
	case event.Kind == rt.Printed && plain != nil:
		r.usePlain(r.use(consoleObject, true), plain, true)
	case event.Kind == rt.Read || event.Kind == rt.Wrote:
		r.access(event, plain)
	default:
		r.record(event)
	}
}

// admitInterrupter adds the fiber that stands for Ctrl-C, if it is new. No step forks it.
func (r *recorder) admitInterrupter(f *rt.Fiber) {
	if f == nil {
		return
	}
	if _, isKnown := r.actorsByName[interrupterName]; !isKnown {
		r.addActor(interrupterName, 0, clockName, f.ID().Number)
	}
}

func (r *recorder) access(event *rt.Event, plain *replay.PlainUse) {
	if _, isTime := event.Object.(rt.Time); isTime {
		r.learnt.readsClock, r.isTimed = true, true
		if !r.mode.delays {
			return
		}
	}
	writes := event.Kind == rt.Wrote
	u := r.use(r.objectOf(event.Object, event), writes)
	if u.opens = u.opens || writes; plain != nil {
		r.usePlain(u, plain, writes)
	}
	if event.Plain {
		r.describePlain(&r.objects[u.object], event)
	}
}

func (r *recorder) record(event *rt.Event) {
	current := r.steps[r.last()].actor
	switch event.Kind {
	case rt.Made:
		r.introduce(event)
	case rt.Forked:
		own, base := r.next(event.Other.ID().Site, true)
		child := r.addActor(own, base, r.actors[current].name, event.Other.ID().Number)
		r.use(r.actors[child].self, true)
	case rt.InterruptRequested:
		r.use(r.objectOf(event.Other, nil), true)
		r.enable(r.actorOf(event.Other))
	case rt.Relaying:
		r.beginRelay(event.Fiber)
	case rt.TimerCancelled:
		r.useTime()
		r.meetTimer(time.Duration(event.Value.Long()))
	case rt.TimeNeeded:
		r.needTime()
	case rt.Waiting:
		r.wait(event)
	case rt.Woken:
		r.wake(event)
	case rt.WaitCancelled:
		r.edit(r.actorOf(event.Fiber)).gate = none
	case rt.WindingDown:
		if current == mainActor {
			r.use(resultObject, true)
		}
	case rt.Ended:
		a := r.edit(current)
		a.isDone, a.readyFrom = true, never
		r.use(a.self+endedObject, true).opens = true
	}
}

func (r *recorder) enable(index int32) {
	if a := &r.actors[index]; a.readyFrom == never && !a.isDone {
		r.edit(index).readyFrom = r.last() + 1
	}
}

func (r *recorder) beginRelay(sender *rt.Fiber) {
	var signals []int32
	for _, recipient := range sender.Recipients() {
		own := r.signalName(sender, recipient)
		index, isKnown := r.actorsByName[own]
		if isKnown {
			a := r.edit(index)
			a.last, a.readyFrom, a.isDone = r.last(), r.last()+1, false
		} else {
			index = r.addActor(own, 0, r.actors[r.actorOf(sender)].name, 0)
		}
		signals = append(signals, index)
	}
	a := r.edit(r.actorOf(sender))
	a.signals, a.readyFrom = signals, never
}

func (r *recorder) wait(event *rt.Event) {
	index := r.actorOf(event.Fiber)
	gate := r.actors[index].self + wakeUpObject
	var branches []int32
	switch blocker := event.Object.(type) {
	case *rt.Timer:
		r.occasions |= setsTimer
		r.useTime()
	case *rt.Fiber:
		gate = r.actors[r.actorOf(blocker)].self + endedObject
	case *rt.Promise:
		gate = r.objectOf(blocker, event)
	case *rt.Parallel:
		gate, branches = r.objectOf(blocker, event), make([]int32, len(blocker.Branches))
		for i, branch := range blocker.Branches {
			branches[i] = r.actorOf(branch)
		}
	case *service.Input:
		gate = none // The line comes before the next step.
	}
	a := r.edit(index)
	a.gate, a.branches = gate, branches
}

func (r *recorder) wake(event *rt.Event) {
	index := r.actorOf(event.Fiber)
	switch blocker := event.Object.(type) {
	case *rt.Fiber, *rt.Promise, *rt.Parallel:
		if r.actors[index].gate != none && !event.Fiber.IsInPlainCode() {
			r.enable(index)
			return // The gate is written whether anyone waits or not.
		}
	case *rt.Retry:
		for _, ref := range blocker.Refs {
			r.use(r.objectOf(ref, nil), true) // Their other writers now find no watcher.
		}
	}
	r.enable(index)
	a := r.edit(index)
	if a.gate != none && a.gate != a.self+wakeUpObject && r.useNow(a.gate) != nil {
		return
	}
	a.gate, a.branches = a.self+wakeUpObject, nil
	r.use(a.gate, true).opens = true
}

// objectOf returns the index of what an event names. It needs the event only for an object that may be new.
func (r *recorder) objectOf(shared any, event *rt.Event) int32 {
	switch shared := shared.(type) {
	case rt.Family:
		if shared.Parent == nil {
			return rootsObject
		}
		return r.actors[r.actorOf(shared.Parent)].self + familyObject
	case rt.Status:
		r.occasions |= readsStatus
		return r.objectOf(shared.Fiber, nil)
	case rt.End:
		return r.actors[r.actorOf(shared.Fiber)].self + endedObject
	case *rt.Fiber:
		r.useGate(shared)
		return r.actors[r.actorOf(shared)].self
	case replay.MainResult:
		return resultObject
	case replay.Files:
		return filesObject
	case rt.Time:
		return timeObject
	}
	index, isKnown := r.find(shared)
	if !isKnown {
		index = r.introduce(event)
	}
	return index
}

// introduce adds the object of an event.
func (r *recorder) introduce(event *rt.Event) int32 {
	index := r.addObject(r.next(event.Fiber.Site(), false))
	o := &r.objects[index]
	switch o.isFound, o.kind = event.Kind != rt.Made, otherObject; event.Object.(type) {
	case *rt.Ref:
		o.kind = dataObject
	case *rt.Queue:
		o.kind = queueObject
	case *rt.TRef:
		o.kind = trefObject
	case vm.Monitor:
		o.lock = 1 << len(r.byKey) // which is none after the first 64
	}
	r.bind(event.Object, index)
	r.debuts = append(r.debuts, debut{r.now, index})
	return index
}
