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

// announceFinalizer tells the observer that a finalizer starts, and arranges to tell it of the end.
func (f *Fiber) announceFinalizer() {
	if f.scheduler.observer != nil {
		f.note(FinalizerStarted, nil, nil)
		f.Push(announceEnd, Value{})
	}
}

var announceEnd = local(always(func(f *Fiber, _ Value, result Next) Next {
	f.note(FinalizerEnded, nil, nil)
	return result
}))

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
	heldValue = &Handler{Local: true, OnValue: func(f *Fiber, value, _ Value) Next { return f.Repeat(Return(value)) }}
	heldCause = local(always(func(f *Fiber, cause Value, result Next) Next {
		return f.Repeat(Raise(cause.Ref().(*Cause).Then(result.Raised())))
	}))
)

// The frames that run a finalizer, which their data makes, and then repeat the result. Push one while masked,
// and then restore the caller's status for the effect that it guards.
var (
	// Ensuring always runs a by-name finalizer.
	Ensuring = finalizing(takesNothing, func(Next) bool { return true })
	// OnExit always runs the finalizer that a function makes of the *Exit.
	OnExit = finalizing(takesExit, func(Next) bool { return true })
	// OnError runs the finalizer that a function makes of the *Cause, after any failure.
	OnError = finalizing(takesCause, func(result Next) bool { return result.Raised() != nil })
	// OnInterrupt is OnError for a cause with no error and no defect.
	OnInterrupt = finalizing(takesCause, wasInterrupted)
	// OnTermination is OnError for a cause with no typed error.
	OnTermination = finalizing(takesCause, func(result Next) bool {
		cause := result.Raised()
		return cause != nil && !cause.Has(CauseFail)
	})
)

func finalizerFrame(handle func(f *Fiber, data Value, result Next) Next) *Handler {
	frame := local(always(handle))
	frame.finalizes = true
	return frame
}

//go:noinline
func finalizing(takes takes, applies func(result Next) bool) *Handler {
	return finalizerFrame(func(f *Fiber, fn Value, result Next) Next {
		if !applies(result) {
			f.note(FinalizerSkipped, nil, result.Raised())
			return f.Repeat(result)
		}
		return f.finalize(cleanup{fn, takes}, result)
	})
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
	f.announceFinalizer()
	if result.effect == nil {
		f.holdResult(result)
		return c.start(f, Value{}, result)
	}
	count, a, b := c.arguments(Value{}, result)
	finalizer := f.scheduler.host.Call(f, c.fn, count, a, b)
	f.holdResult(result)
	return f.Enter(finalizer)
}

// The frames for PushRelease. Unlike those above, they keep a cause even if building the finalizer throws.
var (
	// Release runs the finalizer that a function makes of the resource.
	Release = releasing(takesResource)
	// ReleaseExit runs the finalizer that a function makes of the resource and the *Exit.
	ReleaseExit = releasing(takesResourceAndExit)
)

// PushRelease has a resource released after whatever the fiber does next. The fiber must be masked.
func (f *Fiber) PushRelease(frame *Handler, release, resource Value) {
	f.Push(spacer, resource)
	f.Push(frame, release)
}

//go:noinline
func releasing(takes takes) *Handler {
	return finalizerFrame(func(f *Fiber, release Value, result Next) Next {
		resource := f.pop().data
		f.announceFinalizer()
		f.holdResult(result)
		return cleanup{release, takes}.start(f, resource, result)
	})
}
