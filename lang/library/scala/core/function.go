package core

import (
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
	})
	natives["scala.PartialFunction.attempt"] = func(t *vm.Thread, fn, arg, fallback Value) Value {
		if result, ok := t.ApplyPartial(fn, arg); ok {
			return result
		}
		return t.Apply(fallback, arg)
	}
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
