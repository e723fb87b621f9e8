package runtime

// Exit is how an effect ended: with a value or with a cause. It is also the effect that ends that way.
type Exit Effect

var (
	opSuccess = &Op{Perform: func(_ *Fiber, value, _ Value) Next { return Return(value) }}
	opFailure = &Op{Perform: func(_ *Fiber, cause, _ Value) Next { return Next{raised, cause} }}
)

// Success returns the exit with a value.
func Success(value Value) *Exit { return &Exit{op: opSuccess, a: value} }

// Failure returns the exit with a cause.
func Failure(cause *Cause) *Exit { return &Exit{op: opFailure, a: Of(cause)} }

// IsExit reports whether e is an Exit.
func (e *Effect) IsExit() bool { return e.op == opSuccess || e.op == opFailure }

// Effect returns x as an effect.
func (x *Exit) Effect() *Effect { return (*Effect)(x) }

// Result returns the value of a success.
func (x *Exit) Result() Value { return x.a }

// Cause returns the cause of a failure, and nil for a success.
func (x *Exit) Cause() *Cause {
	if x.op == opSuccess {
		return nil
	}
	return x.a.Ref().(*Cause)
}

// exit converts a Next made by Return or Raise.
func (n Next) exit() *Exit {
	if cause := n.Raised(); cause != nil {
		return Failure(cause)
	}
	return Success(n.value)
}

func (x *Exit) String() string {
	if cause := x.Cause(); cause != nil {
		return "Failure(" + cause.String() + ")"
	}
	return "Success(" + x.Result().String() + ")"
}

// next converts x to the Next that Return or Raise makes.
func (x *Exit) next() Next { return x.op.Perform(nil, x.a, x.b) }
