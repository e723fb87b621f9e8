package runtime

import "time"

// This file lets Go programs build effects with ordinary typed functions. Those effects need the default Host.

// Execute runs e on the main fiber of a new scheduler until that fiber ends. The error is ErrStuck if it never will.
func Execute(e *Effect, config Config) (*Exit, error) {
	s := New(config)
	defer s.Close()
	main := s.Start(e)
	err := s.Run(main.IsDone)
	return main.Exit(), err
}

func thunk(compute func() Value) Value { return Of(Func(func(...Value) Value { return compute() })) }

func function(fn func(Value) Value) Value {
	return Of(Func(func(args ...Value) Value { return fn(args[0]) }))
}

func continuation(fn func(Value) *Effect) Value {
	return function(func(v Value) Value { return fn(v).Value() })
}

// taking is continuation for a function of a Go value.
func taking[T any](fn func(T) *Effect) Value {
	return continuation(func(v Value) *Effect { return fn(v.Ref().(T)) })
}

func (op *Op) on(e *Effect, operand Value) *Effect { return op.Of(e.Value(), operand) }

// Succeed returns the effect that gives a value.
func Succeed(value Value) *Effect { return Compute(func() Value { return value }) }

// Compute returns the effect that calls a function. A panic in it is a defect.
func Compute(compute func() Value) *Effect { return OpSucceed.Of(thunk(compute), Value{}) }

// FailWith returns the effect that fails with a typed error.
func FailWith(err Value) *Effect { return OpFail.Of(thunk(func() Value { return err }), Value{}) }

// Sleep returns the effect that waits for a time.
func Sleep(duration time.Duration) *Effect { return OpSleep.Of(Long(int64(duration)), Value{}) }

// WaitForever returns the effect that only an interrupt ends.
func WaitForever() *Effect { return OpNever.Of(Value{}, Value{}) }

// Async returns the effect that waits until a callback is answered. If register returns an effect,
// that runs when the wait is interrupted.
func Async(register func(*Callback) (canceler *Effect)) *Effect {
	return OpAsync.Of(function(func(callback Value) Value {
		if canceler := register(callback.Ref().(*Callback)); canceler != nil {
			return canceler.Value()
		}
		return Value{}
	}), Value{})
}

// Map applies a function to e's value.
func (e *Effect) Map(fn func(Value) Value) *Effect { return OpMap.on(e, function(fn)) }

// FlatMap runs e, and then the effect that a function makes of its value.
func (e *Effect) FlatMap(fn func(Value) *Effect) *Effect { return OpFlatMap.on(e, continuation(fn)) }

// AndThen runs e and then next.
func (e *Effect) AndThen(next *Effect) *Effect { return e.FlatMap(func(Value) *Effect { return next }) }

// Catch goes on with the effect that a function makes of e's cause. It is not called while an interrupt is due.
func (e *Effect) Catch(handle func(*Cause) *Effect) *Effect {
	return Fold(e, taking(handle), continuation(Succeed))
}

// Uninterruptible defers interrupts until e has ended.
func (e *Effect) Uninterruptible() *Effect { return OpUninterruptible.on(e, Value{}) }

// Interruptible lets interrupts land during e.
func (e *Effect) Interruptible() *Effect { return OpInterruptible.on(e, Value{}) }

// Masked defers interrupts, except where restore brings back the caller's status.
func Masked(body func(restore func(*Effect) *Effect) *Effect) *Effect {
	return OpUninterruptibleMask.Of(continuation(func(found Value) *Effect {
		return body(func(e *Effect) *Effect { return OpRestore.Of(found, e.Value()) })
	}), Value{})
}

func (e *Effect) guarded(frame *Handler, finalizer Value) *Effect {
	return Do(func(f *Fiber) Next { return f.guard(frame, finalizer, e.Value()) })
}

// Ensuring runs a finalizer, masked, however e ends.
func (e *Effect) Ensuring(finalizer *Effect) *Effect { return e.guarded(Ensuring, finalizer.Value()) }

// OnExit is Ensuring with a finalizer that depends on the exit.
func (e *Effect) OnExit(finalizer func(*Exit) *Effect) *Effect {
	return e.guarded(OnExit, taking(finalizer))
}

// OnInterrupt is Ensuring for when e is only interrupted.
func (e *Effect) OnInterrupt(finalizer *Effect) *Effect {
	return e.guarded(OnInterrupt, continuation(func(Value) *Effect { return finalizer }))
}

// Using acquires a resource with e, uses it and releases it. Only its use can be interrupted.
func (e *Effect) Using(release, use func(resource Value) *Effect) *Effect {
	return Do(func(f *Fiber) Next {
		found := f.Mask()
		f.Then(func(resource Value) Next {
			f.PushRelease(Release, continuation(release), resource)
			return Run(OpRestore.Of(Of(found), thunk(func() Value { return use(resource).Value() })))
		})
		return Run(e)
	})
}

// Releasing acquires a resource with e, masked, and releases it when the current scope closes.
func (e *Effect) Releasing(release func(resource Value) *Effect) *Effect {
	return e.FlatMap(func(resource Value) *Effect { return OpAddRelease.Of(continuation(release), resource) }).Uninterruptible()
}

// Scoped runs e with a new scope, and then closes that.
func (e *Effect) Scoped() *Effect { return OpScoped.on(e, Value{}) }

// Fork starts e on a child, and goes on with the effect that a function makes of that fiber.
func (e *Effect) Fork(then func(child *Fiber) *Effect) *Effect {
	return OpFlatMap.on(OpFork.on(e, Value{}), taking(then))
}

// Disconnect runs e on a daemon, for which an interrupted caller does not wait.
func (e *Effect) Disconnect() *Effect { return OpDisconnect.on(e, Value{}) }

// Race gives the first success of two effects, once the other has been stopped.
func (e *Effect) Race(other *Effect) *Effect { return OpRace.on(e, other.Value()) }

// Timeout gives e's value, or Expired once it has taken too long and has been stopped.
func (e *Effect) Timeout(limit time.Duration) *Effect { return OpTimeout.on(e, Long(int64(limit))) }

// ZipPar runs two effects at once, and combines their values.
func (e *Effect) ZipPar(other *Effect, combine func(a, b Value) Value) *Effect {
	return ZipWithPar(0, e, other.Value(), Of(Func(func(args ...Value) Value { return combine(args[0], args[1]) })))
}

// ForeachPar runs the effect that a function makes of each item, all at once, and gives their values as a *Values.
func ForeachPar(items []Value, fn func(item Value) *Effect) *Effect {
	return OpForeachPar.Of(Of(&Values{items}), continuation(fn))
}

// Await returns the effect that waits for f, and gives its *Exit.
func (f *Fiber) Await() *Effect { return OpAwait.Of(Of(f), Value{}) }

// Join returns the effect that waits for f, and ends as it did.
func (f *Fiber) Join() *Effect { return OpJoin.Of(Of(f), Value{}) }

// Interrupt returns the effect that signals f, waits for it, and gives its *Exit.
func (f *Fiber) Interrupt() *Effect { return OpInterrupt.Of(Of(f), Value{}) }

// InterruptFork returns the effect that signals f and goes on.
func (f *Fiber) InterruptFork() *Effect { return OpInterruptFork.Of(Of(f), Value{}) }
