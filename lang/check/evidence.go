package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// The classes whose implicit values the checker makes itself.
const (
	functionClass = "scala.Function1"
	tagClass      = "scala.reflect.ClassTag"
	subtypeClass  = "scala.<:<"
	sameTypeClass = "scala.=:="
	notGivenClass = "scala.util.NotGiven"
	canFailClass  = "zio.CanFail"
	zippableClass = "zio.Zippable"
)

// libraryClass returns a type as a library class with its path, or nil.
func (c *Checker) libraryClass(t types.Type) (*types.Named, string) {
	for refined, ok := c.Resolve(t).(*types.Refined); ok; refined, ok = c.Resolve(t).(*types.Refined) {
		t = refined.Parent
	}
	if named, ok := c.Resolve(t).(*types.Named); ok && named.Sym.Has(types.Library) && named.Args != nil {
		return named, named.Sym.Path()
	}
	return nil, ""
}

// evidence proves a claim about types. It reports false if the claim is none, or is left to the implicits in scope.
func (c *Checker) evidence(wanted types.Type, call call) (proof typed.Expr, isDecided bool) {
	named, path := c.libraryClass(wanted)
	holds := false
	switch path {
	case subtypeClass:
		c.solveWithin(named.Args[0], c.hasLowerBound)
		holds = c.Is(named.Args[0], c.Nothing) || c.IsSubtype(named.Args[0], named.Args[1]) // Nothing is no news as a bound.
	case sameTypeClass:
		holds = c.IsSame(named.Args[0], named.Args[1])
	case canFailClass:
		if c.Is(c.decidedIfKnown(named.Args[0]), c.Nothing) {
			return nil, false
		}
		return constant(nil, wanted, call.span), true
	case notGivenClass:
		if c.probe(call.scope, func(s *scope) bool { return c.findImplicit(named.Args[0], c.newCall(s, call.name, call.span)) != nil }) {
			return nil, true
		}
		return constant(nil, wanted, call.span), true
	}
	if !holds {
		return nil, false
	}
	return c.ascribe(c.callStatic(subtypeClass+".refl", c.libraryScope, source.Span{}), wanted), true
}

func (c *Checker) decidedIfKnown(t types.Type) types.Type {
	if v, ok := c.Resolve(t).(*types.Var); ok && c.hasLowerBound(v) {
		return c.decided(v)
	}
	return t
}

// supply makes an implicit value that scalac or one of ZIO's macros would, or returns nil.
func (c *Checker) supply(wanted types.Type, call call) typed.Expr {
	switch named, path := c.libraryClass(wanted); path {
	case tagClass:
		return c.tag(named, call)
	case zippableClass:
		return c.zippable(named, wanted)
	case functionClass: // The identity is an implicit function from any type to its supertypes.
		if c.IsSubtype(named.Args[0], named.Args[1]) {
			value := c.lambdaParameter(&ast.Ident{Name: hiddenPrefix + "value"}, named.Args[0], call.scope.nest())
			return c.function([]*types.Symbol{value}, c.read(value), call.span)
		}
	}
	return nil
}

// tag makes the tag of a type. That of a type parameter must come from the caller.
func (c *Checker) tag(wanted *types.Named, call call) typed.Expr {
	c.solveWithin(wanted, func(*types.Var) bool { return true })
	of := c.Solved(wanted.Args[0])
	tag := &typed.Tag{Node: typed.Node{Span: call.span, Typ: wanted}, Of: of}
	if named, ok := of.(*types.Named); ok && !named.Sym.IsTemplate() && !named.Sym.Has(types.Opaque|types.Synthetic) && named.Args == nil && c.SymbolOf(named.Prefix) == nil {
		return nil
	}
	c.Walk(of, 1, func(part types.Type, _ int) bool {
		if named, ok := part.(*types.Named); ok && !named.Sym.IsTemplate() && named.Args == nil && part != of {
			if given := c.search(c.applied(tagClass, part), call); given != nil {
				if tag.Given == nil {
					tag.Given = map[*types.Symbol]typed.Expr{}
				}
				tag.Given[named.Sym] = given
			}
		}
		return true
	})
	return tag
}

// solveUnneeded makes Any of a variable that a tag is wanted for, if nothing bounds it and the call's result only
// consumes it. That is so for the services of an argument that needs none.
func (c *Checker) solveUnneeded(wanted types.Type, a *application) {
	tag, path := c.libraryClass(wanted)
	if path != tagClass {
		return
	}
	if v, ok := c.Resolve(tag.Args[0]).(*types.Var); ok && !c.hasBound(v) {
		vars, variances := c.Occurrences(c.Substitute(a.method.Type(), a.in))
		if at := slices.Index(vars, v); at >= 0 && variances[at] < 0 {
			c.Solve(v, -1)
		}
	}
}

// zippable chooses how ZIO pairs two values: it drops a unit, and extends a tuple on the left.
func (c *Checker) zippable(named *types.Named, wanted types.Type) typed.Expr {
	c.solveWithin(named, func(*types.Var) bool { return true })
	left, right := c.Solved(named.Args[0]), c.Solved(named.Args[1])
	name, out := "paired", c.tupleType([]types.Type{left, right})
	switch tuple := c.baseWith(left, types.TupleClass); {
	case c.IsSubtype(left, c.known.unit):
		name, out = "second", right
	case c.IsSubtype(right, c.known.unit):
		name, out = "first", left
	case tuple != nil && len(tuple.Args) > 1 && len(tuple.Args) < maxArity:
		name, out = "appended", c.tupleType(append(tuple.Args[:len(tuple.Args):len(tuple.Args)], right))
	}
	t := &types.Refined{Parent: named, Name: "Out", Alias: out}
	if !c.IsSubtype(t, wanted) {
		return nil
	}
	return c.ascribe(c.callStatic(zippableClass+"."+name, c.libraryScope, source.Span{}), t)
}
