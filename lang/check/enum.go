package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// addCases puts the cases of an enum into its companion, each as a case object or case class.
func (c *Checker) addCases(companion, enum *types.Symbol) {
	var cases []*types.Symbol
	for _, stmt := range definitionOf(enum).class.Template.Body {
		written, ok := stmt.(*ast.ClassDef)
		if !ok || written.Kind != ast.EnumCase {
			continue
		}
		node := *written
		if node.Kind, node.Flags = ast.Class, node.Flags|ast.CaseFlag|ast.Final; node.Params == nil {
			node.Kind = ast.Object
		}
		enumCase := c.declareClass(&statement{scope: definitionOf(companion).body}, &node)
		enumCase.Flags |= types.EnumCase
		cases = append(cases, enumCase)
	}
	for i, enumCase := range cases {
		c.addPlain(enumCase, "ordinal", nil, c.intType, func(typed.Expr) typed.Expr { return c.integer(i) })
	}
	c.addCaseFinders(companion, enum, cases)
}

// addCaseFinders adds values, valueOf and fromOrdinal, which know only the cases that have no parameters.
func (c *Checker) addCaseFinders(companion, enum *types.Symbol, cases []*types.Symbol) {
	s := definitionOf(companion).body
	values := filter(cases, func(enumCase *types.Symbol) bool { return enumCase.Kind == types.Object })
	enumType := func() types.Type { return c.withUnknownArguments(enum) }
	valueOf := func(enumCase *types.Symbol) typed.Expr { return c.ascribe(c.ownField(enumCase), enumType()) }
	c.addPlain(companion, "values", nil, func() types.Type { return c.applied("scala.Array", enumType()) }, func(typed.Expr) typed.Expr {
		call := c.newCall(s, "", source.Span{})
		call.typeArgs, call.lists = []types.Type{enumType()}, []argumentList{listOf(slice.Map(values, valueOf)...)}
		return c.callPath("scala.Array", call)
	})
	finder := func(exception, noun string, keyOf func(*types.Symbol) typed.Expr) func(typed.Expr) typed.Expr {
		return func(wanted typed.Expr) typed.Expr {
			message := &typed.Concat{Node: typed.Node{Typ: c.known.text}, Parts: []typed.Expr{c.text("enum " + enum.Path() + " has no case with " + noun + ": "), wanted}}
			return &typed.Match{
				Node: typed.Node{Span: enum.Span, Typ: enumType()},
				Cases: slice.Map(values, func(enumCase *types.Symbol) typed.Case {
					return typed.Case{Tests: []typed.Expr{c.equal(keyOf(enumCase), wanted)}, Body: valueOf(enumCase)}
				}),
				Otherwise: &typed.Throw{Node: typed.Node{Typ: c.Nothing}, Value: c.callStatic(exception, s, source.Span{}, message)},
			}
		}
	}
	c.addPlain(companion, "valueOf", constantly(c.known.text), enumType,
		finder("java.lang.IllegalArgumentException", "name", func(enumCase *types.Symbol) typed.Expr { return c.text(enumCase.Name) }))
	c.addPlain(companion, "fromOrdinal", c.intType, enumType,
		finder("java.util.NoSuchElementException", "ordinal", func(enumCase *types.Symbol) typed.Expr { return c.integer(slices.Index(cases, enumCase)) }))
}

// withUnknownArguments returns the type of any instance of a class, as in List[_].
func (c *Checker) withUnknownArguments(class *types.Symbol) types.Type {
	unknown := &types.Wildcard{Lower: c.Nothing, Upper: c.Any}
	return c.Apply(class.Reference(), slice.Map(class.TypeParams(), func(*types.Symbol) types.Type { return unknown }))
}

// softened marks the result of a call if that makes an instance of an enum's case. See types.Named.
func softened(result types.Type, method *types.Symbol) types.Type {
	made, ok := result.(*types.Named)
	if !ok || !made.Sym.Has(types.EnumCase) || !method.Has(types.Synthetic) || method.Name != "apply" && method.Name != "copy" {
		return result
	}
	return &types.Named{Sym: made.Sym, Args: made.Args, Prefix: made.Prefix, Soft: true}
}
