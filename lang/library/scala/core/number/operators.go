package number

import (
	"math"
	"math/big"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

func addOperators(natives vm.Natives) {
	for index, name := range vm.OperatorNames() {
		op := vm.Operator(index)
		natives["scala.AnyNumber#"+name] = func(t *vm.Thread, a, b Value) Value { return operate(t, op, a, b) }
	}
	core.Define(natives, "scala.AnyNumber#", vm.Natives{
		"unary_-": negate,
		"abs":     abs,
		"sign":    sign,
		"compare": func(t *vm.Thread, a, b Value) Value { return rt.Int(compare(t, a, b)) },
		"max":     func(t *vm.Thread, a, b Value) Value { return extreme(t, a, b, 1) },
		"min":     func(t *vm.Thread, a, b Value) Value { return extreme(t, a, b, -1) },
	})
}

func isBig(v Value) bool {
	switch v.Ref().(type) {
	case *big.Int, *bigDecimal:
		return true
	}
	return false
}

func isDecimal(v Value) bool {
	_, ok := v.Ref().(*bigDecimal)
	return ok
}

// IsFloating reports whether v is a Float or Double.
func IsFloating(v Value) bool { return v.Is(rt.KindDouble) || v.Is(rt.KindFloat) }

// operate applies an operator to numbers of any two kinds, or joins a number to a String.
func operate(t *vm.Thread, op vm.Operator, a, b Value) Value {
	if result, ok := t.Arithmetic(op, a, b); ok {
		return result
	}
	if text, ok := vm.AsString(b); ok && op == vm.Add {
		return vm.String(t.Show(a) + text)
	}
	switch {
	case op >= vm.Less:
		result, _ := t.Arithmetic(op, rt.Int(compare(t, a, b)), rt.Int(0))
		return result
	case isDecimal(a) || isDecimal(b):
		return rt.Of(asDecimal(t, a).operate(t, op, asDecimal(t, b)))
	case isBig(a) || isBig(b):
		return rt.Of(operateOnBigInts(t, op, asBigInt(t, a), asBigInt(t, b)))
	}
	return t.Mismatch("a number", b)
}

func compare(t *vm.Thread, a, b Value) int {
	switch {
	case vm.IsNumber(a) && vm.IsNumber(b):
		return core.Compare(t, Value{}, a, b)
	case !vm.IsNumber(b) && !isBig(b):
		t.Mismatch("a number", b)
	case isDecimal(a) || isDecimal(b) || IsFloating(a) || IsFloating(b):
		return asDecimal(t, a).Cmp(asDecimal(t, b).Decimal)
	}
	return asBigInt(t, a).Cmp(asBigInt(t, b))
}

// extreme returns the greater of two numbers for direction 1, and the lesser for -1, in the kind that they share.
func extreme(t *vm.Thread, a, b Value, direction int) Value {
	if a.Is(rt.KindInt) && b.Is(rt.KindInt) {
		return rt.Int(direction * max(direction*a.Int(), direction*b.Int()))
	}
	winner := a
	if order := compare(t, a, b) * direction; !isNaN(a) && (isNaN(b) || order < 0) {
		winner = b
	}
	switch {
	case isDecimal(a) || isDecimal(b):
		return rt.Of(asDecimal(t, winner))
	case isBig(a) || isBig(b):
		return rt.Of(asBigInt(t, winner))
	case a.Kind() == b.Kind():
		return winner
	}
	return vm.Widen(winner, vm.Promote(a, b))
}

func isNaN(v Value) bool { return IsFloating(v) && math.IsNaN(v.Double()) }

func negate(t *vm.Thread, v Value) Value { return operate(t, vm.Multiply, v, rt.Int(-1)) }

func abs(t *vm.Thread, v Value) Value {
	switch {
	case v.Is(rt.KindInt):
		return rt.Int(max(v.Int(), -v.Int()))
	case compare(t, v, rt.Int(0)) >= 0:
		return v
	case isBig(v):
		return negate(t, v)
	}
	return convert(negate(t, v), v.Kind())
}

// sign returns -1, 0 or 1 in the kind of v. Zeros and NaN are their own signs.
func sign(t *vm.Thread, v Value) Value {
	if isNaN(v) || IsFloating(v) && v.Double() == 0 {
		return v
	}
	unit := rt.Int(compare(t, v, rt.Int(0)))
	switch {
	case isDecimal(v):
		return rt.Of(asDecimal(t, unit))
	case isBig(v):
		return rt.Of(asBigInt(t, unit))
	}
	return convert(unit, v.Kind())
}
