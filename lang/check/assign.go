package check

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

func (c *Checker) assign(node *ast.Assign, s *scope) typed.Expr {
	call := c.newCall(s, "update", node.Target.Pos())
	call.whole, call.lists = node.Span, []argumentList{{items: []*argument{argumentOf(node.Value)}}}
	if element, ok := node.Target.(*ast.Apply); ok {
		call.span, call.lists[0].items = element.Fun.Pos(), append(c.argumentLists([]*ast.Args{element.Args})[0].items, call.lists[0].items...)
		return c.selectMember(c.expr(element.Fun, s, nil), call)
	}
	target := c.expr(node.Target, s, nil)
	if written := c.write(target, call); written != nil {
		return written
	}
	if c.IsInvalid(target.Type()) {
		return c.abandon(call, nil)
	}
	return c.abandon(call, notAssignable(node.Target.Pos()))
}

// write assigns the call's one argument to what target reads, or returns nil if that cannot be assigned.
func (c *Checker) write(target typed.Expr, call call) typed.Expr {
	s := call.scope
	var receiver typed.Expr
	var getter *types.Symbol
	switch target := target.(type) {
	case *typed.Ref:
		if receiver, getter, call.span = target.Receiver, target.Sym, target.At.Span; getter.Kind == types.Variable && !getter.Has(types.Abstract) {
			value := c.adapt(c.argumentValue(call.operand(), s, target.Typ), target.Typ, s)
			return &typed.Assign{Node: typed.Node{Span: call.whole, Typ: c.known.unit}, At: target.At, Target: target, Value: value}
		}
	case *typed.Call:
		receiver, getter, call.span = target.Receiver, target.Method, target.At.Span
		if getter.Has(types.Extension) && len(getter.ExplicitParams()) == 1 {
			call.name = getter.Name + setterSuffix
			return c.enrich(target.Args[0], call)
		}
	default:
		return nil
	}
	call.name = getter.Name + setterSuffix
	setter := c.lookup(s, call.name, types.Terms)
	if receiver != nil {
		setter = c.memberOf(receiver, s, call.name, types.Terms)
	}
	if !setter.found() || getter.ExplicitParams() != nil {
		return nil
	}
	return c.use(setter, call)
}

// compoundAssign checks `x op= y` where x has no member of that name. It means `x = x op y`, with the parts of x
// evaluated once.
func (c *Checker) compoundAssign(current typed.Expr, operator string, call call) typed.Expr {
	s := call.scope
	if c.rank(current.Type()) == noNumber {
		if enriched := c.enricher(current)(call); enriched != nil {
			return enriched
		}
	}
	var before sequence
	holdAll := func(parts ...*typed.Expr) {
		for _, part := range parts {
			if ref, ok := (*part).(*typed.Ref); !ok || ref.Sym.Kind != types.Object {
				*part = c.hold(&before, *part, s)
			}
		}
	}
	var element []typed.Expr // the collection and the indices, if x is an element
	switch target := current.(type) {
	case *typed.Ref:
		holdAll(&target.Receiver)
	case *typed.Call:
		if holdAll(&target.Receiver); target.Method.Name == "apply" && target.Receiver != nil {
			element = []typed.Expr{target.Receiver}
			for _, index := range writtenArguments(target) {
				holdAll(index)
				element = append(element, *index)
			}
		}
	}
	operation := call
	operation.name, operation.expected = operator, nil
	updated := &argument{span: call.whole, check: func(s *scope, expected types.Type) typed.Expr {
		operation.scope, operation.open, operation.expected = s, c.open, c.hint(expected)
		return c.selectMember(current, operation)
	}}
	store := call.with([]argumentList{{items: []*argument{updated}}})
	if store.expected = nil; element != nil && c.memberOf(element[0], s, "update", types.Terms).found() {
		store.name, store.lists[0].items = "update", append(listOf(element[1:]...).items, updated)
		return before.then(c.selectMember(element[0], store))
	}
	if written := c.write(current, store); written != nil {
		return before.then(written)
	}
	if c.Members(current.Type(), operator, types.Terms) == nil {
		return c.abandon(call, c.noMember(current, call.name, call.span, s))
	}
	return c.abandon(call, notAssignable(current.Pos()))
}

// writtenArguments returns the places in a call of the arguments that the program gave.
func writtenArguments(call *typed.Call) (written []*typed.Expr) {
	for i, arg := range call.Args[:len(call.Method.ExplicitParams())] {
		switch arg := arg.(type) {
		case *typed.Default:
		case *typed.Pack:
			for j := range arg.Items {
				written = append(written, &arg.Items[j])
			}
		default:
			written = append(written, &call.Args[i])
		}
	}
	return written
}

func notAssignable(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "`%s` is not a `var`, so it cannot be assigned", at.Text()).
		WithHint("define it with `var`, or keep state that fibers share in a `Ref`")
}
