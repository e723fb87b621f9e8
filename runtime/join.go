package runtime

// The operations on a *Fiber, which is their first operand.
var (
	// OpAwait waits for the fiber to end, and gives its *Exit.
	OpAwait = &Op{Perform: func(f *Fiber, target, _ Value) Next { return f.after(target.Ref().(*Fiber), awaited, target) }}
	// OpJoin waits for the fiber and ends as it did. On success it inherits the fiber's FiberRefs.
	OpJoin = &Op{Perform: func(f *Fiber, target, _ Value) Next { return f.join(target.Ref().(*Fiber)) }}
	// OpInterruptFork signals the fiber, in the name of a *FiberID or, if that is null, of the caller.
	OpInterruptFork = &Op{Perform: func(f *Fiber, target, by Value) Next {
		f.Signal(target.Ref().(*Fiber), f.interruptBy(by, ReasonAsked))
		return Return(Unit())
	}}
	// OpInterrupt is OpInterruptFork followed by OpAwait.
	OpInterrupt = &Op{Perform: func(f *Fiber, target, by Value) Next {
		f.Push(awaited, target)
		return f.stopAs(target.Ref().(*Fiber), by, ReasonAsked)
	}}
)

var (
	awaited = &Handler{OnValue: func(_ *Fiber, target, _ Value) Next { return Return(Of(target.Ref().(*Fiber).Exit())) }}
	joined  = &Handler{OnValue: func(f *Fiber, target, _ Value) Next { return f.takeResult(target.Ref().(*Fiber)) }}
	waitFor = &Handler{OnValue: func(f *Fiber, target, _ Value) Next { return f.WaitFor(target.Ref().(*Fiber)) }}
)

// after goes on with a frame once target is done.
func (f *Fiber) after(target *Fiber, handler *Handler, data Value) Next {
	f.Push(handler, data)
	return f.WaitFor(target)
}

func (f *Fiber) join(target *Fiber) Next {
	if target.IsDone() && f.scheduler.searcher == nil {
		return f.takeResult(target)
	}
	return f.after(target, joined, Of(target))
}

// takeResult ends as a fiber that is done did, inheriting its FiberRefs if it succeeded.
func (f *Fiber) takeResult(done *Fiber) Next {
	if done.succeeded() {
		f.Inherit(done.bindings)
	}
	return done.next
}

// succeeded reports whether a fiber that is done ended with a value.
func (f *Fiber) succeeded() bool { return f.next.effect == nil }

// interruptBy returns the interrupt in the name of a *FiberID, or of f if that is null.
func (f *Fiber) interruptBy(by Value, reason Reason) *Cause {
	return f.scheduler.interrupt(f.idOr(by), f.Trace(true).For(reason))
}

func (f *Fiber) idOr(other Value) *FiberID {
	if other.IsNull() {
		return f.ID()
	}
	return operand[*FiberID](f, other, "a FiberId")
}

// stop interrupts target in f's name, waits for it, and goes on with unit.
func (f *Fiber) stop(target *Fiber, reason Reason) Next { return f.stopAs(target, Value{}, reason) }

// stopEach is stop for each of some fibers, one after another.
func (f *Fiber) stopEach(targets []*Fiber, reason Reason) Next {
	return f.inTurn(targets, func(f, target *Fiber) Next { return f.stop(target, reason) })
}

func (f *Fiber) stopAs(target *Fiber, by Value, reason Reason) Next {
	if target.IsDone() && f.scheduler.observer == nil {
		return Return(Unit())
	}
	f.Push(waitFor, Of(target))
	return f.signalAndWait(target, f.interruptBy(by, reason), Run(UnitEffect))
}

// inTurn does something to each of some fibers, one after another, and goes on with unit.
func (f *Fiber) inTurn(targets []*Fiber, action func(f, target *Fiber) Next) Next {
	return (&round{targets, action}).next(f)
}

type round struct {
	rest   []*Fiber
	action func(f, target *Fiber) Next
}

var roundGoesOn Handler

func init() {
	roundGoesOn.OnValue = func(f *Fiber, r, _ Value) Next { return r.Ref().(*round).next(f) }
}

func (r *round) next(f *Fiber) Next {
	if len(r.rest) == 0 {
		return Return(Unit())
	}
	target := r.rest[0]
	r.rest = r.rest[1:]
	f.Push(&roundGoesOn, Of(r))
	return r.action(f, target)
}
