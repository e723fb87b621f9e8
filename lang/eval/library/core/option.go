package core

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type (
	some struct{ value Value }
	none struct{}
)

// Some returns the Option that holds v.
func Some(v Value) Value { return rt.Of(&some{v}) }

// None returns the empty Option.
func None() Value { return rt.Of(none{}) }

// Option returns Some(v) if ok, and None otherwise.
func Option(v Value, ok bool) Value {
	if ok {
		return Some(v)
	}
	return None()
}

// IsOption reports whether v is a Some or None.
func IsOption(v Value) bool {
	_, isSome := v.Ref().(*some)
	return isSome || v == None()
}

// AsOption opens the Option that an argument must be.
func AsOption(t *vm.Thread, arg Value) (content Value, isDefined bool) {
	if arg == None() {
		return Value{}, false
	}
	return vm.As[*some](t, arg, "an Option").value, true
}
