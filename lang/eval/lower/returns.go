package lower

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/slice"
	"zrepl/lang/typed"
)

// returns counts the return expressions of one method.
type returns struct {
	label *ir.Var
	count int
}

func (s scope) methodBody(code typed.Expr) ir.Expr {
	s.returns = &returns{label: &ir.Var{Name: "return"}}
	body := s.expr(code)
	if s.returns.count > 0 {
		body = s.returns.dropInTail(body)
	}
	if s.returns.count > 0 {
		return &ir.Returnable{Label: s.returns.label, Body: body}
	}
	return body
}

// dropInTail rewrites a method's body so that a return which only ends it is a plain value.
func (r *returns) dropInTail(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Return:
		r.count--
		return r.dropInTail(e.Value)
	case *ir.Match:
		cases := slice.Map(e.Cases, func(c ir.Case) ir.Case { return ir.Case{Test: c.Test, Body: r.dropInTail(c.Body)} })
		return &ir.Match{Site: e.Site, Cases: cases, Otherwise: r.dropInTail(e.Otherwise)}
	case *ir.Block:
		// `if (test) return x; rest` is `if (test) x else rest`.
		if at := slices.IndexFunc(e.Stats, isEarlyReturn); at >= 0 {
			guard := *e.Stats[at].(*ir.Match)
			guard.Otherwise = sequence(e.Stats[at+1:]).then(e.Result)
			return sequence(e.Stats[:at]).then(r.dropInTail(&guard))
		}
		return &ir.Block{Stats: e.Stats, Result: r.dropInTail(e.Result)}
	}
	return e
}

func isEarlyReturn(e ir.Expr) bool {
	guard, ok := e.(*ir.Match)
	return ok && len(guard.Cases) == 1 && isAtom(guard.Otherwise) && endsInReturn(guard.Cases[0].Body)
}

func endsInReturn(e ir.Expr) bool {
	if block, ok := e.(*ir.Block); ok {
		return endsInReturn(block.Result)
	}
	_, ok := e.(*ir.Return)
	return ok
}
