package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// properType reads a type that values can have.
func (c *Checker) properType(written ast.Type, s *scope) types.Type {
	t := c.typeOrConstructor(written, s)
	if params := openParams(t); params != nil {
		name := written.Pos().Text()
		s.report(source.Errorf(written.Pos(), "`%s` needs %s", name, counted(len(params), "type argument")).
			WithHint("write it as in `%s`", showTypeParams(name, params)))
		return types.Invalid{}
	}
	return t
}

// openParams returns the parameters that a type constructor is still to be given.
func openParams(t types.Type) []*types.Symbol {
	switch t := t.(type) {
	case *types.Lambda:
		return t.Params
	case *types.Named:
		if t.Args == nil {
			return t.Sym.TypeParams()
		}
	}
	return nil
}

func (c *Checker) properTypes(written []ast.Type, s *scope) []types.Type {
	return slice.Map(written, func(t ast.Type) types.Type { return c.properType(t, s) })
}

// typeOrConstructor reads a written type.
func (c *Checker) typeOrConstructor(written ast.Type, s *scope) types.Type {
	switch t := written.(type) {
	case *ast.NamedType:
		return c.namedType(t, s)
	case *ast.AppliedType:
		return c.appliedType(t, t.Type, t.Args, s)
	case *ast.FuncType:
		family := "Function"
		if t.Context {
			family = "ContextFunction"
		}
		return checkArity(c.ofArity(family, len(t.Params), append(c.properTypes(t.Params, s), c.properType(t.Result, s))), t.Span, s)
	case *ast.TupleType:
		return checkArity(c.tupleType(c.properTypes(t.Elems, s)), t.Span, s)
	case *ast.InfixType:
		return c.infixType(t, s)
	case *ast.ByNameType:
		return &types.ByName{Of: c.properType(t.Type, s)}
	case *ast.RepeatedType:
		return c.sequenceType(c.properType(t.Type, s))
	case *ast.WildcardType:
		return &types.Wildcard{Lower: c.boundOr(t.Lower, c.Nothing, s), Upper: c.boundOr(t.Upper, c.Any, s)}
	case *ast.RefinedType:
		return c.refinedType(t, s)
	case *ast.LiteralType:
		return c.literal(t.Value, s).Type()
	case *ast.SingletonType:
		if value := c.path(s, t.Path); value != nil {
			return prefixOf(value)
		}
		s.report(c.unknownName(t.Path[len(t.Path)-1], t.Span, s))
	case *ast.ProjectionType:
		return c.projection(t, s)
	case *ast.LambdaType:
		inner := s.nest()
		params := c.declareTypeParams(t.Params, inner, nil)
		return &types.Lambda{Params: params, Body: c.typeOrConstructor(t.Body, inner)}
	}
	return types.Invalid{}
}

func checkArity(t types.Type, at source.Span, s *scope) types.Type {
	if t == (types.Invalid{}) {
		s.report(lacking(at, "zrepl does not support a function or tuple type with so many parts"))
	}
	return t
}

func (c *Checker) boundOr(written ast.Type, otherwise types.Type, s *scope) types.Type {
	if written == nil {
		return otherwise
	}
	return c.typeOrConstructor(written, s)
}

func (c *Checker) namedType(name *ast.NamedType, s *scope) types.Type {
	ref := c.lookupPath(s, name.Path, types.Types)
	c.noteType(name, ref, s)
	if !ref.found() {
		s.report(c.unknownType(name, s))
		return types.Invalid{}
	}
	c.checkImported(ref, name.Name(), name.Span, s)
	sym := ref.symbols[0]
	if ref.receiver == nil {
		return c.TypeOfSymbol(sym, nil)
	}
	if sym.Kind == types.AbstractType {
		return c.TypeMember(prefixOf(ref.receiver), sym.Name)
	}
	return c.TypeOfSymbol(sym, prefixOf(ref.receiver))
}

// prefixOf returns the type that stands for a path before a type member or `.type`.
func prefixOf(path typed.Expr) types.Type {
	if ref, ok := path.(*typed.Ref); ok && ref.Sym.Has(types.Parameter) && ref.Sym.Owner == nil {
		ref.Sym.Flags |= types.Dependent
		return &types.Singleton{Sym: ref.Sym}
	}
	return path.Type()
}

func (c *Checker) appliedType(whole ast.Node, written ast.Type, writtenArgs []ast.Type, s *scope) types.Type {
	constructor := c.typeOrConstructor(written, s)
	params := openParams(constructor)
	args := c.typeArguments(params, writtenArgs, s)
	switch name := written.Pos().Text(); {
	case constructor == types.Invalid{}:
	case len(params) == 0:
		s.report(source.Errorf(whole.Pos(), "`%s` takes no type arguments", name))
	case len(params) != len(args):
		s.report(source.Errorf(whole.Pos(), "`%s` takes %s, but is given %d", name, counted(len(params), "type argument"), len(args)).
			WithHint("it is defined as `%s`", showTypeParams(name, params)))
	default:
		return c.checkSize(c.Apply(constructor, args), whole.Pos(), s)
	}
	return types.Invalid{}
}

// typeArguments reads the arguments for some type parameters, of which there may be more or fewer.
func (c *Checker) typeArguments(params []*types.Symbol, written []ast.Type, s *scope) []types.Type {
	args := make([]types.Type, len(written))
	for i, arg := range written {
		switch {
		case i >= len(params):
			args[i] = c.typeOrConstructor(arg, s)
		case isHigherKinded(params[i]):
			args[i] = c.constructorFor(params[i], arg, s)
		default:
			args[i] = c.properType(arg, s)
		}
	}
	return args
}

// constructorFor reads the argument of a higher-kinded parameter. Any, Nothing and a wildcard are of every kind.
func (c *Checker) constructorFor(param *types.Symbol, written ast.Type, s *scope) types.Type {
	t, arity := c.typeOrConstructor(written, s), len(param.TypeParams())
	if _, isWildcard := t.(*types.Wildcard); isWildcard || arity == 0 || len(openParams(t)) == arity || c.IsInvalid(t) || c.Is(t, c.Any) || c.Is(t, c.Nothing) {
		return t
	}
	s.report(source.Errorf(written.Pos(), "`%s` must stand for a type that takes %s, as `%s` does not", param.Name, counted(arity, "type argument"), written.Pos().Text()))
	return types.Invalid{}
}

// isHigherKinded goes by syntax where it can, since the parameter's bounds may be what is being read.
func isHigherKinded(param *types.Symbol) bool {
	if node, ok := definitionOf(param).node.(*ast.TypeParam); ok {
		return node.Params != nil
	}
	return param.TypeParams() != nil
}

// maxTypeSize bounds the parts of one type, which can double with each line of a program.
const maxTypeSize = 10_000

func (c *Checker) checkSize(t types.Type, at source.Span, s *scope) types.Type {
	if c.Size(t, maxTypeSize) <= maxTypeSize {
		return t
	}
	s.report(source.Errorf(at, "the type of this has more than %d parts, which is more than zrepl supports", maxTypeSize).
		WithHint("write a simpler type for it"))
	return types.Invalid{}
}

// infixType does not ask which parts of a union or intersection imply others, since their classes may be half read.
func (c *Checker) infixType(t *ast.InfixType, s *scope) types.Type {
	switch t.Op {
	case "&":
		parts := append(c.Parts(c.properType(t.Left, s)), c.Parts(c.properType(t.Right, s))...)
		if len(parts) < 2 {
			return c.Meet(parts...)
		}
		return &types.And{Parts: parts}
	case "|":
		var parts []types.Type
		for _, side := range c.properTypes([]ast.Type{t.Left, t.Right}, s) {
			if or, ok := side.(*types.Or); ok {
				parts = append(parts, or.Parts...)
			} else {
				parts = append(parts, side)
			}
		}
		return &types.Or{Parts: parts}
	case "*:":
		if !c.lookup(s, t.Op, types.Types).found() {
			return c.consType(c.properType(t.Left, s), c.properType(t.Right, s))
		}
	}
	return c.appliedType(t, &ast.NamedType{Loc: t.Loc, Path: []string{t.Op}}, []ast.Type{t.Left, t.Right}, s)
}

// refinedType keeps the aliases, methods and vals of a refinement, and drops the bounds of its other types.
func (c *Checker) refinedType(t *ast.RefinedType, s *scope) types.Type {
	refined := c.boundOr(t.Type, c.AnyRef, s)
	isTerm := func(stmt ast.Stmt) bool {
		_, isType := stmt.(*ast.TypeDef)
		return !isType
	}
	if slices.ContainsFunc(t.Members, isTerm) {
		name := &ast.Ident{Loc: t.Loc, Name: "{ " + filter(t.Members, isTerm)[0].Pos().Text() + " }"}
		structure := c.newClass(types.Class, &ast.ClassDef{Loc: t.Loc, Name: name, Template: &ast.Template{Loc: t.Loc, Body: t.Members}}, s.nest())
		structure.Flags |= types.Structural | types.Trait | types.Abstract
		if t.Type == nil {
			refined = structure.OwnType()
		} else {
			refined = &types.And{Parts: append([]types.Type{structure.OwnType()}, c.Parts(refined)...)}
		}
	}
	for _, stmt := range t.Members {
		if member, ok := stmt.(*ast.TypeDef); ok && member.Type != nil {
			alias := c.newSymbol(types.Alias, member.Name, ast.Mods{}, member, s.nest())
			refined = &types.Refined{Parent: refined, Name: alias.Name, Alias: c.TypeOfSymbol(alias, nil)}
		}
	}
	return refined
}

func (c *Checker) projection(t *ast.ProjectionType, s *scope) types.Type {
	prefix := c.properType(t.Type, s)
	if member := c.TypeMember(prefix, t.Name); member != nil {
		return member
	}
	if !c.IsInvalid(prefix) {
		s.report(source.Errorf(t.Span, "`%s` has no type `%s`", c.Format(prefix), t.Name))
	}
	return types.Invalid{}
}

// typeName returns the name at the head of a type, or nil.
func typeName(written ast.Type) *ast.NamedType {
	if applied, ok := written.(*ast.AppliedType); ok {
		written = applied.Type
	}
	name, _ := written.(*ast.NamedType)
	return name
}
