package search

import (
	"iter"
	"slices"
)

// A summary does not say in what order its deeds come. So each is taken to race with the steps on the path that it
// conflicts with, unless the state itself shows that they happen before it. That finds too many races, and never too few.

// foresight is the part of an explorer that does so.
type foresight struct {
	ahead    summary
	foreseen []race
	marked   []int
	// wakers holds, for some parked actors, those that may end the wait.
	wakers map[int32][]int32
}

// racesAhead returns the races that the path may have with what follows its last state. It reports false if one of them
// must be seen in a run.
func (e *explorer) racesAhead(ahead summary) (races []race, isEnough bool) {
	races, isEnough = e.foreseen[:0], true
	if len(e.steps) == 0 {
		return races, true
	}
	last := &e.steps[e.last()]
	e.ahead = ahead
	clear(e.wakers)
	number, isKnown := e.table.numbers[deedKey(clockName, e.objects[timeObject].name, true)]
	clockMoves := isKnown && ahead.has(number)
	for number := range ahead.all() {
		d := &e.table.deeds[number]
		object, isMet := e.objectsByName[d.object]
		if e.work += 4; !isMet {
			continue
		}
		e.causes = e.conflicts(e.causes[:0], object, d.writes)
		for actor := range e.answerable(d) {
			for _, first := range e.causes {
				if first <= last.barrier || e.isBeforeNext(first, actor, object) || e.isBeforeJoin(first, d) || !e.path[first].triesAll() && e.isBeforeWaking(first, actor, maxWaits) {
					continue
				}
				if !e.mode.delays && (clockMoves || first < last.jump) {
					e.raceAcrossJump(first)
				}
				e.noteOccasions(first, object)
				races, isEnough = append(races, race{first, actor, e.actors[actor].last, false}), isEnough && !e.needsExactRace(first, object)
			}
		}
	}
	e.foreseen = races
	return races, isEnough
}

// answerable yields the live actors after whose next step a deed may come: its own, or the one that will start that.
// Another path may have given a later actor the name of a live one, so it can be both.
func (e *explorer) answerable(d *deed) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for own, parent := d.actor, d.parent; ; {
			index, isLive := e.actorsByName[own]
			if isLive = isLive && !e.actors[index].isDone; isLive && !yield(index) || own == clockName {
				return
			}
			if isLive && !e.table.starts(own, e.ahead) {
				return
			}
			own, parent = parent, e.parentOf(parent)
		}
	}
}

func (e *explorer) parentOf(own name) name {
	if index, isMet := e.actorsByName[own]; isMet {
		return e.actors[index].parent
	}
	if start, hasStarted := e.table.numbers[deedKey(own, 0, false)]; hasStarted {
		return e.table.deeds[start].parent
	}
	return clockName
}

// isBeforeNext reports whether a step happens before any later access of an actor to an object.
func (e *explorer) isBeforeNext(step, actor, object int32) bool {
	a := &e.actors[actor]
	if e.happensBefore(step, a.last) {
		return true
	}
	// A fiber that has been woken comes after its waker, and can only race with that over the wait itself.
	if a.gate == none || a.gate == object || a.readyFrom == never {
		return false
	}
	opener := e.objects[a.gate].opener
	return opener > a.last && opener != step && e.happensBefore(step, opener)
}

// isBeforeJoin reports whether a step happens before the end of a fiber that a deed comes after.
func (e *explorer) isBeforeJoin(step int32, d *deed) bool {
	for ; d.joined != 0; d = &e.table.deeds[d.inner] {
		e.work += 4
		if joined, isMet := e.actorsByName[d.joined]; isMet && !e.table.starts(d.joined, e.ahead) && e.happensBefore(step, e.actors[joined].last) {
			return true
		}
	}
	return false
}

// maxWaits is how long a chain of fibers that wait for each other is followed.
const maxWaits = 4

// isBeforeWaking reports whether an actor is parked, and a step happens before whatever can end its wait.
func (e *explorer) isBeforeWaking(step, actor int32, waits int) bool {
	a := &e.actors[actor]
	if a.readyFrom != never || a.gate == none || a.signals != nil || a.isDone || waits == 0 {
		return false
	}
	isBefore := func(other int32) bool {
		e.work += 4
		return e.happensBefore(step, e.actors[other].last) || e.isBeforeWaking(step, other, waits-1)
	}
	isUnordered := func(other int32) bool { return !isBefore(other) }
	return !slices.ContainsFunc(e.wakersOf(actor), isUnordered) && (a.branches == nil || slices.ContainsFunc(a.branches, isBefore))
}

// wakersOf returns the actors that may signal a parked one, or write its gate.
func (e *explorer) wakersOf(parked int32) []int32 {
	wakers, isKnown := e.wakers[parked]
	if isKnown {
		return wakers
	}
	a := &e.actors[parked]
	self, gate := e.objects[a.self].name, e.objects[a.gate].name
	for number := range e.ahead.all() {
		if d := &e.table.deeds[number]; d.writes && (d.object == self || d.object == gate) {
			for waker := range e.answerable(d) {
				if waker != parked {
					wakers = append(wakers, waker)
				}
			}
		}
	}
	e.wakers[parked] = wakers
	return wakers
}
