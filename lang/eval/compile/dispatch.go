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
	targets map[*ir.Class]vm.Entry
}

// maxGuards is how many guards are worth trying before a lookup in a map.
const maxGuards = 8

func (s scope) switchOn(slot rt.Register, compile func(knowing scope)) {
	c := &classSwitch{scope: s, slot: slot, compile: compile}
	in := vm.Instr{Op: vm.OpSwitch, To: s.next(), A: slot, Data: c.target}
	if s.running {
		in.Number = 1
	}
	s.end(in)
}

func (c *classSwitch) target(t *vm.Thread, v vm.Value) vm.Entry {
	class := c.ClassOf(v)
	if found, isKnown := c.targets[class]; isKnown {
		return found
	}
	start := new(vm.Instr)
	c.compile(c.knowing(c.slot, class).from(start))
	t.Fiber.ExcuseDelay()
	if c.targets == nil {
		c.targets = map[*ir.Class]vm.Entry{}
	}
	if c.targets[class] = (vm.Entry{Start: start, Size: *c.size}); len(c.targets) <= maxGuards {
		c.at = c.at.Guard(c.guard(v), c.targets[class])
	}
	return c.targets[class]
}

// guard returns the test for the class of a value.
func (c *classSwitch) guard(v vm.Value) vm.Instr {
	class := c.ClassOf(v)
	test := shapeTest(class.Name, v)
	if typ := c.types[v.Shape()]; typ == nil {
		test.Op, test.Data = vm.OpIfInstance, class
	} else if typ.Variant != nil {
		test.Op, test.Data = vm.OpIfVariant, &vm.Variant{Of: typ.Variant, Name: typ.Variant(v)}
	}
	return test
}

// shapeTest returns the test for values of the same Go type as a sample.
func shapeTest(name string, sample vm.Value) vm.Instr {
	return vm.Instr{Op: vm.OpIfShape, B: vm.Operand{Value: rt.Long(int64(sample.Shape()))}, Note: &vm.Note{Name: name}}
}
