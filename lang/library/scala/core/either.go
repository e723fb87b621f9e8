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

// AsEither opens the Either that an argument must be.
func AsEither(t *vm.Thread, arg Value) (content Value, isRight bool) {
	if l, ok := arg.Ref().(*left); ok {
		return l.value, false
	}
	return vm.As[*right](t, arg, "an Either").value, true
}

func addEithers(natives vm.Natives) {
	Define(natives, "scala.util.", vm.Natives{
		"Left.new":    func(_ *vm.Thread, v Value) Value { return Left(v) },
		"Right.new":   func(_ *vm.Thread, v Value) Value { return Right(v) },
		"Left#value":  func(_ *vm.Thread, either Value) Value { return either.Ref().(*left).value },
		"Right#value": func(_ *vm.Thread, either Value) Value { return either.Ref().(*right).value },
		"Either#content": func(t *vm.Thread, either Value) Value {
			content, _ := AsEither(t, either)
			return content
		},
		"Either#isRight": func(_ *vm.Thread, either Value) Value {
			_, isRight := either.Ref().(*right)
			return rt.Bool(isRight)
		},
	})
}

// Case gives tools the name and the parts, which they cannot get by running code.
func (l *left) Case() (string, []Value) { return "Left", []Value{l.value} }

// Case is the same for Right.
func (r *right) Case() (string, []Value) { return "Right", []Value{r.value} }
