package compile

import (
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

func intLiteral(e ir.Expr) (int64, bool) {
	if literal, ok := e.(*ir.Const); ok && literal.Value.Is(rt.KindInt) {
		return literal.Value.Long(), true
	}
	return 0, false
}

// binary is an operator in the making. Operands that are no numbers go to registers and take the ordinary path.
type binary struct {
	left, right operand
	op          vm.Operator
	literal     int64 // the right operand, for code that knows it to be one

	scope
	send                *ir.Send
	leftSlot, rightSlot rt.Register
	// onOther and onMixed are compiled on first use: for a left operand that is no number,
	// which decides how the right one is evaluated, and for a number with something else.
	onOther, onMixed vm.Eval
}

func (s scope) binary(send *ir.Send) *binary {
	op, _ := arithmeticOf(send)
	b := &binary{send: send, op: op, left: s.operand(send.Receiver), right: s.operand(soleArgument(send))}
	b.scope, b.leftSlot = s.reserve()
	_, b.rightSlot = b.reserve()
	return b
}

// apply finishes the operation, given its left operand.
func (b *binary) apply(t *vm.Thread, r registers, left vm.Value) vm.Value {
	if vm.IsNumber(left) {
		return b.combine(t, r, left, b.right.get(t, r))
	}
	if b.onOther == nil {
		b.onOther = b.ordinary(b.scope, b.send)
	}
	*r.At(b.leftSlot) = left
	return b.onOther(t, r)
}

// combine finishes the operation on a number and any value.
func (b *binary) combine(t *vm.Thread, r registers, left, right vm.Value) vm.Value {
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
	*r.At(b.leftSlot), *r.At(b.rightSlot) = left, right
	return b.onMixed(t, r)
}

func (b *binary) ordinary(s scope, send *ir.Send) vm.Eval {
	receiver := new(ir.Var)
	return values().dispatch(s.alias(receiver, b.leftSlot), &ir.Local{Var: receiver}, &pendingSend{Send: send})
}

// isWhole reports whether v is an Int or a Long.
func isWhole(v vm.Value) bool { return v.Width() <= 1 }

// arithmetic compiles an operator, with short cuts for whole numbers.
func (s scope) arithmetic(send *ir.Send) vm.Eval {
	b := s.binary(send)
	literal, withLiteral := intLiteral(soleArgument(send))
	switch {
	case withLiteral && b.left.eval == nil && b.op <= vm.Subtract:
		b.literal = vm.Whole(b.op, 0, literal, 1).Long()
		return func(t *vm.Thread, r registers) vm.Value {
			x := *r.At(b.left.slot)
			if x.Is(rt.KindInt) {
				return rt.Int(int(x.Long() + b.literal))
			}
			return b.apply(t, r, x)
		}
	case withLiteral && literal != 0:
		b.literal = literal
		return func(t *vm.Thread, r registers) vm.Value {
			x := b.left.get(t, r)
			if isWhole(x) {
				return vm.Whole(b.op, x.Long(), b.literal, x.Width())
			}
			return b.apply(t, r, x)
		}
	case b.left.eval == nil && b.right.eval == nil && !b.op.Divides():
		return func(t *vm.Thread, r registers) vm.Value {
			x, y := *r.At(b.left.slot), *r.At(b.right.slot)
			if width := x.Width() | y.Width(); width <= 1 {
				return vm.Whole(b.op, x.Long(), y.Long(), width)
			}
			return b.apply(t, r, x)
		}
	}
	return func(t *vm.Thread, r registers) vm.Value {
		x := b.left.get(t, r)
		if !isWhole(x) {
			return b.apply(t, r, x)
		}
		y := b.right.get(t, r)
		if !isWhole(y) || y.Long() == 0 && b.op.Divides() {
			return b.combine(t, r, x, y)
		}
		return vm.Whole(b.op, x.Long(), y.Long(), x.Width()|y.Width())
	}
}

// comparison compiles an operator as a test, with the same short cut.
func (s scope) comparison(send *ir.Send) code[bool] {
	b := s.binary(send)
	return func(t *vm.Thread, r registers) bool {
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
}
