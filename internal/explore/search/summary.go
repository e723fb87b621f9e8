package search

import (
	"iter"
	"math/bits"
	"unsafe"
)

// A run that stops at a known state takes none of the steps that follow it, though those may race with its own. So each
// state keeps a summary of what actors do after it, up to a barrier, and the races are found from that.

// summary is a set of deeds, by number.
type summary []uint64

// deed is an actor's access to an object or, with no object, its start.
type deed struct {
	actor, parent, object name
	writes                bool
	// joined, unless zero, is a fiber whose end the actor awaits first. Then inner is the number of the deed without that.
	joined name
	inner  int
	// rivals are all the deeds on its object.
	rivals *summary
}

// maxDeeds bounds the size of a summary.
const maxDeeds = 1 << 15

// summaries numbers the deeds, and keeps one copy of each summary.
type summaries struct {
	deeds   []deed
	numbers map[name]int
	// onObject holds all the deeds on each object.
	onObject map[name]*summary
	kept     map[string]summary
	bytes    uint64
}

func (s *summary) add(number int) {
	for len(*s) <= number/64 {
		*s = append(*s, 0)
	}
	(*s)[number/64] |= 1 << (number % 64)
}

func (s *summary) addAll(other summary) {
	for len(*s) < len(other) {
		*s = append(*s, 0)
	}
	for i, word := range other {
		(*s)[i] |= word
	}
}

func (s summary) removeAll(other summary) {
	for i, word := range other[:min(len(s), len(other))] {
		s[i] &^= word
	}
}

func (s summary) has(number int) bool { return number/64 < len(s) && s[number/64]>>(number%64)&1 != 0 }

func (s summary) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

func deedKey(actor, object name, writes bool) name {
	if writes {
		object++
	}
	return actor.derive(uint64(object))
}

func (all *summaries) number(by *actor, object name, writes bool) int {
	key := deedKey(by.name, object, writes)
	number, isKnown := all.numbers[key]
	if !isKnown {
		number = all.add(key, deed{actor: by.name, parent: by.parent, object: object, writes: writes})
	}
	return number
}

func (all *summaries) add(key name, d deed) int {
	if d.rivals = all.onObject[d.object]; d.rivals == nil {
		d.rivals = new(summary)
		all.onObject[d.object] = d.rivals
	}
	number := len(all.deeds)
	d.rivals.add(number)
	all.deeds, all.numbers[key] = append(all.deeds, d), number
	return number
}

// afterJoin returns the number of a deed that comes after the end of a fiber.
func (all *summaries) afterJoin(inner int, joined name) int {
	key := joined.derive(uint64(inner)).derive(0)
	number, isKnown := all.numbers[key]
	if !isKnown {
		d := all.deeds[inner]
		d.joined, d.inner = joined, inner
		number = all.add(key, d)
	}
	return number
}

// starts reports whether a summary has the start of an actor.
func (all *summaries) starts(own name, s summary) bool {
	start, hasStarted := all.numbers[deedKey(own, 0, false)]
	return hasStarted && s.has(start)
}

// keep returns a lasting copy of a summary.
func (all *summaries) keep(s summary) summary {
	for len(s) > 0 && s[len(s)-1] == 0 {
		s = s[:len(s)-1]
	}
	if len(s) == 0 {
		return nil
	}
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&s[0])), 8*len(s))
	kept, isKept := all.kept[string(bytes)]
	if !isKept {
		kept = append(summary(nil), s...)
		all.kept[unsafe.String((*byte)(unsafe.Pointer(&kept[0])), len(bytes))] = kept
		all.bytes += uint64(len(bytes)) + bytesPerState
	}
	return kept
}

// noteJoin marks what an actor does to shared objects as coming after the end of another. Without that, the end of each
// child would seem to race with its parent's later look at its children.
func (e *explorer) noteJoin(s *summary, by *actor, joined name) {
	if e.table.starts(by.name, *s) {
		return // Some of these deeds may be those of a later actor with the same name.
	}
	own := e.objects[by.self].name
	e.marked = e.marked[:0]
	for number := range s.all() {
		if d := &e.table.deeds[number]; d.actor == by.name && d.object != own && d.object != 0 {
			e.marked = append(e.marked, number)
			(*s)[number/64] &^= 1 << (number % 64)
		}
	}
	for _, number := range e.marked {
		s.add(e.table.afterJoin(number, joined))
	}
}

// summarise adds the deeds of the last step. A write hides the later deeds on its object, since whatever conflicts with
// those conflicts with it first. That does not hold on a cycle, whose states share one summary.
func (e *explorer) summarise(s *summary, isOnCycle bool) {
	now := e.last()
	by := &e.actors[e.steps[now].actor]
	if joins := e.steps[now].joins; joins != 0 && !isOnCycle && len(e.table.deeds) < maxDeeds/2 {
		e.noteJoin(s, by, e.actors[joins].name)
	}
	for _, u := range e.usesOf(now) {
		number := e.table.number(by, e.objects[u.object].name, u.writes)
		if u.writes && !isOnCycle {
			s.removeAll(*e.table.deeds[number].rivals)
		}
		s.add(number)
	}
	for i := int(e.steps[now].before.actors); i < len(e.actors); i++ {
		s.add(e.table.number(&e.actors[i], 0, false))
	}
}
