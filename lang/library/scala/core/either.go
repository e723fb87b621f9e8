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

// isEither reports whether v is a Left or Right.
func isEither(v Value) bool {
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

func addEithers(natives vm.Natives) {
	Define(natives, "scala.util.", vm.Natives{
		"Left.new":    func(_ *vm.Thread, v Value) Value { return Left(v) },
		"Right.new":   func(_ *vm.Thread, v Value) Value { return Right(v) },
		"Left#value":  func(_ *vm.Thread, either Value) Value { return either.Ref().(*left).value },
		"Right#value": func(_ *vm.Thread, either Value) Value { return either.Ref().(*right).value },
		"Either#merge": func(t *vm.Thread, either Value) Value {
			content, _ := AsEither(t, either)
			return content
		},
		"Either#isRight": func(_ *vm.Thread, either Value) Value {
			_, isRight := either.Ref().(*right)
			return rt.Bool(isRight)
		},
		"Either#flatMap": func(t *vm.Thread, either, f Value) Value {
			content, isRight := AsEither(t, either)
			if !isRight {
				return either
			}
			result := t.Apply(f, content)
			if !isEither(result) && !result.IsNull() {
				refuseMixture(t, "an Either", result)
			}
			return result
		},
		"Try.checked": func(t *vm.Thread, result Value) Value {
			if !t.IsInstance(result, "scala.util.Try") && !result.IsNull() {
				refuseMixture(t, "a Try", result)
			}
			return result
		},
	})
}

// Case gives tools the name and the parts, which they cannot get by running code.
func (l *left) Case() (string, []Value) { return "Left", []Value{l.value} }

// Case is the same for Right.
func (r *right) Case() (string, []Value) { return "Right", []Value{r.value} }
