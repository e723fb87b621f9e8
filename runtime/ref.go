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

// Commit is Set if the value is still one that Get gave, and reports whether it was.
func (r *Ref) Commit(f *Fiber, old, value Value) bool {
	if r.value != old {
		return false
	}
	f.Touch(Wrote, r)
	r.value = value
	return true
}

// Update replaces the value with what a function makes of it, and returns the new one. A function that blocks
// or spins lets other fibers run, so it is applied again if the value has changed meanwhile.
func (r *Ref) Update(f *Fiber, change func(Value) Value) Value {
	for {
		old := r.Get(f)
		if value := change(old); r.Commit(f, old, value) {
			return value
		}
	}
}
