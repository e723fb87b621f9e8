package vm

import (
	"fmt"

	rt "zrepl/runtime"
)

// Registers are used with no bounds check. Three things keep that safe:
//
//   - No code runs before verify has seen that it keeps within its entry's Size.
//   - Code is entered only with a window of that size: by a call, or by a guard or an OpSwitch, which test it.
//   - The number of arguments is checked, by fill or by link.

// verify panics unless all the code that the entry leads to keeps within its window. It passes over code that it has
// seen before, so each instruction costs it one visit.
func (e Entry) verify() {
	if e.Start.size != 0 && e.Start.size <= e.Size {
		return
	}
	for pending := append(make([]Entry, 0, 16), e); len(pending) > 0; {
		in, size := pending[len(pending)-1].Start, pending[len(pending)-1].Size
		pending = pending[:len(pending)-1]
		if in.size != 0 && in.size <= size {
			continue
		}
		if !in.fits(size) {
			panic(fmt.Sprintf("`%s` does not keep within a window of %d registers", in, size))
		}
		in.size = size
		in.edges(func(way string, to *Instr) {
			switch {
			case to == nil:
				panic(fmt.Sprintf("`%s` has no %s instruction", in, way))
			case to == in.Next && to != in.Else && in.isGuard():
				pending = append(pending, Entry{to, max(size, in.Number)})
			default:
				pending = append(pending, Entry{to, size})
			}
		})
	}
}

// fits reports whether each register that an instruction uses lies in a window, and is not its header.
func (in *Instr) fits(size int) bool {
	within := func(r rt.Register) bool { return rt.Nth(1) <= r && r < rt.Nth(size) && r%rt.Nth(1) == 0 }
	readable := func(r rt.Register) bool { return r == 0 || within(r) }
	if at, pushes := in.Data.(*Resumption); pushes {
		if in.Number < 1 || in.Number > size || !within(at.to) || at.onCause != nil && !within(at.onCause.to) {
			return false
		}
	}
	for _, arg := range in.args() {
		if !readable(arg.Slot) {
			return false
		}
	}
	return (within(in.To) || !in.uses(writesTo|readsTo)) && (within(in.A) || !in.uses(readsA)) && readable(in.A) && readable(in.B.Slot)
}
