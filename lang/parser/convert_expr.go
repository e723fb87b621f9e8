package parser

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

// expr converts an expression. By Scala's rule it becomes a lambda if it contains placeholders that no
// smaller expression has bound, unless it is nothing but one.
func (p *parse) expr(g *expression) ast.Expr {
	if g == nil {
		return nil
	}
	outer := len(p.placeholders)
	x := p.unboundExpr(g)
	if len(p.placeholders) == outer || p.isLastPlaceholder(x) {
		return x
	}
	params := slices.Clone(p.placeholders[outer:])
	p.placeholders = p.placeholders[:outer]
	return &ast.Lambda{Loc: p.loc(g.matched), Params: params, Body: x, Placeholder: true}
}

// closedExpr converts an expression that no placeholder can escape from.
func (p *parse) closedExpr(g *expression) ast.Expr {
	outer := len(p.placeholders)
	x := p.expr(g)
	if len(p.placeholders) > outer {
		refuse(source.Errorf(p.placeholders[outer].Span, "`_` stands for a parameter, but there is no expression around it to be the function").
			WithHint("write a function such as `_ + 1` or `x => x`"))
	}
	return x
}

func (p *parse) unboundExpr(g *expression) ast.Expr {
	if g.Control != nil {
		return p.control(g.Control)
	}
	if g.First == nil {
		return p.primary(&operand{matched: g.matched})
	}
	if g.Body != nil || g.Right != nil && p.before(g.Right.matched).isArrow() {
		return p.lambda(g)
	}
	left := p.ascribed(g)
	if g.Right == nil {
		return left
	}
	switch left.(type) {
	case *ast.Ident, *ast.Select, *ast.Apply:
		if len(g.Rest) == 0 {
			return &ast.Assign{Loc: p.loc(g.matched), Target: left, Value: p.expr(g.Right)}
		}
	}
	if word := p.first(g.matched); isForeignWord(word) {
		refuse(foreignWord(p.span(word)))
	}
	panic(refusal{notAssignable(left, p.span(p.before(g.Right.matched)))})
}

// ascribed converts the part of g before any `=` or `=>`.
func (p *parse) ascribed(g *expression) ast.Expr {
	x := p.infix(g.First, g.Rest)
	if g.Ascription == nil || g.Ascription.Type == nil {
		return x
	}
	loc := at(p.spanOf(g.matched).To(p.spanOf(g.Ascription.Type.matched)))
	if slices.ContainsFunc(g.Rest, func(op *operation) bool { return op.begins("?") }) {
		refuse(noConditionalOperator(loc.Span))
	}
	t := p.typ(g.Ascription.Type)
	if _, ok := t.(*ast.RepeatedType); ok {
		return &ast.Splat{Loc: loc, X: x}
	}
	return &ast.Typed{Loc: loc, X: x, Type: t}
}

func (p *parse) infix(first *operand, rest []*operation) ast.Expr {
	x, start := p.operand(first), p.spanOf(first.matched)
	if len(rest) == 0 {
		return x
	}
	stack := operatorStack[ast.Expr]{join: func(left ast.Expr, op operator, right ast.Expr, loc ast.Loc) ast.Expr {
		return &ast.Infix{Loc: loc, Left: left, Op: op.Ident, TypeArgs: op.typeArgs, Right: right}
	}}
	stack.operand(x, start)
	for _, g := range rest {
		op, soFar := p.first(g.matched), start.To(p.spanOf(g.matched))
		switch {
		case op.is("match"):
			stack.operand(p.matchOperation(stack.result(), start, g), soFar)
		case g.Operand == nil:
			stack.operand(p.postfix(stack.result(), g, soFar), soFar)
		default:
			stack.operator(operator{p.ident(op), slice.Map(g.Types, p.typ)})
			stack.operand(p.operand(g.Operand), p.spanOf(g.Operand.matched))
		}
	}
	return stack.result()
}

func (p *parse) matchOperation(x ast.Expr, start source.Span, g *operation) ast.Expr {
	if g.Operand == nil || g.Operand.Block == nil {
		refuse(p.expectedAfter(g.Tokens[0].Pos.Offset, "cases").WithHint(casesHint))
	}
	return p.suffixes(p.matchOn(x, start, g.Operand.Block), start, g.Operand.Suffixes)
}

func (p *parse) matchOn(x ast.Expr, start source.Span, g *block) ast.Expr {
	if len(g.Cases) == 0 || len(g.List) > 0 {
		refuse(p.expectedAfter(g.Tokens[0].Pos.Offset, "`case`").WithHint(casesHint))
	}
	unchecked := p.before(g.matched).unchecked
	return &ast.Match{Loc: at(start.To(p.spanOf(g.matched))), X: x, Cases: slice.Map(g.Cases, p.caseClause), Unchecked: unchecked}
}

// postfix converts an operator with nothing on its right. For most symbols that is an unfinished expression.
func (p *parse) postfix(x ast.Expr, g *operation, span source.Span) ast.Expr {
	op := p.first(g.matched)
	switch {
	case op.is("*") && p.following(g.matched).is(")"):
		return &ast.Splat{Loc: at(span), X: x}
	case op.kind == symbolic && !op.is("!") && !op.is("?"):
		refuse(p.missingOperand(g.Tokens[0].Pos.Offset))
	}
	x = &ast.Select{Loc: at(span), X: x, Name: p.ident(op), Postfix: true}
	if len(g.Types) > 0 {
		return &ast.TypeApply{Loc: at(span), Fun: x, Types: slice.Map(g.Types, p.typ)}
	}
	return x
}

func (p *parse) operand(g *operand) ast.Expr {
	t := p.first(g.matched)
	if g.Prefixed == nil {
		return p.suffixes(p.primary(g), p.span(t), g.Suffixes)
	}
	if digits := p.first(g.Prefixed.matched); t.is("-") && digits.kind == number {
		return p.suffixes(p.negativeNumber(t, digits), p.span(t), g.Prefixed.Suffixes)
	}
	return &ast.Prefix{Loc: p.loc(g.matched), Op: p.ident(t), X: p.operand(g.Prefixed)}
}

// primary converts an operand without its suffixes.
func (p *parse) primary(g *operand) ast.Expr {
	head := g.matched
	for _, suffix := range g.Suffixes {
		head.Tokens = head.Tokens[:len(head.Tokens)-len(suffix.Tokens)]
	}
	switch t := p.first(head); {
	case t.isName():
		return p.ident(t)
	case t.isLiteral():
		return p.literal(t)
	case g.Parens != nil:
		return p.parenthesized(g.Parens)
	case g.Block != nil:
		return p.block(g.Block)
	case g.New != nil:
		return &ast.New{Loc: p.loc(head), Template: p.template(g.New, p.loc(head))}
	case t.kind == interpolator:
		texts := slice.Map(g.Splices, func(s *operand) *token { return p.before(s.matched) })
		return &ast.Interpolation{
			Loc: p.loc(head), Interpolator: p.ident(t), Parts: p.parts(t, append(texts, p.final(head))), Args: slice.Map(g.Splices, p.operand),
		}
	case t.is("this"):
		return &ast.This{Loc: p.loc(head)}
	case t.is("super"):
		return &ast.Super{Loc: p.loc(head)}
	default:
		return p.placeholder(t)
	}
}

func (p *parse) parenthesized(g *arguments) ast.Expr {
	switch elems := slice.Map(g.List, p.expr); len(elems) {
	case 0:
		return &ast.Literal{Loc: p.loc(g.matched)}
	case 1:
		return elems[0]
	default:
		return &ast.Tuple{Loc: p.loc(g.matched), Elems: elems}
	}
}

func (p *parse) suffixes(x ast.Expr, start source.Span, list []*suffix) ast.Expr {
	for i := 0; i < len(list); i++ {
		g := list[i]
		loc := at(start.To(p.spanOf(g.matched)))
		super, isSuper := x.(*ast.Super)
		switch {
		case g.begins(".") && p.final(g.matched).is("match"):
			if i++; i == len(list) || list[i].Block == nil {
				refuse(p.expectedAfter(g.Tokens[1].Pos.Offset, "cases").WithHint(casesHint))
			}
			x = p.matchOn(x, start, list[i].Block)
		case g.begins("."):
			x = p.selection(x, p.final(g.matched), loc)
		case isSuper && len(g.Types) == 1 && super.Parent == nil:
			super.Loc, super.Parent = loc, p.ident(p.final(g.Types[0].matched))
		case isSuper:
			refuse(bareSuper(super.Span))
		case g.Args != nil:
			x = &ast.Apply{Loc: loc, Fun: x, Args: p.arguments(g.Args)}
		case g.Block != nil:
			x = &ast.Apply{Loc: loc, Fun: x, Args: &ast.Args{Loc: p.loc(g.matched), List: []ast.Arg{{Value: p.block(g.Block)}}}}
		case g.Types != nil:
			x = &ast.TypeApply{Loc: loc, Fun: x, Types: slice.Map(g.Types, p.typ)}
		default:
			x = &ast.Eta{Loc: loc, X: x}
		}
	}
	if super, ok := x.(*ast.Super); ok {
		refuse(bareSuper(super.Span))
	}
	return x
}

func (p *parse) selection(x ast.Expr, name *token, loc ast.Loc) ast.Expr {
	if name.isName() {
		return &ast.Select{Loc: loc, X: x, Name: p.ident(name)}
	}
	qualifier, ok := x.(*ast.Ident)
	switch {
	case ok && name.is("this"):
		return &ast.This{Loc: loc, Qualifier: qualifier}
	case ok && name.is("super"):
		return &ast.Super{Loc: loc, Qualifier: qualifier}
	}
	panic(refusal{reservedWord(p.span(name))})
}

func (p *parse) arguments(g *arguments) *ast.Args {
	return &ast.Args{Loc: p.loc(g.matched), List: slice.Map(g.List, p.argument), Using: g.Tokens[1].Value == "using"}
}

func (p *parse) argument(g *expression) ast.Arg {
	x := p.expr(g)
	if assign, ok := x.(*ast.Assign); ok && g.Right != nil {
		if name, ok := assign.Target.(*ast.Ident); ok {
			return ast.Arg{Name: name, Value: assign.Value}
		}
	}
	return ast.Arg{Value: x}
}
