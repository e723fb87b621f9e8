// Package fingerprint reduces the state of a run, between two turns, to 128 bits. Two states of one program that have
// the same fingerprint go on in the same ways.
//
// It reads everything that the run's fibers, scheduler and thread can reach, by reflection, so a new field or kind of
// value takes part without a word. exceptions.go lists all that is left out, with the reasons. A state that holds
// something unreadable, such as a Go stack or a closure, has no fingerprint.
package fingerprint

import (
	"cmp"
	"hash/maphash"
	"slices"
	"time"
	"unsafe"

	"zrepl/internal/session"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Sum is a fingerprint. Among a billion states, the chance that two share one is below 10⁻²⁰.
type Sum [2]uint64

// State is a run that stands between two turns.
type State struct {
	Session *session.Session
	Output  []byte
	// FiberName returns what stands for a fiber's number, which depends on the order of unrelated forks.
	FiberName func(number int32) uint64
	// Labels are the caller's names for shared objects. Those of the objects that can be reached count as state.
	Labels []Label
	// IsLabelled reports whether one of them is for an address.
	IsLabelled func(unsafe.Pointer) bool
	// Extra is whatever else the caller's own state holds.
	Extra []uint64
}

// Label names the object that a pointer, or any other comparable value, stands for.
type Label struct {
	Object any
	Name   uint64
}

// Taker takes the fingerprints of the runs of one program. The zero Taker is ready.
type Taker struct {
	walker
	seeds     [2]maphash.Seed
	liveness  vm.Liveness
	fibers    []namedFiber
	sleepers  []namedSleeper
	registers []int
}

type namedFiber struct {
	name uint64
	*rt.Fiber
}

type namedSleeper struct {
	name uint64
	left time.Duration
}

// BeginRun must come before each run.
func (t *Taker) BeginRun() { t.constants.run++ }

// Work returns how many words the last Take read.
func (t *Taker) Work() int { return len(t.words) + len(t.state.Labels) }

// Obstacle names what the last Take could not read, if it failed.
func (t *Taker) Obstacle() string { return t.obstacle }

// Take returns the fingerprint of a state, and false if it has none.
func (t *Taker) Take(state *State) (Sum, bool) {
	if t.seeds[0] == (maphash.Seed{}) {
		t.seeds = [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	}
	scheduler := state.Session.Scheduler()
	if t.reset(state); scheduler.HasExecutors() {
		t.obstacle = "an executor"
		return Sum{}, false
	}
	if !t.writeFibers(scheduler) {
		return Sum{}, false
	}
	t.writeTimers(scheduler)
	t.Value(rt.Of(scheduler))
	t.Value(rt.Of(state.Session))
	t.words = append(t.words, state.Extra...)
	t.words = append(t.words, maphash.Bytes(t.seeds[0], state.Output), maphash.Bytes(t.seeds[1], state.Output))
	if t.finish(); t.obstacle != "" {
		return Sum{}, false
	}
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&t.words[0])), 8*len(t.words))
	return Sum{maphash.Bytes(t.seeds[0], bytes), maphash.Bytes(t.seeds[1], bytes)}, true
}

// writeFibers takes the live fibers in the order of their names, each with its live registers.
func (t *Taker) writeFibers(scheduler *rt.Scheduler) bool {
	t.fibers = t.fibers[:0]
	for f := range scheduler.Roots() {
		t.fibers = append(t.fibers, namedFiber{t.state.FiberName(f.ID().Number), f})
	}
	for i := 0; i < len(t.fibers); i++ {
		if t.fibers[i].IsInPlainCode() {
			t.obstacle = "a Go stack"
			return false
		}
		for f := range t.fibers[i].Children() {
			t.fibers = append(t.fibers, namedFiber{t.state.FiberName(f.ID().Number), f})
		}
	}
	slices.SortFunc(t.fibers, func(a, b namedFiber) int { return cmp.Compare(a.name, b.name) })
	t.word(uint64(len(t.fibers)))
	for _, f := range t.fibers {
		t.Value(rt.Of(f.Fiber))
		t.registers = t.liveness.Append(t.registers[:0], f.Fiber)
		t.word(uint64(len(t.registers)))
		all, _ := f.Registers()
		for _, at := range t.registers {
			if t.word(uint64(at)); at < len(all) { // Code that has yet to widen its window has written nothing beyond it.
				t.Value(all[at])
			}
		}
	}
	return true
}

// writeTimers takes how long each timer has left, so that a loop which sleeps can come back to the same state.
func (t *Taker) writeTimers(scheduler *rt.Scheduler) {
	t.sleepers = t.sleepers[:0]
	for f, left := range scheduler.Sleepers() {
		t.sleepers = append(t.sleepers, namedSleeper{t.state.FiberName(f.ID().Number), left})
	}
	slices.SortFunc(t.sleepers, func(a, b namedSleeper) int { return cmp.Compare(a.name, b.name) })
	t.word(uint64(len(t.sleepers)))
	for _, s := range t.sleepers {
		t.words = append(t.words, s.name, uint64(s.left))
	}
}
