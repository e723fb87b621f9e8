package check

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// This file stands for the macros of zio-test.

// assertTrue turns each condition of a checked call into a TestResult that can say why it does not hold.
func (c *Checker) assertTrue(value typed.Expr, s *scope) typed.Expr {
	call, ok := value.(*typed.Call)
	if !ok {
		return value
	}
	rest, isWritten := call.Args[1].(*typed.Pack)
	if !isWritten {
		return value
	}
	result := c.claim(call.Args[0], s)
	for _, condition := range rest.Items {
		result = c.send(result, c.libraryScope, source.Span{}, "&&", c.claim(condition, s))
	}
	return &typed.Ascribe{Node: call.Node, Value: result}
}

// claim turns a condition into a TestResult that knows its source, and the values on either side of its operator.
func (c *Checker) claim(condition typed.Expr, s *scope) typed.Expr {
	at := condition.Pos()
	if call, ok := condition.(*typed.Call); ok && call.Method.Owner == c.known.boolean.Sym {
		switch name := call.Method.Name; name {
		case "&&", "||", "unary_!":
			operands := slice.Map(call.Args, func(arg typed.Expr) typed.Expr { return c.claim(arg, s) })
			return c.send(c.claim(call.Receiver, s), c.libraryScope, source.Span{}, name, operands...)
		}
	}
	if at.File == nil || c.IsInvalid(condition.Type()) {
		return c.callStatic("zio.test.assertTrue", c.libraryScope, at, condition)
	}
	claim := s.temporary("claim", at, c.class("zio.test.Claim").OwnType())
	operator, operands := operandsOf(condition)
	for _, operand := range operands {
		if value := *operand; value.Pos().File != nil {
			seen := c.send(c.read(claim), c.libraryScope, source.Span{}, "see", c.text(value.Pos().Text()), value)
			*operand = c.ascribe(seen, value.Type())
		}
	}
	test := c.function([]*types.Symbol{claim}, condition, at)
	return c.callStatic("zio.test.Claim.of", c.libraryScope, source.Span{}, c.text(at.Text()), c.text(operator), c.text(at.String()), test)
}

// operandsOf returns the operator and the operands of a comparison, or of a query such as `xs.isEmpty`.
// It returns none for any other condition.
func operandsOf(condition typed.Expr) (operator string, operands []*typed.Expr) {
	switch e := condition.(type) {
	case *typed.Equal:
		if operands = []*typed.Expr{&e.Left, &e.Right}; e.Negated {
			return "!=", operands
		}
		return "==", operands
	case *typed.Call:
		name := e.Method.Name
		isBinary := slices.Contains([]string{"<", "<=", ">", ">=", "contains", "startsWith", "endsWith"}, name)
		if !isBinary && !strings.HasPrefix(name, "is") && name != "nonEmpty" || e.Super != nil || e.Exact {
			break
		}
		if e.Receiver != nil && !e.Method.Has(types.Extension) {
			operands = append(operands, unconverted(&e.Receiver))
		}
		for i, param := range e.Method.ExplicitParams() {
			if _, isDefault := e.Args[i].(*typed.Default); !isDefault && !param.Has(types.PassedByName|types.Repeated) {
				operands = append(operands, &e.Args[i])
			}
		}
		return name, operands
	}
	return "", nil
}

// unconverted returns the place of a value as it is written, inside any implicit conversion.
func unconverted(value *typed.Expr) *typed.Expr {
	if call, ok := (*value).(*typed.Call); ok && call.Method.Has(types.Implicit) && call.Method.ExplicitParams() != nil && !call.Method.Params()[0].Has(types.PassedByName) {
		return &call.Args[0]
	}
	return value
}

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
