package core

import (
	"cmp"
	"math"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// naturalOrdering is the value of Ordering.Int, Ordering.String and their like.
type naturalOrdering struct{}

// Compare orders two values by an Ordering or a Comparator. As in Java, null stands for the natural order.
func Compare(t *vm.Thread, ordering, a, b Value) int {
	if isNatural(ordering) {
		return compareNaturally(t, a, b)
	}
	return t.Int(t.Invoke(ordering, "compare", a, b))
}

func isNatural(ordering Value) bool { return ordering.IsNull() || ordering == rt.Of(naturalOrdering{}) }

// SameOrder reports whether two orderings are sure to agree.
func SameOrder(a, b Value) bool { return a == b || isNatural(a) && isNatural(b) }

// compareNaturally stands for the implicit Ordering that Scala would find for the type of a and b.
func compareNaturally(t *vm.Thread, a, b Value) int {
	switch kind := vm.Promote(a, b); kind {
	case rt.KindInt, rt.KindLong:
		if a.Kind() < rt.KindInt && a.Kind() == b.Kind() {
			return a.Int() - b.Int()
		}
		return cmp.Compare(a.Long(), b.Long())
	case rt.KindFloat, rt.KindDouble:
		return compareDoubles(vm.Widen(a, kind).Double(), vm.Widen(b, kind).Double())
	}
	switch x := a.Ref().(type) {
	case string:
		if y, ok := b.Ref().(string); ok {
			return compareUnits([]byte(x), []byte(y))
		}
		return compareUnits(vm.Units(x), vm.Units(t.Text(b)))
	case *vm.WideString:
		return compareUnits(x.Units, vm.Units(t.Text(b)))
	case *vm.Tuple:
		return compareTuples(t, x, vm.As[*vm.Tuple](t, b, "a tuple"))
	case *some, none:
		return compareOptions(t, a, b)
	}
	switch {
	case a.Is(rt.KindUnit):
		return 0
	case a.Is(rt.KindBool):
		return a.Int() - rt.Bool(t.Bool(b)).Int()
	case vm.IsNumber(a):
		if !t.IsInstance(b, "java.lang.Number") {
			t.Mismatch("a number", b)
		}
		return -t.Int(t.Invoke(b, "compareTo", a))
	}
	return t.Int(t.Invoke(a, "compareTo", b))
}

func compareTuples(t *vm.Thread, x, y *vm.Tuple) int {
	for i := range min(len(x.Items), len(y.Items)) {
		if order := compareNaturally(t, x.Items[i], y.Items[i]); order != 0 {
			return order
		}
	}
	return 0
}

// compareOptions puts None first.
func compareOptions(t *vm.Thread, a, b Value) int {
	first, hasFirst := AsOption(t, a)
	second, hasSecond := AsOption(t, b)
	if hasFirst && hasSecond {
		return compareNaturally(t, first, second)
	}
	return rt.Bool(hasFirst).Int() - rt.Bool(hasSecond).Int()
}

// compareDoubles is Java's total order, in which -0.0 is below 0.0 and NaN is above everything.
func compareDoubles(x, y float64) int {
	switch {
	case math.IsNaN(x) || math.IsNaN(y):
		return cmp.Compare(y, x)
	case x == y:
		return cmp.Compare(math.Copysign(1, x), math.Copysign(1, y))
	}
	return cmp.Compare(x, y)
}

// compareUnits gives the difference of the first units that differ, or else of the lengths.
func compareUnits[Unit byte | uint16](x, y []Unit) int {
	for i := range min(len(x), len(y)) {
		if x[i] != y[i] {
			return int(x[i]) - int(y[i])
		}
	}
	return len(x) - len(y)
}

func addOrderings(natives vm.Natives) {
	natives["scala.math.NaturalOrdering.new"] = func(*vm.Thread) Value { return rt.Of(naturalOrdering{}) }
	natives["scala.math.Ordering.compareBy"] = func(t *vm.Thread, ordering, a, b Value) Value {
		return rt.Int(Compare(t, ordering, a, b))
	}
}
