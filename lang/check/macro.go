package check

import (
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// expandMacro checks a call of a library method that in Scala sees more than the values of its arguments. It returns
// nil if the call is still to be checked as usual, perhaps with arguments that it has changed.
func (c *Checker) expandMacro(methods []*types.Symbol, receiver typed.Expr, call *call) typed.Expr {
	method := methods[0]
	if call.scope.library || !method.Has(types.Library) {
		return nil
	}
	if method.Name == "Value" && method.Path() == "scala.Enumeration#Value" && call.scope.defining != nil {
		return c.namedValue(c.callMethod(methods, receiver, *call), call.scope)
	}
	if method.Name == "assertTrue" && method.Path() == "zio.test.assertTrue" {
		return c.assertTrue(c.callMethod(methods, receiver, *call), call.scope)
	}
	if method.Name == "suiteAll" && method.Path() == "zio.test.ZIOSpec#suiteAll" && call.operand() != nil && len(call.lists) == 2 && len(call.lists[1].items) == 1 {
		return c.suiteAll(*call)
	}
	return nil
}

// namedValue tells the value of an Enumeration which val holds it.
func (c *Checker) namedValue(value typed.Expr, s *scope) typed.Expr {
	return c.ascribe(c.callStatic("scala.EnumerationValue.heldBy", s, source.Span{}, value, c.text(s.defining.Name)), value.Type())
}
