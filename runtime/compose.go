package runtime

// UnitEffect does nothing, in one step.
var UnitEffect = OpSucceed.Of(Unit(), Value{})

// Repeat hands on a value or a cause in a step of its own, as running an Exit does, so that an interrupt can land first.
// It builds that Exit only if the scheduler wants a word.
func (f *Fiber) Repeat(result Next) Next {
	if f.Step() {
		return result
	}
	return Run(result.exit().Effect())
}

// always makes the fold that treats a value and a cause alike.
//
//go:noinline
func always(handle func(f *Fiber, data Value, result Next) Next) *Handler {
	return &Handler{
		OnValue: func(f *Fiber, data, value Value) Next { return handle(f, data, Return(value)) },
		OnCause: func(f *Fiber, data Value, cause *Cause) Next { return handle(f, data, Raise(cause)) },
	}
}

// local marks a new handler as Local.
func local(handler *Handler) *Handler {
	handler.Local = true
	return handler
}

// spacer is a frame that changes nothing, except that the regions on either side of it are not adjacent.
// It can also hold a value for the frame above it.
var spacer = &Handler{Local: true, OnValue: func(_ *Fiber, _, value Value) Next { return Return(value) }}

// replaceValue is the frame that gives its data in place of the value.
var replaceValue = &Handler{Local: true, OnValue: func(_ *Fiber, data, _ Value) Next { return Return(data) }}

// Do returns the effect that is one step of Go code. With Then, it suits operators that are seldom hot.
// The library uses DoWith and ThenWith for code that would capture variables.
func Do(step func(f *Fiber) Next) *Effect { return opDo.Of(Of(step), Value{}) }

var opDo = &Op{Perform: func(f *Fiber, step, _ Value) Next { return step.Ref().(func(*Fiber) Next)(f) }}

// Then pushes a frame that goes on with Go code, if whatever the fiber does next succeeds.
func (f *Fiber) Then(next func(value Value) Next) { f.Push(thenGo, Of(next)) }

var thenGo = &Handler{OnValue: func(_ *Fiber, next, value Value) Next { return next.Ref().(func(Value) Next)(value) }}
