package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// condition compiles the test of a branch, and returns the scope in which the variables that it binds are visible.
// A result that is no Boolean is blamed on the site.
func (s scope) condition(e ir.Expr, site rt.Site) (scope, code[bool]) {
	var tests []code[bool]
	var lets []statement
	var add func(e ir.Expr)
	add = func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.All:
			for _, test := range e.Tests {
				add(test)
			}
		case *ir.Let:
			s, lets = s.statement(lets, e)
		default:
			tests, lets = append(tests, after(lets, s.test(e, site))), nil
		}
	}
	add(e)
	if len(tests) == 1 && lets == nil {
		return s, tests[0]
	}
	return s, func(t *vm.Thread, r []vm.Value) bool {
		for _, test := range tests {
			if !test(t, r) {
				return false
			}
		}
		for _, let := range lets {
			r[let.slot] = let.eval(t, r)
		}
		return true
	}
}

func (s scope) test(e ir.Expr, site rt.Site) code[bool] {
	s.tailOf = nil
	return form[bool]{leaf: func(s scope, e ir.Expr) code[bool] {
		if test := s.directTest(e, site); test != nil {
			return test
		}
		value := s.operand(e)
		return func(t *vm.Thread, r []vm.Value) bool { return truth(t, site, value.get(t, r)) }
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
	switch e := e.(type) {
	case *ir.All, *ir.Let:
		_, test := s.condition(e, site)
		return test
	case *ir.Is:
		return s.instanceTest(e)
	case *ir.Equal:
		return s.equality(e)
	case *ir.Send:
		return s.comparison(e)
	}
	return nil
}

func (s scope) instanceTest(is *ir.Is) code[bool] {
	value, class, classes := s.operand(is.Value), is.Class, &s.classes
	if class == s.Class("scala.Boolean") {
		return func(t *vm.Thread, r []vm.Value) bool { return value.get(t, r).Is(rt.KindBool) }
	}
	var answers byClass[bool]
	extends := func(actual *ir.Class) bool { return actual.Extends(class) }
	return func(t *vm.Thread, r []vm.Value) bool {
		v := value.get(t, r)
		if instance, ok := v.Ref().(*vm.Instance); ok {
			return instance.Class.Extends(class)
		}
		if answers.first.surelyAdmits(v) {
			return answers.first.item
		}
		return !v.IsNull() && *answers.find(classes, v, extends)
	}
}

func (s scope) equality(equal *ir.Equal) code[bool] {
	left, right, negated := s.operand(equal.Left), s.operand(equal.Right), equal.Negated
	general := func(t *vm.Thread, r []vm.Value) bool {
		a, b := left.get(t, r), right.get(t, r)
		if isWhole(a) && isWhole(b) {
			return (a.Long() == b.Long()) != negated
		}
		return t.Equal(a, b) != negated
	}
	slot, literal, ok := s.variableAndLiteral(equal.Left, equal.Right)
	if !ok {
		return general
	}
	return func(t *vm.Thread, r []vm.Value) bool {
		if x := r[slot]; x.Is(rt.KindInt) {
			return (x.Int() == literal) != negated
		}
		return general(t, r)
	}
}
