package runtime

import "iter"

// Bindings is an immutable list of FiberRefs with their values, latest change first. Nil is the empty list.
// A child shares its forker's list, so forks and joins that change nothing cost nothing.
type Bindings struct {
	ref   *FiberRef
	value Value
	next  *Bindings

	owner, version int32     // the number of the fiber that set the value, and how often it had before
	inherited      *Bindings // the binding that the owner had from another fiber
	outer          *Bindings // the list to go back to, if Locally made this binding
	forks, joins   bool      // whether this binding or a later one has such a function
	noted          bool      // or is Noted
}

func (b *Bindings) find(ref *FiberRef) *Bindings {
	for b != nil && b.ref != ref {
		b = b.next
	}
	return b
}

// Get returns the value of ref.
func (b *Bindings) Get(ref *FiberRef) Value {
	if found := b.find(ref); found != nil {
		return found.value
	}
	return ref.Initial
}

// Has reports whether ref has been set.
func (b *Bindings) Has(ref *FiberRef) bool { return b.find(ref) != nil }

// All yields the refs that have been set, with their values.
func (b *Bindings) All() iter.Seq2[*FiberRef, Value] {
	return func(yield func(*FiberRef, Value) bool) {
		for rest := b; rest != nil && yield(rest.ref, rest.value); {
			rest = rest.next
		}
	}
}

// Set is With, unless ref has been set to that value already.
func (b *Bindings) Set(owner int32, ref *FiberRef, value Value) *Bindings {
	if old := b.find(ref); old != nil && old.value == value {
		return b
	}
	return b.With(owner, ref, value)
}

// Delete returns the list without ref.
func (b *Bindings) Delete(ref *FiberRef) *Bindings { return b.without(b.find(ref)) }

// without copies the list up to one of its bindings, and shares the rest.
func (b *Bindings) without(dropped *Bindings) *Bindings {
	switch dropped {
	case nil:
		return b
	case b:
		return b.next
	}
	kept := *b
	kept.next, kept.outer = b.next.without(dropped), nil
	return &kept
}

// With returns the list after the fiber with a number has set ref.
func (b *Bindings) With(owner int32, ref *FiberRef, value Value) *Bindings {
	old := b.find(ref)
	fresh := &Bindings{ref: ref, value: value, next: b.without(old), owner: owner, inherited: old}
	if old != nil && old.owner == owner {
		fresh.version, fresh.inherited = old.version+1, old.inherited
	}
	fresh.forks = ref.Fork != nil || fresh.next != nil && fresh.next.forks
	fresh.joins = ref.Join != nil || fresh.next != nil && fresh.next.joins
	fresh.noted = ref.Noted || fresh.next != nil && fresh.next.noted
	return fresh
}
