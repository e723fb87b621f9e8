package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

func (c *Checker) control(node ast.Expr, s *scope, expected types.Type) typed.Expr {
	switch node := node.(type) {
	case *ast.Block:
		return c.block(node, s, expected)
	case *ast.If:
		return c.conditional(node, s, expected)
	case *ast.Match:
		var before sequence
		subject := c.hold(&before, c.expr(node.X, s, nil), s)
		match := c.cases(node.Cases, subject, typed.Place{Span: node.X.Pos(), Operator: "match"}, s, expected, !node.Unchecked)
		match.Span = node.Span
		return before.then(match)
	case *ast.While:
		return c.loop(node, s)
	case *ast.Try:
		return c.try(node, s, expected)
	case *ast.Throw:
		return c.throw(node, s)
	case *ast.Return:
		return c.earlyReturn(node, s)
	case *ast.Splat:
		return s.refuse(source.Errorf(node.Span, "a sequence can only be spread into the arguments of a call"))
	}
	return s.refuse(source.Errorf(node.Pos(), "`%s` cannot stand alone", node.Pos().Text()))
}

func (c *Checker) block(node *ast.Block, outer *scope, expected types.Type) typed.Expr {
	block := &typed.Block{Result: c.unitValue(node.Span)}
	statements := c.declareAll(node.Stmts, outer.nest())
	for i, st := range statements {
		if last, ok := st.node.(ast.Expr); ok && i == len(statements)-1 {
			block.Result = c.expr(last, st.scope, expected)
		} else {
			block.Stats = append(block.Stats, c.runStatement(st)...)
		}
	}
	for _, st := range statements {
		for _, sym := range st.symbols {
			if sym.Has(types.UntypedParams) {
				block.Defines = append(block.Defines, definitionOf(sym).instances...)
			} else if !sym.IsStrict() && sym.Kind <= types.Class {
				block.Defines = append(block.Defines, sym)
			}
		}
	}
	block.Node = typed.Node{Span: node.Span, Typ: block.Result.Type()}
	return block
}

func (c *Checker) condition(node ast.Expr, s *scope) typed.Expr {
	return c.expr(node, s, c.known.boolean)
}

func (c *Checker) conditional(node *ast.If, s *scope, expected types.Type) typed.Expr {
	choice := &typed.Match{At: typed.Place{Span: node.Cond.Pos(), Operator: "if"}, Cases: []typed.Case{{Tests: []typed.Expr{c.condition(node.Cond, s)}}}}
	choice.Span = node.Span
	switch {
	case node.Else != nil:
		choice.Cases[0].Body, choice.Otherwise = c.expr(node.Then, s, expected), c.expr(node.Else, s, expected)
	case expected != nil && c.Is(expected, c.Any): // Scala 2 keeps the value where anything will do.
		choice.Cases[0].Body, choice.Otherwise = c.expr(node.Then, s, expected), c.unitValue(node.Span)
	case expected != nil && !c.CouldBeSubtype(c.known.unit, expected):
		c.expr(node.Then, s, nil)
		return s.refuse(source.Errorf(node.Span, "expected %s here, but an `if` with no `else` gives Unit", c.describe(expected)).
			WithHint("add an `else`, or for an effect use `ZIO.when(condition)(effect)`"))
	default:
		choice.Cases[0].Body, choice.Otherwise = c.expr(node.Then, s, c.known.unit), c.unitValue(node.Span)
	}
	choice.Typ = c.joinBranches([]*typed.Expr{&choice.Cases[0].Body, &choice.Otherwise}, expected)
	return choice
}

// joinBranches returns the type of a choice between values, which it widens if they are different numbers.
func (c *Checker) joinBranches(branches []*typed.Expr, expected types.Type) types.Type {
	if expected == nil {
		c.harmonise(branches)
	}
	return c.Union(true, slice.Map(branches, func(branch *typed.Expr) types.Type { return (*branch).Type() })...)
}

// cases checks the cases of a match on a subject that is trivial.
func (c *Checker) cases(nodes []*ast.Case, subject typed.Expr, at typed.Place, s *scope, expected types.Type, mustCover bool) *typed.Match {
	subject = c.ascribe(subject, c.decided(subject.Type()))
	match := &typed.Match{At: at, Cases: make([]typed.Case, len(nodes)), Otherwise: c.noMatch(subject, at)}
	branches := make([]*typed.Expr, len(nodes))
	var covered []space
	for i, node := range nodes {
		m := &matcher{Checker: c, scope: s.nest()}
		matched := m.pattern(node.Pattern, subject)
		if node.Guard != nil {
			m.tests.add(c.condition(node.Guard, m.scope))
		} else {
			covered = append(covered, matched)
		}
		body := c.expr(node.Body, m.scope, expected)
		if m.restoreBounds() {
			body = c.ascribe(body, expected)
		}
		match.Cases[i], branches[i] = typed.Case{Tests: m.tests, Body: body}, &match.Cases[i].Body
	}
	if mustCover {
		c.checkExhaustive(subject.Type(), covered, at.Span, s)
	}
	match.Node = typed.Node{Span: at.Span, Typ: c.joinBranches(branches, expected)}
	return match
}

func (c *Checker) noMatch(subject typed.Expr, at typed.Place) typed.Expr {
	return &typed.NoMatch{Node: typed.Node{Span: at.Span, Typ: c.Nothing}, At: at, Value: subject}
}

func (c *Checker) loop(node *ast.While, s *scope) typed.Expr {
	loop := &typed.While{At: typed.Place{Span: node.Cond.Pos(), Operator: "while"}, Test: c.condition(node.Cond, s), Body: c.expr(node.Body, s, c.known.unit)}
	if loop.Node = (typed.Node{Span: node.Span, Typ: c.known.unit}); node.BodyFirst {
		loop.Test, loop.Body = sequence{loop.Body}.then(loop.Test), c.unitValue(node.Span)
	}
	return loop
}

func (c *Checker) try(node *ast.Try, s *scope, expected types.Type) typed.Expr {
	try := &typed.Try{Body: c.expr(node.Body, s, expected)}
	branches := []*typed.Expr{&try.Body}
	if node.Catch != nil {
		try.Caught = s.temporary("caught", node.Catch.Pos(), c.known.throwable)
		try.Handler, branches = c.handler(node.Catch, c.read(try.Caught), s, expected), append(branches, &try.Handler)
	}
	if node.Finally != nil {
		try.Finally = c.expr(node.Finally, s, c.known.unit)
	}
	try.Node = typed.Node{Span: node.Span, Typ: c.joinBranches(branches, expected)}
	return try
}

func (c *Checker) handler(node ast.Expr, caught typed.Expr, s *scope, expected types.Type) typed.Expr {
	at := typed.Place{Span: node.Pos(), Operator: "catch"}
	rethrow := &typed.Throw{Node: typed.Node{Span: at.Span, Typ: c.Nothing}, At: at, Value: caught}
	if block, ok := node.(*ast.CaseLambda); ok {
		match := c.cases(block.Cases, caught, at, s, expected, false)
		match.Otherwise = rethrow
		return match
	}
	if expected == nil {
		expected = c.freshVar("A")
	}
	var before sequence
	function := c.hold(&before, c.expr(node, s, c.functionType([]types.Type{c.known.throwable}, expected)), s)
	handled := c.send(function, s, at.Span, "apply", caught)
	if c.BaseType(function.Type(), c.class("scala.PartialFunction")) == nil {
		return before.then(handled)
	}
	applies := typed.Case{Tests: []typed.Expr{c.send(function, s, at.Span, "isDefinedAt", caught)}, Body: handled}
	return before.then(&typed.Match{Node: typed.Node{Span: at.Span, Typ: handled.Type()}, Cases: []typed.Case{applies}, Otherwise: rethrow})
}

func (c *Checker) throw(node *ast.Throw, s *scope) typed.Expr {
	thrown := c.infer(node.X, s, c.known.throwable)
	if !c.IsSubtype(thrown.Type(), c.known.throwable) {
		s.report(source.Errorf(node.X.Pos(), "only an exception can be thrown, but this is %s", c.describe(thrown.Type())).
			WithHint("write `throw new Exception(...)`, or use `ZIO.fail` for any other error"))
	}
	return &typed.Throw{Node: typed.Node{Span: node.Span, Typ: c.Nothing}, At: typed.Place{Span: node.Span, Operator: "throw"}, Value: thrown}
}

func (c *Checker) earlyReturn(node *ast.Return, s *scope) typed.Expr {
	if s.method == nil {
		return s.refuse(source.Errorf(node.Span, "`return` is only allowed inside a `def`"))
	}
	result := c.inheritedType(s.method)
	if definitionOf(s.method).isWritten {
		result = s.method.WrittenType()
	}
	if result == nil {
		return s.refuse(source.Errorf(node.Span, "`%s` has a `return`, so its result type must be written", s.method.Name))
	}
	value := c.unitValue(node.Span)
	if node.X != nil {
		value = c.infer(node.X, s, result)
	}
	return &typed.Return{Node: typed.Node{Span: node.Span, Typ: c.Nothing}, At: typed.Place{Span: node.Span, Operator: "return"}, Value: c.adapt(value, result, s)}
}

// resultsOf returns the parts of an expression that can give its value.
func resultsOf(e typed.Expr) []typed.Expr {
	switch e := e.(type) {
	case *typed.Block:
		return resultsOf(e.Result)
	case *typed.Match:
		return append(slices.Concat(slice.Map(e.Cases, func(c typed.Case) []typed.Expr { return resultsOf(c.Body) })...), resultsOf(e.Otherwise)...)
	}
	return []typed.Expr{e}
}
