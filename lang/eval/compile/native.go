package compile

import (
	"fmt"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type value = vm.Value

// native compiles a call into Go. Each arity has a case of its own so that arguments travel in machine registers.
func (s scope) native(call *ir.Call, g into) {
	native, site := returningValue(call.Function.Native), call.Site
	s, a := s.operands(call.Args)
	var eval vm.Eval
	var arity int
	switch fn := native.(type) {
	case *rt.Op:
		if arity = vm.NodeOperands; len(a) <= arity {
			s.node(call.Function.Name, fn, site, a, g)
			return
		}
	case func(*vm.Thread) value:
		eval = func(t *vm.Thread, _ registers) value { return fn(at(t, site)) }
	case func(*vm.Thread, value) value:
		if arity = 1; len(a) == arity {
			s.put(g, unary(call.Function.Name, site, a[0], fn))
			return
		}
	case func(*vm.Thread, value, value) value:
		if arity = 2; len(a) == arity {
			s, first := s.inRegister(a[0])
			s.put(g, vm.Instr{Op: vm.OpNative2, Site: site, A: first, B: a[1], Data: fn, Note: noteOf(call)})
			return
		}
	case func(*vm.Thread, value, value, value) value:
		arity, eval = 3, func(t *vm.Thread, r registers) value { return fn(at(t, site), a[0].In(r), a[1].In(r), a[2].In(r)) }
	case func(*vm.Thread, value, value, value, value) value:
		arity, eval = 4, func(t *vm.Thread, r registers) value {
			return fn(at(t, site), a[0].In(r), a[1].In(r), a[2].In(r), a[3].In(r))
		}
	case func(*vm.Thread, value, value, value, value, value) value:
		arity, eval = 5, func(t *vm.Thread, r registers) value {
			return fn(at(t, site), a[0].In(r), a[1].In(r), a[2].In(r), a[3].In(r), a[4].In(r))
		}
	case func(*vm.Thread, value, value, value, value, value, value) value:
		arity, eval = 6, func(t *vm.Thread, r registers) value {
			return fn(at(t, site), a[0].In(r), a[1].In(r), a[2].In(r), a[3].In(r), a[4].In(r), a[5].In(r))
		}
	}
	if eval == nil || len(a) != arity {
		panic(fmt.Sprintf("%s takes %d arguments, which its native %T does not", call.Function.Name, len(a), call.Function.Native))
	}
	s.put(g, vm.Instr{Op: vm.OpNativeN, Data: eval, Note: noteOf(call, a...)})
}

func noteOf(call *ir.Call, args ...vm.Operand) *vm.Note {
	return &vm.Note{Name: call.Function.Name, Args: args}
}

// at returns the thread, with its fiber moved to a site.
func at(t *vm.Thread, site rt.Site) *vm.Thread {
	t.Fiber.MoveTo(site)
	return t
}

// returningValue adapts a native that makes an effect, so that the effect gets the site of the call.
//
//go:noinline
func returningValue(native any) any {
	placed := func(t *vm.Thread, e *rt.Effect) value { return e.At(t.Fiber.Site()).Value() }
	switch fn := native.(type) {
	case func(*vm.Thread) *rt.Effect:
		return func(t *vm.Thread) value { return placed(t, fn(t)) }
	case func(*vm.Thread, value) *rt.Effect:
		return func(t *vm.Thread, a value) value { return placed(t, fn(t, a)) }
	case func(*vm.Thread, value, value) *rt.Effect:
		return func(t *vm.Thread, a, b value) value { return placed(t, fn(t, a, b)) }
	case func(*vm.Thread, value, value, value) *rt.Effect:
		return func(t *vm.Thread, a, b, c value) value { return placed(t, fn(t, a, b, c)) }
	case func(*vm.Thread, value, value, value, value) *rt.Effect:
		return func(t *vm.Thread, a, b, c, d value) value { return placed(t, fn(t, a, b, c, d)) }
	case func(*vm.Thread, value, value, value, value, value) *rt.Effect:
		return func(t *vm.Thread, a, b, c, d, e value) value { return placed(t, fn(t, a, b, c, d, e)) }
	case func(*vm.Thread, value, value, value, value, value, value) *rt.Effect:
		return func(t *vm.Thread, a, b, c, d, e, f value) value { return placed(t, fn(t, a, b, c, d, e, f)) }
	}
	return native
}
