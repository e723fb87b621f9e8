package runtime

// StartRoot queues e on a new interruptible fiber that has no parent, as plain code outside any effect would.
func (f *Fiber) StartRoot(e *Effect, bindings *Bindings) *Fiber {
	root := f.Spawn(e, nil)
	root.interruptible, root.regionSite, root.bindings = true, 0, bindings
	return root
}

// BlockOn is WaitFor for plain code, in the middle of a step.
func (f *Fiber) BlockOn(other *Fiber) Next {
	other.awaiters.Add(f)
	return f.Block(other)
}
