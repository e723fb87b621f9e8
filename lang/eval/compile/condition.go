package compile

import (
	"math"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// condition is the test of a branch. It holds if all its tests do, and then its last variables are to be bound.
type condition struct {
	tests []code[bool]
	lets  []statement
	never bool // it is known not to hold
}

// condition also returns the scope in which the variables that it binds are visible.
// A result that is no Boolean is blamed on the site.
func (s scope) condition(e ir.Expr, site rt.Site) (scope, condition) {
	var c condition
	var add func(e ir.Expr)
	add = func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.All:
			for _, test := range e.Tests {
				if !c.never {
					add(test)
				}
			}
		case *ir.Let:
			s, c.lets = s.statement(c.lets, e)
		default:
			// Whatever comes before a test that fails must still be evaluated.
			if holds, isKnown := s.answer(e); !isKnown || !holds && len(c.tests)+len(c.lets) > 0 {
				c.tests, c.lets = append(c.tests, after(c.lets, s.test(e, site))), nil
			} else if !holds {
				c.never = true
			}
		}
	}
	add(e)
	return s, c
}

// answer settles a test without running it, if it can.
func (s scope) answer(e ir.Expr) (holds, isKnown bool) {
	switch e := e.(type) {
	case *ir.Const:
		return e.Value.Bool(), e.Value.Is(rt.KindBool)
	case *ir.Is:
		if class := s.classOf(e.Value); class != nil && isAtom(e.Value) {
			return class != s.Class("scala.Null") && class.Extends(e.Class), true
		}
	}
	return false, false
}

func allOf(tests []code[bool]) code[bool] {
	if len(tests) == 1 {
		return tests[0]
	}
	return func(t *vm.Thread, r registers) bool {
		for _, test := range tests {
			if !test(t, r) {
				return false
			}
		}
		return true
	}
}

func (s scope) test(e ir.Expr, site rt.Site) code[bool] {
	s.isTail = false
	return form[bool]{leaf: func(s scope, e ir.Expr) code[bool] {
		if test := s.directTest(e, site); test != nil {
			return test
		}
		value := s.operand(e)
		return func(t *vm.Thread, r registers) bool { return truth(t, site, value.get(t, r)) }
	}}.compile(s, e)
}

func truth(t *vm.Thread, site rt.Site, v vm.Value) bool {
	if !v.Is(rt.KindBool) {
		refuseTest(t, site, v)
	}
	return v.Bool()
}

func refuseTest(t *vm.Thread, site rt.Site, v vm.Value) {
	t.Fiber.MoveTo(site)
	t.Bool(v)
}

// directTest compiles a node that gives a bool without making a Value, and returns nil for any other.
func (s scope) directTest(e ir.Expr, site rt.Site) code[bool] {
	if holds, isKnown := s.answer(e); isKnown {
		return answering(holds)
	}
	if test := s.rangeTest(e, site); test != nil {
		return test.holds
	}
	switch e := e.(type) {
	case *ir.All, *ir.Let:
		_, c := s.condition(e, site)
		return choose([]condition{c}, []code[bool]{answering(true)}, answering(false))
	case *ir.Is:
		return s.instanceTest(e)
	case *ir.Equal:
		return s.equality(e)
	case *ir.Send:
		return s.comparison(e)
	}
	return nil
}

func answering(holds bool) code[bool] { return func(*vm.Thread, registers) bool { return holds } }

func (s scope) instanceTest(is *ir.Is) code[bool] {
	value, classes := s.operand(is.Value), &s.classes
	var answers byClass[bool]
	extends := func(actual *ir.Class) bool { return actual.Extends(is.Class) }
	return func(t *vm.Thread, r registers) bool {
		v := value.get(t, r)
		if first := answers.first; first != nil && first.key == keyOf(v) {
			return first.item
		}
		return !v.IsNull() && *answers.find(classes, v, extends)
	}
}

func (s scope) equality(equal *ir.Equal) code[bool] {
	left, right, negated := s.operand(equal.Left), s.operand(equal.Right), equal.Negated
	return func(t *vm.Thread, r registers) bool {
		a, b := left.get(t, r), right.get(t, r)
		if a.Width()|b.Width() <= 1 {
			return (a.Long() == b.Long()) != negated
		}
		return t.Equal(a, b) != negated
	}
}

// rangeTest compares something with a literal. Whatever the operator, that asks whether a whole number is in a range,
// which may wrap around.
type rangeTest struct {
	number    operand
	low, high int64
	// other answers for a value that is no whole number.
	other func(t *vm.Thread, r registers, x vm.Value) bool
}

func (test *rangeTest) contains(x vm.Value) bool {
	return uint64(x.Long()-test.low) <= uint64(test.high-test.low)
}

func (test *rangeTest) holds(t *vm.Thread, r registers) bool {
	x := test.number.get(t, r)
	if isWhole(x) {
		return test.contains(x)
	}
	return test.other(t, r, x)
}

// rangeTest returns nil if e is no such comparison.
func (s scope) rangeTest(e ir.Expr, site rt.Site) *rangeTest {
	switch e := e.(type) {
	case *ir.Equal:
		return s.equalsLiteral(e)
	case *ir.Send:
		op, isArithmetic := arithmeticOf(e)
		n, isLiteral := intLiteral(soleArgument(e))
		if !isArithmetic || !isLiteral || !op.Compares() {
			return nil
		}
		b := s.binary(e)
		test := &rangeTest{b.left, math.MinInt64, math.MaxInt64, func(t *vm.Thread, r registers, x vm.Value) bool {
			return truth(t, site, b.apply(t, r, x))
		}}
		switch op {
		case vm.Less:
			test.high = n - 1
		case vm.LessOrEqual:
			test.high = n
		case vm.Greater:
			test.low = n + 1
		default:
			test.low = n
		}
		return test
	}
	return nil
}

func (s scope) equalsLiteral(equal *ir.Equal) *rangeTest {
	number := equal.Left
	n, isLiteral := intLiteral(equal.Right)
	if !isLiteral { // a pattern has its literal on the left
		if n, isLiteral = intLiteral(equal.Left); !isLiteral {
			return nil
		}
		number = equal.Right
	}
	test := &rangeTest{s.operand(number), n, n, func(t *vm.Thread, _ registers, x vm.Value) bool {
		return t.Equal(x, rt.Int(int(n))) != equal.Negated
	}}
	if equal.Negated {
		test.low, test.high = n+1, n-1
	}
	return test
}
