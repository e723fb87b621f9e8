package parser

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

func (p *parse) control(g *control) ast.Expr {
	loc := p.loc(g.matched)
	var parts [3]ast.Expr
	for i, part := range g.Parts {
		parts[i] = p.expr(part)
	}
	switch p.first(g.matched).text {
	case "if":
		return &ast.If{Loc: loc, Cond: condition(parts[0]), Then: parts[1], Else: parts[2]}
	case "while":
		return &ast.While{Loc: loc, Cond: condition(parts[0]), Body: parts[1]}
	case "do":
		return &ast.While{Loc: loc, Body: parts[0], Cond: condition(parts[1]), BodyFirst: true}
	case "throw":
		return &ast.Throw{Loc: loc, X: parts[0]}
	case "return":
		return &ast.Return{Loc: loc, X: parts[0]}
	case "try":
		return &ast.Try{Loc: loc, Body: parts[0], Catch: p.expr(g.Catch), Finally: p.expr(g.Finally)}
	case "for":
		return p.comprehension(g)
	}
	lambda, ok := parts[0].(*ast.Lambda)
	if !ok || lambda.Placeholder {
		refuse(source.Errorf(p.span(p.first(g.matched)), "`implicit` must be followed by a definition, or by a function such as `x => ...`"))
	}
	lambda.Loc, lambda.Implicit = loc, true
	return lambda
}

func condition(x ast.Expr) ast.Expr {
	if _, ok := x.(*ast.Assign); ok {
		refuse(source.Errorf(x.Pos(), "this condition is an assignment").WithHint("to compare two values, write `==`"))
	}
	return x
}

func (p *parse) comprehension(g *control) ast.Expr {
	enums := slice.Map(g.Enumerators, p.enumerator)
	if enums[0].Kind != ast.Generator {
		refuse(source.Errorf(enums[0].Span, "a `for` must start with a step of the form `name <- ...`").
			WithHint("use `<-` here, or define the value with `val` before the `for`"))
	}
	return &ast.For{Loc: p.loc(g.matched), Enums: enums, Body: p.expr(g.Body), Yield: p.before(g.Body.matched).is("yield")}
}

func (p *parse) enumerator(g *enumerator) *ast.Enumerator {
	e := &ast.Enumerator{Loc: p.loc(g.matched), Case: g.begins("case")}
	if g.Guard != nil {
		e.Kind, e.Value = ast.Guard, p.infix(g.Guard.First, g.Guard.Rest)
		return e
	}
	e.Pattern, e.Value = p.pattern(g.Pattern), p.expr(g.Value)
	if p.before(g.Value.matched).is("=") {
		e.Kind, e.Pattern = ast.Alias, definedPattern(e.Pattern)
	} else if p.bindsAnyName(g) {
		e.Pattern = definedPattern(e.Pattern)
	}
	return e
}

// bindsAnyName reports whether a lone name before `<-` is a new variable even if it is spelled as a constant is,
// like `N` or `-`. So it is in Scala 2.
func (p *parse) bindsAnyName(g *enumerator) bool {
	return p.dialect != ast.Scala3 && !g.begins("case") && p.first(g.matched).kind != backquoted
}
