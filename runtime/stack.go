package runtime

import "slices"

// stack is what a fiber still has to do. It is explicit, so recursion through effects cannot overflow.
//
// Besides frames it has registers, in which compiled code keeps its variables. Each activation of such code
// uses a window that starts at base. Frames protect the registers below top, and a new activation starts
// there, so one that no frame will return to is overwritten: a loop by tail calls runs in constant space.
type stack struct {
	frames    []frame
	registers []Value
	base, top int32
}

type frame struct {
	handler *Handler
	data    Value
	site    Site
	top     int32 // of the stack before this frame was pushed
}

// Push adds a frame, which will receive the result of whatever the fiber does next.
func (f *Fiber) Push(handler *Handler, data Value) {
	f.frames = append(f.frames, frame{handler, data, f.site, f.top})
}

func (f *Fiber) pop() (*Handler, Value) {
	last := len(f.frames) - 1
	top := &f.frames[last]
	handler, data := top.handler, top.data
	f.site, f.top = top.site, top.top
	f.frames = f.frames[:last]
	return handler, data
}

// keepRoom doubles a deep stack that the next turn could fill. Append would grow it by a quarter at a time,
// and copy it five times over.
func (f *Fiber) keepRoom() {
	const mostPerTurn = 4 * stepsPerTurn
	if depth := len(f.frames); depth > mostPerTurn && cap(f.frames)-depth < mostPerTurn {
		f.frames = append(make([]frame, 0, 2*depth), f.frames...)
	}
}

// NewWindow starts an activation and returns its registers, as many as there are.
func (f *Fiber) NewWindow() []Value {
	f.base = f.top
	return f.Registers()
}

// Registers returns the registers of the current activation, as many as there are.
func (f *Fiber) Registers() []Value { return f.registers[f.base:] }

// Window returns the registers of the current activation, at least size of them. Earlier windows become invalid.
func (f *Fiber) Window(size int) []Value {
	if lacking := size - len(f.Registers()); lacking > 0 {
		grown := slices.Grow(f.registers, max(lacking, len(f.registers)))
		f.registers = grown[:cap(grown)]
	}
	return f.Registers()
}

// PushWindow adds a frame that keeps the first live registers of the current activation.
// Its handler gets back to them with Reenter.
func (f *Fiber) PushWindow(handler *Handler, live int32) {
	f.Push(handler, Int(int(f.base)))
	f.top = f.base + live
}

// Reenter returns to the activation that pushed a frame, given the frame's data, and returns its registers.
func (f *Fiber) Reenter(data Value) []Value {
	f.base = int32(data.Int())
	return f.registers[f.base:]
}
