package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// isPrimitive reports whether calling fn does nothing but put its arguments into a node.
func isPrimitive(fn *ir.Function) bool {
	_, isOp := fn.Native.(*rt.Op)
	return isOp || fn.Intrinsic.IsEffect() || fn.Intrinsic.IsTransaction()
}

// primitive compiles a primitive effect with inert operands, in run position.
func (s scope) primitive(call *ir.Call, g running) {
	switch call.Function.Intrinsic {
	case ir.Succeed:
		s.succeed(call, g)
	case ir.Suspend:
		s.suspend(call, g)
	case ir.Fail:
		s.fail(call)
	case ir.FlatMap:
		s.sequence(call, g, g)
	case ir.Map:
		s.sequence(call, g, g.ofValue())
	case ir.Fold:
		s.fold(call, g)
	case ir.Uninterruptible, ir.Interruptible:
		s.region(call, constant(rt.Of(&rt.Restorer{Interruptible: call.Function.Intrinsic == ir.Interruptible})), g)
	case ir.Restore:
		s.region(call, call.Args[0], g)
	case ir.Mask:
		s.mask(call, g)
	case ir.Traverse, ir.FoldOver:
		s.traverse(call, g)
	case ir.Iterate:
		s.iterate(call, g)
	case ir.RepeatN:
		s.repeatN(call, g)
	case ir.Forever:
		s.forever(call, g)
	default:
		s.perform(call, g)
	}
}

func (s scope) perform(call *ir.Call, g running) {
	s, args := s.operands(call.Args)
	s, perform := s.onOperands(vm.Instr{Op: vm.OpPerform, Site: call.Site, Data: call.Function.Native, Note: noteOf(call)}, args)
	s, _ = s.framed(g)
	s.end(perform)
}

func (s scope) step(call *ir.Call) scope {
	s.ahead = nil
	return s.emit(vm.Instr{Op: vm.OpStep, Site: call.Site})
}

// byName returns what evaluates the last operand of a call.
func byName(call *ir.Call) ir.Expr { return &ir.Force{Value: call.Args[len(call.Args)-1]} }

func (s scope) succeed(call *ir.Call, g running) { s.step(call).compile(byName(call), g.ofValue()) }

func (s scope) suspend(call *ir.Call, g running) {
	if otherwise, isPutOff := s.unbuilt[call]; isPutOff {
		s.buildAhead(call, otherwise, g)
		return
	}
	s.step(call).compile(byName(call), g)
}

// fail compiles an operation that evaluates its operand and raises a cause, so that no thunk is made of that.
// The cause would pass the frame of a pending sequel, which is therefore never pushed.
func (s scope) fail(call *ir.Call) {
	s, reason := s.step(call).operand(byName(call))
	op, site := call.Function.Native.(*rt.Op), call.Site
	s.end(vm.Instr{Op: vm.OpFinish, Note: noteOf(call, reason), Data: func(t *vm.Thread, r registers) rt.Next {
		return op.Perform(at(t, site).Fiber, reason.In(r), vm.Value{})
	}})
}

// exit compiles the library's two ways to end a handler, which make an Exit, so that none is built to be run at once.
// It reports whether the call is one of them.
func (s scope) exit(call *ir.Call, g running) bool {
	name, anywhere := call.Function.Name, new(ir.Call) // An Exit has no site.
	if !s.Fusing || name != "zio.ZIO.ready" && name != "zio.ZIO.refailCause" {
		return false
	}
	held := &ir.Local{Var: &ir.Var{Evaluated: true}}
	if s = s.statement(&ir.Let{Var: held.Var, Value: call.Args[0]}).step(anywhere); name == "zio.ZIO.ready" {
		s.compile(held, g.ofValue())
		return true
	}
	s, content := s.operand(held)
	s.end(vm.Instr{Op: vm.OpFinish, Note: noteOf(call, content), Data: func(t *vm.Thread, r registers) rt.Next {
		return rt.Raise(vm.As[*rt.Cause](t, content.In(r), "a Cause"))
	}})
	return true
}

// sequence compiles map or flatMap, given the goal of its function's result. It takes no step of its own,
// since a cause passes its frame unchanged.
func (s scope) sequence(call *ir.Call, g running, result goal) {
	effect, fn := withoutTuple(call.Args[0], call.Args[1])
	g.then = s.sequel(call.Site, fn, result)
	s.compile(effect, g)
}

func (s scope) fold(call *ir.Call, g running) {
	onCause := s.sequel(call.Site, call.Args[1], g).resumption()
	g.then = s.sequel(call.Site, call.Args[2], g)
	g.then.resumption().Catch(onCause)
	s, inner := s.step(call).framed(g)
	inner.under = g.then
	s.compile(call.Args[0], inner)
}

// region compiles the last operand of a call, to run with the status of a *rt.Restorer.
func (s scope) region(call *ir.Call, restorer ir.Expr, g running) {
	s, status := s.operand(restorer)
	s, g = s.framed(g)
	g.under = nil
	s.step(call).emit(vm.Instr{Op: vm.OpRegion, B: status}).compile(byName(call), g)
}

func (s scope) mask(call *ir.Call, g running) {
	s, g = s.framed(g)
	g.under = nil
	restorer := &ir.Local{Var: new(ir.Var)}
	s, slot := s.step(call).bind(restorer.Var)
	s = s.emit(vm.Instr{Op: vm.OpMask, To: slot})
	s = s.knowing(slot, s.Class("zio.ZIO.InterruptibilityRestorer"))
	s.compile(&ir.Invoke{Site: call.Site, Function: call.Args[0], Args: []ir.Expr{restorer}}, g)
}
