package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// The natives that are the heart of every use of a Ref.
const (
	currentNative  = "zio.Ref.Atomic#current"
	replaceNative  = "zio.Ref.Atomic#replace"
	exchangeNative = "zio.Ref.Atomic#exchange"
)

// isRefAccess recognises a read, or an update whose function is written in place, so that no closure need be made of it.
func isRefAccess(call *ir.Call) bool {
	if name := call.Function.Name; name != replaceNative && name != exchangeNative {
		return name == currentNative
	}
	lambda, ok := call.Args[1].(*ir.Lambda)
	return ok && len(lambda.Function.Params) == 1
}

// refAccess does what rt.Ref's Get or Update does.
func (s scope) refAccess(call *ir.Call, g into) {
	s, ref := s.hold(call.Args[0])
	if call.Function.Name == currentNative {
		s.put(g, vm.Instr{Op: vm.OpRefGet, A: ref})
		return
	}
	fn, again := call.Args[1].(*ir.Lambda).Function, s.at
	s, old := s.bind(fn.Params[0])
	s = s.emit(vm.Instr{Op: vm.OpRefGet, To: old, A: ref})
	var result, value vm.Operand
	if call.Function.Name == replaceNative {
		s, value = s.operand(s.bodyOf(fn))
		result = value
	} else {
		s, result.Slot = s.reserve()
		s, value.Slot = s.reserve()
		both := splitting{result.Slot, value.Slot, new(vm.Instr)}
		s.compile(s.bodyOf(fn), both)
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
