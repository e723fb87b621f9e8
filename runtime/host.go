package runtime

import "fmt"

// Host calls the functions that effects hold. An interpreter supplies one for its own kind of function.
// Of the arguments a and b, the first count are meant. With a count of 0, fn is a by-name operand:
// a thunk, or else its own result.
type Host interface {
	// Call applies fn and returns its result.
	Call(f *Fiber, fn Value, count int, a, b Value) Value
	// Continue applies fn, whose result is an effect, and goes on with that effect.
	Continue(f *Fiber, fn Value, count int, a, b Value) Next
	// Interleave calls f's Interleave from the plain code that f is running.
	Interleave(f *Fiber)
	// Recover interprets a panic in f's step: as a cause to raise, or as an error that stops the run.
	Recover(f *Fiber, thrown any) (*Cause, error)
}

// Force evaluates a by-name operand.
func (f *Fiber) Force(thunk Value) Value { return f.scheduler.host.Call(f, thunk, 0, Value{}, Value{}) }

// Call applies a function to one argument.
func (f *Fiber) Call(fn, arg Value) Value { return f.scheduler.host.Call(f, fn, 1, arg, Value{}) }

// Call2 applies a function to two arguments.
func (f *Fiber) Call2(fn, a, b Value) Value { return f.scheduler.host.Call(f, fn, 2, a, b) }

// Enter goes on with a by-name effect. Compiled code may take steps of that effect before Enter returns,
// so the caller must have pushed its frames, and must return the result at once.
func (f *Fiber) Enter(effect Value) Next {
	if e := effect.Effect(); e != nil {
		return Run(e)
	}
	return f.scheduler.host.Continue(f, effect, 0, Value{}, Value{})
}

// Continue goes on with the effect that fn makes of arg. The rule of Enter applies.
func (f *Fiber) Continue(fn, arg Value) Next {
	return f.scheduler.host.Continue(f, fn, 1, arg, Value{})
}

// Continue2 goes on with the effect that fn makes of two arguments. The rule of Enter applies.
func (f *Fiber) Continue2(fn, a, b Value) Next { return f.scheduler.host.Continue(f, fn, 2, a, b) }

// Host returns the host of the fiber's scheduler.
func (f *Fiber) Host() Host { return f.scheduler.host }

// Func is a Go function as an operand of an effect.
type Func func(args ...Value) Value

// goHost is the default Host. Its functions are Funcs, and a panic in one is a defect.
type goHost struct{}

func (goHost) Call(_ *Fiber, fn Value, count int, a, b Value) Value {
	if call, ok := fn.Ref().(Func); ok {
		return call([]Value{a, b}[:count]...)
	}
	if count > 0 {
		panic(fmt.Errorf("runtime: a %T is no Func", fn.Ref()))
	}
	return fn
}

func (h goHost) Continue(f *Fiber, fn Value, count int, a, b Value) Next {
	result := h.Call(f, fn, count, a, b)
	e := result.Effect()
	if e == nil {
		panic(fmt.Errorf("runtime: a %T is no effect", result.Ref()))
	}
	return Run(e)
}

func (goHost) Interleave(f *Fiber) { f.Interleave() }

func (goHost) Recover(f *Fiber, thrown any) (*Cause, error) {
	return Die(Of(thrown), f.Trace(true)), nil
}
