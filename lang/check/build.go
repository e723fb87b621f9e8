package check

import (
	"strings"

	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// This file makes the code that nobody wrote.

func constant(value any, t types.Type, at source.Span) typed.Expr {
	return &typed.Const{Node: typed.Node{Span: at, Typ: t}, Value: value}
}

func (c *Checker) unitValue(at source.Span) typed.Expr {
	return constant(typed.UnitValue{}, c.known.unit, at)
}

func (c *Checker) text(s string) typed.Expr { return constant(s, c.known.text, source.Span{}) }

func (c *Checker) integer(n int) typed.Expr { return constant(int32(n), c.intType(), source.Span{}) }

func (c *Checker) boolean(b bool) typed.Expr { return constant(b, c.known.boolean, source.Span{}) }

func (c *Checker) test(at source.Span) typed.Node { return typed.Node{Span: at, Typ: c.known.boolean} }

// read reads a local value.
func (c *Checker) read(sym *types.Symbol) typed.Expr {
	return &typed.Ref{Node: typed.Node{Span: sym.Span, Typ: c.receivedType(sym)}, Sym: sym}
}

func (c *Checker) let(sym *types.Symbol, value typed.Expr) typed.Expr {
	return &typed.Let{Node: c.test(sym.Span), Sym: sym, Value: value}
}

// ascribe gives a value a type, which may be nil for the one that it has.
func (c *Checker) ascribe(value typed.Expr, t types.Type) typed.Expr {
	if t == nil || t == value.Type() {
		return value
	}
	node := typed.Node{Span: value.Pos(), Typ: t}
	if ascribed, ok := value.(*typed.Ascribe); ok {
		value = ascribed.Value
	}
	return &typed.Ascribe{Node: node, Value: value}
}

func (c *Checker) equal(left, right typed.Expr) typed.Expr {
	return &typed.Equal{Node: c.test(left.Pos()), Left: left, Right: right}
}

func (c *Checker) isInstance(value typed.Expr, class *types.Symbol) typed.Expr {
	return &typed.Is{Node: c.test(value.Pos()), Value: value, Class: class}
}

func (c *Checker) allOf(tests []typed.Expr) typed.Expr { return c.anyOf([][]typed.Expr{tests}) }

// anyOf holds if all the tests of some alternative do.
func (c *Checker) anyOf(alternatives [][]typed.Expr) typed.Expr {
	if len(alternatives) == 1 && len(alternatives[0]) == 1 {
		if _, binds := alternatives[0][0].(*typed.Let); !binds {
			return alternatives[0][0]
		}
	}
	cases := slice.Map(alternatives, func(tests []typed.Expr) typed.Case { return typed.Case{Tests: tests, Body: c.boolean(true)} })
	return &typed.Match{Node: c.test(source.Span{}), Cases: cases, Otherwise: c.boolean(false)}
}

func (c *Checker) not(test typed.Expr) typed.Expr {
	return &typed.Match{Node: c.test(test.Pos()), Cases: []typed.Case{{Tests: []typed.Expr{test}, Body: c.boolean(false)}}, Otherwise: c.boolean(true)}
}

func (c *Checker) function(params []*types.Symbol, body typed.Expr, at source.Span) *typed.Lambda {
	paramTypes := slice.Map(params, func(param *types.Symbol) types.Type {
		if param.Has(types.PassedByName) {
			return &types.ByName{Of: param.Type()}
		}
		return param.Type()
	})
	return &typed.Lambda{Node: typed.Node{Span: at, Typ: c.functionType(paramTypes, body.Type())}, Params: params, Body: body}
}

// tupleOf packs any number of values into one.
func (c *Checker) tupleOf(items []typed.Expr, at source.Span) typed.Expr {
	switch len(items) {
	case 0:
		return c.unitValue(at)
	case 1:
		return items[0]
	}
	t := types.Type(c.class("scala.Tuple").OwnType())
	if len(items) <= maxArity {
		t = c.tupleType(slice.Map(items, func(item typed.Expr) types.Type { return c.Widen(item.Type(), 1) }))
	}
	return &typed.Tuple{Node: typed.Node{Span: at, Typ: t}, Items: items}
}

// send calls a member of a value, as `receiver.name(args)` would. With no arguments it passes no list.
func (c *Checker) send(receiver typed.Expr, s *scope, at source.Span, name string, args ...typed.Expr) typed.Expr {
	call := c.newCall(s, name, at)
	if args != nil {
		call.lists = []argumentList{listOf(args...)}
	}
	return c.selectMember(receiver, call)
}

// callStatic applies a library path to arguments, whatever the caller's scope calls it.
func (c *Checker) callStatic(path string, s *scope, at source.Span, args ...typed.Expr) typed.Expr {
	call := c.newCall(s, "", at)
	if args != nil {
		call.lists = []argumentList{listOf(args...)}
	}
	return c.callPath(path, call)
}

// callPath is callStatic for any call. It may name what the library keeps to itself, or a class to construct.
func (c *Checker) callPath(path string, call call) typed.Expr {
	names := strings.Split(path, ".")
	call.name = names[len(names)-1]
	if ref := c.lookupPath(c.rootScope, names, types.Terms); ref.found() {
		return c.use(ref, call)
	}
	if ref := c.lookupPath(c.rootScope, names, types.Types); ref.found() {
		return c.construct(c.TypeOfSymbol(ref.symbols[0], nil), nil, call)
	}
	return c.abandon(call, lacking(call.span, "zrepl does not support `%s`", path))
}

// sequence collects what must be evaluated first: the statements of a block, or the tests of a pattern.
type sequence []typed.Expr

func (seq *sequence) add(stats ...typed.Expr) { *seq = append(*seq, stats...) }

func (seq sequence) then(result typed.Expr) typed.Expr {
	if len(seq) == 0 {
		return result
	}
	return &typed.Block{Node: typed.Node{Span: result.Pos(), Typ: result.Type()}, Stats: seq, Result: result}
}

// hold evaluates e now, and returns what reads its value later.
func (c *Checker) hold(seq *sequence, e typed.Expr, s *scope) typed.Expr {
	if isTrivial(e) {
		return e
	}
	held := s.temporary("held", e.Pos(), e.Type())
	seq.add(c.let(held, e))
	return c.read(held)
}

// isTrivial reports whether e can be evaluated at any time, and as often as is handy.
func isTrivial(e typed.Expr) bool {
	switch e := e.(type) {
	case nil, *typed.Const, *typed.This, *typed.Bad:
		return true
	case *typed.Ascribe:
		return isTrivial(e.Value)
	case *typed.Ref:
		return e.Sym.Kind == types.Val && e.Sym.IsLocal() && !e.Sym.Has(types.PassedByName) ||
			e.Sym.Kind == types.Package || e.Sym.Kind == types.Object && e.Sym.Has(types.Static) && e.Sym.Has(types.Library)
	}
	return false
}
