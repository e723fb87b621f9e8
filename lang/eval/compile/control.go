package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// code is a compiled expression. R is a Value, a bool for a test, a pair, or an rt.Next in run position.
type code[R any] = func(t *vm.Thread, r registers) R

// form is one of those ways to compile. Blocks, branches and method calls are the same in each.
type form[R any] struct {
	running bool
	// leaf compiles any other node.
	leaf func(s scope, e ir.Expr) code[R]
}

func (f form[R]) compile(s scope, e ir.Expr) code[R] {
	return f.finish(&unfolding{scope: s, running: f.running, head: e})
}

func (f form[R]) finish(u *unfolding) code[R] {
	u.advance()
	s, stats := u.scope, u.stats
	if u.pending != nil {
		return after(stats, f.dispatch(s, u.head, u.pending))
	}
	if match, ok := u.head.(*ir.Match); ok {
		return after(stats, f.match(s, match))
	}
	return after(stats, f.leaf(s, u.head))
}

// statement puts a value in a register. One that is not wanted goes to a register that is free.
type statement struct {
	slot  rt.Register
	value operand
}

// statement compiles e onto the end of stats, and returns the scope that follows it.
func (s scope) statement(stats []statement, e ir.Expr) (scope, []statement) {
	let, binds := e.(*ir.Let)
	if !binds {
		if isAtom(e) {
			return s, stats
		}
		_, scrap := s.reserve()
		return s, append(stats, statement{scrap, s.operand(e)})
	}
	if slot, isVariable := s.slotOf(let.Value); isVariable {
		return s.alias(let.Var, slot), stats
	}
	value, class := s.operand(let.Value), s.classOf(let.Value)
	s, slot := s.bind(let.Var)
	if class != nil {
		s = s.knowing(slot, class)
	}
	return s, append(stats, statement{slot, value})
}

// after returns code that runs the statements and then the rest.
//
//go:noinline
func after[R any](stats []statement, rest code[R]) code[R] {
	switch len(stats) {
	case 0:
		return rest
	case 1:
		c := &statements[R]{first: stats[0], rest: rest}
		return func(t *vm.Thread, r registers) R {
			*r.At(c.first.slot) = c.first.value.get(t, r)
			return c.rest(t, r)
		}
	}
	c := &statements[R]{stats[0], stats[1], stats[2:], rest}
	return func(t *vm.Thread, r registers) R {
		*r.At(c.first.slot) = c.first.value.get(t, r)
		*r.At(c.second.slot) = c.second.value.get(t, r)
		for i := range c.others {
			*r.At(c.others[i].slot) = c.others[i].value.get(t, r)
		}
		return c.rest(t, r)
	}
}

// statements is the state of a closure. Behind one pointer, each part is loaded only where it is used;
// Go would load every captured variable on entry, and save each across calls.
type statements[R any] struct {
	first, second statement
	others        []statement
	rest          code[R]
}
