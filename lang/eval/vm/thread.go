// Package vm is the machine that compiled code and the built-in library share: the language's own kinds of value,
// and the Thread on which plain code runs.
package vm

import (
	"fmt"
	"io"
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
	fuel        int
	spunAt      int64 // the step count when fuel last ran out
	thrown      *Thrown
	jump        *Code // a tail call that waits for the Go stack to unwind
	nestedJumps int
	globals     []*[globalsPerPage]Value
	compiler    Compiler
	state       map[any]any
}

// callStack holds the plain calls in progress. It is empty between steps.
type callStack struct {
	registers []Value
	top       int
	callers   []rt.Site // up to depth
	depth     int
	locks     int // how many calls of Synchronized are among them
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
		compiler: compiler, fuel: fuelPerTurn, spunAt: -1, state: map[any]any{},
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

// Reserve returns fresh registers for a plain call. Release gives them back.
func (t *Thread) Reserve(size int) []Value {
	start := t.top
	if t.top += size; t.top > len(t.registers) {
		// Calls in progress keep their windows into the old array, so nothing is copied.
		t.registers = make([]Value, 2*t.top+32)
	}
	return t.registers[start:t.top]
}

// Release gives back the registers of the last Reserve.
func (t *Thread) Release(registers []Value) { t.top -= len(registers) }

// Descend records the start of a call from a site, and reports false if MakeRoom must do so instead.
// The two are apart so that Go can inline this one.
func (t *Thread) Descend(site rt.Site) bool {
	if inBrowser && t.depth%callsPerStack == callsPerStack-1 {
		return false
	}
	if t.fuel--; t.fuel < 0 || uint(t.depth) >= uint(len(t.callers)) {
		return false
	}
	t.callers[t.depth] = site
	t.depth++
	return true
}

// MakeRoom records a call for which the fuel or the call stack has run out.
func (t *Thread) MakeRoom(site rt.Site) {
	t.Fiber.MoveTo(site)
	t.Burn()
	if t.depth >= t.MaxDepth {
		t.Stop(Limit, fmt.Sprintf("stack overflow: calls nest more than %d deep", t.MaxDepth),
			"if this recursion builds an effect, delay the call with flatMap, *> or ZIO.suspendSucceed")
	}
	if inBrowser {
		runtime.Gosched()
	}
	if t.depth == len(t.callers) {
		t.callers = append(t.callers, make([]rt.Site, min(t.depth+16, t.MaxDepth-t.depth))...)
	}
	t.callers[t.depth] = site
	t.depth++
}

// Nest counts a level of a recursion in Go whose depth the program decides, such as through a chain of iterators.
// It shares the limit of plain calls, since an overflow of the Go stack is fatal. Unnest ends the level.
func (t *Thread) Nest() {
	if !t.Descend(0) {
		t.MakeRoom(0)
	}
}

// Unnest ends a level that Nest began.
func (t *Thread) Unnest() { t.depth-- }

// Ascend ends a call and releases its registers.
func (t *Thread) Ascend(registers []Value) {
	t.depth--
	t.Release(registers)
}

// Burn counts one iteration of a loop that may be endless. Now and then it lets other fibers run.
func (t *Thread) Burn() {
	if t.fuel--; t.fuel < 0 {
		t.refuel()
	}
}

// refuel pauses only a step that has burnt a whole tank by itself, so that short steps stay atomic.
func (t *Thread) refuel() {
	t.fuel = fuelPerTurn
	scheduler := t.Fiber.Scheduler()
	if scheduler.Steps() == t.spunAt {
		t.Suspend((*rt.Fiber).Spin)
	}
	t.spunAt = scheduler.Steps()
}

// Refuel makes the point at which a step is paused for spinning independent of the steps before it.
func (t *Thread) Refuel() { t.fuel = fuelPerTurn }

// Synchronized evaluates code that holds a lock on the JVM, and which a search therefore must not split.
func (t *Thread) Synchronized(body func() Value) Value {
	t.locks++
	defer func() { t.locks-- }()
	return body()
}

// IsSynchronized reports whether the running code is inside Synchronized.
func (t *Thread) IsSynchronized() bool { return t.locks > 0 }

// Suspend stops plain code in the middle of its step, while other fibers run. The wait is a call of the fiber's
// Block, Pause or Spin. Suspend returns the value that the fiber is resumed with. If that is a cause instead,
// it throws a defect's throwable, and abandons the step for any other cause.
func (t *Thread) Suspend(wait func(f *rt.Fiber) rt.Next) Value {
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

// Stream is one of the two output streams.
type Stream uint8

// The output streams.
const (
	Stdout Stream = iota
	Stderr
)

// Print writes text to an output stream.
func (t *Thread) Print(stream Stream, text string) {
	t.Fiber.Emit(rt.Event{Kind: rt.Printed, Object: stream, Text: text})
	out := t.World.Out
	if stream == Stderr {
		out = t.World.Err
	}
	_, _ = io.WriteString(out, Printable(text)) // Like the JVM's PrintStream, printing never fails.
}

// Args returns the command-line arguments, as a sequence of Strings.
func (t *Thread) Args() Value {
	args := new(ArraySeq)
	for _, arg := range t.World.Args {
		args.Items = append(args.Items, String(arg))
	}
	return rt.Of(args)
}
