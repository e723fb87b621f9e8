package check

import (
	"maps"
	"slices"
	"strings"

	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// expandMacro checks a call of a library method that in Scala sees more than the values of its arguments. It returns
// nil if the call is still to be checked as usual, perhaps with arguments that it has changed.
func (c *Checker) expandMacro(methods []*types.Symbol, receiver typed.Expr, call *call) typed.Expr {
	method := methods[0]
	if method.Name == "hasScala3Files" && method.Path() == "zio.test.TestVersion.hasScala3Files" {
		return c.boolean(slices.Contains(slices.Collect(maps.Values(c.scala3)), true))
	}
	if call.scope.library || !method.Has(types.Library) {
		return nil
	}
	if strings.HasPrefix(method.Name, "assert") {
		switch method.Path() {
		case "zio.test.assertTrue":
			return c.assertTrue(c.callMethod(methods, receiver, *call), call.scope)
		case "zio.test.assert":
			return c.assert(c.callMethod(methods, receiver, *call))
		}
	}
	if method.Name == "suiteAll" && method.Path() == "zio.test.ZIOSpec#suiteAll" && call.operand() != nil && len(call.lists) == 2 && len(call.lists[1].items) == 1 {
		c.noteReached(method)
		return c.suiteAll(*call)
	}
	return c.expandLayers(method, receiver, *call)
}

// namedValue tells a constant of an Enumeration which of its vals holds it. It returns any other value as it is.
func (c *Checker) namedValue(holder *types.Symbol, value typed.Expr) typed.Expr {
	if owner := holder.Owner; owner == nil || !slices.ContainsFunc(owner.Linearization(), isEnumeration) ||
		c.BaseType(value.Type(), c.class("scala.Enumeration").Declared().Lookup("Value", types.Types)[0]) == nil {
		return value
	}
	return c.ascribe(c.send(value, c.libraryScope, source.Span{}, "heldBy", c.text(holder.Name)), value.Type())
}

func isEnumeration(class *types.Symbol) bool {
	return class.Name == "Enumeration" && class.Has(types.Library) && class.Owner.Name == "scala"
}
