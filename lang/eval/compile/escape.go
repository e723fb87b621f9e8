package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// escape compiles the nodes that never give a value.
func (s scope) escape(e ir.Expr, g into) {
	switch e := e.(type) {
	case *ir.Throw:
		s, exception := s.operand(e.Value)
		s.put(g, vm.Instr{Op: vm.OpNative1, Site: e.Site, B: exception, Data: throw})
	case *ir.Return:
		if target, ok := e.Target.(*ir.Local); ok && target.Var == s.label {
			s.compile(e.Value, returning{})
			return
		}
		s, parts := s.operands([]ir.Expr{e.Value, e.Target})
		s.evalTo(g, func(t *vm.Thread, r registers) vm.Value {
			return at(t, e.Site).Rethrow(&vm.Thrown{Value: parts[0].In(r), Target: parts[1].In(r).Ref().(*vm.Cell)})
		})
	case *ir.Mistake:
		kind := vm.Mistake
		if e.Misfit {
			kind = vm.Misfit
		}
		s.evalTo(g, func(t *vm.Thread, _ registers) vm.Value { return at(t, e.Site).Stop(kind, e.Message, e.Hint) })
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
	return &vm.Call{Code: code, Args: captured}
}

func attempt(t *vm.Thread, body *vm.Call, r registers) (result vm.Value, thrown *vm.Thrown) {
	thrown = t.Try(func() { result = t.Enter(body, r) })
	return result, thrown
}

func (s scope) try(try *ir.Try, g into) {
	if try.Finally != nil {
		s.finally(&ir.Try{Body: try.Body, Caught: try.Caught, Handler: try.Handler}, try.Finally, g)
		return
	}
	if try.Handler == nil {
		s.compile(try.Body, g)
		return
	}
	body, handler := s.apart(try.Body), new(vm.Instr)
	inner, caught := s.bind(try.Caught)
	inner.from(handler).compile(try.Handler, g)
	s.end(vm.Instr{Op: vm.OpControl, Data: func(t *vm.Thread, r registers) (*vm.Instr, registers) {
		result, thrown := attempt(t, body, r)
		if thrown == nil {
			*r.At(g.slot) = result
			return g.next, r
		}
		if thrown.Target != nil {
			t.Rethrow(thrown)
		}
		*r.At(caught) = thrown.Value
		return handler, r
	}})
}

func (s scope) finally(guarded, finally ir.Expr, g into) {
	body := s.apart(guarded)
	s, outcome := s.reserve()
	s = s.emit(vm.Instr{Op: vm.OpEval, To: outcome, Data: func(t *vm.Thread, r registers) vm.Value {
		result, thrown := attempt(t, body, r)
		if thrown != nil {
			return rt.Of(thrown)
		}
		return result
	}})
	s.statement(finally).evalTo(g, func(t *vm.Thread, r registers) vm.Value {
		if thrown, ok := r.At(outcome).Ref().(*vm.Thrown); ok {
			t.Rethrow(thrown)
		}
		return *r.At(outcome)
	})
}

// returnable compiles its body apart, with the label as a parameter. If that is the body of the frame's own method,
// it takes the method's parameters first, so that a tail call can still be a loop.
func (s scope) returnable(returnable *ir.Returnable, g goal) {
	method := new(ir.Function)
	if _, isTail := g.(returning); isTail && s.method.Body() == ir.Expr(returnable) && s.method.Carrier == nil {
		method = s.method
	}
	s, label := s.bind(returnable.Label)
	params := append(slices.Clone(method.Params), returnable.Label)
	code, captured := s.enclose(params, returnable.Body)
	s.returnables[code.Function] = method
	body, result := &vm.Call{Code: code, Args: append(s.variables(params), captured...)}, new(ir.Var)
	s, slot := s.bind(result)
	s.emit(vm.Instr{Op: vm.OpEval, To: slot, Data: func(t *vm.Thread, r registers) vm.Value {
		own := new(vm.Cell)
		*r.At(label) = rt.Of(own)
		result, thrown := attempt(t, body, r)
		switch {
		case thrown == nil:
			return result
		case thrown.Target == own:
			return thrown.Value
		}
		return t.Rethrow(thrown)
	}}).compile(&ir.Local{Var: result}, g)
}
