package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// arithmeticOf recognises a send that needs no method call if its operands turn out to be numbers.
func arithmeticOf(send *ir.Send) (vm.Operator, bool) {
	op, ok := vm.Operators[send.Name]
	return op, ok && soleArgument(send) != nil
}

func intLiteral(e ir.Expr) (int, bool) {
	if literal, ok := e.(*ir.Const); ok && literal.Value.Is(rt.KindInt) {
		return literal.Value.Int(), true
	}
	return 0, false
}

// binary is an operator in the making. Operands that are no numbers go to registers and take the ordinary path.
type binary struct {
	scope
	send        *ir.Send
	op          vm.Operator
	left, right operand
	slot        int // of the left operand, followed by that of the right
	// onOther and onMixed are compiled on first use: for a left operand that is no number,
	// which decides how the right one is evaluated, and for a number with something else.
	onOther, onMixed vm.Eval
}

func (s scope) binary(send *ir.Send) *binary {
	op, _ := arithmeticOf(send)
	b := &binary{send: send, op: op, left: s.operand(send.Receiver), right: s.operand(soleArgument(send))}
	b.scope, b.slot = s.reserve()
	b.reserve()
	return b
}

// apply finishes the operation, given its left operand.
func (b *binary) apply(t *vm.Thread, r []vm.Value, left vm.Value) vm.Value {
	if vm.IsNumber(left) {
		return b.combine(t, r, left, b.right.get(t, r))
	}
	if b.onOther == nil {
		b.onOther = b.ordinary(b.scope, b.send)
	}
	r[b.slot] = left
	return b.onOther(t, r)
}

// combine finishes the operation on a number and any value.
func (b *binary) combine(t *vm.Thread, r []vm.Value, left, right vm.Value) vm.Value {
	t.Fiber.MoveTo(b.send.Site)
	if result, ok := t.Arithmetic(b.op, left, right); ok {
		return result
	}
	if b.onMixed == nil {
		held, send := new(ir.Var), *b.send
		s, _ := b.bind(held)
		send.Lists = []ir.Arguments{{Items: []ir.Argument{{Value: &ir.Local{Var: held}}}}}
		b.onMixed = b.ordinary(s, &send)
	}
	r[b.slot], r[b.slot+1] = left, right
	return b.onMixed(t, r)
}

func (b *binary) ordinary(s scope, send *ir.Send) vm.Eval {
	receiver := new(ir.Var)
	return values().dispatch(s.alias(receiver, b.slot), &ir.Local{Var: receiver}, &pendingSend{Send: send})
}

// isWhole reports whether v is an Int or a Long.
func isWhole(v vm.Value) bool { return v.Is(rt.KindInt) || v.Is(rt.KindLong) }

// arithmetic compiles an operator, with a short cut for whole numbers.
func (s scope) arithmetic(send *ir.Send) vm.Eval {
	b := s.binary(send)
	return s.quickArithmetic(b, func(t *vm.Thread, r []vm.Value) vm.Value {
		x := b.left.get(t, r)
		if !isWhole(x) || b.op.Compares() {
			return b.apply(t, r, x)
		}
		y := b.right.get(t, r)
		switch {
		case !isWhole(y) || y.Long() == 0:
			return b.combine(t, r, x, y)
		case b.op == vm.Remainder:
			return wholeResult(x.Long()%y.Long(), x, y)
		}
		return wholeResult(vm.Calculate(b.op, x.Long(), y.Long()), x, y)
	})
}

func wholeResult(n int64, x, y vm.Value) vm.Value {
	if x.Is(rt.KindInt) && y.Is(rt.KindInt) {
		return rt.Int(int(n))
	}
	return rt.Long(n)
}

// comparison compiles an operator as a test, with the same short cut.
func (s scope) comparison(send *ir.Send) code[bool] {
	b := s.binary(send)
	general := func(t *vm.Thread, r []vm.Value) bool {
		x := b.left.get(t, r)
		if !isWhole(x) || !b.op.Compares() {
			return truth(t, b.send.Site, b.apply(t, r, x))
		}
		y := b.right.get(t, r)
		if !isWhole(y) {
			return truth(t, b.send.Site, b.combine(t, r, x, y))
		}
		return vm.Compare(b.op, x.Long(), y.Long())
	}
	slot, literal, ok := s.variableAndLiteral(send.Receiver, soleArgument(send))
	if !ok || !b.op.Compares() {
		return general
	}
	return func(t *vm.Thread, r []vm.Value) bool {
		if x := r[slot]; x.Is(rt.KindInt) {
			return vm.Compare(b.op, x.Long(), int64(literal))
		}
		return general(t, r)
	}
}

// variableAndLiteral recognises the operands of n - 1 or n == 0.
func (s scope) variableAndLiteral(left, right ir.Expr) (slot, literal int, ok bool) {
	slot, isVariable := s.slotOf(left)
	literal, isLiteral := intLiteral(right)
	return slot, literal, isVariable && isLiteral
}

// quickArithmetic puts code for the commonest operands in front of the general code. With no call on its own
// path it saves no registers, which makes it about three times shorter.
func (s scope) quickArithmetic(b *binary, general vm.Eval) vm.Eval {
	op, left, right := b.op, b.left.slot, b.right.slot
	_, literal, withLiteral := s.variableAndLiteral(b.send.Receiver, soleArgument(b.send))
	switch {
	case withLiteral && op <= vm.Subtract:
		addend := int(vm.Calculate(op, 0, int64(literal)))
		return func(t *vm.Thread, r []vm.Value) vm.Value {
			if x := r[left]; x.Is(rt.KindInt) {
				return rt.Int(x.Int() + addend)
			}
			return general(t, r)
		}
	case withLiteral && op == vm.Remainder && literal > 0:
		return func(t *vm.Thread, r []vm.Value) vm.Value {
			if x := r[left]; x.Is(rt.KindInt) {
				return rt.Int(int(int32(x.Int()) % int32(literal)))
			}
			return general(t, r)
		}
	case b.left.eval == nil && b.right.eval == nil && op <= vm.Multiply:
		return func(t *vm.Thread, r []vm.Value) vm.Value {
			if x, y := r[left], r[right]; isWhole(x) && isWhole(y) {
				return wholeResult(vm.Calculate(op, x.Long(), y.Long()), x, y)
			}
			return general(t, r)
		}
	}
	return general
}
