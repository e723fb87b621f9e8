package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type registers = vm.Registers

// frame is one form of one function, while it is being compiled. That may go on for as long as it runs.
type frame struct {
	*Compiler
	size    *int         // registers needed by all that is compiled so far
	root    *ir.Function // the written function that this one is, or was inlined into
	running bool         // it is the form for run position
	start   *vm.Instr
	piece
}

// scope is a point in a frame. It is a value, so a call site can keep it and go on compiling there later.
// Registers are used like a stack: those below live are taken.
type scope struct {
	*frame
	names *names
	live  int
	known *knowledge
	ahead *sequel   // whose effect is still being built here, with no step taken
	at    *vm.Instr // blank, and reached from what came before
}

// from returns the same scope, to go on at another instruction.
func (s scope) from(at *vm.Instr) scope {
	s.at = at
	return s
}

// emit adds an instruction that something is yet to follow.
func (s scope) emit(in vm.Instr) scope {
	in.Next = new(vm.Instr)
	*s.at = in
	return s.from(in.Next)
}

// end adds an instruction that already says what follows it.
func (s scope) end(in vm.Instr) { *s.at = in }

func (s scope) jump(to *vm.Instr) { s.end(vm.Instr{Op: vm.OpJump, Next: to}) }

// names maps variables to registers. Scopes share one until a variable is bound a second time,
// as when an argument is compiled for two classes of receiver.
type names struct {
	slots map[*ir.Var]rt.Register
	outer *names
}

func newNames(outer *names) *names { return &names{map[*ir.Var]rt.Register{}, outer} }

func (n *names) find(v *ir.Var) (rt.Register, bool) {
	for ; n != nil; n = n.outer {
		if slot, ok := n.slots[v]; ok {
			return slot, true
		}
	}
	return 0, false
}

// slot returns the register of a variable, and false if it is not bound here.
func (s scope) slot(v *ir.Var) (rt.Register, bool) {
	slot, ok := s.names.find(v)
	return slot, ok && slot < s.next()
}

// next returns the first free register.
func (s scope) next() rt.Register { return rt.Nth(s.live) }

// reserve takes the next register.
func (s scope) reserve() (scope, rt.Register) {
	s.live++
	*s.size = max(*s.size, s.live)
	return s, rt.Nth(s.live - 1)
}

// bind gives a variable the next register.
func (s scope) bind(v *ir.Var) (scope, rt.Register) {
	s, slot := s.reserve()
	return s.alias(v, slot), slot
}

// alias gives a variable a register that is already taken.
func (s scope) alias(v *ir.Var, slot rt.Register) scope {
	if _, taken := s.names.find(v); taken {
		s.names = newNames(s.names)
	}
	s.names.slots[v] = slot
	return s
}

// knowledge is the class of a register's value, as an enclosing dispatch found it.
type knowledge struct {
	slot  rt.Register
	class *ir.Class
	older *knowledge
}

// maxKnowledge bounds the search, so that long functions compile in linear time.
const maxKnowledge = 16

func (s scope) knowing(slot rt.Register, class *ir.Class) scope {
	s.known = &knowledge{slot, class, s.known}
	return s
}

func (s scope) classIn(slot rt.Register) *ir.Class {
	for k, tries := s.known, 0; k != nil && tries < maxKnowledge; k, tries = k.older, tries+1 {
		if k.slot == slot {
			return k.class
		}
	}
	return nil
}

// classOf returns the class of an expression's value if that is certain, and otherwise nil.
func (s scope) classOf(e ir.Expr) *ir.Class {
	switch e := e.(type) {
	case *ir.Const:
		return s.ClassOf(e.Value)
	case *ir.Lambda:
		return s.Class("scala.Function")
	case *ir.Local:
		if slot, ok := s.slot(e.Var); ok {
			return s.classIn(slot)
		}
	case *ir.Call:
		if s.settled[e] && e.Function.Intrinsic.IsTransaction() {
			return s.Class("zio.stm.ZSTM")
		}
		if s.settled[e] {
			return s.Class("zio.ZIO")
		}
	}
	return s.recordClass(e)
}

// slotOf returns the register of an expression that is a bound variable.
func (s scope) slotOf(e ir.Expr) (rt.Register, bool) {
	if local, ok := unforced(e).(*ir.Local); ok {
		return s.slot(local.Var)
	}
	return 0, false
}

// unforced takes off a Force that has nothing to do.
func unforced(e ir.Expr) ir.Expr {
	if force, ok := e.(*ir.Force); ok {
		if local, ok := force.Value.(*ir.Local); ok && local.Var.Evaluated {
			return local
		}
	}
	return e
}
