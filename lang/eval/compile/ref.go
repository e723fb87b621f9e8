package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// replaceNative is the heart of every update of a Ref.
const replaceNative = "zio.Ref.Atomic#replace"

func isUnary(e ir.Expr) bool {
	lambda, ok := e.(*ir.Lambda)
	return ok && len(lambda.Function.Params) == 1
}

// replace compiles an update whose function is written in place, so that no closure is made of it.
func (s scope) replace(call *ir.Call) vm.Eval {
	receiver, fn := s.operand(call.Args[0]), call.Args[1].(*ir.Lambda).Function
	inner, slot := s.bind(fn.Params[0])
	body := inner.eval(fn.Body())
	return func(t *vm.Thread, r []vm.Value) vm.Value {
		return receiver.get(t, r).Ref().(*rt.Ref).Update(t.Fiber, func(old vm.Value) vm.Value {
			r[slot] = old
			return body(t, r)
		})
	}
}
