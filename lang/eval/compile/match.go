package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type branch[R any] struct {
	test code[bool]
	body code[R]
}

func (f form[R]) match(s scope, match *ir.Match) code[R] {
	if len(match.Cases) == 1 {
		if test := s.rangeTest(match.Cases[0].Test, match.Site); test != nil {
			return branchOnRange(test, f.compile(s, match.Cases[0].Body), f.compile(s, match.Otherwise))
		}
	}
	conditions, bodies := make([]condition, len(match.Cases)), make([]code[R], len(match.Cases))
	for i, c := range match.Cases {
		var inner scope
		if inner, conditions[i] = s.condition(c.Test, match.Site); !conditions[i].never {
			bodies[i] = f.compile(inner, c.Body)
		}
	}
	otherwise := f.compile(s, match.Otherwise)
	subject, isTested := s.subjectOf(match)
	if !isTested {
		return choose(conditions, bodies, otherwise)
	}
	// Each class gets only the tests that are left to make. They bind the same registers, so the bodies are shared.
	return f.switchOn(s, subject, func(s scope) code[R] {
		conditions := slices.Repeat([]condition{{never: true}}, len(bodies))
		for i, c := range match.Cases {
			if bodies[i] != nil {
				_, conditions[i] = s.condition(c.Test, match.Site)
			}
		}
		return choose(conditions, bodies, otherwise)
	})
}

// subjectOf returns the register whose class a match tests first, unless that class is known.
func (s scope) subjectOf(match *ir.Match) (rt.Register, bool) {
	for _, c := range match.Cases {
		test := c.Test
		for all, ok := test.(*ir.All); ok && len(all.Tests) > 0; all, ok = test.(*ir.All) {
			test = all.Tests[0]
		}
		if is, ok := test.(*ir.Is); ok {
			slot, isVariable := s.slotOf(is.Value)
			return slot, isVariable && s.classIn(slot) == nil
		}
	}
	return 0, false
}

// choose returns code that goes on with the body of the first condition that holds.
func choose[R any](conditions []condition, bodies []code[R], otherwise code[R]) code[R] {
	var branches []branch[R]
	for i, c := range conditions {
		if c.never {
			continue
		}
		body := after(c.lets, bodies[i])
		if len(c.tests) == 0 {
			otherwise = body
			break
		}
		branches = append(branches, branch[R]{allOf(c.tests), body})
	}
	switch len(branches) {
	case 0:
		return otherwise
	case 1:
		c := &fork[code[bool], R]{branches[0].test, branches[0].body, otherwise}
		return func(t *vm.Thread, r registers) R {
			if c.test(t, r) {
				return c.yes(t, r)
			}
			return c.no(t, r)
		}
	}
	return func(t *vm.Thread, r registers) R {
		for i := range branches {
			if branches[i].test(t, r) {
				return branches[i].body(t, r)
			}
		}
		return otherwise(t, r)
	}
}

type fork[Test, R any] struct {
	test    Test
	yes, no code[R]
}

// branchOnRange is the commonest if, with its test spelled out to save a call.
//
//go:noinline
func branchOnRange[R any](test *rangeTest, yes, no code[R]) code[R] {
	c := &fork[rangeTest, R]{*test, yes, no}
	return func(t *vm.Thread, r registers) R {
		x := c.test.number.get(t, r)
		if isWhole(x) && c.test.contains(x) || !isWhole(x) && c.test.other(t, r, x) {
			return c.yes(t, r)
		}
		return c.no(t, r)
	}
}
