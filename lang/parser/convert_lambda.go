package parser

import (
	"strconv"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

func (p *parse) placeholder(t *token) ast.Expr {
	p.placeholderCount++
	name := &ast.Ident{Loc: at(p.span(t)), Name: "_$" + strconv.Itoa(p.placeholderCount)}
	p.placeholders = append(p.placeholders, &ast.Param{Loc: name.Loc, Name: name})
	return &ast.Ident{Loc: name.Loc, Name: name.Name}
}

// isLastPlaceholder reports whether x is just the latest `_`, `_: _*` or `_: T`, and gives the parameter that type.
func (p *parse) isLastPlaceholder(x ast.Expr) bool {
	param := p.placeholders[len(p.placeholders)-1]
	var written ast.Type
	switch ascribed := x.(type) {
	case *ast.Typed:
		x, written = ascribed.X, ascribed.Type
	case *ast.Splat:
		x = ascribed.X
	}
	name, ok := x.(*ast.Ident)
	if !ok || name.Span != param.Span {
		return false
	}
	param.Type = written
	return true
}

func (p *parse) lambda(g *expression) *ast.Lambda {
	lambda := &ast.Lambda{Loc: p.loc(g.matched), Params: p.lambdaParams(g)}
	head := g.First.matched
	if g.Ascription != nil && g.Ascription.Type != nil {
		head = g.Ascription.Type.matched
	}
	lambda.Context = p.span(p.following(head)).Text() == "?=>"
	if g.Body != nil {
		lambda.Body = p.arrowBody(g.Body, g.matched)
	} else {
		lambda.Body = p.expr(g.Right)
	}
	return lambda
}

// lambdaParams reinterprets the expression before a `=>` as parameters.
func (p *parse) lambdaParams(g *expression) []*ast.Param {
	outer := len(p.placeholders)
	head := p.ascribed(g)
	p.placeholders = p.placeholders[:outer]
	if tuple, ok := head.(*ast.Tuple); ok {
		return slice.Map(tuple.Elems, lambdaParam)
	}
	if unit, ok := head.(*ast.Literal); ok && unit.Kind == ast.UnitLit {
		return nil
	}
	return []*ast.Param{lambdaParam(head)}
}

func lambdaParam(x ast.Expr) *ast.Param {
	param := &ast.Param{Loc: at(x.Pos())}
	if typed, ok := x.(*ast.Typed); ok {
		x, param.Type = typed.X, typed.Type
	}
	switch name, isName := x.(*ast.Ident); {
	case x.Pos().Text() == "_" || x.Pos().Text() == "this":
		param.Name = &ast.Ident{Loc: at(x.Pos()), Name: x.Pos().Text()}
	case isName:
		param.Name = name
	default:
		refuse(source.Errorf(x.Pos(), "only parameter names can come before `=>`").
			WithHint("to match a pattern, write `{ case pattern => ... }`; several parameters go in parentheses, as in `(a, b) => ...`"))
	}
	return param
}
