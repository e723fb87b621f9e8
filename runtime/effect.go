package runtime

// Effect describes work. It is immutable, and can be run any number of times.
type Effect struct {
	op   *Op
	a, b Value
	site Site
}

// Site names a place in the user's program and the operator written there. The runtime only carries sites;
// whoever built the effects holds the table. Zero means "wherever the fiber already is".
type Site int32

// Op is a primitive operation. Performing one is one step of a fiber.
type Op struct {
	Perform func(f *Fiber, a, b Value) Next
	// Host is for the host to recognise its own operations by.
	Host any
}

// Of builds the effect that performs op on two operands.
func (op *Op) Of(a, b Value) *Effect { return &Effect{op: op, a: a, b: b} }

// At builds the effect that performs op on two operands at a site.
func (op *Op) At(site Site, a, b Value) *Effect { return &Effect{op, a, b, site} }

// At returns e, placed at a site if it has none yet.
func (e *Effect) At(site Site) *Effect {
	if e.site != 0 || e.IsExit() {
		return e
	}
	return e.op.At(site, e.a, e.b)
}

// Parts returns the operation of e and its operands.
func (e *Effect) Parts() (op *Op, a, b Value) { return e.op, e.a, e.b }

// Value wraps e. An effect that is an Exit is wrapped as one.
func (e *Effect) Value() Value {
	if e.IsExit() {
		return Of((*Exit)(e))
	}
	return Of(e)
}

// Effect returns the effect or Exit that v holds, or nil if it holds neither.
func (v Value) Effect() *Effect {
	if e, ok := v.Ref().(*Effect); ok {
		return e
	}
	exit, _ := v.Ref().(*Exit)
	return exit.Effect()
}

// Next says how a fiber goes on: with a value or a cause in the same step, with an effect in the next step,
// or not at all because it now waits.
type Next struct {
	effect *Effect // nil for a value, or one of the two markers
	value  Value
}

// The markers differ in content too, which is all that a fingerprint sees.
var raised, parked = &Effect{a: Bool(true)}, &Effect{a: Bool(false)}

// Return hands a value to the frames on the stack.
func Return(v Value) Next { return Next{value: v} }

// Raise hands a cause to the frames on the stack.
func Raise(cause *Cause) Next { return Next{raised, Of(cause)} }

// Run goes on with an effect, which an interrupt may still replace.
func Run(e *Effect) Next { return Next{effect: e} }

// Returned gives the value of a Next made by Return.
func (n Next) Returned() (Value, bool) { return n.value, n.effect == nil }

// Effect gives the effect of a Next made by Run, or else nil.
func (n Next) Effect() *Effect {
	if n.effect == raised || n.effect == parked {
		return nil
	}
	return n.effect
}

// Raised gives the cause of a Next made by Raise, or else nil.
func (n Next) Raised() *Cause {
	if n.effect != raised {
		return nil
	}
	return n.value.Ref().(*Cause)
}

// Handler is the fixed part of a stack frame: what to do with the result of the effect above it.
// Each function receives the data that the frame was pushed with.
type Handler struct {
	OnValue func(f *Fiber, data, value Value) Next
	// OnCause makes the frame a fold. It is not called while an interrupt is due. If nil, causes pass through.
	OnCause func(f *Fiber, data Value, cause *Cause) Next
	// Host is for the host to recognise its own frames by.
	Host any
	// Local promises that OnValue shares nothing with other fibers before its next step, except through the program's
	// own code. That spares a search the switch point before it.
	Local bool

	region bool
	// finalizes marks a frame that runs a finalizer of the program's.
	finalizes bool
}
