package core

import (
	"fmt"
	"strconv"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func addAny(natives vm.Natives) {
	Define(natives, "scala.Any#", vm.Natives{
		"toString": anyToString,
		"equals":   func(t *vm.Thread, a, b Value) Value { return rt.Bool(a == b || sameProduct(t, a, b)) },
		"hashCode": anyHashCode,
		"##":       func(t *vm.Thread, v Value) Value { return rt.Int(int(t.Hash(v))) },
		"==":       func(t *vm.Thread, a, b Value) Value { return rt.Bool(t.Equal(a, b)) },
		"eq":       func(_ *vm.Thread, a, b Value) Value { return rt.Bool(identical(a, b)) },

		"synchronized": (*vm.Thread).Synchronized,
	})
	Define(natives, "scala.Boolean#", vm.Natives{
		"unary_!":  func(_ *vm.Thread, a Value) Value { return rt.Bool(!a.Bool()) },
		"&":        func(t *vm.Thread, a, b Value) Value { return rt.Bool(t.Bool(b) && a.Bool()) },
		"|":        func(t *vm.Thread, a, b Value) Value { return rt.Bool(t.Bool(b) || a.Bool()) },
		"^":        func(t *vm.Thread, a, b Value) Value { return rt.Bool(t.Bool(b) != a.Bool()) },
		"toString": func(_ *vm.Thread, a Value) Value { return rt.Of(strconv.FormatBool(a.Bool())) },
	})
}

// identical is Scala's eq. Equal strings count as one object, as literals do on the JVM.
func identical(a, b Value) bool {
	if text, ok := vm.AsString(a); ok {
		other, ok := vm.AsString(b)
		return ok && text == other
	}
	return a == b
}

func anyToString(t *vm.Thread, v Value) Value {
	if product, ok := productOf(t, v); ok {
		return vm.String(product.show(t))
	}
	return vm.String(fmt.Sprintf("%s@%x", classOfValue(t, v).name(), uint32(t.Hash(v))))
}

func anyHashCode(t *vm.Thread, v Value) Value {
	if product, ok := productOf(t, v); ok {
		return rt.Int(int(productHash(t, product.prefix(), product.elements...)))
	}
	t.AssumeIfWritten("nothing depends on the value of an identity hash code", "hashCode", "##", "identityHashCode")
	return rt.Int(int(identityHash(t, v)))
}
