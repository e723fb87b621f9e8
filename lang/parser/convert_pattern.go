package parser

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

func (p *parse) pattern(g *pattern) ast.Pattern {
	if len(g.Alternatives) == 1 {
		return p.typedPattern(g.Alternatives[0])
	}
	return &ast.AltPattern{Loc: p.loc(g.matched), Alts: slice.Map(g.Alternatives, p.typedPattern)}
}

// definedPattern makes a lone name, whatever its spelling, the name being defined.
func definedPattern(pattern ast.Pattern) ast.Pattern {
	if stable, ok := pattern.(*ast.StablePattern); ok {
		if name, ok := stable.Path.(*ast.Ident); ok {
			return &ast.VarPattern{Loc: name.Loc, Name: name.Name}
		}
	}
	return pattern
}

func (p *parse) typedPattern(g *typedPattern) ast.Pattern {
	inner := p.infixPattern(g.Pattern)
	if len(g.Types) == 0 {
		return inner
	}
	if p.final(g.matched).is("*") {
		return restPattern(inner, p.loc(g.matched))
	}
	t := p.simpleType(g.Types[0])
	for _, next := range g.Types[1:] {
		t = &ast.InfixType{Loc: at(t.Pos().To(p.spanOf(next.matched))), Left: t, Op: "&", Right: p.simpleType(next)}
	}
	return &ast.TypedPattern{Loc: p.loc(g.matched), Pattern: definedPattern(inner), Type: t}
}

func restPattern(name ast.Pattern, loc ast.Loc) ast.Pattern {
	switch name := definedPattern(name).(type) {
	case *ast.WildcardPattern:
		return &ast.RestPattern{Loc: loc}
	case *ast.VarPattern:
		return &ast.RestPattern{Loc: loc, Name: &ast.Ident{Loc: name.Loc, Name: name.Name}}
	}
	panic(refusal{source.Errorf(loc.Span, "only a name or `_` can stand for the rest of a sequence")})
}

func (p *parse) infixPattern(g *infixPattern) ast.Pattern {
	if g.First == nil {
		return p.simplePattern(&simplePattern{matched: g.matched, Path: &path{matched: g.matched}})
	}
	first := p.simplePattern(g.First)
	if g.Bound != nil {
		return p.bindPattern(first, g)
	}
	if len(g.Rest) == 0 {
		return first
	}
	stack := operatorStack[ast.Pattern]{join: func(left ast.Pattern, op operator, right ast.Pattern, loc ast.Loc) ast.Pattern {
		return &ast.ExtractPattern{Loc: loc, Fun: op.Ident, Args: []ast.Pattern{left, right}, Infix: true}
	}}
	stack.operand(first, p.spanOf(g.First.matched))
	for _, next := range g.Rest {
		if next.Operand == nil {
			if !next.begins("*") {
				refuse(p.danglingInPattern(next.Tokens[0].Pos.Offset))
			}
			return restPattern(stack.result(), p.loc(g.matched))
		}
		stack.operator(operator{Ident: p.ident(p.first(next.matched))})
		stack.operand(p.simplePattern(next.Operand), p.spanOf(next.Operand.matched))
	}
	return stack.result()
}

func (p *parse) bindPattern(name ast.Pattern, g *infixPattern) ast.Pattern {
	inner := p.infixPattern(g.Bound)
	if _, ok := inner.(*ast.RestPattern); ok {
		return restPattern(name, p.loc(g.matched))
	}
	switch definedPattern(name).(type) {
	case *ast.WildcardPattern:
		return inner
	case *ast.VarPattern:
		return &ast.BindPattern{Loc: p.loc(g.matched), Name: p.ident(p.first(g.matched)), Pattern: inner}
	}
	panic(refusal{source.Errorf(name.Pos(), "only a name can come before `@` in a pattern")})
}

func (p *parse) simplePattern(g *simplePattern) ast.Pattern {
	loc := p.loc(g.matched)
	switch t := p.first(g.matched); {
	case len(g.Tokens) == 1 && t.isVariable():
		return &ast.VarPattern{Loc: loc, Name: t.text}
	case g.Path != nil && g.Args != nil:
		return &ast.ExtractPattern{Loc: loc, Fun: p.pathExpr(g.Path), TypeArgs: slice.Map(g.Types, p.typ), Args: slice.Map(g.Args.List, p.pattern)}
	case g.Path != nil:
		return &ast.StablePattern{Loc: loc, Path: p.pathExpr(g.Path)}
	case g.Args != nil:
		return tuplePattern(slice.Map(g.Args.List, p.pattern), loc)
	case g.Given != nil:
		return &ast.TypedPattern{Loc: loc, Pattern: &ast.WildcardPattern{Loc: at(p.span(t))}, Type: p.simpleType(g.Given), Given: true}
	case t.isLiteral():
		return p.literal(t)
	case t.kind == prefix:
		return p.negativeNumber(t, p.final(g.matched))
	case t.kind == interpolator:
		texts := slice.Map(g.Splices, func(s *patternSplice) *token { return p.before(s.matched) })
		args := slice.Map(g.Splices, func(s *patternSplice) ast.Pattern { return p.pattern(s.Pattern) })
		return &ast.InterpolationPattern{Loc: loc, Interpolator: p.ident(t), Parts: p.parts(t, append(texts, p.final(g.matched))), Args: args}
	}
	return &ast.WildcardPattern{Loc: loc}
}

func tuplePattern(elems []ast.Pattern, loc ast.Loc) ast.Pattern {
	switch len(elems) {
	case 0:
		return &ast.Literal{Loc: loc}
	case 1:
		return elems[0]
	}
	return &ast.TuplePattern{Loc: loc, Elems: elems}
}

func (p *parse) pathExpr(g *path) ast.Expr {
	first := p.first(g.matched)
	var x ast.Expr = p.ident(first)
	if first.is("this") {
		x = &ast.This{Loc: at(p.span(first))}
	}
	for i := 2; i < len(g.Tokens); i += 2 {
		name := p.token(g.Tokens[i])
		x = p.selection(x, name, at(p.span(first).To(p.span(name))))
	}
	return x
}
