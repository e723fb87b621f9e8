package compile

import (
	"fmt"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type value = vm.Value

// native compiles a call into Go. Each arity has a case of its own so that arguments travel in machine registers.
func (s scope) native(call *ir.Call) vm.Eval {
	args, site := s.operands(call.Args), call.Site
	// at is applied to the last argument, since evaluating any of them may move the fiber.
	at := func(t *vm.Thread, last value) value {
		t.Fiber.MoveTo(site)
		return last
	}
	switch fn := returningValue(call.Function.Native, len(args)).(type) {
	case func(*vm.Thread) value:
		if len(args) == 0 {
			return func(t *vm.Thread, _ registers) value {
				t.Fiber.MoveTo(site)
				return fn(t)
			}
		}
	case func(*vm.Thread, value) value:
		if len(args) == 1 {
			a := args[0]
			return func(t *vm.Thread, r registers) value { return fn(t, at(t, a.get(t, r))) }
		}
	case func(*vm.Thread, value, value) value:
		if len(args) == 2 {
			a, b := args[0], args[1]
			return func(t *vm.Thread, r registers) value { return fn(t, a.get(t, r), at(t, b.get(t, r))) }
		}
	case func(*vm.Thread, value, value, value) value:
		if len(args) == 3 {
			a, b, c := args[0], args[1], args[2]
			return func(t *vm.Thread, r registers) value { return fn(t, a.get(t, r), b.get(t, r), at(t, c.get(t, r))) }
		}
	case func(*vm.Thread, value, value, value, value) value:
		if len(args) == 4 {
			a, b, c, d := args[0], args[1], args[2], args[3]
			return func(t *vm.Thread, r registers) value {
				return fn(t, a.get(t, r), b.get(t, r), c.get(t, r), at(t, d.get(t, r)))
			}
		}
	case func(*vm.Thread, value, value, value, value, value) value:
		if len(args) == 5 {
			a, b, c, d, e := args[0], args[1], args[2], args[3], args[4]
			return func(t *vm.Thread, r registers) value {
				return fn(t, a.get(t, r), b.get(t, r), c.get(t, r), d.get(t, r), at(t, e.get(t, r)))
			}
		}
	case func(*vm.Thread, value, value, value, value, value, value) value:
		if len(args) == 6 {
			a, b, c, d, e, f := args[0], args[1], args[2], args[3], args[4], args[5]
			return func(t *vm.Thread, r registers) value {
				return fn(t, a.get(t, r), b.get(t, r), c.get(t, r), d.get(t, r), e.get(t, r), at(t, f.get(t, r)))
			}
		}
	}
	panic(fmt.Sprintf("%s takes %d arguments, which its native %T does not", call.Function.Name, len(args), call.Function.Native))
}

// returningValue adapts a native that makes an effect, so that the effect gets the site of the call.
func returningValue(native any, arity int) any {
	placed := func(t *vm.Thread, e *rt.Effect) value { return e.At(t.Fiber.Site()).Value() }
	switch fn := native.(type) {
	case *rt.Op:
		build := func(t *vm.Thread, a, b value) value { return rt.Of(fn.At(t.Fiber.Site(), a, b)) }
		switch arity {
		case 0:
			return func(t *vm.Thread) value { return build(t, value{}, value{}) }
		case 1:
			return func(t *vm.Thread, a value) value { return build(t, a, value{}) }
		}
		return build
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
