package core

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type (
	left  struct{ value Value }
	right struct{ value Value }
)

// Left returns the Either that holds v on its left.
func Left(v Value) Value { return rt.Of(&left{v}) }

// Right returns the Either that holds v on its right.
func Right(v Value) Value { return rt.Of(&right{v}) }

// IsEither reports whether v is a Left or Right.
func IsEither(v Value) bool {
	switch v.Ref().(type) {
	case *left, *right:
		return true
	}
	return false
}

// AsEither opens the Either that an argument must be.
func AsEither(t *vm.Thread, arg Value) (content Value, isRight bool) {
	if l, ok := arg.Ref().(*left); ok {
		return l.value, false
	}
	return vm.As[*right](t, arg, "an Either").value, true
}
