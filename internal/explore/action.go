package explore

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// action is a step as other runs can know it: whose it is, and what it touches.
type action struct {
	fiber   identity
	kind    stepKind
	until   time.Duration // of a delayStep
	touches []touch       // sorted by object, if more than fewTouches
	// touched and written rule out most conflicts at a glance.
	touched, written sketch
}

// sketch stands for a set of objects, each by one bit in either word. Sets that share an object share bits in both.
type sketch struct{ low, high uint64 }

func sketchOf(object identity) sketch {
	return sketch{1 << (object % 64), 1 << (object * spread >> 58)}
}

func (s sketch) union(other sketch) sketch { return sketch{s.low | other.low, s.high | other.high} }

type touch struct {
	object identity
	writes bool
	// private is set for a nameless collection that only one fiber used in its run. Two such are taken to be different ones.
	private bool
}

// manners is how many different touches there are of one object.
const manners = 4

func (t touch) manner() (manner int) {
	if t.writes {
		manner |= 1
	}
	if t.private {
		manner |= 2
	}
	return manner
}

// finalAction is a step that conflicts with every other.
func finalAction(fiber identity) action {
	everything := sketch{math.MaxUint64, math.MaxUint64}
	return action{fiber: fiber, touched: everything, written: everything}
}

// mayConflict rules out most actions of other fibers, and is small enough to be inlined in the loops that go through a run.
func (a *action) mayConflict(b *action) bool {
	return a.written.low&b.touched.low|a.touched.low&b.written.low != 0 && a.written.high&b.touched.high|a.touched.high&b.written.high != 0
}

// conflicts reports whether the order of two fibers' steps can matter. An action with no touches is a finalAction.
func (a *action) conflicts(b *action) bool {
	if len(a.touches) > len(b.touches) {
		a, b = b, a
	}
	for _, x := range a.touches {
		for _, y := range b.near(x.object) {
			if x.object == y.object && (x.writes || y.writes) && (!x.private || !y.private) {
				return true
			}
		}
	}
	return a.touches == nil
}

// includes reports whether whatever conflicts with b conflicts with a too.
func (a *action) includes(b *action) bool {
	return a == b || a.touches == nil || b.touches != nil && !slices.ContainsFunc(b.touches, func(y touch) bool {
		return !slices.ContainsFunc(a.near(y.object), func(x touch) bool { return x.object == y.object && (x.writes || !y.writes) })
	})
}

// fewTouches is how many are searched one by one. A step that forks a crowd, or computes at length, has thousands.
const fewTouches = 16

// near returns a few of the action's touches, among which are all that it has of an object.
func (a *action) near(object identity) []touch {
	if len(a.touches) <= fewTouches {
		return a.touches
	}
	return seek(a.touches, object)
}

func seek(sorted []touch, object identity) []touch {
	at, _ := slices.BinarySearchFunc(sorted, object, func(t touch, object identity) int { return cmp.Compare(t.object, object) })
	return sorted[at:min(at+manners, len(sorted))]
}

// sortTouches also drops the repeats that nameless objects of one kind make.
func sortTouches(touches []touch) []touch {
	slices.SortFunc(touches, func(a, b touch) int { return cmp.Or(cmp.Compare(a.object, b.object), a.manner()-b.manner()) })
	return slices.Compact(touches)
}

// catalogue keeps one lasting copy of each action, for all the nodes that have it.
type catalogue map[identity]*action

const maxCatalogue = 1 << 16

// keep returns the lasting copy of an action.
func (c catalogue) keep(a *action) *action {
	key := a.fiber.derive(int(a.kind))
	for _, t := range a.touches {
		key = (key*spread + t.object).derive(t.manner())
	}
	kept := c[key]
	if kept == nil {
		if len(c) == maxCatalogue {
			clear(c)
		}
		kept = new(*a)
		kept.touches, c[key] = slices.Clone(a.touches), kept
	}
	return kept
}
