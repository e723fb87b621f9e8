package search

import (
	"math"
	"slices"

	"zrepl/internal/explore/replay"
	rt "zrepl/runtime"
)

// none is the index of no step, actor or object, and never is later than any step.
const (
	none  = -1
	never = math.MaxInt32
)

// trace is the steps of a run so far, with their happens-before order. It grows a step at a time, and undo takes the
// last one back. Its parts refer to each other by index, which holds in every run that begins with the same steps.
type trace struct {
	steps   []step
	uses    []use
	reads   []read
	actors  []actor
	objects []object
	clocks  clocks
	// edits holds actors as they were before a step changed them.
	edits []edit

	// causes are the latest steps of other actors that the last step conflicts with, or had to wait for.
	// races are those of them that could have come after it instead.
	causes, races []int32
	// enablers are the steps without which the open step could not have been taken.
	enablers []int32
	isOpen   bool
}

// step is one turn of a fiber, or one move of the clock.
type step struct {
	actor int32
	// clock knows the steps of other actors that happen before it, and after is the latest of all that do.
	clock clock
	after int32
	// barrier is the latest step, up to this one, across which nothing can move: a long idle time.
	// jump is the latest at which the program was idle at all.
	barrier, jump int32
	// before is how long the trace's lists were.
	before struct{ uses, reads, actors, objects, clocks, edits int32 }
	// isTimeout is set for a step of the fiber that is the timer of a timeout.
	isTimeout bool
	// joins is the actor whose end it had to wait for, or zero.
	joins int32
	// isPlain is set if some use is by plain code, and outruns if one comes after the step has let another fiber run.
	isPlain, outruns bool
}

// actor is whatever takes steps: a fiber, the clock, or one of the signals that a fiber relays in any order.
type actor struct {
	name, parent name
	base         name  // see namer
	number       int32 // of a fiber
	// last is its latest step or, before its first, the one that started it.
	last int32
	// self is the first of its own objects.
	self int32
	// readyFrom is the step from which on it may have been ready, or never.
	readyFrom int32
	// gate is the object whose writing ends the fiber's wait. It is set until the fiber goes on from there.
	gate int32
	// branches are the actors that it waits for all of, unless one fails.
	branches []int32
	isDone   bool
	// signals are the actors that relay its signal. Its next step comes after all of theirs.
	signals []int32
}

// The objects of an actor. Each of its steps writes self, and so does a signal to it. Its last step writes ended.
// A wait that is for no fiber, promise or parallel operator ends when another step writes wakeUp.
const (
	selfObject = iota
	endedObject
	wakeUpObject
	familyObject
	objectsPerActor
)

type edit struct {
	index int32
	old   actor
}

// object is something that steps share.
type object struct {
	name, base name
	history
	lastUse int32 // index in uses

	// isFound is set if its making went unseen, so that it may be older than the step that first used it.
	isFound  bool
	kind     objectKind
	declared rt.Site
	lock     lockSet // its bit, if it is a monitor
}

// history is what the steps so far have done to an object.
type history struct {
	writer   int32
	lastRead int32 // index in reads, if there is one since the writer
	// opener is the last step that wrote it in a way that ends a wait.
	opener int32
	user   int32 // the last actor
}

type objectKind uint8

const (
	runtimeObject objectKind = iota
	dataObject               // a Ref, or what plain code uses
	queueObject
	trefObject
	otherObject
)

// read is a link in the list of the steps that have read an object, which starts with the latest.
type read struct{ step, earlier int32 }

// use is a step's access to an object.
type use struct {
	object        int32
	writes, opens bool
	// unguarded and unprotected are as in a replay.PlainUse.
	unguarded, unprotected bool
	old                    history

	// site is set for plain code, and locks are the monitors that were held whenever the step used the object.
	site  rt.Site
	locks lockSet
	// split, unless zero, is where the step could be split before this use. lockedSplit is inside a synchronized block.
	split, lockedSplit replay.Place
}

// lockSet has a bit for each of a run's first monitors.
type lockSet uint64

func (t *trace) last() int32 { return int32(len(t.steps) - 1) }

func (t *trace) usesOf(index int32) []use {
	if index == t.last() {
		return t.uses[t.steps[index].before.uses:]
	}
	return t.uses[t.steps[index].before.uses:t.steps[index+1].before.uses]
}

// extend adds a zero element to a list. Filling that in place is several times faster than appending a literal.
func extend[T any](list *[]T) *T {
	var zero T
	*list = append(*list, zero)
	return &(*list)[len(*list)-1]
}

// edit returns an actor that the last step is about to change.
func (t *trace) edit(index int32) *actor {
	t.edits = append(t.edits, edit{index, t.actors[index]})
	return &t.actors[index]
}

// open begins a step.
func (t *trace) open(actor int32) *step {
	barrier, jump := int32(none), int32(none)
	if last := t.last(); last != none {
		barrier, jump = t.steps[last].barrier, t.steps[last].jump
	}
	s := extend(&t.steps)
	s.actor, s.barrier, s.jump = actor, barrier, jump
	b := &s.before
	b.uses, b.reads, b.actors = int32(len(t.uses)), int32(len(t.reads)), int32(len(t.actors))
	b.objects, b.clocks, b.edits = int32(len(t.objects)), int32(len(t.clocks.nodes)), int32(len(t.edits))
	t.isOpen, t.enablers = true, t.enablers[:0]
	return s
}

// useNow returns the last step's use of an object, or nil.
func (t *trace) useNow(index int32) *use {
	if at := t.objects[index].lastUse; at >= t.steps[t.last()].before.uses && int(at) < len(t.uses) && t.uses[at].object == index {
		return &t.uses[at]
	}
	return nil
}

// use records that the open step reads or writes an object.
func (t *trace) use(index int32, writes bool) *use {
	u := t.useNow(index)
	if u == nil {
		t.objects[index].lastUse = int32(len(t.uses))
		u = extend(&t.uses)
		u.object, u.old = index, t.objects[index].history
	}
	u.writes = u.writes || writes
	return u
}

// conflicts appends the latest steps that an access to an object would conflict with. Earlier ones happen before those.
func (t *trace) conflicts(steps []int32, object int32, writes bool) []int32 {
	o := &t.objects[object]
	if writes {
		for at := o.lastRead; at != none; at = t.reads[at].earlier {
			steps = append(steps, t.reads[at].step)
		}
	}
	if o.writer != none && (!writes || o.lastRead == none) {
		steps = append(steps, o.writer)
	}
	return steps
}

// close ends the open step. It gives that its place in the order, and finds its races.
func (t *trace) close() {
	now := t.last()
	s := &t.steps[now]
	t.isOpen, t.causes = false, t.causes[:0]
	for _, u := range t.usesOf(now) {
		t.causes = t.conflicts(t.causes, u.object, u.writes)
		o := &t.objects[u.object]
		if o.user = s.actor; u.opens {
			o.opener = now
		}
		if u.writes {
			o.writer, o.lastRead = now, none
		} else {
			t.reads, o.lastRead = append(t.reads, read{now, o.lastRead}), int32(len(t.reads))
		}
	}
	t.order(s)
	t.actors[s.actor].last = now // Whoever opened the step has called edit.
}

func (t *trace) order(s *step) {
	t.clocks.seal()
	if s.after = t.actors[s.actor].last; s.after != none && t.steps[s.after].actor == s.actor {
		s.clock = t.steps[s.after].clock
	} else {
		t.enablers = append(t.enablers, s.after)
	}
	isKnown := func(step int32) bool {
		return step <= s.barrier || t.steps[step].actor == s.actor || t.clocks.at(s.clock, t.steps[step].actor) > step
	}
	learn := func(step int32) {
		s.clock, s.after = t.clocks.with(s.clock, t.steps[step].actor, step+1), max(s.after, step)
	}
	for _, enabler := range t.enablers {
		if !isKnown(enabler) {
			s.clock = t.clocks.join(s.clock, t.steps[enabler].clock)
			learn(enabler)
		}
	}
	// A cause races with the step unless it happens before another. So the latest come first.
	if t.races = t.races[:0]; len(t.causes) > 1 {
		slices.Sort(t.causes)
	}
	for _, cause := range slices.Backward(t.causes) {
		if !isKnown(cause) {
			s.clock, t.races = t.clocks.join(s.clock, t.steps[cause].clock), append(t.races, cause)
			learn(cause)
		}
	}
	t.causes = append(t.causes, t.enablers...)
}

// happensBefore reports whether a step is another, or comes before it in every equivalent run.
func (t *trace) happensBefore(early, late int32) bool {
	if late == none {
		return false
	}
	actor, s := t.steps[early].actor, &t.steps[late]
	return early <= s.barrier || actor == s.actor && early <= late || t.clocks.at(s.clock, actor) > early
}

// undo takes back the last step, but for the actors and objects that it has added.
func (t *trace) undo() {
	b := &t.steps[t.last()].before
	for _, u := range t.uses[b.uses:] {
		t.objects[u.object].history = u.old
	}
	for i := len(t.edits) - 1; i >= int(b.edits); i-- {
		t.actors[t.edits[i].index] = t.edits[i].old
	}
	t.uses, t.reads, t.edits = t.uses[:b.uses], t.reads[:b.reads], t.edits[:b.edits]
	t.clocks.cutBack(b.clocks)
	t.steps, t.isOpen = t.steps[:t.last()], false
}
