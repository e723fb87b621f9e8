package check

import (
	"strings"

	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// One of Java's generic classes may give null even where its type argument is Int. As on the JVM, that is zero where
// it is used as an Int, and stays null where any value will do.

func isJava(member *types.Symbol) bool {
	return member.Has(types.Library) && member.Owner != nil && strings.HasPrefix(member.Owner.Path(), "java.")
}

func (c *Checker) isTypeParam(t types.Type) bool {
	sym := c.SymbolOf(t)
	return sym != nil && sym.Kind == types.TypeParam
}

func (c *Checker) isPrimitive(t types.Type) bool {
	class := c.ClassOf(t)
	return class != nil && class.Has(types.Primitive) && class != c.known.unit.Sym
}

// unboxResult unboxes the result of a program's call, if it may be Java's null.
func (c *Checker) unboxResult(a *application, result typed.Expr) typed.Expr {
	if a.call.scope.library || a.receiver == nil || !c.isPrimitive(result.Type()) {
		return result
	}
	if class := c.ClassOf(a.receiver.Type()); class != nil && class.Has(types.Library) && class.TypeParams() == nil {
		return result
	}
	return c.unbox(result, a.method, a.method.Type())
}

// unbox makes null the zero of a primitive type, in a value that a method of Java's declares by a type parameter.
func (c *Checker) unbox(value typed.Expr, method *types.Symbol, declared types.Type) typed.Expr {
	if !c.isPrimitive(value.Type()) || !c.isTypeParam(declared) || !isJava(method) {
		return value
	}
	node := typed.Node{Span: value.Pos(), Typ: value.Type()}
	return &typed.Cast{Node: node, At: typed.Place{Span: node.Span}, Value: c.ascribe(value, c.Any), Class: c.ClassOf(node.Typ), Implied: true}
}

// boxed undoes unbox.
func (c *Checker) boxed(value typed.Expr) typed.Expr {
	if cast, ok := value.(*typed.Cast); ok && cast.Implied {
		return c.ascribe(cast.Value, cast.Typ)
	}
	return value
}

// takesNull reports whether a parameter is one that is meant to be given null, as that of `Option(x)` is.
func (c *Checker) takesNull(method, param *types.Symbol) bool {
	return c.isTypeParam(param.Type()) && (isJava(method) || method.Owner == c.class("scala.Option").Companion)
}
