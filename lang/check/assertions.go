package check

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// This file stands for the macros of zio-test that make specs, and explains specs of the wrong type.

// suiteAll makes a suite of those statements of a block that are specs.
func (c *Checker) suiteAll(call call) typed.Expr {
	s, body := call.scope, call.lists[1].items[0].node
	if _, isBlock := body.(*ast.Block); !isBlock {
		body = &ast.Block{Loc: ast.Loc{Span: body.Pos()}, Stmts: []ast.Stmt{body}}
	}
	var before sequence
	label := c.hold(&before, c.adapt(c.argumentValue(call.operand(), s, c.known.text), c.known.text, s), s)
	block := c.block(body.(*ast.Block), s, nil).(*typed.Block)
	var stats sequence
	var members []typed.Expr
	for _, stat := range append(block.Stats, block.Result) {
		if c.BaseType(stat.Type(), c.class("zio.test.Spec")) != nil {
			members = append(members, c.hold(&stats, stat, s))
		} else {
			stats.add(stat)
		}
	}
	call.lists = []argumentList{listOf(label), listOf(members...)}
	block.Stats, block.Result = stats, c.callPath("zio.test.suite", call)
	block.Typ = block.Result.Type()
	return before.then(block)
}

// wrongTestBody explains why a test or a property cannot have a body of some type.
func (c *Checker) wrongTestBody(body types.Type, call call) *source.Diagnostic {
	problem := source.Errorf(call.span, "a test must give a TestResult, but this one gives %s", c.describe(body))
	if effect := c.effectOf(body); effect != nil {
		body = effect.Args[resultChannel]
		problem.Message = "a test must give a TestResult, but this one succeeds with " + c.describe(body)
	}
	switch {
	case c.effectOf(body) != nil:
		return problem.WithHint("that is an effect inside an effect: use `flatMap` in place of `map`, or `<-` in place of `yield`")
	case c.Is(body, c.known.boolean):
		return problem.WithHint("wrap the condition in `assertTrue(...)`")
	}
	return problem.WithHint("end it with `assertTrue(...)`, or with `assertCompletes`")
}

// wrongSuiteMembers explains why a suite cannot have members whose join is some type.
func (c *Checker) wrongSuiteMembers(members types.Type, call call) *source.Diagnostic {
	return source.Errorf(call.span, "a suite takes specs, or else collections of them, but this one is given %s", c.describe(members)).
		WithHint("make each a spec with `test(...)`, or with a `suite(...)` of its own")
}
