package runtime

// Ref is a variable that fibers share. Its methods take the fiber that reads or writes.
type Ref struct{ value Value }

// NewRef returns a Ref that holds a value.
func NewRef(value Value) *Ref { return &Ref{value} }

// Get returns the value.
func (r *Ref) Get(f *Fiber) Value {
	f.Touch(Read, r)
	return r.value
}

// Set replaces the value.
func (r *Ref) Set(f *Fiber, value Value) {
	f.Touch(Wrote, r)
	r.value = value
}

// CompareAndSet replaces the value if it is still the identical one, and reports whether it was.
// Within one step it fails only after plain code has blocked or been paused.
func (r *Ref) CompareAndSet(f *Fiber, old, value Value) bool {
	if r.value != old {
		f.Touch(Read, r)
		return false
	}
	r.Set(f, value)
	return true
}

// The operations on a *Ref, which is their first operand.
var (
	// OpRefGet gives the value.
	OpRefGet = &Op{func(f *Fiber, ref, _ Value) Next { return Return(ref.Ref().(*Ref).Get(f)) }}
	// OpRefSet replaces the value.
	OpRefSet = &Op{func(f *Fiber, ref, value Value) Next {
		ref.Ref().(*Ref).Set(f, value)
		return Return(Unit())
	}}
)
