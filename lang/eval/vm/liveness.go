package vm

import (
	"math/big"
	"slices"

	rt "zrepl/runtime"
)

// Liveness finds the registers that a fiber may still read. The others hold what is left over from earlier work, and
// would make equal states look different. The zero Liveness is ready, and serves one program.
type Liveness struct {
	before map[*Instr]*big.Int // a bit for each register that is live there
	lists  map[any][]int       // the same by *Instr, and for each *Resumption
}

// PausedAt returns the instruction with which a fiber's next step begins, or nil if that is not in the midst of compiled code.
func PausedAt(f *rt.Fiber) *Instr {
	if e := f.Upcoming(); e != nil {
		if op, at, _ := e.Parts(); op == opResume {
			return at.Ref().(*Instr)
		}
	}
	return nil
}

// Append appends the indexes of the live registers of a fiber that stands between two turns, with repeats.
func (l *Liveness) Append(indexes []int, f *rt.Fiber) []int {
	if l.before == nil {
		l.before, l.lists = map[*Instr]*big.Int{}, map[any][]int{}
	}
	add := func(base int, live []int) {
		for _, register := range live {
			indexes = append(indexes, base+register)
		}
	}
	for handler, base := range f.Frames() {
		if at, isCompiled := handler.Host.(*Resumption); isCompiled {
			add(base, l.under(at))
		}
	}
	if in := PausedAt(f); in != nil {
		live, known := l.lists[in]
		if !known {
			live = members(l.at(in))
			l.lists[in] = live
		}
		_, base := f.Registers()
		add(base, live)
	}
	return indexes
}

// under returns the registers that a frame needs. Its Built code runs in the step that pushed it, or not at all.
func (l *Liveness) under(frame *Resumption) []int {
	list, known := l.lists[frame]
	if !known {
		live := new(big.Int)
		for at := frame; at != nil; at = at.onCause {
			live.Or(live, without(l.at(at.next), at.to))
		}
		list = members(live)
		l.lists[frame] = list
	}
	return list
}

// at solves the usual backward equations for all the code that an instruction leads to. Code that is compiled
// later changes nothing, since an OpSwitch counts as reading every register in scope.
func (l *Liveness) at(start *Instr) *big.Int {
	var fresh []*Instr
	for pending := []*Instr{start}; len(pending) > 0; {
		in := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; l.before[in] == nil {
			l.before[in], fresh = in.reads(), append(fresh, in)
			in.edges(func(_ string, to *Instr) { pending = append(pending, to) })
		}
	}
	for changed := true; changed; {
		changed = false
		for _, in := range slices.Backward(fresh) {
			live := l.before[in]
			in.edges(func(way string, to *Instr) {
				if joined := new(big.Int).Or(live, without(l.before[to], in.written(way))); joined.Cmp(live) != 0 {
					live.Set(joined)
					changed = true
				}
			})
		}
	}
	return l.before[start]
}

func (in *Instr) reads() *big.Int {
	read := new(big.Int)
	add := func(r rt.Register) {
		if r != 0 {
			read.SetBit(read, index(r), 1)
		}
	}
	if add(in.A); in.uses(readsTo) {
		add(in.To)
	}
	add(in.B.Slot)
	for _, arg := range in.args() {
		add(arg.Slot)
	}
	if in.Op == OpSwitch || in.Op == OpTailCall {
		first := rt.Nth(1)
		if in.Op == OpTailCall {
			first = rt.Nth(in.Number)
		}
		for r := first; r < in.To; r += rt.Nth(1) {
			add(r)
		}
	}
	return read
}

// written returns the register that is sure to be set on one of the ways out of an instruction, or zero.
func (in *Instr) written(way string) rt.Register {
	switch {
	case way == "next" && in.uses(writesTo):
		return in.To
	case way == "value", way == "built":
		return in.Data.(*Resumption).to
	case way == "cause":
		return in.Data.(*Resumption).onCause.to
	}
	return 0
}

func index(r rt.Register) int { return int(r / rt.Nth(1)) }

func without(set *big.Int, r rt.Register) *big.Int { return new(big.Int).SetBit(set, index(r), 0) }

func members(set *big.Int) (list []int) {
	for i := range set.BitLen() {
		if set.Bit(i) != 0 {
			list = append(list, i)
		}
	}
	return list
}
