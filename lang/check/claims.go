package check

import (
	"slices"
	"strings"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// This file stands for the macros assert and assertTrue of zio-test. It rewrites their checked calls into calls of
// the library's Claim, which keeps the source and the value of each step for the report.

// comparisons are the methods whose argument is evaluated at once, as on ZIO, although the rest of a claim is lazy.
var comparisons = []string{"<", "<=", ">", ">=", "contains", "startsWith", "endsWith"}

// assert adds to a checked call the source of its value, and its place.
func (c *Checker) assert(value typed.Expr) typed.Expr {
	call, ok := value.(*typed.Call)
	if !ok || c.IsInvalid(call.Args[0].Type()) || c.IsInvalid(call.Args[1].Type()) {
		return value
	}
	assertion := c.ascribe(call.Args[1], &types.Named{Sym: c.class("zio.test.Assertion"), Args: []types.Type{c.Any}})
	code := call.Args[0].Pos().Text()
	if code == "" || strings.Contains(code, "\n") {
		code = "input"
	}
	return c.callStatic("zio.test.Claim.satisfies", c.libraryScope, source.Span{},
		c.text(code), c.text(call.Pos().FileLine()), c.ascribe(call.Args[0], c.Any), assertion)
}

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
		result = c.chain(result, "&&", c.claim(condition, s))
	}
	return &typed.Ascribe{Node: call.Node, Value: result}
}

func (c *Checker) chain(receiver typed.Expr, name string, args ...typed.Expr) typed.Expr {
	return c.send(receiver, c.libraryScope, source.Span{}, name, args...)
}

// claim turns a condition into a TestResult that knows its source.
func (c *Checker) claim(condition typed.Expr, s *scope) typed.Expr {
	at := condition.Pos()
	switch e := condition.(type) {
	case *typed.Block:
		e.Result = c.claim(e.Result, s)
		e.Typ = e.Result.Type()
		return e
	case *typed.Call:
		if name := e.Method.Name; e.Method.Owner == c.known.boolean.Sym && (name == "&&" || name == "||" || name == "unary_!") {
			operands := slice.Map(e.Args, func(arg typed.Expr) typed.Expr { return c.claim(arg, s) })
			return c.chain(c.claim(e.Receiver, s), name, operands...)
		}
	}
	if at.File == nil || c.IsInvalid(condition.Type()) {
		return c.callStatic("zio.test.assertTrue", c.libraryScope, at, condition)
	}
	var before sequence
	verdict := c.verdict(condition, &before, s)
	return before.then(c.chain(verdict, "at", c.text(at.Text()), c.text(at.FileLine())))
}

// verdict makes the last step of a claim. It adds to before what must be evaluated at once.
func (c *Checker) verdict(condition typed.Expr, before *sequence, s *scope) typed.Expr {
	switch e := condition.(type) {
	case *typed.Equal:
		code := c.operandCode(e.Right)
		if e.Negated {
			return c.chain(c.subject(e.Left, s), "differsFrom", code, c.ascribe(e.Right, c.Any))
		}
		return c.chain(c.subject(e.Left, s), "equalTo", code, c.ascribe(c.hold(before, e.Right, s), c.Any))
	case *typed.Call:
		name, receiver, params := e.Method.Name, receiverOf(e), e.Method.ExplicitParams()
		switch {
		case receiver == nil:
		case len(params) == 0 && (name == "nonEmpty" || isPredicateName(name)):
			return c.chain(c.subject(*receiver, s), "query", c.text(name), c.abstractOver(e, s, receiver))
		case len(params) != 1 || params[0].Has(types.PassedByName|types.Repeated) || e.Args[0].Pos().File == nil:
		case slices.Contains(comparisons, name):
			subject, code, operand := c.subject(*receiver, s), c.operandCode(e.Args[0]), c.hold(before, e.Args[0], s)
			return c.chain(subject, "compare", c.text(name), code, c.ascribe(operand, c.Any), c.abstractOver(e, s, receiver, &e.Args[0]))
		case (name == "forall" || name == "exists") && c.derives(*receiver, "scala.collection.Iterable"):
			if test, ok := e.Args[0].(*typed.Lambda); ok {
				return c.chain(c.subject(*receiver, s), name, c.anyFunction(test.Params, c.claim(test.Body, s)))
			}
		}
	}
	return c.chain(c.subject(condition, s), "holds")
}

func isPredicateName(name string) bool {
	return len(name) > 2 && strings.HasPrefix(name, "is") && 'A' <= name[2] && name[2] <= 'Z'
}

// operandCode is the source under which a report gives the value of an operand, or "" if the message says it all.
func (c *Checker) operandCode(operand typed.Expr) typed.Expr {
	if ref, ok := (*asWritten(&operand)).(*typed.Ref); ok && !strings.Contains(ref.Span.Text(), "\n") {
		return c.text(ref.Span.Text())
	}
	return c.text("")
}

// subject makes a Claim with one step for each member that an expression selects.
func (c *Checker) subject(value typed.Expr, s *scope) typed.Expr {
	written := *asWritten(&value)
	receiver := receiverOf(written)
	if receiver == nil {
		code := oneLine(written.Pos().Text())
		if _, isLiteral := written.(*typed.Const); isLiteral {
			code = ""
		}
		return c.callStatic("zio.test.Claim.about", c.libraryScope, source.Span{}, c.text(code), c.ascribe(value, c.Any))
	}
	step := "select"
	if c.mayMiss(written, *receiver) {
		step = "lookUp"
	}
	whole := written.Pos()
	code := oneLine(strings.TrimLeft(whole.File.Text[(*receiver).Pos().End:whole.End], ") \t\r\n"))
	return c.chain(c.subject(*receiver, s), step, c.text(code), c.abstractOver(value, s, receiver))
}

func oneLine(code string) string { return strings.Join(strings.Fields(code), " ") }

// mayMiss reports whether e asks its receiver for a part whose absence makes a claim false, and is no error.
func (c *Checker) mayMiss(e, receiver typed.Expr) bool {
	switch e := e.(type) {
	case *typed.Cast:
		return true
	case *typed.Call:
		switch e.Method.Name {
		case "get":
			return c.derives(receiver, "scala.Option")
		case "head", "last":
			return c.derives(receiver, "scala.collection.Iterable")
		case "apply":
			return c.derives(receiver, "scala.collection.Seq") || c.derives(receiver, "scala.collection.Map")
		}
	}
	return false
}

func (c *Checker) derives(value typed.Expr, class string) bool {
	return c.BaseType(value.Type(), c.class(class)) != nil
}

// abstractOver makes a function of an expression, whose parameters take the places of some of its parts.
func (c *Checker) abstractOver(body typed.Expr, s *scope, parts ...*typed.Expr) typed.Expr {
	params := slice.Map(parts, func(part *typed.Expr) *types.Symbol {
		param := s.temporary("part", (*part).Pos(), (*part).Type())
		*part = c.read(param)
		return param
	})
	return c.anyFunction(params, body)
}

// anyFunction makes a function that takes and gives Any, as those of a Claim do.
func (c *Checker) anyFunction(params []*types.Symbol, body typed.Expr) typed.Expr {
	return c.ascribe(c.function(params, body, body.Pos()), c.functionType(slices.Repeat([]types.Type{c.Any}, len(params)), c.Any))
}

// receiverOf returns the place of the value that is written first in e and whose member e selects, or nil.
func receiverOf(e typed.Expr) (receiver *typed.Expr) {
	switch e := e.(type) {
	case *typed.Ref:
		receiver = &e.Receiver
	case *typed.Cast:
		receiver = &e.Value
	case *typed.Call:
		if e.Super != nil || e.Exact || e.Method.Has(types.Extension) {
			return nil
		}
		endBeforeArguments(e)
		receiver = &e.Receiver
	default:
		return nil
	}
	if *receiver == nil {
		return nil
	}
	receiver = asWritten(receiver)
	outer, inner := e.Pos(), (*receiver).Pos()
	if outer.File == nil || !outer.Contains(inner) || inner.End == outer.End || strings.Trim(outer.File.Text[outer.Start:inner.Start], "( ") != "" {
		return nil
	}
	switch value := (*receiver).(type) {
	case *typed.This, *typed.Alloc:
		return nil
	case *typed.Ref:
		if value.Sym.Kind == types.Package || value.Sym.Kind == types.Object {
			return nil
		}
	}
	return receiver
}

// endBeforeArguments shortens the span of `f(a)` in `f(a)(b)`, which the checker gives that of the whole.
func endBeforeArguments(call *typed.Call) {
	inner, ok := call.Receiver.(*typed.Call)
	if !ok || inner.Span != call.Span || len(call.Args) == 0 || call.Span.File == nil || !call.Span.Contains(call.Args[0].Pos()) {
		return
	}
	if open := strings.LastIndexByte(call.Span.File.Text[:call.Args[0].Pos().Start], '('); open > int(call.Span.Start) {
		inner.Span.End = int32(open)
	}
}

// asWritten returns the place of a value as it is written, inside any widening or implicit conversion.
func asWritten(value *typed.Expr) *typed.Expr {
	switch e := (*value).(type) {
	case *typed.Widen:
		return asWritten(&e.Value)
	case *typed.Ascribe:
		return asWritten(&e.Value)
	case *typed.Call:
		if e.Method.Has(types.Implicit) && e.Method.ExplicitParams() != nil && !e.Method.Params()[0].Has(types.PassedByName) {
			return asWritten(&e.Args[0])
		}
	}
	return value
}
