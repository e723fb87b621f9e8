package explore

import (
	"slices"

	rt "zrepl/runtime"
)

// identity names a fiber or a shared object in a way that holds from one run to the next.
// A fiber is known by its path of forks, and an object by the fiber that made it.
type identity uint64

const mainIdentity identity = 1

// spread is 2^64 over the golden ratio. Multiplying by it spreads near numbers far apart.
const spread = 0x9E3779B97F4A7C15

// derive returns the identity of the nth thing that belongs to id.
func (id identity) derive(n int) identity {
	x := uint64(id)*spread + uint64(n) + 1
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return identity(x ^ x>>31)
}

// none is the index of no step.
const none = -1

// trace is the steps of one run, with the order that every equivalent run keeps among them.
type trace struct {
	steps   []step
	uses    []use
	causes  []int32
	objects []object
	// epoch is the first step since the program was last idle. Nothing moves across such a moment.
	epoch int32
}

// step is one turn of one fiber. Its spans are of the trace's uses and causes.
type step struct {
	fiber *fiber
	epoch int32
	uses  span
	// causes are the latest earlier steps that it conflicts with.
	causes span
	readiness
	// final is set if the step ended the run, and so conflicts with all others.
	final bool
}

type span struct{ start, end int32 }

// readiness is what let a fiber take a step. A fiber that had waited needs either its signal or all its wakers.
type readiness struct {
	waited bool
	signal int32
	wakers []int32
}

// use is a step's access to an object.
type use struct {
	object int32
	writes bool
	// site is set for plain data, and unprotected if that is the program's own and no lock was held.
	site        rt.Site
	unprotected bool
	// seam, unless zero, is the place before which the step could be split, to let other fibers in.
	seam place
}

func (u use) conflicts(other use) bool { return u.object == other.object && (u.writes || other.writes) }

// object is the state of something that steps use.
type object struct {
	id identity
	// nameless is set if its making went unseen. Its id then only tells what kind of thing it is.
	nameless     bool
	isData       bool // a Ref, or what plain code uses
	isCollection bool
	user         *fiber
	shared       bool // by more fibers than that one
	declared     rt.Site

	writer  int32
	readers []int32 // since the writer
	lastUse int32   // index in uses
	// opener is the last step that wrote it, other than by waiting for it.
	opener int32
}

func (t *trace) reset() {
	t.steps, t.uses, t.causes, t.objects, t.epoch = t.steps[:0], t.uses[:0], t.causes[:0], t.objects[:0], 0
}

func (t *trace) last() int32 { return int32(len(t.steps) - 1) }

func (t *trace) usesOf(s *step) []use     { return t.uses[s.uses.start:s.uses.end] }
func (t *trace) causesOf(s *step) []int32 { return t.causes[s.causes.start:s.causes.end] }

func (t *trace) newObject(id identity) int32 {
	o := extend(&t.objects)
	readers := o.readers[:0]
	*o = object{}
	o.id, o.writer, o.readers, o.lastUse, o.opener = id, none, readers, none, none
	return int32(len(t.objects) - 1)
}

// extend adds an element to a list, and leaves in it what an earlier run did. Filling that in place, field by field,
// is several times faster than appending a literal.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = slices.Grow(*list, 1)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// begin adds a step, whose readiness is left to the caller.
func (t *trace) begin(f *fiber) *step {
	uses, causes := int32(len(t.uses)), int32(len(t.causes))
	s := extend(&t.steps)
	s.fiber, s.epoch, s.uses, s.causes, s.final = f, t.epoch, span{uses, uses}, span{causes, causes}, false
	return s
}

// use records that the current step reads or writes an object.
func (t *trace) use(index int32, writes bool) *use {
	now := t.last()
	s, o := &t.steps[now], &t.objects[index]
	if o.lastUse < s.uses.start {
		o.lastUse = s.uses.end
		u := extend(&t.uses)
		*u = use{}
		u.object = index
		s.uses.end++
		o.shared, o.user = o.shared || o.user != nil && o.user != s.fiber, s.fiber
		if t.follow(s, o.writer); !writes {
			o.readers = append(o.readers, now)
		}
	}
	u := &t.uses[o.lastUse]
	if writes && !u.writes {
		for _, reader := range o.readers {
			t.follow(s, reader)
		}
		u.writes, o.writer, o.readers = true, now, o.readers[:0]
	}
	return u
}

// hasWritten reports whether the current step has written an object.
func (t *trace) hasWritten(index int32) bool { return t.objects[index].writer == t.last() }

// follow orders the current step after another fiber's.
func (t *trace) follow(s *step, cause int32) {
	if cause >= t.epoch && t.steps[cause].fiber != s.fiber {
		t.causes = append(t.causes, cause)
		s.causes.end++
	}
}
