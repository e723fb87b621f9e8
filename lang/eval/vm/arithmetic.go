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

// Divides reports whether op refuses a whole zero as its right operand.
func (op Operator) Divides() bool { return op == Divide || op == Remainder }

// OperatorNames returns the name that Scala gives each Operator, in order.
func OperatorNames() []string { return []string{"+", "-", "*", "/", "%", "<", "<=", ">", ">="} }

// Arithmetic applies an operator as the JVM does, and reports false unless both operands are numbers.
func (t *Thread) Arithmetic(op Operator, a, b Value) (Value, bool) {
	kind := Promote(a, b)
	switch kind {
	case rt.KindRef:
		return Value{}, false
	case rt.KindInt, rt.KindLong:
		if b.Long() == 0 && op.Divides() {
			t.Throw("java.lang.ArithmeticException", "/ by zero")
		}
		return Whole(op, a.Long(), b.Long(), uintptr(kind-rt.KindInt)), true
	}
	x, y := Widen(a, kind).Double(), Widen(b, kind).Double()
	if op.Compares() {
		return rt.Bool(Compare(op, x, y)), true
	}
	result := fraction(op, x, y)
	if kind == rt.KindFloat {
		return rt.Float(float32(result)), true
	}
	return rt.Double(result), true
}

// Whole applies an operator to whole numbers of a Width. A divisor must not be zero.
func Whole(op Operator, x, y int64, width uintptr) Value {
	switch op {
	case Add:
		x += y
	case Subtract:
		x -= y
	case Multiply:
		x *= y
	case Divide:
		x /= y
	case Remainder:
		x %= y
	default:
		return rt.Bool(Compare(op, x, y))
	}
	if width == 0 {
		return rt.Int(int(x))
	}
	return rt.Long(x)
}

func fraction(op Operator, x, y float64) float64 {
	switch op {
	case Add:
		return x + y
	case Subtract:
		return x - y
	case Multiply:
		return x * y
	case Divide:
		return x / y
	}
	return math.Mod(x, y)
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
