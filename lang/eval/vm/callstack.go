package vm

import (
	"fmt"
	"runtime"
	"slices"

	rt "zrepl/runtime"
)

// callStack holds the plain calls in progress. It is empty between steps.
type callStack struct {
	registers []Value
	top       int
	callers   []caller // up to depth
	depth     int
	nesting   int // how many calls of Continue are among them
	holds     []hold
	operation operation
}

// operation is a call of Atomically, from a site in the program.
type operation struct {
	number int
	site   rt.Site
}

// caller is where a call was made. An OpCall also says how to go on, since it makes no call in Go.
type caller struct {
	site rt.Site
	fuel int32 // that was left, which tells the calls from one site apart
	in   *Instr
	r    rt.Window
}

// reserve returns a fresh window for a plain call, and unreserve gives it back.
func (t *Thread) reserve(size int) rt.Window {
	start := t.top
	if t.top += size; t.top > len(t.registers) {
		// Calls in progress keep their windows into the old array, so nothing is copied.
		t.registers = make([]Value, 2*t.top+32)
	}
	return rt.WindowAt(t.registers, start, size)
}

// unreserve gives back the window of the last reserve.
func (t *Thread) unreserve(r rt.Window) { t.top -= r.Size() }

// widen replaces the window of the last reserve with a larger one that holds the same.
func (t *Thread) widen(r rt.Window, size int) rt.Window {
	held := r.Values()
	t.unreserve(r)
	wider := t.reserve(size)
	copy(wider.Values(), held)
	return wider
}

// descend records the start of a call from a site, and reports false if makeRoom must do so instead.
// The two are apart so that Go can inline this one.
func (t *Thread) descend(site rt.Site) bool {
	if inBrowser && t.depth%callsPerStack == callsPerStack-1 {
		return false
	}
	if t.fuel--; t.fuel < 0 || uint(t.depth) >= uint(len(t.callers)) {
		return false
	}
	t.callers[t.depth].site, t.callers[t.depth].fuel = site, int32(t.fuel)
	t.depth++
	return true
}

// makeRoom records a call for which the fuel or the call stack has run out.
func (t *Thread) makeRoom(site rt.Site) {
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
		t.callers = append(t.callers, make([]caller, min(t.depth+16, t.MaxDepth-t.depth))...)
	}
	t.callers[t.depth].site, t.callers[t.depth].fuel = site, int32(t.fuel)
	t.depth++
}

// ProgramCall identifies the innermost call in progress that the program made, by its site and the fuel that was left.
func (t *Thread) ProgramCall() (site rt.Site, fuel int) {
	for _, c := range slices.Backward(t.callers[:t.depth]) {
		if c.site != 0 {
			return c.site, int(c.fuel)
		}
	}
	return 0, 0
}

// Nest counts a level of a recursion in Go whose depth the program decides, such as through a chain of iterators.
// It shares the limit of plain calls, since an overflow of the Go stack is fatal. Unnest ends the level.
func (t *Thread) Nest() {
	if !t.descend(0) {
		t.makeRoom(0)
	}
}

// Unnest ends a level that Nest began.
func (t *Thread) Unnest() { t.depth-- }
