package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// returns collects the return expressions of one method.
type returns struct {
	label    *ir.Var
	count    int
	expected *typ
}

func (r *Resolver) methodBody(body ast.Expr, params *scope, expected *typ) typed {
	if body == nil {
		return typed{expr: &ir.Mistake{Message: "a definition in zrepl's library could not be parsed"}}
	}
	s := params.derive()
	s.method = &returns{label: &ir.Var{Name: "return"}, expected: expected}
	value := r.checkedExpr(body, s, expected)
	if s.method.count > 0 {
		if value.expr = s.method.dropInTail(value.expr); s.method.count > 0 {
			value.expr = &ir.Returnable{Label: s.method.label, Body: value.expr}
		}
	}
	return value
}

func (r *Resolver) earlyReturn(node *ast.Return, s *scope) typed {
	if s.method == nil {
		return r.refuse(s, source.Errorf(node.Span, "`return` is only allowed inside a `def`"))
	}
	value := unit()
	if node.X != nil {
		value = r.checkedExpr(node.X, s, s.method.expected).expr
	}
	s.method.count++
	return typed{&ir.Return{Site: r.site(s, node.Span, "return"), Target: local(s.method.label), Value: value}, r.known.nothing.plain}
}

// dropInTail rewrites a method's body so that a return which only ends it is a plain value.
func (m *returns) dropInTail(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Return:
		m.count--
		return m.dropInTail(e.Value)
	case *ir.Match:
		cases := mapped(e.Cases, func(c ir.Case) ir.Case { return ir.Case{Test: c.Test, Body: m.dropInTail(c.Body)} })
		return &ir.Match{Site: e.Site, Cases: cases, Otherwise: m.dropInTail(e.Otherwise)}
	case *ir.Block:
		// `if (test) return x; rest` is `if (test) x else rest`.
		if at := slices.IndexFunc(e.Stats, isEarlyReturn); at >= 0 {
			guard := *e.Stats[at].(*ir.Match)
			guard.Otherwise = sequence(e.Stats[at+1:]).then(e.Result)
			return sequence(e.Stats[:at]).then(m.dropInTail(&guard))
		}
		return &ir.Block{Stats: e.Stats, Result: m.dropInTail(e.Result)}
	}
	return e
}

func isEarlyReturn(e ir.Expr) bool {
	guard, ok := e.(*ir.Match)
	return ok && len(guard.Cases) == 1 && isTrivial(guard.Otherwise) && endsInReturn(guard.Cases[0].Body)
}

func endsInReturn(e ir.Expr) bool {
	if block, ok := e.(*ir.Block); ok {
		return endsInReturn(block.Result)
	}
	_, ok := e.(*ir.Return)
	return ok
}
