package runtime

// The operations that sequence effects. A by-name operand is a thunk or the value itself.
var (
	// OpSucceed evaluates its by-name operand.
	OpSucceed = &Op{Perform: func(f *Fiber, value, _ Value) Next { return Return(f.Force(value)) }}
	// OpSuspend builds its by-name operand and runs it.
	OpSuspend = &Op{Perform: func(f *Fiber, effect, _ Value) Next { return f.Enter(effect) }}
	// OpMap runs an effect and applies a function to its value.
	OpMap = framing(&Handler{Local: true, OnValue: func(f *Fiber, fn, v Value) Next { return Return(f.Call(fn, v)) }})
	// OpFlatMap runs an effect, and then the one that a function makes of its value.
	OpFlatMap = framing(&Handler{Local: true, OnValue: (*Fiber).Continue})

	opFold = framing(&Handler{
		Local:   true,
		OnValue: func(f *Fiber, data, v Value) Next { return f.Continue(data.Ref().(*branches).onValue, v) },
		OnCause: func(f *Fiber, data Value, cause *Cause) Next {
			return f.Continue(data.Ref().(*branches).onCause, Of(cause))
		},
	})
)

// framing makes the operation that runs its first operand under a frame that holds its second.
//
//go:noinline
func framing(handler *Handler) *Op {
	return &Op{Perform: func(f *Fiber, effect, data Value) Next {
		f.Push(handler, data)
		return Run(effect.Effect())
	}}
}

type branches struct{ onCause, onValue Value }

// Fold runs e, and then the effect that one of two functions makes of its cause or its value.
func Fold(e *Effect, onCause, onValue Value) *Effect {
	return opFold.Of(e.Value(), Of(&branches{onCause, onValue}))
}
