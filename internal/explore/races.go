package explore

// race is two conflicting steps of different fibers that could have come in the other order.
type race struct{ first, second int32 }

// maxClockCells bounds the memory for the order among a run's steps, which grows with steps times fibers.
const maxClockCells = 16 << 20

// order is the happens-before relation of a trace, as vector clocks.
type order struct {
	*trace
	// clocks[i][f] is one more than the last step of the fiber with index f that happens before step i.
	// Steps that learn nothing of other fibers share the clock of their predecessor.
	clocks [][]int32
	latest [][]int32 // by fiber
	cells  []int32
	used   int
	races  []race
}

// isBefore reports whether a step happens before a later one of the same epoch, in every equivalent run.
func (o *order) isBefore(early, late int32) bool {
	return o.steps[early].fiber == o.steps[late].fiber || o.knows(o.clocks[late], early)
}

func (o *order) knows(clock []int32, step int32) bool {
	f := o.steps[step].fiber.index
	return int(f) < len(clock) && clock[f] > step
}

// build orders a trace and finds its races. It reports false if the trace is too large for that.
func (o *order) build(t *trace, fibers int) bool {
	o.trace, o.clocks, o.races, o.cells, o.used = t, o.clocks[:0], o.races[:0], o.cells[:0], 0
	o.latest = append(o.latest[:0], make([][]int32, fibers)...)
	for i := range t.steps {
		s := &t.steps[i]
		if s.causes.start < s.causes.end {
			if o.latest[s.fiber.index] = o.advance(int32(i), o.latest[s.fiber.index]); o.used > maxClockCells {
				return false
			}
		}
		o.clocks = append(o.clocks, o.latest[s.fiber.index])
	}
	return true
}

// advance returns the clock of a step, given that of its fiber's previous one, and notes the step's races.
func (o *order) advance(index int32, previous []int32) []int32 {
	s := &o.steps[index]
	causes, width, learns := o.causesOf(s), len(previous), false
	for _, cause := range causes {
		f := int(o.steps[cause].fiber.index)
		learns = learns || !o.knows(previous, cause)
		width = max(width, f+1, len(o.clocks[cause]))
	}
	if !learns {
		return previous
	}
	clock := o.newClock(width)
	copy(clock, previous)
	for _, cause := range causes {
		if o.knows(clock, cause) {
			continue
		}
		for f, known := range o.clocks[cause] {
			clock[f] = max(clock[f], known)
		}
	}
	// Causes that the clock does not know by now are known through no other step, unless a later one of their own fiber.
	first := len(o.races)
	for _, cause := range causes {
		if f := o.steps[cause].fiber.index; clock[f] <= cause {
			clock[f] = cause + 1
			o.races = append(o.races, race{cause, index})
		}
	}
	found := o.races[first:]
	o.races = o.races[:first]
	for _, r := range found {
		if clock[o.steps[r.first].fiber.index] == r.first+1 && o.isReadyWithout(&s.readiness, r.first) {
			o.races = append(o.races, r)
		}
	}
	return clock
}

func (o *order) newClock(width int) []int32 {
	if o.used += width; len(o.cells)+width > cap(o.cells) {
		o.cells = make([]int32, 0, max(2*cap(o.cells), width, 1024))
	}
	start := len(o.cells)
	o.cells = o.cells[:start+width]
	clear(o.cells[start:])
	return o.cells[start:]
}

// isReadyWithout reports whether a fiber would be ready even if a step, and all that follows from it, had not happened.
func (o *order) isReadyWithout(ready *readiness, absent int32) bool {
	remains := func(step int32) bool { return step < absent || !o.isBefore(absent, step) }
	if !ready.waited || ready.signal != none && remains(ready.signal) {
		return true
	}
	for _, waker := range ready.wakers {
		if !remains(waker) {
			return false
		}
	}
	return len(ready.wakers) > 0
}

// isInReversal reports whether a step that comes after the first of a race is among those that lead to the second
// in its place: all of the epoch that do not follow from the first.
func (o *order) isInReversal(r race, step int32) bool {
	return o.steps[step].epoch <= r.first && !o.isBefore(r.first, step)
}
