package check

import (
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// adapt makes a value fit a type, which may be nil, and reports it if it cannot.
func (c *Checker) adapt(value typed.Expr, expected types.Type, s *scope) typed.Expr {
	if adapted := c.tryAdapt(value, expected, s, true); adapted != nil {
		if wanted, ok := expected.(*types.Named); ok && wanted.Sym == c.known.effect && c.Is(wanted.Args[resultChannel], c.Any) {
			c.checkDroppedResult(adapted, s)
		}
		return adapted
	}
	bad := s.refuse(c.mismatch(value, expected))
	if s.library { // Its test reports the mistake, and the value may well do.
		return c.ascribe(value, types.Invalid{})
	}
	return bad
}

// tryAdapt returns a value as one of the expected type, or nil.
func (c *Checker) tryAdapt(value typed.Expr, expected types.Type, s *scope, mayConvert bool) typed.Expr {
	if expected == nil {
		return value
	}
	if v, ok := c.Resolve(expected).(*types.Var); ok {
		value = c.widenedLike(value, v)
	}
	if c.Is(expected, c.Any) {
		return c.boxed(value)
	}
	if c.IsSubtype(value.Type(), expected) {
		return value
	}
	target := c.hint(expected)
	if target == nil {
		return nil
	}
	adapted := c.coerce(value, target, s)
	if adapted == nil && mayConvert {
		adapted = c.convert(value, target, s)
	}
	if adapted == nil || !c.IsSubtype(adapted.Type(), expected) {
		return nil
	}
	return adapted
}

// coerce applies the conversions that the language itself has, or returns nil.
func (c *Checker) coerce(value typed.Expr, target types.Type, s *scope) typed.Expr {
	if c.Is(target, c.known.unit) {
		c.checkDiscarded(value, s)
		return sequence{value}.then(c.unitValue(value.Pos()))
	}
	if widened := c.widenedTo(value, target); widened != nil {
		return widened
	}
	if c.expectedFunction(target) != nil {
		if function := c.companionAsFunction(value, target, s); function != nil {
			return function
		}
	}
	return c.untupled(value, target)
}

// untupled returns a literal function of several parameters as one of a tuple, which it takes as it is, or else nil.
func (c *Checker) untupled(value typed.Expr, target types.Type) typed.Expr {
	have, want := c.baseWith(value.Type(), types.FunctionClass), c.baseWith(target, types.FunctionClass)
	if _, isLiteral := resultsOf(value)[0].(*typed.Lambda); isLiteral && have != nil && want != nil && len(have.Args) > 2 && len(want.Args) == 2 {
		last := len(have.Args) - 1
		return c.ascribe(value, c.functionType([]types.Type{c.tupleType(have.Args[:last])}, have.Args[last]))
	}
	return nil
}

// companionAsFunction returns the companion of a case class as the function that makes its instances, or nil.
func (c *Checker) companionAsFunction(value typed.Expr, expected types.Type, s *scope) typed.Expr {
	object := c.SymbolOf(value.Type())
	if object == nil || object.Kind != types.Object || object.Companion == nil || !object.Companion.Has(types.Case) {
		return nil
	}
	function, _ := c.attempt(s, func(s *scope) typed.Expr {
		call := c.newCall(s, "apply", value.Pos())
		call.eta, call.expected = true, expected
		return c.selectMember(value, call)
	})
	return function
}
