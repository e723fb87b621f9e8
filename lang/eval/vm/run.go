package vm

import rt "zrepl/runtime"

// Continue implements rt.Host. A closure's body runs as an effect at once, without being built.
func (t *Thread) Continue(f *rt.Fiber, fn Value, count int, a, b Value) rt.Next {
	return t.Drive(t.on(f).JumpTo(fn, count, a, b))
}

// Drive completes a call of an Exec, by making the jumps that it asks for. Loops thus use no Go stack.
func (t *Thread) Drive(next rt.Next) rt.Next {
	for t.jump != nil {
		code := t.jump
		t.jump = nil
		t.Burn()
		next = code.Run.Body(t, t.Fiber.Registers())
	}
	return next
}

// Jump ends an Exec with a tail call. The caller fills the registers that Jump returns, and then returns
// the zero Next at once. They may overlap its own.
func (t *Thread) Jump(code *Code) []Value {
	t.jump = code
	if registers := t.Fiber.NewWindow(); code.Run.Body != nil && code.Run.Size <= len(registers) {
		return registers
	}
	if code.Run.Body == nil {
		t.compiler.CompileExec(code)
	}
	return t.Fiber.Window(code.Run.Size)
}

// JumpTo ends an Exec by running the effect that a function value or by-name argument gives.
// Its arguments are as for rt.Host.
func (t *Thread) JumpTo(fn Value, count int, a, b Value) rt.Next {
	closure := runnable(fn, count)
	if closure == nil {
		return t.Run(t.Call(t.Fiber, fn, count, a, b))
	}
	registers := t.Jump(closure.Code)
	if count > 0 {
		registers[0] = a
	}
	if count > 1 {
		registers[1] = b
	}
	fill(registers[count:], closure.Captured)
	return rt.Next{}
}

func runnable(fn Value, count int) *Closure {
	switch fn := fn.Ref().(type) {
	case *Thunk:
		return (*Closure)(fn)
	case *Closure:
		if count > 0 && fn.Code.Arity == count {
			return fn
		}
	}
	return nil
}

// Run goes on with a value that must be an effect.
func (t *Thread) Run(effect Value) rt.Next { return rt.Run(t.Effect(effect)) }

// Effect returns the effect that v must be.
func (t *Thread) Effect(v Value) *rt.Effect {
	effect := v.Effect()
	if effect == nil {
		if v.IsNull() {
			t.Throw("java.lang.NullPointerException", "an effect is null: is it a val that is defined further down?")
		}
		if t.IsInstance(v, "zio.ZIO.Convertible") {
			return t.Effect(t.Invoke(v, "toEffect"))
		}
		t.Stop(Mistake, "expected an effect here, but got "+t.Describe(v),
			"wrap a plain value in ZIO.succeed, or use map in place of flatMap, or = in place of <-")
	}
	return effect
}
