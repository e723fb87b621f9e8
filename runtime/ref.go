package runtime

// Ref is a variable that fibers share. Its methods take the fiber that reads or writes.
type Ref struct{ value Value }

// NewRef returns a Ref that holds a value.
func NewRef(value Value) *Ref { return &Ref{value} }

// Get returns the value.
func (r *Ref) Get(f *Fiber) Value {
	f.TouchFirst(Read, r)
	return r.value
}

// Set replaces the value.
func (r *Ref) Set(f *Fiber, value Value) {
	f.TouchFirst(Wrote, r)
	r.value = value
}

// Holds reports whether the value is still one that Get gave.
func (r *Ref) Holds(old Value) bool { return r.value == old }

// Commit is Set for the end of an update, straight after Holds. No other fiber comes between the two.
func (r *Ref) Commit(f *Fiber, value Value) {
	f.Touch(Wrote, r)
	r.value = value
}
