package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// worthFusing reports whether building a primitive's node would take more than one allocation.
func worthFusing(call *ir.Call) bool {
	return call.Function.Intrinsic.IsEffect() && slices.ContainsFunc(call.Args, func(arg ir.Expr) bool { return !isAtom(arg) })
}

// fusedNode compiles a tree of primitives that is kept as a value. It becomes a single node, whose operation is
// the tree's direct code and whose operands are the variables that the tree uses.
func (s scope) fusedNode(call *ir.Call, g into) {
	code, captured := s.enclose(nil, call)
	site, op := call.Site, vm.Performing(code, len(captured))
	if len(captured) > vm.NodeOperands {
		s.put(g, evaluating("fused", captured, func(t *vm.Thread, r registers) vm.Value {
			t.Fiber.MoveTo(site)
			node, held := vm.NewWideNode(op, t.Fiber.Site(), len(captured))
			gather(held, captured, r)
			return rt.Of(node)
		}))
		return
	}
	s.node("fused", op, site, captured, g)
}

// loopNode compiles a loop that is kept as a value. The runtime has no operation for one, so it is fused even without Fusing.
func (s scope) loopNode(call *ir.Call, g into) {
	s, call = s.holdArguments(call, isAtom)
	s.settled[call] = true
	s.fusedNode(call, g)
}

// holdArguments evaluates the arguments of a call into variables, in order, but for those that may stay.
func (s scope) holdArguments(call *ir.Call, mayStay func(ir.Expr) bool) (scope, *ir.Call) {
	held := &ir.Call{Site: call.Site, Function: call.Function, Args: slices.Clone(call.Args)}
	for i, arg := range call.Args {
		if !mayStay(arg) {
			variable := new(ir.Var)
			s, held.Args[i] = s.statement(&ir.Let{Var: variable, Value: arg}), &ir.Local{Var: variable}
		}
	}
	return s, held
}

// isInPlace reports whether an argument can be compiled where it is used, however often that runs.
func (c *Compiler) isInPlace(arg ir.Expr) bool {
	return isAtom(arg) || c.Fusing && functionOf(arg) != nil
}

// node compiles the building of an effect. One with no operands is a constant.
func (s scope) node(name string, op *rt.Op, site rt.Site, operands []vm.Operand, g into) {
	if len(operands) == 0 && site != 0 {
		s.give(g, vm.Operand{Value: rt.Of(op.At(site, vm.Value{}, vm.Value{}))})
		return
	}
	s, in := s.onOperands(vm.Instr{Op: vm.OpNode, Site: site, Data: op, Note: &vm.Note{Name: name}}, operands)
	s.put(g, in)
}

// onOperands gives an instruction the operands of an effect.
func (s scope) onOperands(in vm.Instr, operands []vm.Operand) (scope, vm.Instr) {
	if len(operands) > 0 {
		s, in.A = s.inRegister(operands[0])
	}
	if len(operands) > 1 {
		in.B = operands[1]
	}
	return s, in
}
