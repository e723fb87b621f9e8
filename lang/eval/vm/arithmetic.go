package vm

import (
	"math"

	rt "zrepl/runtime"
)

// Operator is one of the binary operators on numbers that compiled code performs without a method call.
type Operator uint8

// The operators. Those from Less on are comparisons.
const (
	Add Operator = iota
	Subtract
	Multiply
	Divide
	Remainder
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
)

// Compares reports whether op gives a Boolean.
func (op Operator) Compares() bool { return op >= Less }

// OperatorNames returns the name that Scala gives each Operator, in order.
func OperatorNames() []string { return []string{"+", "-", "*", "/", "%", "<", "<=", ">", ">="} }

// Arithmetic applies an operator as the JVM does, and reports false unless both operands are numbers.
func (t *Thread) Arithmetic(op Operator, a, b Value) (Value, bool) {
	kind := Promote(a, b)
	switch kind {
	case rt.KindRef:
		return Value{}, false
	case rt.KindInt, rt.KindLong:
		x, y := a.Long(), b.Long()
		switch {
		case op.Compares():
			return rt.Bool(Compare(op, x, y)), true
		case y == 0 && op >= Divide:
			t.Throw("java.lang.ArithmeticException", "/ by zero")
		case op == Remainder:
			return whole(x%y, uintptr(kind-rt.KindInt)), true
		}
		return whole(calculate(op, x, y), uintptr(kind-rt.KindInt)), true
	}
	x, y := Widen(a, kind).Double(), Widen(b, kind).Double()
	if op.Compares() {
		return rt.Bool(Compare(op, x, y)), true
	}
	result := calculate(op, x, y)
	if op == Remainder {
		result = math.Mod(x, y)
	}
	if kind == rt.KindFloat {
		return rt.Float(float32(result)), true
	}
	return rt.Double(result), true
}

// whole returns an Int or a Long, by the Width of the operands that it came from.
func whole(n int64, width uintptr) Value {
	if width == 0 {
		return rt.Int(int(n))
	}
	return rt.Long(n)
}

// calculate applies one of the operators from Add to Divide.
func calculate[N int64 | float64](op Operator, x, y N) N {
	switch op {
	case Add:
		return x + y
	case Subtract:
		return x - y
	case Multiply:
		return x * y
	default:
		return x / y
	}
}

// Compare applies a comparison.
func Compare[N int64 | float64](op Operator, x, y N) bool {
	switch op {
	case Less:
		return x < y
	case LessOrEqual:
		return x <= y
	case Greater:
		return x > y
	default:
		return x >= y
	}
}
