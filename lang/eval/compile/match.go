package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// match compiles the tests once for each class of the subject, which leaves few of them to make.
// They always bind the same registers, so each body is compiled only once.
func (s scope) match(match *ir.Match, g goal) {
	bodies, known := make([]*vm.Instr, len(match.Cases)+1), s.known
	reach := func(s scope, index int, body ir.Expr) {
		if bodies[index] != nil {
			s.jump(bodies[index])
			return
		}
		bodies[index], s.known = s.at, known
		s.compile(body, g)
	}
	tests := make([][]ir.Expr, len(match.Cases))
	for i, c := range match.Cases {
		tests[i] = testsOf(c.Test)
	}
	cases := func(s scope) {
		for i, c := range match.Cases {
			if len(tests[i]) > 0 {
				if holds, isKnown := s.answer(tests[i][0]); isKnown && !holds {
					continue
				}
			}
			next := new(vm.Instr)
			if !s.condition(tests[i], next, match.Site, func(s scope) { reach(s, i, c.Body) }) {
				return
			}
			s = s.from(next)
		}
		reach(s, len(match.Cases), match.Otherwise)
	}
	if subject, isTested := s.subjectOf(tests); isTested {
		s.switchOn(subject, cases)
	} else {
		cases(s)
	}
}

// subjectOf returns the register whose class the cases of a match test first, unless that class is known.
func (s scope) subjectOf(cases [][]ir.Expr) (rt.Register, bool) {
	for _, tests := range cases {
		if len(tests) == 0 {
			break
		}
		if is, ok := tests[0].(*ir.Is); ok {
			slot, isVariable := s.slotOf(is.Value)
			return slot, isVariable && s.classIn(slot) == nil
		}
	}
	return 0, false
}
