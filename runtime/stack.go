package runtime

// stack is what a fiber still has to do. It is explicit, so recursion through effects cannot overflow.
//
// Besides frames it has registers, in which compiled code keeps its variables. Each activation of such code
// uses a Window that starts at base. Frames protect the registers below top, and a new activation starts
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

// pop returns the frame that it takes off, which the next Push overwrites.
func (f *Fiber) pop() *frame {
	top := &f.frames[len(f.frames)-1]
	f.frames = f.frames[:len(f.frames)-1]
	f.site, f.top = top.site, top.top
	return top
}

// keepRoom doubles a deep stack that the next turn could fill. Append would grow it by a quarter at a time,
// and copy it five times over.
func (f *Fiber) keepRoom() {
	const mostPerTurn = 4 * stepsPerTurn
	if depth := len(f.frames); depth > mostPerTurn && cap(f.frames)-depth < mostPerTurn {
		f.frames = append(make([]frame, 0, 2*depth), f.frames...)
	}
}
