package lower

import (
	"slices"

	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// isPure reports whether evaluating an expression again is sure to do nothing but give an equal value: whether it only
// reads vals, takes values apart, and computes with numbers and strings.
func (l *Lowerer) isPure(e typed.Expr) bool {
	switch e := e.(type) {
	case nil, *typed.Const, *typed.This, *typed.NoMatch:
		return true
	case *typed.Ref:
		return e.Sym.Kind != types.Variable && !e.Sym.Has(types.PassedByName) && l.isPure(e.Receiver)
	case *typed.Call:
		return (isTupleItem(e.Method) || l.isComputation(e)) && l.isPure(e.Receiver)
	case *typed.Equal:
		return l.isPureScalar(e.Left) && l.isPureScalar(e.Right)
	case *typed.Block:
		return len(e.Defines) == 0 && l.arePure(e.Stats) && l.isPure(e.Result)
	case *typed.Match:
		return l.isPure(e.Otherwise) && !slices.ContainsFunc(e.Cases, func(c typed.Case) bool { return !l.arePure(c.Tests) || !l.isPure(c.Body) })
	case *typed.Tuple:
		return l.arePure(e.Items)
	case *typed.Let:
		return l.isPure(e.Value)
	case *typed.Is:
		return l.isPure(e.Value)
	case *typed.Ascribe:
		return l.isPure(e.Value)
	case *typed.Widen:
		return l.isPure(e.Value)
	}
	return false
}

func (l *Lowerer) arePure(all []typed.Expr) bool {
	return !slices.ContainsFunc(all, func(e typed.Expr) bool { return !l.isPure(e) })
}

// isComputation reports whether a call makes a scalar of pure scalars, and so can reach none of the program's code.
func (l *Lowerer) isComputation(call *typed.Call) bool {
	return call.Receiver != nil && l.isScalar(call.Receiver) && l.isScalar(call) &&
		!slices.ContainsFunc(call.Args, func(arg typed.Expr) bool { return !l.isPureScalar(arg) })
}

func (l *Lowerer) isPureScalar(e typed.Expr) bool { return l.isScalar(e) && l.isPure(e) }

// isScalar reports whether an expression gives a number, a Char, a Boolean or a String.
func (l *Lowerer) isScalar(e typed.Expr) bool {
	class := l.types.ClassOf(e.Type())
	return class != nil && class.Has(types.Library) && (class.Has(types.Primitive) && class.Name != "Unit" || class.Name == "String")
}
