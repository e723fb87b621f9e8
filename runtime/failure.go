package runtime

// The operations that fail. Each gives its cause a trace, and the Note of the fiber.
var (
	// OpFail fails with its by-name operand as a typed error.
	OpFail = &Op{Perform: func(f *Fiber, err, _ Value) Next { return Raise(f.Noted(Fail(f.Force(err), f.Trace(true)))) }}
	// OpDie fails with its by-name operand as a defect.
	OpDie = &Op{Perform: func(f *Fiber, throwable, _ Value) Next {
		return Raise(f.Noted(Die(f.Force(throwable), f.Trace(true))))
	}}
	// OpFailCause fails with a by-name *Cause.
	OpFailCause = &Op{Perform: func(f *Fiber, cause, _ Value) Next {
		return Raise(f.Noted(operand[*Cause](f, cause, "a Cause").Traced(f.Trace(true))))
	}}
	// OpInterruptSelf fails with an interrupt in the name of a *FiberID or, if that is null, of the fiber.
	// It is a plain failure: nothing becomes pending.
	OpInterruptSelf = &Op{Perform: func(f *Fiber, by, _ Value) Next { return Raise(f.Noted(f.interruptBy(by, ReasonSelf))) }}
	// OpAllowInterrupt is OpInterruptSelf if an interrupt is pending, and otherwise does nothing.
	OpAllowInterrupt = &Op{Perform: func(f *Fiber, _, _ Value) Next {
		if f.pending == nil {
			return Return(Unit())
		}
		return Raise(f.interruptBy(Value{}, ReasonSelf))
	}}
)

// wasInterrupted reports whether a result is a cause with no error and no defect.
func wasInterrupted(result Next) bool {
	cause := result.Raised()
	return cause != nil && cause.IsInterruptedOnly()
}
