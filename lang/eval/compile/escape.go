package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// escape compiles the nodes that never give a value.
func (s scope) escape(e ir.Expr, g into) {
	switch e := e.(type) {
	case *ir.Throw:
		s, exception := s.operand(e.Value)
		s.put(g, unary("throw", e.Site, exception, throw))
	case *ir.Return:
		s.leave(e, g)
	case *ir.Mistake:
		s.put(g, evaluating("mistake", nil, func(t *vm.Thread, _ registers) vm.Value { return at(t, e.Site).Stop(vm.Mistake, e.Message, e.Hint) }))
	}
}

func throw(t *vm.Thread, exception vm.Value) vm.Value {
	if exception.IsNull() {
		t.Throw("java.lang.NullPointerException", "cannot throw null")
	} else if !t.IsInstance(exception, "java.lang.Throwable") {
		t.Mismatch("a Throwable", exception)
	}
	return t.Raise(exception)
}

// apart returns a call that evaluates an expression in a Go call of its own, as catching what it throws needs.
func (s scope) apart(e ir.Expr) *vm.Call {
	code, captured := s.enclose(nil, e)
	if s.label != nil {
		s.pieces[code.Function] = piece{label: s.label}
	}
	return &vm.Call{Code: code, Args: captured}
}

// attempt makes a call, and returns the register that then holds its result or a *vm.Thrown.
func (s scope) attempt(body *vm.Call) (scope, vm.Operand) {
	s, outcome := s.temporary(evaluating("try", body.Args, func(t *vm.Thread, r registers) (result vm.Value) {
		if thrown := t.Try(func() { result = t.Enter(body, r) }); thrown != nil {
			return rt.Of(thrown)
		}
		return result
	}))
	return s, vm.Operand{Slot: outcome}
}

// conclude gives a goal the outcome of an attempt, unless that threw. It returns the scope in which it did.
func (s scope) conclude(outcome vm.Operand, g goal) scope {
	test, result := shapeTest("thrown", rt.Of((*vm.Thrown)(nil))), &ir.Local{Var: new(ir.Var)}
	test.A, test.Next, test.Else = outcome.Slot, new(vm.Instr), new(vm.Instr)
	s.end(test)
	s.from(test.Else).alias(result.Var, outcome.Slot).compile(result, g)
	return s.from(test.Next)
}

func (s scope) try(try *ir.Try, g into) {
	if try.Finally == nil {
		s.catch(try, g)
		return
	}
	s, outcome := s.attempt(s.apart(&ir.Try{Body: try.Body, Caught: try.Caught, Handler: try.Handler}))
	s.statement(try.Finally).conclude(outcome, g).put(g, unary("rethrow", 0, outcome, func(t *vm.Thread, thrown vm.Value) vm.Value {
		return t.Rethrow(thrown.Ref().(*vm.Thrown))
	}))
}

// catch compiles a Try that has no Finally. Its handler has the goal of the whole, so a call there can be a tail call.
func (s scope) catch(try *ir.Try, g goal) {
	if try.Handler == nil {
		s.compile(try.Body, g)
		return
	}
	s, outcome := s.attempt(s.apart(try.Body))
	s, caught := s.conclude(outcome, g).temporary(unary("catch", 0, outcome, func(t *vm.Thread, outcome vm.Value) vm.Value {
		thrown := outcome.Ref().(*vm.Thrown)
		if thrown.Target != nil {
			t.Rethrow(thrown)
		}
		return thrown.Value
	}))
	s.alias(try.Caught, caught).compile(try.Handler, g)
}
