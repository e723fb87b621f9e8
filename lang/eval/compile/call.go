package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// arguments returns a call's arguments, followed by the variables that its function captures.
func (s scope) arguments(call *ir.Call) []ir.Expr {
	if call.Function.Carrier != nil {
		return call.Args
	}
	return slices.Concat(call.Args, locals(s.captures(call.Function)))
}

func (s scope) call(call *ir.Call, g into) {
	switch class, form := s.recordClass(call), call.Function.Intrinsic; {
	case class != nil:
		s.record(call, class, g)
	case s.isBuilt(call) && worthFusing(call):
		s.fusedNode(call, g)
	case form.IsLoop():
		s.loopNode(call, g)
	case form == ir.JournalNow:
		s.compile(call.Args[1], transacting{call, g})
	case form == ir.Foreach, form == ir.FoldLeft:
		s.pass(call, g)
	case form == ir.RefGet, form == ir.RefReplace, form == ir.RefExchange:
		s.refAccess(call, g)
	case call.Function.Native != nil:
		s.native(call, g)
	default:
		s, args := s.operands(s.arguments(call))
		in := vm.Instr{Op: vm.OpCall, Site: call.Site, Data: &vm.Call{Code: s.Code(call.Function), Args: args}}
		if call.Function.Library { // Its code has no sites of its own.
			in.Number = int(call.Site)
		}
		s.put(g, in)
	}
}

// loopBack ends a call of the frame's own function, whose arguments are in place.
func (s scope) loopBack(call *ir.Call) {
	s.end(vm.Instr{Op: vm.OpLoop, Site: call.Site, Next: s.start})
}

// handOver puts arguments in the window that starts at an index of this one.
// One whose place a later argument still reads waits in a free register.
func (s scope) handOver(args []ir.Expr, start int) scope {
	lastReader := map[rt.Register]int{}
	for i, arg := range args {
		for _, v := range s.freeIn(arg) {
			if slot, ok := s.slot(v); ok {
				lastReader[slot] = i
			}
		}
	}
	for s.live <= start+len(args) {
		s, _ = s.reserve()
	}
	var moves []vm.Instr
	for i, arg := range args {
		place := rt.Nth(start + 1 + i)
		if slot, isVariable := s.slotOf(arg); isVariable && slot == place {
			continue
		}
		if lastReader[place] <= i {
			s = s.store(arg, into{slot: place})
			continue
		}
		var waiting rt.Register
		s, waiting = s.store(arg, into{slot: s.next()}).reserve()
		moves = append(moves, vm.Instr{Op: vm.OpMove, To: place, B: vm.Operand{Slot: waiting}})
	}
	for _, move := range moves {
		s = s.emit(move)
	}
	return s
}

func (s scope) invoke(invoke *ir.Invoke, g into) {
	s, callee := s.hold(invoke.Function)
	s, args := s.operands(invoke.Args)
	if len(args) == 1 {
		apply := func(t *vm.Thread, fn, arg vm.Value) vm.Value { return t.Apply(fn, arg) }
		s.put(g, vm.Instr{Op: vm.OpNative2, Site: invoke.Site, A: callee, B: args[0], Data: apply, Note: &vm.Note{Name: "apply"}})
		return
	}
	args = slices.Insert(args, 0, vm.Operand{Slot: callee})
	apply := func(t *vm.Thread, r registers) vm.Value {
		return at(t, invoke.Site).ApplyTo(args[0].In(r), args[1:], r)
	}
	s.put(g, vm.Instr{Op: vm.OpNativeN, Data: apply, Note: &vm.Note{Name: "apply", Args: args}})
}

// closure compiles the making of a function value or, if byName, of a thunk.
func (s scope) closure(fn *ir.Function, byName bool, g into) {
	code, captured := s.Code(fn), s.variables(s.captures(fn))
	create := func(_ *vm.Thread, r registers) vm.Value {
		closure := vm.NewClosure(code, len(captured))
		gather(closure.Captured, captured, r)
		if byName {
			return rt.Of((*vm.Thunk)(closure))
		}
		return rt.Of(closure)
	}
	if len(captured) == 0 {
		s.give(g, vm.Operand{Value: create(nil, registers{})})
	} else {
		s.put(g, evaluating("closure", captured, create))
	}
}

// enclose makes a function of its own of an expression in this one. It also returns what that captures.
func (s scope) enclose(params []*ir.Var, body ir.Expr) (*vm.Code, []vm.Operand) {
	fn := (&ir.Function{Params: params, Library: true}).SetBody(body)
	s.roots[fn] = s.root
	return s.Code(fn), s.variables(s.captures(fn))
}
