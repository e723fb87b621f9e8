package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
)

// code is a compiled expression. R is a Value, a bool for a test, or an rt.Next in run position.
type code[R any] = func(t *vm.Thread, r []vm.Value) R

// form is one of those three ways to compile. Blocks, branches and method calls are the same in each.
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

// statement is code whose value goes to a register, or nowhere if the slot is negative.
type statement struct {
	slot int
	eval vm.Eval
}

// statement compiles e onto the end of stats, and returns the scope that follows it.
func (s scope) statement(stats []statement, e ir.Expr) (scope, []statement) {
	let, binds := e.(*ir.Let)
	if !binds {
		if isAtom(e) {
			return s, stats
		}
		return s, append(stats, statement{-1, s.eval(e)})
	}
	if slot, isVariable := s.slotOf(let.Value); isVariable {
		return s.alias(let.Var, slot), stats
	}
	value := s.eval(let.Value)
	s, slot := s.bind(let.Var)
	return s, append(stats, statement{slot, value})
}

// after returns code that runs the statements and then the rest.
func after[R any](stats []statement, rest code[R]) code[R] {
	if len(stats) == 0 {
		return rest
	}
	if only := stats[0]; len(stats) == 1 && only.slot >= 0 {
		return func(t *vm.Thread, r []vm.Value) R {
			r[only.slot] = only.eval(t, r)
			return rest(t, r)
		}
	}
	return func(t *vm.Thread, r []vm.Value) R {
		for _, stat := range stats {
			if value := stat.eval(t, r); stat.slot >= 0 {
				r[stat.slot] = value
			}
		}
		return rest(t, r)
	}
}

func (f form[R]) match(s scope, match *ir.Match) code[R] {
	type branch struct {
		test code[bool]
		body code[R]
	}
	branches := make([]branch, len(match.Cases))
	for i, c := range match.Cases {
		inner, test := s.condition(c.Test, match.Site)
		branches[i] = branch{test, f.compile(inner, c.Body)}
	}
	otherwise := f.compile(s, match.Otherwise)
	if len(branches) == 1 {
		test, body := branches[0].test, branches[0].body
		return func(t *vm.Thread, r []vm.Value) R {
			if test(t, r) {
				return body(t, r)
			}
			return otherwise(t, r)
		}
	}
	return func(t *vm.Thread, r []vm.Value) R {
		for _, b := range branches {
			if b.test(t, r) {
				return b.body(t, r)
			}
		}
		return otherwise(t, r)
	}
}
