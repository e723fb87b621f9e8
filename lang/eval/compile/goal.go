package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// goal says what is to become of an expression's value. Blocks, branches and method calls are the same for every goal.
type goal interface {
	// leaf compiles any other node.
	leaf(s scope, e ir.Expr)
}

// compile fills in the instructions for an expression, from the scope's blank one on.
func (s scope) compile(e ir.Expr, g goal) { s.finish(e, nil, g) }

// finish is compile for an expression on which methods are still to be called.
func (s scope) finish(head ir.Expr, pending *pendingSend, g goal) {
	run, isRun := g.(running)
	if isRun && !s.Fusing && pending == nil && !s.isBuilt(head) {
		s.buildAndRun(head, run)
		return
	}
	u := unfolding{scope: s, isRun: isRun, run: run, head: head, pending: pending}
	u.advance()
	if match, isMatch := u.head.(*ir.Match); u.pending != nil {
		u.dispatch(u.head, u.pending, g)
	} else if isMatch {
		u.match(match, g)
	} else {
		g.leaf(u.scope, u.head)
	}
}

// into puts the value in a register and goes on. That register is written last, so it may be one that is read.
type into struct {
	slot rt.Register
	next *vm.Instr
	// unwanted is set if nothing reads the register, which is then a free one.
	unwanted bool
}

func (g into) leaf(s scope, e ir.Expr) { s.value(e, g) }

// put ends with an instruction that gives the value.
func (s scope) put(g into, in vm.Instr) {
	in.To, in.Next = g.slot, g.next
	s.end(in)
}

// evaluating returns the instruction that calls eval, which reads no registers but those of args.
func evaluating(name string, args []vm.Operand, eval vm.Eval) vm.Instr {
	return vm.Instr{Op: vm.OpEval, Data: eval, Note: &vm.Note{Name: name, Args: args}}
}

// unary returns the instruction that calls a Go function on one operand.
func unary(name string, site rt.Site, arg vm.Operand, fn func(*vm.Thread, vm.Value) vm.Value) vm.Instr {
	return vm.Instr{Op: vm.OpNative1, Site: site, B: arg, Data: fn, Note: &vm.Note{Name: name}}
}

// temporary puts what an instruction gives in the next register.
func (s scope) temporary(in vm.Instr) (scope, rt.Register) {
	s, in.To = s.reserve()
	return s.emit(in), in.To
}

func (s scope) give(g into, value vm.Operand) {
	if g.unwanted || value.Slot == g.slot {
		s.jump(g.next)
	} else {
		s.put(g, vm.Instr{Op: vm.OpMove, B: value})
	}
}

// returning makes the value that of a plain call.
type returning struct{}

func (returning) leaf(s scope, e ir.Expr) {
	switch e := e.(type) {
	case *ir.Call:
		if e.Function == s.method {
			s.handOver(e.Args, 0).loopBack(e)
			return
		}
	case *ir.Returnable:
		s.returnable(e, returning{})
		return
	case *ir.Try:
		if e.Finally == nil {
			s.catch(e, returning{})
			return
		}
	}
	s, result := s.operand(e)
	s.end(vm.Instr{Op: vm.OpReturn, B: result})
}

// statement compiles an expression whose value is dropped, or a Let. It returns the scope that follows.
func (s scope) statement(e ir.Expr) scope {
	let, binds := e.(*ir.Let)
	if !binds {
		if isAtom(e) {
			return s
		}
		_, free := s.reserve()
		return s.store(e, into{slot: free, unwanted: true})
	}
	s, slot := s.hold(let.Value)
	return s.alias(let.Var, slot)
}

// store compiles an expression into a register, and returns the scope that follows.
func (s scope) store(e ir.Expr, g into) scope {
	g.next = new(vm.Instr)
	s.compile(e, g)
	return s.from(g.next)
}

// hold returns a register that holds the value of an expression, in the scope that follows.
func (s scope) hold(e ir.Expr) (scope, rt.Register) {
	if slot, isVariable := s.slotOf(e); isVariable {
		return s, slot
	}
	class := s.classOf(e)
	s, slot := s.store(e, into{slot: s.next()}).reserve()
	if class != nil {
		s = s.knowing(slot, class)
	}
	return s, slot
}

// operand is hold for a place where a constant will do. A variable that is not bound yet is null.
func (s scope) operand(e ir.Expr) (scope, vm.Operand) {
	switch e := unforced(e).(type) {
	case *ir.Const:
		return s, vm.Operand{Value: e.Value}
	case *ir.Local:
		return s, s.variable(e.Var)
	}
	s, slot := s.hold(e)
	return s, vm.Operand{Slot: slot}
}

func (s scope) variable(v *ir.Var) vm.Operand {
	if slot, isBound := s.slot(v); isBound {
		return vm.Operand{Slot: slot}
	}
	return vm.Operand{}
}

func (s scope) variables(vars []*ir.Var) []vm.Operand {
	operands := make([]vm.Operand, len(vars))
	for i, v := range vars {
		operands[i] = s.variable(v)
	}
	return operands
}

func (s scope) operands(items []ir.Expr) (scope, []vm.Operand) {
	operands := make([]vm.Operand, len(items))
	for i, item := range items {
		s, operands[i] = s.operand(item)
	}
	return s, operands
}

// inRegister returns the register of an operand, having put a constant in one.
func (s scope) inRegister(o vm.Operand) (scope, rt.Register) {
	if o.Slot != 0 {
		return s, o.Slot
	}
	return s.hold(constant(o.Value))
}

func gather(values []vm.Value, operands []vm.Operand, r registers) {
	for i := range operands {
		values[i] = operands[i].In(r)
	}
}
