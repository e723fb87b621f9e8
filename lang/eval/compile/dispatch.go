package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// switchSite is code that depends on the class of a value, and is compiled for each class that it meets.
type switchSite[R any] struct {
	targets byClass[target[R]]
	slot    rt.Register // of the value
	scope   scope
	running bool
	compile func(knowing scope) code[R]
}

type target[R any] struct {
	run  code[R]
	size int // of the window that it needs
}

// switchOn returns code that has compile called for each class of the value in a register.
//
//go:noinline
func (f form[R]) switchOn(s scope, slot rt.Register, compile func(knowing scope) code[R]) code[R] {
	site := &switchSite[R]{slot: slot, scope: s, running: f.running, compile: compile}
	return func(t *vm.Thread, r registers) R {
		key := keyOf(*r.At(site.slot))
		for e := site.targets.first; e != nil; e = e.next {
			if e.key == key && e.item.size <= r.Size() {
				return e.item.run(t, r)
			}
		}
		return site.resolve(r)(t, r)
	}
}

// resolve returns the code for the value in the registers.
func (c *switchSite[R]) resolve(r registers) code[R] {
	found := c.targets.lookUp(*r.At(c.slot))
	if found == nil {
		found = c.targets.find(&c.scope.classes, *r.At(c.slot), c.specialise)
	}
	if found.size <= r.Size() {
		return found.run
	}
	// This activation began before the function's frame grew.
	return func(t *vm.Thread, r registers) R {
		if c.running {
			return found.run(t, t.Fiber.Widen(found.size))
		}
		larger, live := t.Reserve(2*found.size), r.Values()[:c.scope.live-1]
		copy(larger.Values(), live)
		result := found.run(t, larger)
		copy(live, larger.Values()) // a loop may have changed its parameters
		t.Release(larger)
		return result
	}
}

func (c *switchSite[R]) specialise(class *ir.Class) target[R] {
	return target[R]{c.compile(c.scope.knowing(c.slot, class)), *c.scope.size}
}

// dispatch compiles sends whose receiver's class is not known until they run.
func (f form[R]) dispatch(s scope, receiver ir.Expr, sends *pendingSend) code[R] {
	var stats []statement
	held := &ir.Local{Var: new(ir.Var)}
	s, stats = s.statement(stats, &ir.Let{Var: held.Var, Value: receiver})
	s.isTail = false
	slot, _ := s.slot(held.Var)
	return after(stats, f.switchOn(s, slot, func(s scope) code[R] {
		return f.finish(&unfolding{scope: s, running: f.running, head: held, pending: sends})
	}))
}
