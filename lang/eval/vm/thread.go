// Package vm is the machine that compiled code and the built-in library share: the language's own kinds of value,
// and the Thread on which plain code runs.
package vm

import (
	"slices"

	"runtime"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/world"
	rt "zrepl/runtime"
)

// Thread is the state of one run of a program, and the rt.Host of its scheduler. Fibers take turns on it.
type Thread struct {
	// Fiber is the fiber whose step is being taken.
	Fiber *rt.Fiber
	World *world.World
	Sites *ir.Sites
	// MaxDepth is how deeply plain calls may nest.
	MaxDepth int
	// MaxMemory is how many bytes the program may hold.
	MaxMemory uint64

	callStack
	fuel       int
	spunAt     int64 // the step count when fuel last ran out
	spunIn     int64 // and the turn
	operations int   // calls of Atomically so far
	thrown     *Thrown
	globals    []*[globalsPerPage]Value
	compiler   Compiler
	display    display
	state      map[any]any
	locks      map[lockName]*rt.Lock // that are held across a Suspend
}

// DefaultMaxDepth is several times what the JVM allows by default.
const DefaultMaxDepth = 100_000

// fuelPerTurn is how many calls and loop iterations take about as long as a fiber's full turn.
const fuelPerTurn = 100_000

// A browser gives WebAssembly a stack for only a few thousand calls. Go empties it whenever a goroutine yields,
// so there a deep recursion yields once in callsPerStack.
const (
	inBrowser     = runtime.GOARCH == "wasm"
	callsPerStack = 64
)

// NewThread returns the state for a new run.
func NewThread(compiler Compiler, sites *ir.Sites, outside *world.World) *Thread {
	return &Thread{
		World: outside, Sites: sites, MaxDepth: DefaultMaxDepth, MaxMemory: DefaultMaxMemory,
		compiler: compiler, fuel: fuelPerTurn, spunAt: -1, state: map[any]any{}, locks: map[lockName]*rt.Lock{},
	}
}

// ThreadOf returns the thread, made ready for a step of f. An rt.Op or rt.Handler needs it to call into the language.
func ThreadOf(f *rt.Fiber) *Thread { return f.Host().(*Thread).on(f) }

func (t *Thread) on(f *rt.Fiber) *Thread {
	if t.Fiber != f {
		t.Fiber = f
	}
	return t
}

// State returns the run's one value of type S, which starts as zero. It is the library's alternative to a global.
func State[S any](t *Thread) *S {
	state, ok := t.state[(*S)(nil)].(*S)
	if !ok {
		state = new(S)
		t.state[(*S)(nil)] = state
	}
	return state
}

// Globals are added while a program runs, and are kept in pages so that their addresses never change.
const globalsPerPage = 32

// Global returns the address of a global slot.
func (t *Thread) Global(slot int) *Value {
	page := uint(slot) / globalsPerPage
	for page >= uint(len(t.globals)) {
		t.globals = append(t.globals, new([globalsPerPage]Value))
	}
	return &t.globals[page][uint(slot)%globalsPerPage]
}

// Burn counts one iteration of a loop that may be endless. Now and then it lets other fibers run.
func (t *Thread) Burn() {
	if t.fuel--; t.fuel < 0 {
		t.outOfFuel()
	}
}

// outOfFuel pauses only a step that has burnt a whole tank by itself, so that short steps stay atomic.
// A turn that has burnt one is over.
func (t *Thread) outOfFuel() {
	f := t.Fiber
	t.checkTime(f)
	t.Refuel()
	scheduler := f.Scheduler()
	if scheduler.Steps() == t.spunAt {
		t.Suspend((*rt.Fiber).Spin)
	} else if scheduler.Turn() == t.spunIn {
		f.UseUpTurn()
	}
	t.spunAt, t.spunIn = scheduler.Steps(), scheduler.Turn()
}

// checkTime follows whatever may have taken long and burnt little. If the clock is late, that counts as a tank.
func (t *Thread) checkTime(f *rt.Fiber) {
	if f.HasTicked() {
		t.keepTime()
	}
}

//go:noinline
func (t *Thread) keepTime() {
	if t.Fiber.KeepTime() {
		t.fuel = 0
	}
}

// Fuel changes with each call and each turn of a loop.
func (t *Thread) Fuel() int { return t.fuel }

// Refuel makes the point at which a step is paused for spinning independent of the steps before it.
func (t *Thread) Refuel() { t.fuel = fuelPerTurn }

// Atomically evaluates a by-name body that is one operation of a concurrent object, and which a search therefore
// must not split. Code of the program's own that it calls is no part of that.
func (t *Thread) Atomically(body Value) Value {
	if !t.Fiber.Scheduler().IsSearched() || t.Operation() != 0 {
		return t.Force(body)
	}
	outer := t.operation
	defer func() { t.operation = outer }()
	t.operations++
	t.operation = operation{t.operations, t.Fiber.Site()}
	return t.Force(body)
}

// AssumeIfWritten tells a search what it takes for granted, if the program itself has called one of some members.
// The library's own calls of them decide nothing that the program sees.
func (t *Thread) AssumeIfWritten(clause string, members ...string) {
	if origin, _ := t.Sites.Origin(t.Fiber.Site()); slices.Contains(members, origin.Operator) {
		t.Fiber.Emit(rt.Event{Kind: rt.Assumed, Text: clause})
	}
}

// Operation returns a number for the call of Atomically that the running code is part of, or zero.
func (t *Thread) Operation() int {
	if t.operation.site != t.Fiber.Site() {
		return 0
	}
	return t.operation.number
}

// Interleave implements rt.Host.
func (t *Thread) Interleave(f *rt.Fiber) { t.on(f).Suspend((*rt.Fiber).Interleave) }

// Suspend stops plain code in the middle of its step, while other fibers run. The wait is a call of the fiber's
// Block, Pause or Spin. Suspend returns the value that the fiber is resumed with. If that is a cause instead,
// it throws a defect's throwable, and abandons the step for any other cause.
func (t *Thread) Suspend(wait func(f *rt.Fiber) rt.Next) Value {
	t.publishLocks()
	f, own := t.Fiber, t.callStack
	t.callStack = callStack{}
	next := wait(f)
	t.Fiber, t.callStack = f, own
	switch cause := next.Raised(); {
	case cause == nil:
		value, _ := next.Returned()
		return value
	case cause.Kind == rt.CauseDie:
		return t.Raise(cause.Value)
	default:
		panic(cause)
	}
}

// Block is Suspend for a wait on a Blocker.
func (t *Thread) Block(blocker rt.Blocker) {
	t.Suspend(func(f *rt.Fiber) rt.Next { return f.Block(blocker) })
}
