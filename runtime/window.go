package runtime

import (
	"slices"
	"unsafe"
)

// Window is the registers in which one activation of compiled code keeps its variables.
//
// It is a bare pointer, since a slice would take three machine registers in every call and a bounds check in every
// use, which comes to a third of all that compiled code does. Register 0 is a header that holds the window's size,
// and code must not use a register before it has made sure of that.
type Window struct{ header *Value }

// Register is a position in a Window, in bytes.
type Register uintptr

// Nth returns the register with an index. The first that code may use is 1.
func Nth(index int) Register { return Register(index) * Register(unsafe.Sizeof(Value{})) }

// WindowAt makes a window of size values, from start on. The slice must hold them.
func WindowAt(values []Value, start, size int) Window {
	w := windowAt(values, start)
	*w.header = Value{word: uint64(size)} // With an old pointer beside it, a search would take the size for a type.
	return w
}

func windowAt(values []Value, start int) Window {
	return Window{(*Value)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(values)), Nth(start)))}
}

// Size returns the number of registers, the header included.
func (w Window) Size() int { return int(w.header.word) }

// Values returns the registers that follow the header.
func (w Window) Values() []Value { return unsafe.Slice(w.header, w.Size())[1:] }

// HasRoom reports whether a new activation would have so many registers.
func (f *Fiber) HasRoom(size int) bool { return size <= len(f.registers)-int(f.top) }

// MakeRoom makes HasRoom true. Registers keep their values, but earlier windows become invalid.
func (f *Fiber) MakeRoom(size int) { f.grow(int(f.top) + size) }

func (f *Fiber) grow(total int) {
	if len(f.registers) == 0 {
		f.borrowRegisters()
	}
	if lacking := total - len(f.registers); lacking > 0 {
		grown := slices.Grow(f.registers, max(lacking, len(f.registers)))
		f.registers = grown[:cap(grown)]
	}
}

// NewWindow starts an activation, for which there must be room, in all the registers that no frame protects.
func (f *Fiber) NewWindow() Window {
	f.base = f.top
	return WindowAt(f.registers, int(f.top), len(f.registers)-int(f.top))
}

// Widen gives the current activation at least size registers. Earlier windows become invalid.
func (f *Fiber) Widen(size int) Window {
	f.grow(int(f.base) + size)
	return WindowAt(f.registers, int(f.base), len(f.registers)-int(f.base))
}

// PushWindow adds a frame that protects the first live registers of the current activation.
// Its handler gets back to them with Reenter.
func (f *Fiber) PushWindow(handler *Handler, live int32) {
	f.Push(handler, Value{word: uint64(f.base)})
	f.top = f.base + live
}

// PushWindowAhead is PushWindow for a frame whose effect is yet to be built. Its data also holds a stamp.
func (f *Fiber) PushWindowAhead(handler *Handler, live int32) {
	f.Push(handler, Value{word: f.stamp() | uint64(f.base)})
	f.top = f.base + live
}

// IsAhead reports whether the top frame is from PushWindowAhead, and the fiber has taken no step since.
func (f *Fiber) IsAhead() bool { return len(f.frames) > 0 && f.frames[len(f.frames)-1].has(f.stamp()) }

// stamp tells the current step from others, in the upper half of a word. No other Value has its top bit set and no pointer.
func (f *Fiber) stamp() uint64 { return 1<<63 | uint64(f.scheduler.steps-int64(f.budget))<<32 }

func (fr *frame) has(stamp uint64) bool { return fr.data.ptr == nil && fr.data.word>>32 == stamp>>32 }

// restamp follows a pause in the middle of a step, during which other fibers have moved the count of steps.
func (f *Fiber) restamp(old uint64) {
	for i := len(f.frames) - 1; i >= 0 && f.frames[i].has(old); i-- {
		f.frames[i].data.word ^= old ^ f.stamp()
	}
}

// Reenter returns to the activation that pushed a frame, given the frame's data.
func (f *Fiber) Reenter(data Value) Window {
	f.base = int32(data.word)
	return windowAt(f.registers, int(f.base))
}

// TopHost returns the Host of the top frame's handler, or nil if there is no frame.
func (f *Fiber) TopHost() any {
	if len(f.frames) == 0 {
		return nil
	}
	return f.frames[len(f.frames)-1].handler.Host
}

// Pop takes off the top frame, in place of handing it a value, and returns its data.
func (f *Fiber) Pop() Value { return f.pop().data }
