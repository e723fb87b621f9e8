package resolve

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

func (r *Resolver) control(node ast.Expr, s *scope, expected *typ) typed {
	switch node := node.(type) {
	case *ast.Block:
		return r.block(node, s, expected)
	case *ast.If:
		return r.conditional(node, s, expected)
	case *ast.Match:
		var before sequence
		subject := r.expr(node.X, s, nil)
		subject.expr = before.hold(subject.expr)
		at := r.site(s, node.X.Pos(), "match")
		result := r.cases(node.Cases, subject, s, expected, at, r.matchError(at, subject.expr))
		return typed{before.then(result.expr), result.typ}
	case *ast.While:
		return r.loop(node, s)
	case *ast.Try:
		return r.try(node, s, expected)
	case *ast.Throw:
		thrown := r.expr(node.X, s, nil)
		r.checkThrown(thrown.typ, node.X.Pos(), s)
		return typed{&ir.Throw{Site: r.site(s, node.Span, "throw"), Value: thrown.expr}, r.known.nothing.plain}
	case *ast.Return:
		return r.earlyReturn(node, s)
	case *ast.Splat:
		return r.refuse(s, source.Errorf(node.Span, "a sequence can only be spread into the arguments of a call"))
	}
	return r.refuse(s, source.Errorf(node.Pos(), "`%s` cannot stand alone", node.Pos().Text()))
}

func (r *Resolver) block(node *ast.Block, outer *scope, expected *typ) typed {
	statements := r.declareAll(node.Stmts, outer.nest())
	var steps sequence
	// A lazy val or object may be used before the statement that defines it.
	for _, st := range statements {
		for _, sym := range st.symbols {
			if (sym.kind == lazySymbol || sym.kind == objectSymbol) && sym.variable == nil {
				steps.add(&ir.Let{Var: variableOf(sym), Value: &ir.NewCell{Value: null()}})
			}
		}
	}
	result := r.unitValue(unit())
	for i, st := range statements {
		if last, ok := st.node.(ast.Expr); ok && i == len(statements)-1 {
			result = r.expr(last, st.scope, expected)
		} else {
			steps.add(r.runStatement(st)...)
		}
	}
	return typed{steps.then(result.expr), result.typ}
}

func (r *Resolver) condition(node ast.Expr, s *scope) ir.Expr {
	return r.checkedExpr(node, s, r.scalarType(rt.KindBool)).expr
}

func (r *Resolver) conditional(node *ast.If, s *scope, expected *typ) typed {
	choice := &ir.Match{Site: r.site(s, node.Cond.Pos(), "if"), Cases: []ir.Case{{Test: r.condition(node.Cond, s)}}}
	if node.Else == nil {
		choice.Otherwise = unit()
		if expected != nil && expected.scalar() == rt.KindRef {
			// Scala 2 keeps the value where anything will do.
			choice.Cases[0].Body = r.expr(node.Then, s, nil).expr
		} else {
			choice.Cases[0].Body = r.expr(node.Then, s, r.scalarType(rt.KindUnit)).expr
		}
		return r.unitValue(choice)
	}
	branches := []typed{r.expr(node.Then, s, expected), r.expr(node.Else, s, expected)}
	result := r.harmonise(branches, expected)
	choice.Cases[0].Body, choice.Otherwise = branches[0].expr, branches[1].expr
	return typed{choice, result}
}

// harmonise returns the type that branches have in common, and widens them if they are different numbers.
func (r *Resolver) harmonise(branches []typed, expected *typ) *typ {
	if widest := r.widestNumber(mapped(branches, typeOfValue)); widest != nil && expected == nil {
		for i, branch := range branches {
			branches[i] = r.coerce(branch, widest)
		}
	}
	result := r.known.nothing.plain
	for _, branch := range branches {
		result = r.join(result, branch.typ)
	}
	return result
}

// cases resolves the cases of a match on a subject that is trivial.
func (r *Resolver) cases(nodes []*ast.Case, subject typed, s *scope, expected *typ, at site, otherwise ir.Expr) typed {
	choice := &ir.Match{Site: at, Cases: make([]ir.Case, len(nodes)), Otherwise: otherwise}
	branches := make([]typed, len(nodes))
	for i, node := range nodes {
		names := s.nest()
		var tests sequence
		r.pattern(node.Pattern, subject, names, &tests)
		if node.Guard != nil {
			tests.add(r.condition(node.Guard, names))
		}
		choice.Cases[i].Test, branches[i] = allOf(tests), r.expr(node.Body, names, expected)
	}
	result := r.harmonise(branches, expected)
	for i, branch := range branches {
		choice.Cases[i].Body = branch.expr
	}
	return typed{choice, result}
}

func (r *Resolver) matchError(at site, subject ir.Expr) ir.Expr {
	return r.throwNew(at, "scala.MatchError", subject)
}

func (r *Resolver) loop(node *ast.While, s *scope) typed {
	loop := &ir.While{Site: r.site(s, node.Cond.Pos(), "while"), Test: r.condition(node.Cond, s)}
	body := r.expr(node.Body, s, nil)
	r.checkDiscarded(body, resultOf(node.Body), s)
	if loop.Body = body.expr; node.BodyFirst {
		loop.Test, loop.Body = sequence{loop.Body}.then(loop.Test), unit()
	}
	return r.unitValue(loop)
}

func (r *Resolver) try(node *ast.Try, s *scope, expected *typ) typed {
	body := r.expr(node.Body, s, expected)
	try := &ir.Try{Body: body.expr}
	if node.Catch != nil {
		try.Caught = &ir.Var{Name: "caught"}
		caught, at := typed{local(try.Caught), r.class("java.lang.Throwable").plain}, r.site(s, node.Catch.Pos(), "catch")
		rethrow := &ir.Throw{Site: at, Value: caught.expr}
		var handler typed
		if block, ok := node.Catch.(*ast.CaseLambda); ok {
			handler = r.cases(block.Cases, caught, s, expected, at, rethrow)
		} else {
			var before sequence
			function := before.hold(r.expr(node.Catch, s, r.functionType([]*typ{caught.typ}, expected)).expr)
			handler.expr = before.then(ifElse(plainSend(at, function, "isDefinedAt", caught.expr), plainSend(at, function, "apply", caught.expr), rethrow))
		}
		try.Handler, body.typ = handler.expr, r.join(body.typ, handler.typ)
	}
	if node.Finally != nil {
		try.Finally = r.expr(node.Finally, s, r.scalarType(rt.KindUnit)).expr
	}
	return typed{try, body.typ}
}
