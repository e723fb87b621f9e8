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
	switch e := e.(type) {
	case *ir.Call:
		if s.isBuilt(e) {
			return s.primitive(e)
		}
		if e.Function.Native == nil {
			return s.tailCall(e)
		}
	case *ir.Force:
		effect := s.operand(e.Value)
		return func(t *vm.Thread, r []vm.Value) rt.Next {
			v := effect.get(t, r)
			if node, ok := v.Ref().(*rt.Effect); ok {
				return rt.Run(node)
			}
			return t.JumpTo(v, 0, vm.Value{}, vm.Value{})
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
	return func(t *vm.Thread, r []vm.Value) rt.Next { return t.Run(effect.get(t, r)) }
}

func (s scope) tailCall(call *ir.Call) vm.Exec {
	callee, values, site := s.Code(call.Function), s.arguments(call), call.Site
	if len(values) == 2 {
		args := s.operands(values)
		return func(t *vm.Thread, r []vm.Value) rt.Next {
			a, b := args[0].get(t, r), args[1].get(t, r)
			t.Fiber.MoveTo(site)
			registers := t.Open(callee)
			registers[1], registers[0] = b, a
			return t.Jump(callee)(t, registers)
		}
	}
	args := s.handOver(values)
	return func(t *vm.Thread, r []vm.Value) rt.Next {
		args.stage(t, r)
		t.Fiber.MoveTo(site)
		registers := t.Open(callee)
		args.deliver(registers, r)
		return t.Jump(callee)(t, registers)
	}
}

func (s scope) tailInvoke(site rt.Site, function ir.Expr, args []ir.Expr) vm.Exec {
	callee, count := s.operand(function), len(args)
	first, second := s.pair(args)
	return func(t *vm.Thread, r []vm.Value) rt.Next {
		fn, a, b := callee.get(t, r), first.get(t, r), second.get(t, r)
		t.Fiber.MoveTo(site)
		return t.JumpTo(fn, count, a, b)
	}
}

// pair compiles up to two operands. A missing one is null.
func (s scope) pair(args []ir.Expr) (first, second operand) {
	null := operand{eval: always(vm.Value{})}
	both := append(s.operands(args), null, null)
	return both[0], both[1]
}

// nodeOperands is how many values an effect holds.
const nodeOperands = 2

// worthFusing reports whether building a primitive's node would take more than one allocation.
func (s scope) worthFusing(call *ir.Call) bool {
	if fusedForm(call.Function) == nil {
		return false
	}
	for _, arg := range call.Args {
		if !isAtom(arg) {
			return true
		}
	}
	return false
}

// fusedNode compiles a tree of primitives that is kept as a value. It becomes a single node, whose operation is
// the tree's direct code and whose operands are the variables that the tree uses.
func (s scope) fusedNode(call *ir.Call) vm.Eval {
	fn := (&ir.Function{Library: true}).SetBody(call)
	s.roots[fn] = s.root
	site, op, operands := call.Site, rt.OpSuspend, locals(s.captures(fn))
	if len(operands) > nodeOperands {
		operands = []ir.Expr{&ir.Thunk{Function: fn}}
	} else {
		callee := s.Code(fn)
		op = &rt.Op{Perform: func(f *rt.Fiber, a, b vm.Value) rt.Next {
			t := vm.ThreadOf(f)
			registers := t.Open(callee)
			registers[1], registers[0] = b, a
			return t.Drive(callee.Run.Body(t, registers))
		}}
	}
	if len(operands) == 0 && site != 0 {
		return always(rt.Of(op.At(site, vm.Value{}, vm.Value{})))
	}
	first, second := s.pair(operands)
	return func(t *vm.Thread, r []vm.Value) vm.Value {
		a, b := first.get(t, r), second.get(t, r)
		t.Fiber.MoveTo(site)
		return rt.Of(op.At(t.Fiber.Site(), a, b))
	}
}
