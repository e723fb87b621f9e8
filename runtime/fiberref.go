package runtime

// FiberRef names a value of which each fiber has its own. A child starts with its forker's, and a fiber that
// joins another takes over what that one changed.
type FiberRef struct {
	Initial Value
	// Fork makes a child's value from its forker's. If nil, they are the same.
	Fork func(f *Fiber, value Value) Value
	// Join gives f's new value, when the value that two fibers shared was base and the other's is now theirs.
	// As in ZIO, it is called unless f itself set that value. If nil, a changed value replaces f's own.
	Join func(f *Fiber, base, own, theirs Value) Value
	// Patch is what Join does with the change alone, if it does more than that.
	Patch func(f *Fiber, base, own, theirs Value) Value
	// Captured is all that those functions capture, for a ref that is made during a run. A fingerprint reads it in their place.
	Captured [3]Value
	// Private keeps joins from changing the value.
	Private bool
	// Unhandled is a function or null. A fiber that has set the ref calls it with the *Cause of an error or defect that ends it.
	Unhandled Value
	// Watcher hears of the start and the end of each fiber that has set the ref, which must have a Fork.
	Watcher Watcher
	// Noted has the failures of a fiber that has set the ref carry its value, as a Note.
	Noted bool
	// Host is the host's own object for the ref, or null.
	Host Value
}

// The FiberRefs that the runtime itself reads.
var (
	// CurrentScope holds the *Scope that acquired resources go into, or null for that of the application's run.
	CurrentScope = &FiberRef{Private: true}
	// Services holds the rest of the environment, in whatever form the host gives it. A finalizer runs with
	// the CurrentScope and Services of the effect that added it.
	Services = &FiberRef{Private: true}
	// Parallelism holds the most fibers that ForeachPar may use, as an Int, or null for no limit.
	Parallelism = new(FiberRef)
)

// Bindings returns the values of all the fiber's FiberRefs.
func (f *Fiber) Bindings() *Bindings { return f.bindings }

// SetBindings replaces the values of all the fiber's FiberRefs.
func (f *Fiber) SetBindings(bindings *Bindings) { f.bindings = bindings }

// Get returns the fiber's value of ref.
func (f *Fiber) Get(ref *FiberRef) Value { return f.bindings.Get(ref) }

// Set changes the fiber's value of ref.
func (f *Fiber) Set(ref *FiberRef, value Value) { f.bindings = f.bindings.Set(f.id.Number, ref, value) }

// Delete makes the fiber forget ref, whose value is then the initial one.
func (f *Fiber) Delete(ref *FiberRef) { f.bindings = f.bindings.Delete(ref) }

// Forked returns the bindings that the child with a number starts with, when it is forked from others.
func (f *Fiber) Forked(forked *Bindings, child int32) *Bindings {
	for b := forked; b != nil && b.forks; b = b.next {
		if b.ref.Fork == nil {
			continue
		}
		if value := b.ref.Fork(f, b.value); value != b.value {
			forked = forked.With(child, b.ref, value)
		}
	}
	return forked
}

// Inherit merges into f's FiberRefs those that another fiber has changed.
func (f *Fiber) Inherit(other *Bindings) {
	if other != nil && (other != f.bindings || other.joins) {
		f.bindings = f.Joined(f.bindings, f.id.Number, other)
	}
}

// Joined returns the bindings of the fiber with a number, after it has joined one that had others.
func (f *Fiber) Joined(own *Bindings, joiner int32, other *Bindings) *Bindings {
	for theirs := other; theirs != nil && (theirs != own || theirs.joins); theirs = theirs.next {
		if theirs.ref.Private || theirs.owner == joiner {
			continue
		}
		ref, mine := theirs.ref, own.find(theirs.ref)
		switch base := commonBinding(joiner, mine, theirs).Get(ref); {
		case ref.Join != nil && (mine != nil || theirs.value != base):
			own = own.Set(joiner, ref, ref.Join(f, base, mine.Get(ref), theirs.value))
		case theirs.value != base:
			own = own.Set(joiner, ref, theirs.value)
		}
	}
	return own
}

// Patched returns the bindings of the fiber with a number, after it has made the changes that led from one list to another.
func (f *Fiber) Patched(own *Bindings, owner int32, before, after *Bindings) *Bindings {
	for ref := range before.All() {
		if !after.Has(ref) {
			own = own.Delete(ref)
		}
	}
	for ref, value := range after.All() {
		switch base := before.Get(ref); {
		case base == value:
			continue
		case ref.Patch != nil:
			value = ref.Patch(f, base, own.Get(ref), value)
		case ref.Join != nil:
			value = ref.Join(f, base, own.Get(ref), value)
		}
		own = own.Set(owner, ref, value)
	}
	return own
}

// commonBinding returns the last binding of one FiberRef that both a joiner and another fiber have had, or nil.
// A fiber inherits only from older ones, so each history is in falling order of owners.
func commonBinding(joiner int32, own, theirs *Bindings) *Bindings {
	for ; theirs != nil; theirs = theirs.inherited {
		for own != nil && own.owner > theirs.owner {
			own = own.inherited
		}
		switch {
		case theirs.owner == joiner:
			return theirs
		case own == nil || own.owner != theirs.owner:
		case own.version < theirs.version:
			return own
		default:
			return theirs
		}
	}
	return nil
}

// Locally goes on with a by-name effect, during which ref has the given value. It has the frames of a finalizer.
// As in ZIO, it has none if ref is already set to that value, and then does not undo what the effect sets.
func (f *Fiber) Locally(ref *FiberRef, value, body Value) Next {
	// A program's FiberRef counts as set from when it is made.
	if f.Get(ref) == value && (!ref.Private && ref != Parallelism || f.bindings.Has(ref)) {
		return f.Enter(body)
	}
	if f.IsSplit() && f.isOpen() {
		// ZIO sets the value a step before it masks, so an interrupt that comes between leaves it set.
		type entry struct {
			outer       *Bindings
			ref         *FiberRef
			value, body Value
		}
		e := entry{f.bindings, ref, value, body}
		f.bindings = e.outer.With(f.id.Number, ref, value)
		return Run(DoWith(e, func(f *Fiber, e entry) Next {
			f.bindings = e.outer
			return f.enterBound(e.ref, e.value, e.body)
		}))
	}
	return f.enterBound(ref, value, body)
}

func (f *Fiber) enterBound(ref *FiberRef, value, body Value) Next {
	found := f.Mask()
	f.bind(ref, value)
	return f.within(found.Interruptible, body)
}

// bind sets ref until the frame that it pushes is popped. The fiber must be masked.
func (f *Fiber) bind(ref *FiberRef, value Value) {
	outer := f.bindings
	f.bindings = outer.With(f.id.Number, ref, value)
	f.bindings.outer = outer
	f.Push(unbinding, Of(f.bindings))
}

var unbinding = local(always(func(f *Fiber, data Value, result Next) Next {
	local := data.Ref().(*Bindings)
	if f.bindings == local && local.ref.Join == nil {
		f.bindings = local.outer
	} else {
		f.Set(local.ref, local.outer.Get(local.ref))
	}
	return f.Repeat(result)
}))

// The operations on a *FiberRef, which is their first operand. As in ZIO, they give their results in a second step.
var (
	// OpFiberRefGet gives the fiber's value.
	OpFiberRefGet = &Op{Perform: func(f *Fiber, ref, _ Value) Next { return f.Repeat(Return(f.Get(ref.Ref().(*FiberRef)))) }}
	// OpFiberRefSet replaces the fiber's value.
	OpFiberRefSet = &Op{Perform: func(f *Fiber, ref, value Value) Next {
		f.Set(ref.Ref().(*FiberRef), value)
		return f.Repeat(Return(Unit()))
	}}

	opLocally = &Op{Perform: func(f *Fiber, ref, operands Value) Next {
		valueAndBody := operands.Ref().(*pair)
		return f.Locally(ref.Ref().(*FiberRef), valueAndBody.first, valueAndBody.second)
	}}
)

// Locally is the effect, at a site, that runs a by-name one with ref set to a value and then sets it back.
func (ref *FiberRef) Locally(site Site, value, body Value) *Effect {
	return opLocally.atThree(site, Of(ref), value, body)
}
