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

// Operators gives each Operator by its name in Scala.
var Operators = map[string]Operator{
	"+": Add, "-": Subtract, "*": Multiply, "/": Divide, "%": Remainder,
	"<": Less, "<=": LessOrEqual, ">": Greater, ">=": GreaterOrEqual,
}

// Arithmetic applies an operator as the JVM does, and reports false unless both operands are numbers.
func (t *Thread) Arithmetic(op Operator, a, b Value) (Value, bool) {
	kind := Promote(a, b)
	switch kind {
	case rt.KindRef:
		return Value{}, false
	case rt.KindInt, rt.KindLong:
		x, y := a.Long(), b.Long()
		if op.Compares() {
			return rt.Bool(Compare(op, x, y)), true
		}
		if y == 0 && op >= Divide {
			t.Throw("java.lang.ArithmeticException", "/ by zero")
		}
		var result int64
		if op == Remainder {
			result = x % y
		} else {
			result = Calculate(op, x, y)
		}
		if kind == rt.KindInt {
			return rt.Int(int(result)), true
		}
		return rt.Long(result), true
	}
	x, y := Widen(a, kind).Double(), Widen(b, kind).Double()
	if op.Compares() {
		return rt.Bool(Compare(op, x, y)), true
	}
	result := Calculate(op, x, y)
	if op == Remainder {
		result = math.Mod(x, y)
	}
	if kind == rt.KindFloat {
		return rt.Float(float32(result)), true
	}
	return rt.Double(result), true
}

// Calculate applies one of the operators from Add to Divide.
func Calculate[N int64 | float64](op Operator, x, y N) N {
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
