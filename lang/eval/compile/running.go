package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// running runs the value, which is an effect: the expression is in run position.
type running struct {
	// then takes the effect's value. It has no frame yet, and needs none if the effect only computes.
	// If it is nil, the value goes to the fiber's frames.
	then *sequel
	// under is the sequel whose frame is sure to be the top one, if any.
	under *sequel
	// protected is how many of this activation's registers the frames protect, and so where a callee's window starts.
	protected int
	// follows is set if an effect has run since the activation began, and so has taken a step.
	follows bool
}

// sequel is code that goes on with the value of an effect, in the activation that started the effect.
type sequel struct {
	into
	live  int
	site  rt.Site
	frame *vm.Resumption
}

// sequel compiles a function operand, given the goal of its result.
func (s scope) sequel(site rt.Site, fn ir.Expr, result goal) *sequel {
	k, arg := &sequel{into: into{slot: s.next(), next: new(vm.Instr)}, live: s.live, site: site}, &ir.Local{Var: new(ir.Var)}
	if lambda, ok := fn.(*ir.Lambda); ok && len(lambda.Function.Params) == 1 {
		k.unwanted = lambda.Function.Params[0].Ignored
	}
	if g, isRun := result.(running); isRun {
		g.follows = true
		result = g
	}
	s, _ = s.bind(arg.Var)
	s.ahead = nil
	s.from(k.next).compile(&ir.Invoke{Site: site, Function: fn, Args: []ir.Expr{arg}}, result)
	return k
}

func (k *sequel) resumption() *vm.Resumption {
	if k.frame == nil {
		k.frame = vm.NewResumption(k.slot, k.next)
	}
	return k.frame
}

// framed gives a pending sequel its frame, ahead of an effect that may wait or push frames of its own.
func (s scope) framed(g running) (scope, running) {
	k := g.then
	if k == nil {
		return s, g
	}
	push := vm.Instr{Op: vm.OpPush, Site: k.site, Number: k.live, Data: k.resumption()}
	if k == s.ahead {
		push.Op = vm.OpPushAhead
	}
	return s.emit(push), running{protected: k.live}
}

// ofValue returns the goal of a plain expression whose value is that of the effect.
func (g running) ofValue() goal {
	if g.then != nil {
		return g.then.into
	}
	if g.under != nil {
		popping := g.under.into
		popping.next = &vm.Instr{Op: vm.OpPop, Next: popping.next}
		return popping
	}
	return succeeding{}
}

// succeeding hands the value to the fiber's frames.
type succeeding struct{}

func (succeeding) leaf(s scope, e ir.Expr) {
	s, result := s.operand(e)
	s.end(vm.Instr{Op: vm.OpSucceed, B: result})
}

func (g running) leaf(s scope, e ir.Expr) {
	switch e := e.(type) {
	case *ir.Call:
		if s.isBuilt(e) && !e.Function.Intrinsic.IsTransaction() {
			s.primitive(e, g)
			return
		}
		if s.exit(e, g) {
			return
		}
		if !e.Function.IsNative() && s.recordClass(e) == nil {
			s.tailCall(e, g)
			return
		}
	case *ir.Force:
		s.tailInvoke(0, e.Value, nil, g)
		return
	case *ir.Invoke:
		if len(e.Args) > 0 && len(e.Args) <= vm.MaxContinueArgs {
			s.tailInvoke(e.Site, e.Function, e.Args, g)
			return
		}
	}
	s.buildAndRun(e, g)
}

func (s scope) buildAndRun(e ir.Expr, g running) {
	s, effect := s.operand(e)
	s, _ = s.framed(g)
	s.end(vm.Instr{Op: vm.OpRun, B: effect})
}

func (s scope) tailCall(call *ir.Call, g running) {
	s, g = s.framed(g)
	if call.Function == s.method && g.protected == 0 {
		if s = s.handOver(call.Args, 0); g.follows {
			s.jump(s.start) // Its steps already let other fibers run.
		} else {
			s.loopBack(call)
		}
		return
	}
	args := s.arguments(call)
	s.handOver(args, g.protected).end(vm.Instr{
		Op: vm.OpTailCall, Site: call.Site, Number: g.protected + 1, To: rt.Nth(g.protected + 1 + len(args)), Data: s.Code(call.Function),
	})
}

// tailInvoke runs what a function value makes of its arguments or, with none, a by-name effect.
func (s scope) tailInvoke(site rt.Site, function ir.Expr, args []ir.Expr, g running) {
	s, callee := s.hold(function)
	s, operands := s.operands(args)
	s, _ = s.framed(g)
	s.end(vm.Instr{Op: vm.OpContinue, Site: site, A: callee, Data: &vm.Call{Args: operands}})
}
