package explore

import (
	"iter"
	"slices"
	"time"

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

// trace is the steps of one run, with the order that every equivalent run keeps among them. Its parts refer to
// each other by index, so that they are reused from run to run and the collector need not look into them.
type trace struct {
	steps    []step
	uses     []use
	causes   []int32
	wakers   []int32
	reads    []read
	objects  []object
	timeUses []timeUse
	// epoch is the first step since the program was last idle. Only a delay moves anything across such a moment,
	// and horizon is the first step that is recent enough for that.
	epoch, horizon int32
	epochTimes

	// So many steps are the same as when the trace was last ordered, and last described.
	ordered, described int32
}

// stepKind tells a fiber's turns from the steps that only the search knows.
type stepKind uint8

const (
	turnStep     stepKind = iota
	lookStep              // a fiber finds its inbox empty, before a turn that acts; see look.go
	overrideStep          // a transaction that was woken gets ahead of a signal
	delayStep             // the epoch that begins is to have a delay; see slack.go
)

// step is one turn of one fiber, or a part of one. Its spans are of the trace's uses and causes.
type step struct {
	fiber int32 // in order of appearance
	epoch int32
	// time is the logical time after it, or that which a delayStep aims for.
	time time.Duration
	due  time.Duration // the deadline that it wakes from, if a delay has ended its sleep
	kind stepKind
	// signals is set if it sends one, and overridable if an overrideStep could take its place.
	signals, overridable bool
	uses                 span
	// causes are the latest earlier steps that it conflicts with.
	causes span
	// clock is left to an order.
	clock clock
	readiness
	// final is set if the step ended the run, and so conflicts with all others.
	final bool
	plain bool // it uses plain data
	// outruns is set if it does so after it has let another fiber run, which could have come first.
	outruns bool
}

type span struct{ start, end int32 }

// readiness is what let a fiber take a step. A fiber that had waited needs either its signal or all its wakers.
type readiness struct {
	signal int32
	wakers span // in ascending order
	waited bool
}

// use is a step's access to an object.
type use struct {
	object int32
	// site is set for plain data, and locks are the monitors that were held whenever the step used it.
	site  rt.Site
	locks lockSet
	// seam, unless zero, is the place before which the step could be split, to let other fibers in.
	// lockedSeam is one inside a synchronized block.
	seam, lockedSeam place
	writes           bool
	// unguarded is set for the program's own data that is not made for sharing, and unprotected if no lock was held.
	unguarded, unprotected bool
}

// lockSet has a bit for each of a run's first monitors.
type lockSet uint64

// isDataRaceWith is for two uses that conflict and are in no fixed order.
func (u *use) isDataRaceWith(other *use) bool {
	return u.unprotected || other.unprotected || u.unguarded && u.locks != 0 && other.locks != 0 && u.locks&other.locks == 0
}

// read is a link in the list of the steps that have read an object, which starts with the latest.
type read struct{ step, earlier int32 }

// object is the state of something that steps use.
type object struct {
	id       identity
	declared rt.Site
	user     int32 // the last fiber to use it
	lastUse  int32 // index in uses
	writer   int32
	lastRead int32 // index in reads, if there is one since the writer
	// opener is the last step that wrote it, other than by waiting for it.
	opener int32
	lock   lockSet // its bit, if it is a monitor

	// nameless is set if its making went unseen. Its id then only tells what kind of thing it is.
	nameless        bool
	isData          bool // a Ref, or what plain code uses
	isCollection    bool
	isQueue, isTRef bool
	shared          bool // by two fibers or more
}

// extent is how far a trace has come.
type extent struct {
	steps, uses, causes, wakers, reads, timeUses int
	epoch, horizon                               int32
	epochTimes
}

func (t *trace) extent() extent {
	return extent{len(t.steps), len(t.uses), len(t.causes), len(t.wakers), len(t.reads), len(t.timeUses), t.epoch, t.horizon, t.epochTimes}
}

// cutBack returns the trace to an earlier extent, at which its objects were as given.
func (t *trace) cutBack(to extent, objects []object) {
	t.steps, t.uses, t.causes, t.wakers, t.reads = t.steps[:to.steps], t.uses[:to.uses], t.causes[:to.causes], t.wakers[:to.wakers], t.reads[:to.reads]
	t.objects, t.timeUses = append(t.objects[:0], objects...), t.timeUses[:to.timeUses]
	t.epoch, t.horizon, t.epochTimes = to.epoch, to.horizon, to.epochTimes
	t.ordered, t.described = min(t.ordered, int32(to.steps)), min(t.described, int32(to.steps))
}

func (t *trace) last() int32 { return int32(len(t.steps) - 1) }

func (t *trace) usesOf(s *step) []use     { return t.uses[s.uses.start:s.uses.end] }
func (t *trace) causesOf(s *step) []int32 { return t.causes[s.causes.start:s.causes.end] }

func (t *trace) newObject(id identity) int32 {
	o := extend(&t.objects)
	o.id, o.user, o.lastUse, o.writer, o.lastRead, o.opener = id, none, none, none, none, none
	return int32(len(t.objects) - 1)
}

// extend adds a zero element to a list. Filling that in place is several times faster than appending a literal.
func extend[T any](list *[]T) *T {
	var zero T
	*list = append(*list, zero)
	return &(*list)[len(*list)-1]
}

// begin adds a step, whose readiness is left to the caller.
func (t *trace) begin(fiber int32) *step {
	uses, causes := int32(len(t.uses)), int32(len(t.causes))
	s := extend(&t.steps)
	s.fiber, s.epoch, s.time, s.uses, s.causes = fiber, t.epoch, t.now, span{uses, uses}, span{causes, causes}
	return s
}

// use records that the current step reads or writes an object.
func (t *trace) use(index int32, writes bool) *use {
	now := len(t.steps) - 1
	s, o := &t.steps[now], &t.objects[index]
	if o.lastUse < s.uses.start {
		o.lastUse = s.uses.end
		s.uses.end++
		extend(&t.uses).object = index
		if o.user != s.fiber {
			o.shared, o.user = o.user != none, s.fiber
		}
		if o.shared {
			t.follow(s, o.writer)
		}
		if !writes {
			t.reads, o.lastRead = append(t.reads, read{int32(now), o.lastRead}), int32(len(t.reads))
		}
	}
	u := &t.uses[o.lastUse]
	if writes && !u.writes {
		if o.shared && o.lastRead != none {
			t.followReads(s, o.lastRead)
		}
		u.writes, o.writer, o.lastRead = true, int32(now), none
	}
	return u
}

// hasWritten reports whether the current step has written an object.
func (t *trace) hasWritten(index int32) bool { return t.objects[index].writer == t.last() }

// follow orders the current step after another fiber's.
func (t *trace) follow(s *step, cause int32) {
	if cause >= t.horizon && t.steps[cause].fiber != s.fiber {
		t.causes = append(t.causes, cause)
		s.causes.end++
	}
}

// followReads is follow for each of a list of reads, from the earliest.
func (t *trace) followReads(s *step, latest int32) {
	start := len(t.causes)
	for at := latest; at != none; at = t.reads[at].earlier {
		t.follow(s, t.reads[at].step)
	}
	slices.Reverse(t.causes[start:])
}

// clashes yields the pairs of uses by which two steps of a finished run conflict.
func (t *trace) clashes(first, second *step) iter.Seq2[*use, *use] {
	return func(yield func(a, b *use) bool) {
		for at := first.uses.start; at < first.uses.end; at++ {
			t.objects[t.uses[at].object].lastUse = at
		}
		for at := second.uses.start; at < second.uses.end; at++ {
			b := &t.uses[at]
			other := t.objects[b.object].lastUse
			if other < first.uses.start || other >= first.uses.end {
				continue
			}
			if a := &t.uses[other]; (a.writes || b.writes) && !yield(a, b) {
				return
			}
		}
	}
}
