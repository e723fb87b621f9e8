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

// CompareAndSet replaces the value if it is still old, and reports whether it was.
func (r *Ref) CompareAndSet(f *Fiber, old, value Value) bool {
	if r.value != old {
		return false
	}
	r.Set(f, value)
	return true
}

// Update replaces the value with what a function makes of it, and returns the new one. A function that blocks
// or spins lets other fibers run, so it is applied again if the value has changed meanwhile.
func (r *Ref) Update(f *Fiber, change func(Value) Value) Value {
	for {
		old := r.Get(f)
		if value := change(old); r.CompareAndSet(f, old, value) {
			return value
		}
	}
}
