package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
)

// callSite holds sends whose receiver's class is not known until they run, and their code for each class so far.
type callSite[R any] struct {
	targets  byClass[target[R]]
	slot     int // of the receiver
	form     form[R]
	scope    scope
	receiver ir.Expr
	sends    *pendingSend
}

type target[R any] struct {
	run  code[R]
	size int // of the frame that it needs
}

func (f form[R]) dispatch(s scope, receiver ir.Expr, sends *pendingSend) code[R] {
	var value vm.Eval
	if _, isVariable := s.slotOf(receiver); !isVariable {
		temporary := new(ir.Var)
		value = s.eval(receiver)
		s, _ = s.bind(temporary)
		receiver = &ir.Local{Var: temporary}
	}
	s.tailOf = nil
	site := &callSite[R]{form: f, scope: s, receiver: receiver, sends: sends}
	site.slot, _ = s.slotOf(receiver)
	return func(t *vm.Thread, r []vm.Value) R {
		if value != nil {
			r[site.slot] = value(t, r)
		}
		run, first := site.targets.first.item.run, &site.targets.first
		if !first.surelyAdmits(r[site.slot]) || first.item.size > len(r) {
			run = site.resolve(r)
		}
		return run(t, r)
	}
}

// resolve returns the code for the receiver in the registers.
func (c *callSite[R]) resolve(r []vm.Value) code[R] {
	found := c.targets.lookUp(r[c.slot])
	if found == nil {
		found = c.targets.find(&c.scope.classes, r[c.slot], c.specialise)
	}
	if found.size <= len(r) {
		return found.run
	}
	// This activation began before the function's frame grew.
	return func(t *vm.Thread, r []vm.Value) R {
		if c.form.running {
			return found.run(t, t.Fiber.Window(found.size))
		}
		// Registers are written only once, so a copy serves as well.
		larger := t.Reserve(2 * found.size)
		copy(larger, r[:c.scope.live])
		result := found.run(t, larger)
		t.Release(larger)
		return result
	}
}

func (c *callSite[R]) specialise(class *ir.Class) target[R] {
	u := &unfolding{scope: c.scope.knowing(c.slot, class), running: c.form.running, head: c.receiver, pending: c.sends}
	return target[R]{c.form.finish(u), *c.scope.size}
}
