package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// branching goes on one way or the other. A value that is no Boolean is blamed on the site.
type branching struct {
	yes, no *vm.Instr
	site    rt.Site
}

// asBoolean returns the goal that makes a value of a test.
func (s scope) asBoolean(g into, site rt.Site) branching {
	b := branching{new(vm.Instr), new(vm.Instr), site}
	s.from(b.yes).give(g, vm.Operand{Value: rt.Bool(true)})
	s.from(b.no).give(g, vm.Operand{Value: rt.Bool(false)})
	return b
}

func (g branching) leaf(s scope, e ir.Expr) {
	switch e := e.(type) {
	case *ir.All, *ir.Let, *ir.Is:
		s.condition(testsOf(e), g.no, g.site, func(s scope) { s.jump(g.yes) })
		return
	case *ir.Equal:
		s.equality(e, g)
		return
	case *ir.Send:
		if op, _ := arithmeticOf(e); op.Compares() {
			s, in := s.operation(e, g)
			g.test(s, vm.OpIfCompare, in)
			return
		}
	}
	s, slot := s.hold(e)
	g.test(s, vm.OpIfTrue, vm.Instr{A: slot, Site: g.site})
}

// test ends with an instruction that branches.
func (g branching) test(s scope, op vm.Opcode, in vm.Instr) {
	in.Op, in.Next, in.Else = op, g.yes, g.no
	if low, high, ok := rangeOf(in); ok {
		in = g.within(in.A, low, high, new(in))
	}
	s.end(in)
}

// within returns the test of whether an Int lies in a range. Any other value goes on with other.
func (g branching) within(slot rt.Register, low, high int64, other *vm.Instr) vm.Instr {
	span := vm.Operand{Value: rt.Long(high - low)}
	return vm.Instr{Op: vm.OpIfWithin, A: slot, Number: int(low), B: span, Next: g.yes, Else: g.no, Other: other}
}

func (s scope) equality(equal *ir.Equal, g branching) {
	left, right := equal.Left, equal.Right
	if equal.Negated {
		g.yes, g.no = g.no, g.yes
	}
	if isNullLiteral(left) {
		left, right = right, left
	}
	if isNullLiteral(right) {
		test := shapeTest("scala.Null", vm.Value{})
		s, test.A = s.hold(left)
		g.test(s, vm.OpIfShape, test)
		return
	}
	if literal, ok := left.(*ir.Const); ok && literal.Value.Is(rt.KindInt) {
		// As in a pattern. The sides can change places only if the other is an Int too.
		held, other := &ir.Local{Var: new(ir.Var)}, new(vm.Instr)
		s, right = s.statement(&ir.Let{Var: held.Var, Value: right}), held
		s.end(g.within(s.variable(held.Var).Slot, literal.Value.Long(), literal.Value.Long(), other))
		s = s.from(other)
	}
	s, a := s.hold(left)
	s, b := s.operand(right)
	g.test(s, vm.OpIfEqual, vm.Instr{A: a, B: b})
}

func isNullLiteral(e ir.Expr) bool {
	literal, ok := e.(*ir.Const)
	return ok && literal.Value.IsNull()
}

// testsOf returns the tests that must all hold.
func testsOf(e ir.Expr) (tests []ir.Expr) {
	all, ok := e.(*ir.All)
	if !ok {
		return []ir.Expr{e}
	}
	for _, test := range all.Tests {
		tests = append(tests, testsOf(test)...)
	}
	return tests
}

// condition compiles tests, and then calls yes with the scope in which their variables are bound. After a test of
// a class it does so late, and once for each class that passes. It reports whether the tests can fail.
func (s scope) condition(tests []ir.Expr, no *vm.Instr, site rt.Site, yes func(scope)) (canFail bool) {
	for i, test := range tests {
		if holds, isKnown := s.answer(test); isKnown && holds {
			continue
		} else if isKnown {
			s.jump(no)
			return true
		}
		switch test := test.(type) {
		case *ir.Let:
			s = s.statement(test)
		case *ir.Is:
			s, slot := s.hold(test.Value)
			s.switchOn(slot, func(s scope) {
				if s.isA(s.classIn(slot), test.Class) {
					s.condition(tests[i+1:], no, site, yes)
				} else {
					s.jump(no)
				}
			})
			return true
		default:
			next := new(vm.Instr)
			s.compile(test, branching{next, no, site})
			s, canFail = s.from(next), true
		}
	}
	yes(s)
	return canFail
}

// answer settles a test without running it, if it can.
func (s scope) answer(e ir.Expr) (holds, isKnown bool) {
	switch e := e.(type) {
	case *ir.Const:
		return e.Value.Bool(), e.Value.Is(rt.KindBool)
	case *ir.Is:
		if class := s.classOf(e.Value); class != nil && isAtom(e.Value) {
			return s.isA(class, e.Class), true
		}
	}
	return false, false
}

func (s scope) isA(class, wanted *ir.Class) bool {
	return class != s.Class("scala.Null") && class.Extends(wanted)
}
