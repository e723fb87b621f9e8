package runtime

// cleanup is a function that makes a finalizer, with what it takes.
type cleanup struct {
	fn    Value
	takes takes
}

type takes uint8

const (
	takesNothing takes = iota // the function is a by-name effect
	takesExit
	takesCause
	takesResource
	takesResourceAndExit
)

// arguments returns what the function is given after an effect that had a result.
func (c cleanup) arguments(resource Value, result Next) (count int, a, b Value) {
	switch c.takes {
	case takesExit:
		return 1, Of(result.exit()), b
	case takesCause:
		return 1, result.value, b
	case takesResource:
		return 1, resource, b
	case takesResourceAndExit:
		return 2, resource, Of(result.exit())
	}
	return 0, a, b
}

// start goes on with the finalizer. The rule of Enter applies.
func (c cleanup) start(f *Fiber, resource Value, result Next) Next {
	count, a, b := c.arguments(resource, result)
	return f.scheduler.host.Continue(f, c.fn, count, a, b)
}

// announce tells the observer that a finalizer starts, and arranges to tell it of the end.
func (f *Fiber) announce() {
	if f.scheduler.observer != nil {
		f.note(FinalizerStarted, nil, nil)
		f.Push(announceEnd, Value{})
	}
}

var announceEnd = always(func(f *Fiber, _ Value, result Next) Next {
	f.note(FinalizerEnded, nil, nil)
	return result
})

// holdResult has the fiber repeat a result after whatever it does next. If that fails, its cause takes the place
// of a value and follows a cause.
func (f *Fiber) holdResult(result Next) {
	if result.effect == nil {
		f.Push(heldValue, result.value)
	} else {
		f.Push(heldCause, result.value)
	}
}

var (
	heldValue = &Handler{OnValue: func(f *Fiber, value, _ Value) Next { return f.Repeat(Return(value)) }}
	heldCause = always(func(f *Fiber, cause Value, result Next) Next {
		return f.Repeat(Raise(cause.Ref().(*Cause).Then(result.Raised())))
	})
)

// The operations that run their first operand, and then a masked finalizer that their second makes.
var (
	// OpEnsuring always runs a by-name finalizer.
	OpEnsuring = finalizing(takesNothing, func(Next) bool { return true })
	// OpOnExit always runs the finalizer that a function makes of the *Exit.
	OpOnExit = finalizing(takesExit, func(Next) bool { return true })
	// OpOnError runs the finalizer that a function makes of the *Cause, after any failure.
	OpOnError = finalizing(takesCause, func(result Next) bool { return result.Raised() != nil })
	// OpOnInterrupt is OpOnError for a cause with no error and no defect.
	OpOnInterrupt = finalizing(takesCause, wasInterrupted)
	// OpOnTermination is OpOnError for a cause with no typed error.
	OpOnTermination = finalizing(takesCause, func(result Next) bool {
		cause := result.Raised()
		return cause != nil && !cause.Has(CauseFail)
	})
)

func finalizing(takes takes, applies func(result Next) bool) *Op {
	handler := always(func(f *Fiber, fn Value, result Next) Next {
		if !applies(result) {
			return f.Repeat(result)
		}
		return f.finalize(cleanup{fn, takes}, result)
	})
	return &Op{func(f *Fiber, effect, fn Value) Next { return f.guard(handler, fn, effect) }}
}

// guard goes on with a by-name effect in the fiber's own region, under a fold that runs masked.
func (f *Fiber) guard(handler *Handler, data, body Value) Next {
	found := f.Mask()
	f.Push(handler, data)
	return f.within(found.Interruptible, body)
}

// finalize runs a finalizer and repeats the result. A cause is held only once the finalizer is built,
// since ZIO loses it to an exception that is thrown while building.
func (f *Fiber) finalize(c cleanup, result Next) Next {
	f.announce()
	if result.effect == nil {
		f.holdResult(result)
		return c.start(f, Value{}, result)
	}
	count, a, b := c.arguments(Value{}, result)
	finalizer := f.scheduler.host.Call(f, c.fn, count, a, b)
	f.holdResult(result)
	return f.Enter(finalizer)
}

// bracket is what AcquireReleaseWith does with its resource.
type bracket struct {
	release cleanup
	use     Value
}

// AcquireReleaseWith runs a by-name effect masked, then the effect that use makes of its value in the caller's
// region, and then, masked and whatever happens, the effect that release makes of the value.
func AcquireReleaseWith(acquire, release, use Value) *Effect {
	return opBracket.Of(acquire, Of(&bracket{cleanup{release, takesResource}, use}))
}

// AcquireReleaseExitWith is AcquireReleaseWith with a release that also takes the *Exit of use.
func AcquireReleaseExitWith(acquire, release, use Value) *Effect {
	return opBracket.Of(acquire, Of(&bracket{cleanup{release, takesResourceAndExit}, use}))
}

var (
	opBracket = &Op{func(f *Fiber, acquire, b Value) Next {
		if f.Mask().Interruptible {
			f.Push(acquiredOpen, b)
		} else {
			f.Push(acquiredMasked, b)
		}
		return f.Enter(acquire)
	}}
	acquiredOpen, acquiredMasked = using(true), using(false)

	released = always(func(f *Fiber, b Value, result Next) Next {
		_, resource := f.pop()
		f.announce()
		f.holdResult(result)
		return b.Ref().(*bracket).release.start(f, resource, result)
	})
)

// using makes the frame that takes a resource and uses it in a region.
func using(interruptible bool) *Handler {
	use := &Op{func(f *Fiber, b, resource Value) Next {
		f.Push(spacer, resource)
		f.Push(released, b)
		if !f.EnterRegion(interruptible) {
			return f.Deliver()
		}
		return f.Continue(b.Ref().(*bracket).use, resource)
	}}
	return &Handler{OnValue: func(f *Fiber, b, resource Value) Next { return f.StepTo(use, b, resource) }}
}
