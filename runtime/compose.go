package runtime

// pair carries the second and third operand of an operation that has three.
type pair struct{ first, second Value }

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

// next converts x to the Next that Return or Raise makes.
func (x *Exit) next() Next { return x.op.Perform(nil, x.a, x.b) }

// always makes the fold that treats a value and a cause alike.
func always(handle func(f *Fiber, data Value, result Next) Next) *Handler {
	return &Handler{
		OnValue: func(f *Fiber, data, value Value) Next { return handle(f, data, Return(value)) },
		OnCause: func(f *Fiber, data Value, cause *Cause) Next { return handle(f, data, Raise(cause)) },
	}
}

// spacer is a frame that changes nothing, except that the regions on either side of it are not adjacent.
// It can also hold a value for the frame above it.
var spacer = &Handler{OnValue: func(_ *Fiber, _, value Value) Next { return Return(value) }}

// replaceValue is the frame that gives its data in place of the value.
var replaceValue = &Handler{OnValue: func(_ *Fiber, data, _ Value) Next { return Return(data) }}

// Do returns the effect that is one step of Go code. With Then, it suits operators that are seldom hot.
func Do(step func(f *Fiber) Next) *Effect { return opDo.Of(Of(step), Value{}) }

var opDo = &Op{func(f *Fiber, step, _ Value) Next { return step.Ref().(func(*Fiber) Next)(f) }}

// Then pushes a frame that goes on with Go code, if whatever the fiber does next succeeds.
func (f *Fiber) Then(next func(value Value) Next) { f.Push(thenGo, Of(next)) }

var thenGo = &Handler{OnValue: func(_ *Fiber, next, value Value) Next { return next.Ref().(func(Value) Next)(value) }}

// Mismatch is what an operation panics with when an operand is not of the type that it needs.
type Mismatch struct {
	Wanted string // such as "a Scope"
	Got    Value
}

// operand evaluates a by-name operand that must hold a T.
func operand[T any](f *Fiber, byName Value, wanted string) T {
	if content, ok := byName.Ref().(T); ok {
		return content
	}
	value := f.Force(byName)
	content, ok := value.Ref().(T)
	if !ok {
		panic(Mismatch{wanted, value})
	}
	return content
}

// effectOf builds a by-name effect without running it.
func (f *Fiber) effectOf(byName Value) *Effect {
	built := f.Force(byName)
	if e := built.Effect(); e != nil {
		return e
	}
	return OpSuspend.Of(built, Value{}) // which has the host refuse it
}
