package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// escape compiles the nodes that never give a value.
func (s scope) escape(e ir.Expr) vm.Eval {
	switch e := e.(type) {
	case *ir.Throw:
		exception := s.operand(e.Value)
		return func(t *vm.Thread, r registers) vm.Value {
			thrown := exception.get(t, r)
			t.Fiber.MoveTo(e.Site)
			if thrown.IsNull() {
				t.Throw("java.lang.NullPointerException", "cannot throw null")
			} else if !t.IsInstance(thrown, "java.lang.Throwable") {
				t.Mismatch("a Throwable", thrown)
			}
			return t.Raise(thrown)
		}
	case *ir.Return:
		target, result := s.operand(e.Target), s.operand(e.Value)
		return func(t *vm.Thread, r registers) vm.Value {
			thrown := &vm.Thrown{Value: result.get(t, r), Target: target.get(t, r).Ref().(*vm.Cell)}
			t.Fiber.MoveTo(e.Site)
			return t.Rethrow(thrown)
		}
	}
	mistake, kind := e.(*ir.Mistake), vm.Mistake
	if mistake.Misfit {
		kind = vm.Misfit
	}
	return func(t *vm.Thread, _ registers) vm.Value {
		t.Fiber.MoveTo(mistake.Site)
		return t.Stop(kind, mistake.Message, mistake.Hint)
	}
}

func attempt(t *vm.Thread, r registers, body vm.Eval) (result vm.Value, thrown *vm.Thrown) {
	thrown = t.Try(func() { result = body(t, r) })
	return result, thrown
}

func (s scope) try(try *ir.Try) vm.Eval {
	guarded := s.eval(try.Body)
	if try.Handler != nil {
		inner, slot := s.bind(try.Caught)
		body, handler := guarded, inner.eval(try.Handler)
		guarded = func(t *vm.Thread, r registers) vm.Value {
			result, thrown := attempt(t, r, body)
			switch {
			case thrown == nil:
				return result
			case thrown.Target != nil:
				return t.Rethrow(thrown)
			}
			*r.At(slot) = thrown.Value
			return handler(t, r)
		}
	}
	if try.Finally == nil {
		return guarded
	}
	finally := s.eval(try.Finally)
	return func(t *vm.Thread, r registers) vm.Value {
		result, thrown := attempt(t, r, guarded)
		finally(t, r)
		if thrown != nil {
			t.Rethrow(thrown)
		}
		return result
	}
}

func (s scope) returnable(returnable *ir.Returnable) vm.Eval {
	inner, slot := s.bind(returnable.Label)
	body := values().compile(inner, returnable.Body)
	return func(t *vm.Thread, r registers) vm.Value {
		label := new(vm.Cell)
		*r.At(slot) = rt.Of(label)
		result, thrown := attempt(t, r, body)
		switch {
		case thrown == nil:
			return result
		case thrown.Target == label:
			return thrown.Value
		}
		return t.Rethrow(thrown)
	}
}
