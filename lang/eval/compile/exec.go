package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// exec compiles an expression in run position.
func (s scope) exec(e ir.Expr) vm.Exec {
	if !s.Fusing {
		return s.buildAndRun(e)
	}
	return form[rt.Next]{running: true, leaf: scope.effect}.compile(s, e)
}

func (s scope) effect(e ir.Expr) vm.Exec {
	if call, ok := e.(*ir.Call); ok && s.isBuilt(call) && !isTransaction(call.Function) {
		return s.primitive(call)
	}
	return s.framed(func(s scope) vm.Exec { return s.goOnWith(e) })
}

// goOnWith compiles an effect of which nothing is known, but perhaps the function that makes it.
func (s scope) goOnWith(e ir.Expr) vm.Exec {
	switch e := e.(type) {
	case *ir.Call:
		if e.Function.Native == nil {
			return s.tailCall(e)
		}
	case *ir.Force:
		effect := s.operand(e.Value)
		return func(t *vm.Thread, r registers) rt.Next {
			v := effect.get(t, r)
			if node, ok := v.Ref().(*rt.Effect); ok {
				return rt.Run(node)
			}
			return t.Continue(t.Fiber, v, 0, vm.Value{}, vm.Value{})
		}
	case *ir.Invoke:
		if len(e.Args) == 1 || len(e.Args) == 2 {
			return s.tailInvoke(e.Site, e.Function, e.Args)
		}
	}
	return s.buildAndRun(e)
}

func (s scope) buildAndRun(e ir.Expr) vm.Exec {
	effect := s.operand(e)
	return func(t *vm.Thread, r registers) rt.Next { return t.Run(effect.get(t, r)) }
}

func (s scope) tailCall(call *ir.Call) vm.Exec {
	callee, site := s.Code(call.Function), call.Site
	args := s.handOver(s.arguments(call), s.protected)
	if call.Function == s.function && s.protected == 0 {
		return after(args, func(t *vm.Thread, r registers) rt.Next {
			t.Fiber.MoveTo(site)
			return t.Jump(callee)(t, r)
		})
	}
	return after(args, func(t *vm.Thread, _ registers) rt.Next {
		if t.Fiber.MoveTo(site); !t.Fiber.HasRoom(callee.Run.Size) {
			t.Prepare(callee)
		}
		return t.Jump(callee)(t, t.Fiber.NewWindow())
	})
}

func (s scope) tailInvoke(site rt.Site, function ir.Expr, args []ir.Expr) vm.Exec {
	callee, count := s.operand(function), len(args)
	first, second := s.twoOperands(args)
	return func(t *vm.Thread, r registers) rt.Next {
		fn, a, b := callee.get(t, r), first.get(t, r), second.get(t, r)
		t.Fiber.MoveTo(site)
		return t.Continue(t.Fiber, fn, count, a, b)
	}
}

// twoOperands compiles up to two operands. A missing one is null.
func (s scope) twoOperands(args []ir.Expr) (first, second operand) {
	null := operand{eval: always(vm.Value{})}
	both := append(s.operands(args), null, null)
	return both[0], both[1]
}
