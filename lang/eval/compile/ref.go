package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// The natives that are the heart of every update of a Ref.
const (
	replaceNative  = "zio.Ref.Atomic#replace"
	exchangeNative = "zio.Ref.Atomic#exchange"
)

// update is one of those with its function written in place, so that no closure is made of it.
type update[R any] struct {
	ref  operand
	slot rt.Register // of the function's parameter
	body code[R]
}

// refUpdate returns nil for any other call.
func (s scope) refUpdate(call *ir.Call) vm.Eval {
	if call.Function.Name != replaceNative && call.Function.Name != exchangeNative {
		return nil
	}
	lambda, ok := call.Args[1].(*ir.Lambda)
	if !ok || len(lambda.Function.Params) != 1 {
		return nil
	}
	ref, body := s.operand(call.Args[0]), lambda.Function.Body()
	s, slot := s.bind(lambda.Function.Params[0])
	if s.isTail = false; call.Function.Name == replaceNative {
		return replacing(&update[vm.Value]{ref, slot, s.eval(body)})
	}
	return exchanging(&update[pair]{ref, slot, form[pair]{leaf: scope.pair}.compile(s, body)})
}

//go:noinline
func replacing(u *update[vm.Value]) vm.Eval {
	return func(t *vm.Thread, r registers) vm.Value {
		for ref := u.ref.get(t, r).Ref().(*rt.Ref); ; {
			*r.At(u.slot) = ref.Get(t.Fiber)
			if value := u.body(t, r); ref.Holds(*r.At(u.slot)) {
				ref.Set(t.Fiber, value)
				return value
			}
		}
	}
}

//go:noinline
func exchanging(u *update[pair]) vm.Eval {
	return func(t *vm.Thread, r registers) vm.Value {
		for ref := u.ref.get(t, r).Ref().(*rt.Ref); ; {
			*r.At(u.slot) = ref.Get(t.Fiber)
			if both := u.body(t, r); ref.Holds(*r.At(u.slot)) {
				ref.Set(t.Fiber, both.second)
				return both.first
			}
		}
	}
}

// pair is a tuple of two that is never built.
type pair struct{ first, second vm.Value }

func (s scope) pair(e ir.Expr) code[pair] {
	if tuple, ok := e.(*ir.Tuple); ok && len(tuple.Items) == 2 {
		first, second := s.operand(tuple.Items[0]), s.operand(tuple.Items[1])
		return func(t *vm.Thread, r registers) pair { return pair{first.get(t, r), second.get(t, r)} }
	}
	tuple := s.operand(e)
	return func(t *vm.Thread, r registers) pair {
		first, second := t.Pair(tuple.get(t, r))
		return pair{first, second}
	}
}
