package parser

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

func (p *parse) typ(g *typeExpression) ast.Type {
	if g == nil {
		return nil
	}
	loc := p.loc(g.matched)
	switch {
	case g.Params != nil:
		return &ast.LambdaType{Loc: loc, Params: p.typeParams(g.Params), Body: p.typ(g.Body)}
	case g.First == nil && g.Result == nil:
		return &ast.NamedType{Loc: loc, Path: []string{p.first(g.matched).text}}
	case g.First == nil:
		return &ast.ByNameType{Loc: loc, Type: p.typ(g.Result)}
	case g.Result == nil:
		return p.infixType(g)
	}
	function := &ast.FuncType{Loc: loc, Context: p.before(g.Result.matched).is("?=>")}
	if g.begins("(") && len(g.Rest) == 0 && len(g.First.Suffixes) == 0 {
		function.Params = slice.Map(g.First.Elements, p.elementType)
	} else {
		function.Params = []ast.Type{p.infixType(g)}
	}
	function.Result = p.typ(g.Result)
	return function
}

// elementType converts an element of a tuple type or a function type, dropping any name that it has.
func (p *parse) elementType(g *parameter) ast.Type {
	if g.Type != nil {
		return p.typ(g.Type)
	}
	return p.typ(g.Head)
}

func (p *parse) infixType(g *typeExpression) ast.Type {
	first, start := p.simpleType(g.First), p.spanOf(g.First.matched)
	if len(g.Rest) == 0 {
		return first
	}
	stack := operatorStack[ast.Type]{join: func(left ast.Type, op operator, right ast.Type, loc ast.Loc) ast.Type {
		return &ast.InfixType{Loc: loc, Left: left, Op: op.Name, Right: right}
	}}
	stack.operand(first, start)
	for _, next := range g.Rest {
		soFar := start.To(p.spanOf(next.matched))
		switch op := p.ident(p.first(next.matched)); {
		case next.Refinement != nil:
			stack.operand(&ast.RefinedType{Loc: at(soFar), Type: stack.result(), Members: p.members(next.Refinement)}, soFar)
		case next.Operand != nil:
			if next.begins("with") {
				op.Name = "&"
			}
			stack.operator(operator{Ident: op})
			stack.operand(p.simpleType(next.Operand), p.spanOf(next.Operand.matched))
		case next.begins("*"):
			stack.operand(&ast.RepeatedType{Loc: at(soFar), Type: stack.result()}, soFar)
		default:
			refuse(p.danglingInType(next.Tokens[0].Pos.Offset))
		}
	}
	return stack.result()
}

func (p *parse) simpleType(g *simpleType) ast.Type {
	span := p.spanOf(g.matched)
	if len(g.Suffixes) > 0 {
		span = span.To(p.span(p.before(g.Suffixes[0].matched)))
	}
	t := p.primaryType(g, at(span))
	for _, next := range g.Suffixes {
		loc := at(span.To(p.spanOf(next.matched)))
		if next.Types != nil {
			t = &ast.AppliedType{Loc: loc, Type: t, Args: slice.Map(next.Types, p.typ)}
		} else if next.Annotation == nil {
			t = &ast.ProjectionType{Loc: loc, Type: t, Name: p.final(next.matched).text}
		}
	}
	return t
}

func (p *parse) primaryType(g *simpleType, loc ast.Loc) ast.Type {
	switch t := p.first(g.matched); {
	case g.Path != nil:
		names := slice.Map(p.pathNames(g.Path), func(name *ast.Ident) string { return name.Name })
		if p.final(g.Path.matched).is("type") {
			return &ast.SingletonType{Loc: loc, Path: names[:len(names)-1]}
		}
		return &ast.NamedType{Loc: loc, Path: names}
	case g.Bounds != nil:
		return &ast.WildcardType{Loc: loc, Lower: p.typ(g.Bounds.Lower), Upper: p.typ(g.Bounds.Upper)}
	case g.Refinement != nil:
		return &ast.RefinedType{Loc: loc, Members: p.members(g.Refinement)}
	case t.isLiteral():
		return &ast.LiteralType{Loc: loc, Value: p.literal(t)}
	case t.kind == prefix && g.Tokens[1].Value == "_":
		return &ast.WildcardType{Loc: loc}
	case t.kind == prefix:
		return &ast.LiteralType{Loc: loc, Value: p.negativeNumber(t, p.token(g.Tokens[1]))}
	case len(g.Elements) == 0:
		panic(refusal{source.Errorf(loc.Span, "`()` is a value, not a type").WithHint("its type is written `Unit`")})
	case len(g.Elements) == 1:
		return p.elementType(g.Elements[0])
	}
	return &ast.TupleType{Loc: loc, Elems: slice.Map(g.Elements, p.elementType)}
}

func (p *parse) typeParams(g *typeParameters) []*ast.TypeParam {
	if g == nil {
		return nil
	}
	return slice.Map(g.List, func(g *typeParameter) *ast.TypeParam {
		return &ast.TypeParam{
			Loc: p.loc(g.matched), Name: p.token(g.Name).text, Variance: g.Variance, Params: p.typeParams(g.Params),
			Lower: p.typ(g.Bounds.Lower), Upper: p.typ(g.Bounds.Upper), ContextBounds: slice.Map(g.Contexts, p.typ),
		}
	})
}
