package vm

import rt "zrepl/runtime"

// Continue implements rt.Host. A closure's body runs as an effect at once, without being built.
func (t *Thread) Continue(f *rt.Fiber, fn Value, count int, a, b Value) rt.Next {
	closure := runnable(fn, count)
	if t.on(f); closure == nil {
		return t.Run(t.Call(f, fn, count, a, b))
	}
	code := closure.Code
	if !f.HasRoom(code.Run.Size) {
		t.Prepare(code)
	}
	r := f.NewWindow()
	if count > 0 {
		*r.At(rt.Nth(1)) = a
	}
	if count > 1 {
		*r.At(rt.Nth(2)) = b
	}
	Fill(r, rt.Nth(1+count), closure.Captured)
	return t.Jump(code)(t, r)
}

// Prepare compiles code for run position and makes room for it, if the fiber lacks room for its Run.Size.
//
//go:noinline
func (t *Thread) Prepare(code *Code) {
	if code.Run.Body == nil {
		t.compiler.CompileExec(code)
		code.putOff = puttingOff(code)
	}
	t.Fiber.MakeRoom(code.Run.Size)
}

// maxNestedJumps is how many tail calls may be Go calls, which are quicker, before one unwinds the Go stack.
const maxNestedJumps = 6

// Jump returns the body with which an Exec ends in a tail call, once the arguments are in the current window.
func (t *Thread) Jump(code *Code) Exec {
	if t.nestedJumps++; t.nestedJumps <= maxNestedJumps {
		return code.Run.Body
	}
	return code.putOff
}

//go:noinline
func puttingOff(code *Code) Exec {
	return Unwinding(func(t *Thread, r Registers) rt.Next {
		t.nestedJumps = 0
		t.Burn()
		return code.Run.Body(t, r)
	})
}

// Unwinding returns code that empties the Go stack and then goes on with body, in the same step and activation.
//
//go:noinline
func Unwinding(body Exec) Exec {
	handler := &rt.Handler{OnValue: func(f *rt.Fiber, _, _ Value) rt.Next { return body(ThreadOf(f), f.Window()) }}
	return func(t *Thread, _ Registers) rt.Next {
		t.Fiber.Push(handler, Value{})
		return rt.Return(Value{})
	}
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
