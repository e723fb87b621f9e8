package vm

import rt "zrepl/runtime"

// Continue implements rt.Host. A closure's body runs as an effect at once, without being built.
func (t *Thread) Continue(f *rt.Fiber, fn Value, count int, a, b Value) rt.Next {
	return t.Drive(t.on(f).JumpTo(fn, count, a, b))
}

// Drive completes a call of an Exec, by making any jump that it has put off.
func (t *Thread) Drive(next rt.Next) rt.Next {
	if t.jump == nil {
		return next
	}
	return t.makeJumps()
}

func (t *Thread) makeJumps() (next rt.Next) {
	for t.jump != nil {
		code := t.jump
		t.jump, t.nestedJumps = nil, 0
		t.Burn()
		next = code.Run.Body(t, t.Fiber.Registers())
	}
	return next
}

// Open starts an activation of code in run position, and returns its registers. They may overlap the caller's.
// The caller fills in the arguments, and then ends with Jump.
func (t *Thread) Open(code *Code) []Value {
	registers := t.Fiber.NewWindow()
	if code.Run.Size > len(registers) {
		return t.prepare(code)
	}
	return registers
}

//go:noinline
func (t *Thread) prepare(code *Code) []Value {
	if code.Run.Body == nil {
		t.compiler.CompileExec(code)
	}
	return t.Fiber.Window(code.Run.Size)
}

// maxNestedJumps is how many tail calls may be Go calls, which are quicker, before one unwinds the Go stack.
const maxNestedJumps = 2

// Jump returns the body with which an Exec ends, to be called on the registers from Open.
func (t *Thread) Jump(code *Code) Exec {
	if t.nestedJumps++; t.nestedJumps <= maxNestedJumps {
		return code.Run.Body
	}
	t.jump = code
	return putOff
}

func putOff(*Thread, []Value) rt.Next { return rt.Next{} }

// JumpTo ends an Exec by running the effect that a function value or by-name argument gives.
// Its arguments are as for rt.Host.
func (t *Thread) JumpTo(fn Value, count int, a, b Value) rt.Next {
	closure := runnable(fn, count)
	if closure == nil {
		return t.Run(t.Call(t.Fiber, fn, count, a, b))
	}
	registers := t.Open(closure.Code)
	if count > 0 {
		registers[0] = a
	}
	if count > 1 {
		registers[1] = b
	}
	for i, captured := range closure.Captured {
		registers[count+i] = captured
	}
	return t.Jump(closure.Code)(t, registers)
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
func (t *Thread) Run(effect Value) rt.Next {
	if node, ok := effect.Ref().(*rt.Effect); ok {
		return rt.Run(node)
	}
	return rt.Run(t.Effect(effect))
}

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
			"wrap a plain value in `ZIO.succeed(...)`, or use `map` in place of `flatMap`, or `=` in place of `<-`")
	}
	return effect
}
