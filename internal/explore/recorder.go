package explore

import (
	"reflect"
	"slices"
	"time"

	"zrepl/lang/library/zio/service"
	rt "zrepl/runtime"
)

// fiber is what a run knows of one of its fibers. The clock and each courier count as one too, with a nil Fiber.
type fiber struct {
	*rt.Fiber
	parallel *rt.Parallel // the last that it has waited for
	history
}

// history is the part of that which holds for any run with the same steps.
type history struct {
	id          identity
	index       int32 // in order of appearance
	steps, made int32 // how many turns it has taken, and how many fibers and objects it has made

	// Its own steps write self. A signal to it writes inbox, and so does each look for one. Its last step writes ended.
	// A wait that is for no fiber, promise or parallel operator ends when another step writes wakeUp.
	self, inbox, ended, wakeUp, family int32

	forkedAt, lastStep int32
	signal             int32 // the step that sent the oldest unread signal
	// gate is the object whose writing ends the fiber's wait. It is set until the fiber goes on from there.
	gate           int32
	awaitsBranches bool
	retries        bool          // the wait is that of a transaction
	deadline       time.Duration // of its last wait, if that was for a timer
	needsTime      bool          // it acts on what the clock reads
	// hasLooked is set if its next turn comes after a step that did its look for signals.
	hasLooked bool
	// couriers are those of the signal that it relays, as a span of the run's fibers. All before nextCourier are done.
	couriers    span
	nextCourier int32
	interrupted bool // as far as a story has told
}

// recorder turns a run's events into a trace.
type recorder struct {
	trace
	fibers   []*fiber
	byNumber []*fiber
	byObject map[any]int32
	byRef    map[*rt.Ref]int32 // the commonest objects, which are much faster to find by address
	kinds    map[reflect.Type]identity
	current  *fiber
	cues     []cue
	// hasPrivate is set if the trace may have nameless collections, whose touches depend on later steps.
	hasPrivate bool

	// splitsLooks makes a step of each look for signals, and isLooking is set while the current step is only that.
	splitsLooks, isLooking bool

	roots, console, files, time, result int32
}

func (r *recorder) reset() {
	if r.byObject == nil {
		r.byObject, r.byRef, r.kinds = map[any]int32{}, map[*rt.Ref]int32{}, map[reflect.Type]identity{}
	}
	r.cutBack(extent{}, nil)
	r.forgetObjects()
	r.fibers, r.byNumber, r.cues, r.current, r.hasPrivate = r.fibers[:0], r.byNumber[:0], r.cues[:0], nil, false
	const outside identity = 0
	r.roots, r.console, r.files = r.newObject(outside.derive(0)), r.newObject(outside.derive(1)), r.newObject(outside.derive(2))
	r.time, r.result, r.isLooking = r.newObject(timeIdentity), r.newObject(outside.derive(3)), false
}

func (r *recorder) forgetObjects() {
	clear(r.byObject)
	clear(r.byRef)
}

// admit starts to follow a fiber, in a record of an earlier run if there is one.
func (r *recorder) admit(f *rt.Fiber, id identity) *fiber {
	index := len(r.fibers)
	if index == cap(r.fibers) || r.fibers[:index+1][index] == nil {
		r.fibers = append(r.fibers, new(fiber))
	}
	r.fibers = r.fibers[:index+1]
	record := r.fibers[index]
	*record = fiber{}
	record.Fiber, record.id, record.index = f, id, int32(index)
	record.forkedAt, record.lastStep, record.signal, record.gate = none, none, none, none
	if record.self = r.newObject(id); f == nil {
		return record
	}
	record.inbox, record.ended, record.wakeUp, record.family = r.newObject(id+1), r.newObject(id+2), r.newObject(id+3), r.newObject(id+4)
	for len(r.byNumber) <= int(f.ID().Number) {
		r.byNumber = append(r.byNumber, nil)
	}
	r.byNumber[f.ID().Number] = record
	return record
}

// fiberOf returns nil for a fiber that was forked after the recording had ended.
func (r *recorder) fiberOf(f *rt.Fiber) *fiber {
	if number := int(f.ID().Number); number < len(r.byNumber) {
		return r.byNumber[number]
	}
	return nil
}

func (f *fiber) nextIdentity() identity {
	f.made++
	return f.id.derive(int(f.made))
}

// noteReadiness says why a fiber that is ready can take a step.
func (r *recorder) noteReadiness(ready *readiness, f *fiber) {
	start := int32(len(r.wakers))
	if ready.waited, ready.signal = true, f.signal; f.Fiber != nil && f.IsMidStep() {
		ready.signal = none
	}
	switch {
	case f.lastStep == none && f.forkedAt != none:
		ready.signal = f.forkedAt
	case f.couriers != span{}:
		for _, courier := range r.couriersOf(f) {
			r.wakers = append(r.wakers, courier.lastStep)
		}
		slices.Sort(r.wakers[start:])
	case f.gate == none:
		ready.waited = false
	case f.Blocker() != nil:
	case r.objects[f.gate].opener != none:
		r.wakers = append(r.wakers, r.objects[f.gate].opener)
	case f.awaitsBranches:
		for _, branch := range f.parallel.Branches {
			r.wakers = append(r.wakers, r.fiberOf(branch).lastStep)
		}
		slices.Sort(r.wakers[start:])
	}
	ready.wakers = span{start, int32(len(r.wakers))}
}

// beginStep records that f takes the next step.
func (r *recorder) beginStep(f *fiber) *step {
	r.current, r.isLooking = f, false
	s := r.begin(f.index)
	r.noteReadiness(&s.readiness, f)
	if f.lastStep = r.last(); f.gate != none && f.Blocker() == nil {
		s.due = f.deadline
	}
	r.use(f.self, true)
	if r.useGate(f); f.gate != none && f.Blocker() == nil {
		f.gate = none
	}
	return s
}

// beginTurn records that a ready fiber takes a turn.
func (r *recorder) beginTurn(f *fiber, variant int) {
	if len(f.Recipients()) > 0 {
		r.beginStep(r.takeCourier(f, variant))
		return
	}
	s := r.beginStep(f)
	f.steps++
	if r.endRelay(f); !f.IsMidStep() {
		r.look(f, s, variant)
	}
}

// useGate records that the current step depends on whether f's wait is over.
func (r *recorder) useGate(f *fiber) {
	if f.gate == none {
		return
	}
	r.use(f.gate, f.awaitsBranches) // Branches that succeed only read it, so as to commute.
	if timer, sleeps := f.Blocker().(*rt.Timer); sleeps {
		r.timeUses = append(r.timeUses, timeUse{r.last(), timer.Deadline()})
	}
}

// write records a write that may end a wait.
func (r *recorder) write(index int32) *use {
	r.objects[index].opener = r.last()
	return r.use(index, true)
}

// access records a Read or Wrote of an object.
func (r *recorder) access(kind rt.EventKind, index int32) *use {
	if kind == rt.Wrote {
		return r.write(index)
	}
	return r.use(index, false)
}

// recordedEvents are all that a Conductor needs to hear. They do not depend on how steps are grouped into turns.
var recordedEvents = []rt.EventKind{
	rt.Read, rt.Wrote, rt.Made, rt.Printed, rt.Forked, rt.InterruptRequested, rt.Waiting, rt.Woken, rt.WaitCancelled, rt.Ended,
	rt.WindingDown, rt.Relaying, rt.TimerCancelled, rt.TimeNeeded, rt.Assumed,
}

// record takes in what the runtime does for the current step.
func (r *recorder) record(event *rt.Event) {
	switch event.Kind {
	case rt.Read, rt.Wrote:
		if _, isTime := event.Object.(rt.Time); !isTime || r.current.needsTime {
			r.access(event.Kind, r.objectOf(event.Object))
		}
	case rt.Made:
		r.addObject(event.Object, true)
	case rt.Forked:
		child := r.admit(event.Other, r.current.nextIdentity())
		child.forkedAt = r.last()
		r.write(child.self)
		r.addCue(none)
	case rt.InterruptRequested:
		target := r.fiberOf(event.Other)
		r.steps[r.last()].signals = true
		if r.use(target.inbox, true); target.signal == none {
			target.signal = r.last()
		}
	case rt.Relaying:
		r.beginRelay(r.current)
	case rt.TimerCancelled:
		r.cancelTimer(time.Duration(event.Value.Long()))
	case rt.TimeNeeded:
		r.current.needsTime = true
		r.timeUses = append(r.timeUses, timeUse{r.last(), anyTime})
	case rt.Waiting:
		r.wait(r.fiberOf(event.Fiber), event.Object)
	case rt.Woken:
		if f := r.fiberOf(event.Fiber); f.gate == f.wakeUp {
			r.write(f.wakeUp)
		}
	case rt.WaitCancelled:
		r.current.gate, r.current.retries = none, false
	case rt.WindingDown:
		if r.current.id == mainIdentity {
			r.write(r.result)
		}
	case rt.Ended:
		r.write(r.current.ended)
	}
}

func (r *recorder) wait(f *fiber, blocker any) {
	if timer, isTimer := blocker.(*rt.Timer); isTimer {
		r.setTimer(f, timer.Deadline()) // This may begin a step, so it comes before the gate.
	} else {
		f.deadline = 0
	}
	f.gate, f.awaitsBranches = f.wakeUp, false
	_, f.retries = blocker.(*rt.Retry)
	switch blocker := blocker.(type) {
	case *rt.Fiber:
		f.gate = r.fiberOf(blocker).ended
	case *rt.Promise:
		f.gate = r.objectOf(blocker)
	case *rt.Parallel:
		f.gate, f.awaitsBranches, f.parallel = r.objectOf(blocker), true, blocker
		r.addCue(none)
	case *service.Input:
		f.gate = none // The line comes before the next step.
	}
}

// endAll records that the last step has ended the run, whatever other fibers had left to do.
func (r *recorder) endAll() {
	s := &r.steps[r.last()]
	s.final = true
	for _, f := range r.fibers {
		r.follow(s, f.lastStep)
	}
}
