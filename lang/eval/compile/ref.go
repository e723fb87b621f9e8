package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// refAccess reads a Ref, or updates it with a function. One that blocks or spins lets other fibers run, so it is
// applied again if the value has changed meanwhile.
func (s scope) refAccess(call *ir.Call, g into) {
	s, call = s.holdArguments(call, s.isInPlace)
	s, ref := s.hold(call.Args[0])
	if call.Function.Intrinsic == ir.RefGet {
		s.put(g, vm.Instr{Op: vm.OpRefGet, A: ref})
		return
	}
	current, again := &ir.Local{Var: new(ir.Var)}, s.at
	s, old := s.bind(current.Var)
	s = s.emit(vm.Instr{Op: vm.OpRefGet, To: old, A: ref})
	var result, value vm.Operand
	if call.Function.Intrinsic == ir.RefReplace {
		s, value = s.operand(applied(call, 1, current))
		result = value
	} else {
		s, result.Slot = s.reserve()
		s, value.Slot = s.reserve()
		both := splitting{result.Slot, value.Slot, new(vm.Instr)}
		s.compile(applied(call, 1, current), both)
		s = s.from(both.next)
	}
	s.emit(vm.Instr{Op: vm.OpRefCommit, To: old, A: ref, B: value, Else: again}).give(g, result)
}

// splitting puts the items of a pair in two registers, so that the pair need not be built.
type splitting struct {
	first, second rt.Register
	next          *vm.Instr
}

func (g splitting) leaf(s scope, e ir.Expr) {
	if tuple, ok := e.(*ir.Tuple); ok && len(tuple.Items) == 2 {
		s.store(tuple.Items[0], into{slot: g.first}).compile(tuple.Items[1], into{slot: g.second, next: g.next})
		return
	}
	s, pair := s.operand(e)
	second := new(vm.Instr)
	s.put(into{slot: g.first, next: second}, unary("_1", 0, pair, func(t *vm.Thread, pair vm.Value) vm.Value {
		first, _ := t.Pair(pair)
		return first
	}))
	s.from(second).put(into{slot: g.second, next: g.next}, unary("_2", 0, pair, func(t *vm.Thread, pair vm.Value) vm.Value {
		_, second := t.Pair(pair)
		return second
	}))
}
