package explore

import "slices"

// race is two conflicting steps of different fibers that could have come in the other order.
type race struct {
	first, second int32
	// overData is set if they conflict over nothing but Refs and plain data.
	overData bool
}

// maxClockCells bounds the memory for the order among a run's steps.
const maxClockCells = 16 << 20

// order is the happens-before relation of a trace. A step's clock knows the steps of other fibers that happen before it.
type order struct {
	*trace
	clocks clocks
	latest []clock // by fiber
	races  []race
	marks  []orderMark
}

// orderMark is how far an order had come before a step with causes.
type orderMark struct {
	step, cells, races int32
	visited            int64
}

// spansEpochs reports whether the program was idle between the steps of a race, so that only a delay can reverse it.
func (t *trace) spansEpochs(r race) bool { return r.first < t.steps[r.second].epoch }

// isBefore reports whether a step happens before a later one, within whose horizon it is, in every equivalent run.
func (o *order) isBefore(early, late int32) bool {
	fiber, s := o.steps[early].fiber, &o.steps[late]
	return fiber == s.fiber || o.clocks.at(s.clock, fiber) > early
}

func (o *order) knows(known clock, step int32) bool {
	return o.clocks.at(known, o.steps[step].fiber) > step
}

// build orders a trace and finds its races. It reports false if that takes too much memory, or more work than is allowed.
func (o *order) build(t *trace, fibers int, allowed int64) bool {
	o.trace = t
	o.keep(fibers)
	for ; t.ordered <= t.last(); t.ordered++ {
		s := &t.steps[t.ordered]
		if s.clock = o.latest[s.fiber]; s.causes.start == s.causes.end {
			continue
		}
		o.marks = append(o.marks, orderMark{t.ordered, int32(len(o.clocks.cells)), int32(len(o.races)), o.clocks.visited})
		o.advance(s, t.ordered)
		if o.latest[s.fiber] = s.clock; len(o.clocks.cells) > maxClockCells || o.clocks.visited > allowed {
			return false
		}
	}
	return true
}

// keep drops all but what is known of the steps that the trace has in common with the last.
func (o *order) keep(fibers int) {
	if o.ordered == 0 || fibers != len(o.latest) {
		o.ordered, o.races, o.marks = 0, o.races[:0], o.marks[:0]
		o.clocks.reset(fibers)
	}
	for n := len(o.marks) - 1; n >= 0 && o.marks[n].step >= o.ordered; n-- {
		m := o.marks[n]
		o.marks, o.races, o.clocks.cells, o.clocks.visited = o.marks[:n], o.races[:m.races], o.clocks.cells[:m.cells], m.visited
	}
	o.latest = append(o.latest[:0], make([]clock, fibers)...)
	for _, m := range o.marks {
		o.latest[o.steps[m.step].fiber] = o.steps[m.step].clock
	}
}

// advance adds a step's causes to the clock that it has from its fiber's previous one, and notes its races.
func (o *order) advance(s *step, index int32) {
	o.clocks.seal()
	causes := o.causesOf(s)
	for _, cause := range causes {
		if !o.knows(s.clock, cause) {
			s.clock = o.clocks.join(s.clock, o.steps[cause].clock)
		}
	}
	// Causes that the clock does not know by now are known through no other step, unless a later one of their own fiber.
	first := len(o.races)
	for _, cause := range causes {
		if !o.knows(s.clock, cause) {
			s.clock = o.clocks.with(s.clock, o.steps[cause].fiber, cause+1)
			o.races = append(o.races, race{first: cause, second: index})
		}
	}
	found := o.races[first:]
	o.races = o.races[:first]
	for _, r := range found {
		if o.clocks.at(s.clock, o.steps[r.first].fiber) == r.first+1 && o.isReadyWithout(&s.readiness, r.first) {
			r.overData = o.isOverData(&o.steps[r.first], s)
			o.races = append(o.races, r)
		}
	}
}

func (o *order) isOverData(first, second *step) bool {
	o.clocks.visited += int64(len(o.usesOf(first)) + len(o.usesOf(second)))
	for a := range o.clashes(first, second) {
		if !o.objects[a.object].isData {
			return false
		}
	}
	return true
}

// isReadyWithout reports whether a fiber would be ready even if a step, and all that follows from it, had not happened.
func (o *order) isReadyWithout(ready *readiness, absent int32) bool {
	remains := func(step int32) bool { return step < absent || !o.isBefore(absent, step) }
	if !ready.waited || ready.signal != none && remains(ready.signal) {
		return true
	}
	wakers := o.wakers[ready.wakers.start:ready.wakers.end]
	if _, isWaker := slices.BinarySearch(wakers, absent); isWaker {
		return false
	}
	for _, waker := range wakers {
		if !remains(waker) {
			return false
		}
	}
	return len(wakers) > 0
}
