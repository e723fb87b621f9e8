package runtime

// Callback is the Blocker of a fiber that waits for plain code to call it back.
type Callback struct {
	// BlockingOn is the fiber that the program says it waits for.
	BlockingOn *FiberID

	waiter   *Fiber // set while it waits
	canceler *Effect
	answer   *Effect
	settled  bool
}

// OpAsync passes a new *Callback to a function, and waits for its Answer. The function's result is the effect that
// undoes the registration if the wait is interrupted, or null. The second, by-name operand is BlockingOn, or null.
var OpAsync = &Op{Perform: func(f *Fiber, register, blockingOn Value) Next {
	c := Announce(f, new(Callback))
	c.BlockingOn, _ = f.Force(blockingOn).Ref().(*FiberID)
	if canceler := f.Call(register, Of(c)); !canceler.IsNull() {
		c.canceler = f.effectOf(canceler)
	}
	if c.settled {
		return Run(c.answer)
	}
	c.waiter = f
	return f.Park(c)
}}

// Answer has the waiting fiber go on with an effect. Only the first answer counts, and none after an interrupt;
// it reports whether this one did. The fiber f is the one whose code calls back.
func (c *Callback) Answer(f *Fiber, e *Effect) bool {
	f.TouchFirst(Wrote, c)
	if c.settled {
		f.Emit(Event{Kind: CallbackIgnored, Object: c})
		return false
	}
	if c.answer, c.settled = e, true; c.waiter != nil {
		c.waiter.Resume(Run(e))
	}
	return true
}

// Precede runs an effect before the answer that was given during the registration.
func (c *Callback) Precede(first *Effect) {
	c.answer = DoWith(pair{first.Value(), c.answer.Value()}, func(f *Fiber, effects pair) Next {
		f.Push(runHeld, effects.second)
		return Run(effects.first.Effect())
	})
}

// Cancel shuts out later answers, and returns the canceler.
func (c *Callback) Cancel(waiter *Fiber) *Effect {
	waiter.Touch(Wrote, c)
	c.settled = true
	return c.canceler
}
