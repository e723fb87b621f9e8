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
	return isOp || fusedForm(fn) != nil
}

// primitive compiles a primitive effect with inert operands, in run position.
func (s scope) primitive(call *ir.Call) vm.Exec {
	if compile := fusedForm(call.Function); compile != nil {
		return compile(s, call)
	}
	op, site := call.Function.Native.(*rt.Op), call.Site
	first, second := s.pair(call.Args)
	return func(t *vm.Thread, r []vm.Value) rt.Next {
		a, b := first.get(t, r), second.get(t, r)
		f := t.Fiber
		if f.MoveTo(site); !f.Step() {
			return rt.Run(op.At(site, a, b))
		}
		return op.Perform(f, a, b)
	}
}

// later returns the effect that takes a step of direct code which found no budget for it.
func later(site rt.Site, step vm.Exec) rt.Next {
	op := &rt.Op{Perform: func(f *rt.Fiber, _, _ vm.Value) rt.Next {
		t := vm.ThreadOf(f)
		return t.Drive(step(t, f.Registers()))
	}}
	return rt.Run(op.At(site, vm.Value{}, vm.Value{}))
}

// stepped makes code a step of its own, before which the scheduler may have a word.
// ZIO.succeed, which is most steps, spells this out to save a call.
func stepped(site rt.Site, step vm.Exec) vm.Exec {
	postponed := later(site, step)
	return func(t *vm.Thread, r []vm.Value) rt.Next {
		if t.Fiber.MoveTo(site); !t.Fiber.Step() {
			return postponed
		}
		return step(t, r)
	}
}

// returning compiles a plain expression whose value is the result of the current step.
func (s scope) returning(e ir.Expr) vm.Exec {
	result := s.operand(e)
	return func(t *vm.Thread, r []vm.Value) rt.Next { return rt.Return(result.get(t, r)) }
}

func (s scope) succeed(call *ir.Call) vm.Exec {
	result, site := s.operand(&ir.Force{Value: call.Args[0]}), call.Site
	postponed := later(site, func(t *vm.Thread, r []vm.Value) rt.Next { return rt.Return(result.get(t, r)) })
	return func(t *vm.Thread, r []vm.Value) rt.Next {
		if t.Fiber.MoveTo(site); !t.Fiber.Step() {
			return postponed
		}
		return rt.Return(result.get(t, r))
	}
}

func (s scope) suspend(call *ir.Call) vm.Exec {
	return stepped(call.Site, s.exec(&ir.Force{Value: call.Args[0]}))
}

// continuation compiles a function operand as code that finds its argument in the next free register.
func (s scope) continuation(site rt.Site, fn ir.Expr, compile func(scope, ir.Expr) vm.Exec) vm.Exec {
	arg := new(ir.Var)
	s, _ = s.bind(arg)
	return compile(s, &ir.Invoke{Site: site, Function: fn, Args: []ir.Expr{&ir.Local{Var: arg}}})
}

// resumption returns the part of a Handler that goes back to this activation, to apply a function operand.
func (s scope) resumption(site rt.Site, fn ir.Expr, compile func(scope, ir.Expr) vm.Exec) func(f *rt.Fiber, data, arg vm.Value) rt.Next {
	next, slot := s.continuation(site, fn, compile), s.live
	return func(f *rt.Fiber, data, arg vm.Value) rt.Next {
		t, r := vm.ThreadOf(f), f.Reenter(data)
		r[slot] = arg
		return t.Drive(next(t, r))
	}
}

// passesOn recognises a => ZIO.succeed(a), which is what most error handlers do with a success.
func passesOn(fn ir.Expr) bool {
	lambda, ok := fn.(*ir.Lambda)
	if !ok || len(lambda.Function.Params) != 1 {
		return false
	}
	call, ok := lambda.Function.Body().(*ir.Call)
	if !ok || call.Function.Name != succeedPrimitive {
		return false
	}
	result, ok := call.Args[0].(*ir.Local)
	return ok && result.Var == lambda.Function.Params[0]
}

func passOn(f *rt.Fiber, _, value vm.Value) rt.Next { return f.Repeat(rt.Return(value)) }

// under compiles an effect that runs under a frame of this activation.
func (s scope) under(site rt.Site, handler *rt.Handler, effect ir.Expr) vm.Exec {
	first, live := s.exec(effect), int32(s.live)
	return func(t *vm.Thread, r []vm.Value) rt.Next {
		t.Fiber.MoveTo(site)
		t.Fiber.PushWindow(handler, live)
		return first(t, r)
	}
}

// sequence compiles map or flatMap. It takes no step of its own, since a cause passes its frame unchanged.
// After ZIO.succeed it needs no frame either.
func (s scope) sequence(call *ir.Call, compile func(scope, ir.Expr) vm.Exec) vm.Exec {
	first, ok := call.Args[0].(*ir.Call)
	if !ok || first.Function.Name != succeedPrimitive {
		return s.under(call.Site, &rt.Handler{OnValue: s.resumption(call.Site, call.Args[1], compile)}, call.Args[0])
	}
	next := s.continuation(call.Site, call.Args[1], compile)
	result, slot, site := s.operand(&ir.Force{Value: first.Args[0]}), s.live, first.Site
	postponed := later(site, func(t *vm.Thread, r []vm.Value) rt.Next {
		r[slot] = result.get(t, r)
		return next(t, r)
	})
	return func(t *vm.Thread, r []vm.Value) rt.Next {
		if t.Fiber.MoveTo(site); !t.Fiber.Step() {
			return postponed
		}
		r[slot] = result.get(t, r)
		return next(t, r)
	}
}

func (s scope) fold(call *ir.Call) vm.Exec {
	onCause := s.resumption(call.Site, call.Args[1], scope.exec)
	handler := &rt.Handler{OnValue: passOn, OnCause: func(f *rt.Fiber, data vm.Value, cause *rt.Cause) rt.Next {
		return onCause(f, data, rt.Of(cause))
	}}
	if !passesOn(call.Args[2]) {
		handler.OnValue = s.resumption(call.Site, call.Args[2], scope.exec)
	}
	return stepped(call.Site, s.under(call.Site, handler, call.Args[0]))
}

// region compiles the last operand of a call, to run with the status of a *rt.Restorer.
func (s scope) region(call *ir.Call, restorer ir.Expr) vm.Exec {
	status, body := s.operand(restorer), s.exec(&ir.Force{Value: call.Args[len(call.Args)-1]})
	return stepped(call.Site, func(t *vm.Thread, r []vm.Value) rt.Next {
		if !t.Fiber.EnterRegion(status.get(t, r).Ref().(*rt.Restorer).Interruptible) {
			return t.Fiber.Deliver()
		}
		return body(t, r)
	})
}

func (s scope) mask(call *ir.Call) vm.Exec {
	slot := s.live
	body := s.knowing(slot, s.Class("zio.ZIO.InterruptibilityRestorer")).continuation(call.Site, call.Args[0], scope.exec)
	return stepped(call.Site, func(t *vm.Thread, r []vm.Value) rt.Next {
		r[slot] = rt.Of(t.Fiber.Mask())
		return body(t, r)
	})
}
