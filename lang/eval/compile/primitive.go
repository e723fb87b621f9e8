package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

const (
	succeedPrimitive = "zio.ZIO.succeed"
	suspendPrimitive = "zio.ZIO.suspendSucceed"
)

// fusedForm returns the compiler of a native whose operands are code, and nil for any other function.
// Each gives the same frames, and the same chances for an interrupt to land, as the native's own operation.
func fusedForm(fn *ir.Function) func(scope, *ir.Call) vm.Exec {
	if fn.Native == nil {
		return nil
	}
	switch fn.Name {
	case succeedPrimitive:
		return scope.succeed
	case suspendPrimitive:
		return scope.suspend
	case "zio.ZIO.fail", "zio.ZIO.die", "zio.ZIO.failCause", "zio.ZIO.refailCause":
		return scope.fail
	case "zio.ZIO#flatMap":
		return func(s scope, call *ir.Call) vm.Exec { return s.sequence(call, scope.exec) }
	case "zio.ZIO#map":
		return func(s scope, call *ir.Call) vm.Exec { return s.sequence(call, scope.returning) }
	case "zio.ZIO#foldCauseZIO":
		return scope.fold
	case "zio.ZIO.uninterruptible", "zio.ZIO#uninterruptible":
		return func(s scope, call *ir.Call) vm.Exec { return s.region(call, constant(rt.Of(&rt.Restorer{}))) }
	case "zio.ZIO.interruptible", "zio.ZIO#interruptible":
		return func(s scope, call *ir.Call) vm.Exec {
			return s.region(call, constant(rt.Of(&rt.Restorer{Interruptible: true})))
		}
	case "zio.ZIO.InterruptibilityRestorer#apply":
		return func(s scope, call *ir.Call) vm.Exec { return s.region(call, call.Args[0]) }
	case "zio.ZIO.uninterruptibleMask":
		return scope.mask
	}
	return nil
}

// isPrimitive reports whether calling fn does nothing but put its arguments into a node.
func isPrimitive(fn *ir.Function) bool {
	_, isOp := fn.Native.(*rt.Op)
	return isOp || fusedForm(fn) != nil || isTransaction(fn)
}

// primitive compiles a primitive effect with inert operands, in run position.
func (s scope) primitive(call *ir.Call) vm.Exec {
	if compile := fusedForm(call.Function); compile != nil {
		return compile(s, call)
	}
	return s.framed(func(s scope) vm.Exec {
		c := &operation{op: call.Function.Native.(*rt.Op), site: call.Site}
		c.first, c.second = s.twoOperands(call.Args)
		return func(t *vm.Thread, r registers) rt.Next {
			a, b := c.first.get(t, r), c.second.get(t, r)
			f := t.Fiber
			if f.MoveTo(c.site); !f.Step() {
				return rt.Run(c.op.At(c.site, a, b))
			}
			return c.op.Perform(f, a, b)
		}
	})
}

type operation struct {
	op            *rt.Op
	first, second operand
	site          rt.Site
}

// step is direct code that is a step of its own, before which the scheduler may have a word.
type step struct {
	site rt.Site
	body vm.Exec
	// later takes the step, if there is no budget for it now.
	later *rt.Effect
}

//go:noinline
func newStep(site rt.Site, body vm.Exec) *step {
	op := &rt.Op{Perform: func(f *rt.Fiber, _, _ vm.Value) rt.Next { return body(vm.ThreadOf(f), f.Window()) }}
	return &step{site, body, op.At(site, vm.Value{}, vm.Value{})}
}

//go:noinline
func stepped(site rt.Site, body vm.Exec) vm.Exec {
	s := newStep(site, body)
	return func(t *vm.Thread, r registers) rt.Next {
		if t.Fiber.MoveTo(s.site); !t.Fiber.Step() {
			return rt.Run(s.later)
		}
		return s.body(t, r)
	}
}

// succeed is most steps, so it spells out stepped and returning to save a call.
func (s scope) succeed(call *ir.Call) vm.Exec {
	c := &success{result: s.operand(&ir.Force{Value: call.Args[0]}), then: s.then}
	c.step = *newStep(call.Site, s.giving(c.result))
	return func(t *vm.Thread, r registers) rt.Next {
		if t.Fiber.MoveTo(c.site); !t.Fiber.Step() {
			return rt.Run(c.later)
		}
		value := c.result.get(t, r)
		if c.then == nil {
			return rt.Return(value)
		}
		*r.At(c.then.slot) = value
		return c.then.run(t, r)
	}
}

type success struct {
	step
	result operand
	then   *sequel
}

func (s scope) suspend(call *ir.Call) vm.Exec {
	return stepped(call.Site, s.exec(&ir.Force{Value: call.Args[0]}))
}

// fail compiles an operation that evaluates its operand and raises a cause, so that no thunk is made of that.
// The cause would pass the frame of a pending sequel, which is therefore never pushed.
func (s scope) fail(call *ir.Call) vm.Exec {
	op, reason, site := call.Function.Native.(*rt.Op), s.operand(&ir.Force{Value: call.Args[0]}), call.Site
	return stepped(site, func(t *vm.Thread, r registers) rt.Next {
		value := reason.get(t, r)
		t.Fiber.MoveTo(site)
		return op.Perform(t.Fiber, value, vm.Value{})
	})
}

// sequence compiles map or flatMap. It takes no step of its own, since a cause passes its frame unchanged.
func (s scope) sequence(call *ir.Call, compile func(scope, ir.Expr) vm.Exec) vm.Exec {
	s.then = s.sequel(call.Site, call.Args[1], compile)
	return s.exec(call.Args[0])
}

func (s scope) fold(call *ir.Call) vm.Exec {
	k, onCause := s.sequel(call.Site, call.Args[2], scope.exec), s.sequel(call.Site, call.Args[1], scope.exec).handler.OnValue
	k.handler.OnCause = func(f *rt.Fiber, data vm.Value, cause *rt.Cause) rt.Next { return onCause(f, data, rt.Of(cause)) }
	return stepped(call.Site, s.under(k, func(s scope) vm.Exec { return s.exec(call.Args[0]) }))
}

// region compiles the last operand of a call, to run with the status of a *rt.Restorer.
func (s scope) region(call *ir.Call, restorer ir.Expr) vm.Exec {
	return s.framed(func(s scope) vm.Exec {
		status, body := s.operand(restorer), s.exec(&ir.Force{Value: call.Args[len(call.Args)-1]})
		return stepped(call.Site, func(t *vm.Thread, r registers) rt.Next {
			if !t.Fiber.EnterRegion(status.get(t, r).Ref().(*rt.Restorer).Interruptible) {
				return t.Fiber.Deliver()
			}
			return body(t, r)
		})
	})
}

func (s scope) mask(call *ir.Call) vm.Exec {
	return s.framed(func(s scope) vm.Exec {
		slot := s.next()
		body := s.knowing(slot, s.Class("zio.ZIO.InterruptibilityRestorer")).continuation(call.Site, call.Args[0], scope.exec)
		return stepped(call.Site, func(t *vm.Thread, r registers) rt.Next {
			*r.At(slot) = rt.Of(t.Fiber.Mask())
			return body(t, r)
		})
	})
}
