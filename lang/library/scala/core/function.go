package core

import (
	"slices"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func addFunctions(natives vm.Natives) {
	Define(natives, "scala.Function#", vm.Natives{
		"parameterCount": func(_ *vm.Thread, fn Value) Value { return rt.Int(arityOf(fn)) },
		"isDefinedAt": func(t *vm.Thread, fn, arg Value) Value {
			_, isClosure := vm.Arity(fn)
			return rt.Bool(!isClosure || t.IsDefinedAt(fn, arg))
		},
		"isKnownTotal": func(_ *vm.Thread, fn Value) Value {
			if closure, ok := fn.Ref().(*vm.Closure); ok {
				return rt.Bool(!closure.Code.Function.Partial)
			}
			_, isBuiltin := fn.Ref().(*vm.Builtin)
			return rt.Bool(isBuiltin)
		},
		"applyOrElse": func(t *vm.Thread, fn, arg, fallback Value) Value {
			if result, ok := t.ApplyPartial(fn, arg); ok {
				return result
			}
			return t.Apply(fallback, arg)
		},
		"curried": func(_ *vm.Thread, fn Value) Value { return curry(fn, nil) },
	})
	natives["scala.Function.fits"] = fitsFunctionType
	natives["scala.PartialFunction.condOpt"] = func(t *vm.Thread, arg, fn Value) Value { return Option(t.ApplyPartial(fn, arg)) }
}

// fitsFunctionType finishes a type test. Only a function literal has anything left to tell.
func fitsFunctionType(_ *vm.Thread, fn, parameterCount, mustBePartial Value) Value {
	arity, isLiteral := vm.Arity(fn)
	closure, isClosure := fn.Ref().(*vm.Closure)
	isPartial := isClosure && closure.Code.Function.Partial
	return rt.Bool(!isLiteral || arity == parameterCount.Int() && (isPartial || !mustBePartial.Bool()))
}

// arityOf takes an object with an apply method to have one parameter.
func arityOf(fn Value) int {
	if arity, ok := vm.Arity(fn); ok {
		return arity
	}
	return 1
}

// curry returns the function that takes the argument of fn which follows those given.
func curry(fn Value, given []Value) Value {
	return vm.Function1(func(t *vm.Thread, arg Value) Value {
		args := append(slices.Clip(given), arg)
		if len(args) < max(arityOf(fn), 2) {
			return curry(fn, args)
		}
		return t.Apply(fn, args...)
	})
}
