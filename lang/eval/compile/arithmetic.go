package compile

import (
	"math"
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// arithmeticOf recognises a send that needs no method call if its operands turn out to be numbers.
func arithmeticOf(send *ir.Send) (vm.Operator, bool) {
	op := slices.Index(vm.OperatorNames(), send.Name)
	return vm.Operator(op), op >= 0 && soleArgument(send) != nil
}

func (s scope) arithmetic(send *ir.Send, g into) {
	s, in := s.operation(send, g)
	if in.Operator.Compares() {
		s.asBoolean(g, 0).test(s, vm.OpIfCompare, in)
		return
	}
	if n, isLiteral := intOperand(in.B); isLiteral && in.Operator <= vm.Subtract {
		if in.Operator == vm.Subtract {
			n = -n
		}
		quick := vm.Instr{Op: vm.OpIncrease, A: in.A, Number: n, Other: new(vm.Instr)}
		s.put(g, quick)
		s = s.from(quick.Other)
	}
	in.Op = vm.OpAdd + vm.Opcode(in.Operator)
	s.put(g, in)
}

func intOperand(o vm.Operand) (int, bool) {
	return o.Value.Int(), o.Slot == 0 && o.Value.Is(rt.KindInt)
}

// rangeOf returns the Ints that pass a comparison with a literal, unless there are none.
func rangeOf(test vm.Instr) (low, high int64, ok bool) {
	literal, isLiteral := intOperand(test.B)
	low, high = int64(literal), int64(literal)
	switch {
	case test.Op == vm.OpIfEqual:
	case test.Op != vm.OpIfCompare:
		return 0, 0, false
	case test.Operator == vm.Less:
		low, high = math.MinInt32, high-1
	case test.Operator == vm.LessOrEqual:
		low = math.MinInt32
	case test.Operator == vm.Greater:
		low, high = low+1, math.MaxInt32
	default:
		high = math.MaxInt32
	}
	return low, high, isLiteral && low <= high
}

// operation evaluates the operands of an operator, and returns the instruction that applies it, still without its Op.
// Operands that are no numbers take the path of an ordinary method call, to the given goal.
func (s scope) operation(send *ir.Send, g goal) (scope, vm.Instr) {
	op, _ := arithmeticOf(send)
	in := vm.Instr{Operator: op, Site: send.Site, Other: new(vm.Instr)}
	left, right := &ir.Local{Var: new(ir.Var)}, soleArgument(send)
	s = s.statement(&ir.Let{Var: left.Var, Value: send.Receiver})
	in.A, _ = s.slot(left.Var)
	if !isAtom(right) {
		// The class of a left operand that is no number decides whether the right one is evaluated at all.
		other, held := new(vm.Instr), &ir.Local{Var: new(ir.Var)}
		s.from(other).dispatch(left, &pendingSend{Send: send}, g)
		s = s.emit(vm.Instr{Op: vm.OpIfNumber, A: in.A, Else: other}).statement(&ir.Let{Var: held.Var, Value: right})
		send, right = new(*send), held
		send.Args = []ir.Expr{held}
	}
	s, in.B = s.operand(right)
	s.from(in.Other).dispatch(left, &pendingSend{Send: send}, g)
	return s, in
}
