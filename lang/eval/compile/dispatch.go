package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// dispatch compiles sends whose receiver's class is not known until they run.
func (s scope) dispatch(receiver ir.Expr, sends *pendingSend, g goal) {
	held := &ir.Local{Var: new(ir.Var)}
	s, slot := s.hold(receiver)
	s.alias(held.Var, slot).switchOn(slot, func(s scope) { s.finish(held, sends, g) })
}

// classSwitch is code that depends on the class of a register's value, and is compiled for each class that it meets.
// It is a chain of guards for the first few, which ends in the instruction that looks after all others.
type classSwitch struct {
	scope   // whose blank instruction is that last one
	slot    rt.Register
	compile func(knowing scope)
	targets map[*ir.Class]target
}

type target struct {
	start *vm.Instr
	size  int // of the window that it needs
}

// maxGuards is how many guards are worth trying before a lookup in a map.
const maxGuards = 8

func (s scope) switchOn(slot rt.Register, compile func(knowing scope)) {
	c := &classSwitch{scope: s, slot: slot, compile: compile}
	s.end(vm.Instr{Op: vm.OpControl, Data: c.miss})
}

func (c *classSwitch) miss(t *vm.Thread, r registers) (*vm.Instr, registers) {
	v := *r.At(c.slot)
	found, isKnown := c.targets[c.ClassOf(v)]
	if !isKnown {
		found = c.add(v)
	}
	switch {
	case found.size <= r.Size():
		return found.start, r
	case c.running: // This activation began before the frame grew.
		return found.start, t.Fiber.Widen(found.size)
	}
	return found.start, t.Widen(r, found.size)
}

func (c *classSwitch) add(v vm.Value) target {
	class, start := c.ClassOf(v), new(vm.Instr)
	c.compile(c.knowing(c.slot, class).from(start))
	if c.targets == nil {
		c.targets = map[*ir.Class]target{}
	}
	if c.targets[class] = (target{start, *c.size}); len(c.targets) > maxGuards {
		return c.targets[class]
	}
	last := new(*c.at)
	guard := vm.Instr{Op: vm.OpIfShape, A: c.slot, B: vm.Operand{Value: rt.Long(int64(v.Shape()))}, Number: *c.size, Next: start, Else: last}
	if typ := c.types[v.Shape()]; typ == nil {
		guard.Op, guard.Data = vm.OpIfInstance, class
	} else if typ.Variant != nil {
		guard.Op, guard.Data = vm.OpIfVariant, &vm.Variant{Of: typ.Variant, Name: typ.Variant(v)}
	}
	c.end(guard)
	c.at = last
	return c.targets[class]
}
