package vm

import rt "zrepl/runtime"

// MaybeUnsafe is an object on which each call is taken whole, though the JVM may not protect it against races.
type MaybeUnsafe interface{ IsUnsafe() bool }

// Elementwise is mutable data, such as an array, whose uses are each on their own even within one call of the library.
type Elementwise interface{ Elementwise() }

// Iterable is a collection that Go code can go through.
type Iterable interface{ Iterator() Iterator }

// Iterator yields the elements of a collection. It can be kept from one step to the next.
type Iterator interface {
	Next(t *Thread) (element Value, ok bool)
}

// ArraySeq is an immutable sequence. It is what a repeated parameter receives.
type ArraySeq struct{ Items []Value }

// EmptyArraySeq returns a sequence whose items are yet to be set.
func EmptyArraySeq(size int) *ArraySeq {
	seq, items := allocate[ArraySeq](size)
	seq.Items = items
	return seq
}

// Iterator implements Iterable.
func (s *ArraySeq) Iterator() Iterator { return &SliceIterator{s.Items} }

// SliceIterator yields the elements of a slice.
type SliceIterator struct{ Rest []Value }

// Next implements Iterator.
func (s *SliceIterator) Next(*Thread) (Value, bool) {
	if len(s.Rest) == 0 {
		return Value{}, false
	}
	element := s.Rest[0]
	s.Rest = s.Rest[1:]
	return element, true
}

// Ints yields evenly spaced Ints. Most loops count so, and an OpNext does that without a call.
type Ints struct {
	Coming, Step int64
	Left         int
}

// Next implements Iterator.
func (it *Ints) Next(*Thread) (Value, bool) {
	if it.Left == 0 {
		return Value{}, false
	}
	it.Left--
	it.Coming += it.Step
	return rt.Int(int(it.Coming - it.Step)), true
}

// methodIterator drives an iterator that is written in the language.
type methodIterator struct{ iterator Value }

func (m methodIterator) Next(t *Thread) (Value, bool) {
	if !t.Bool(t.Invoke(m.iterator, "hasNext")) {
		return Value{}, false
	}
	return t.Invoke(m.iterator, "next"), true
}

// Iterate returns an iterator over an Iterable, or over anything else that has an iterator method.
func (t *Thread) Iterate(collection Value) Iterator {
	if iterable, ok := collection.Ref().(Iterable); ok {
		return iterable.Iterator()
	}
	if collection.Kind() != rt.KindRef || collection.Effect() != nil {
		t.Mismatch("a collection", collection)
	}
	iterator := t.Invoke(collection, "iterator")
	if iterable, ok := iterator.Ref().(Iterable); ok {
		return iterable.Iterator()
	}
	return methodIterator{iterator}
}

// StartPass is Iterate as a native.
func StartPass(t *Thread, collection Value) Value { return rt.Of(t.Iterate(collection)) }

// Items returns the elements of a collection, in a slice that must not be changed.
func (t *Thread) Items(collection Value) (items []Value) {
	if seq, ok := collection.Ref().(*ArraySeq); ok {
		return seq.Items
	}
	for elements := t.Iterate(collection); ; t.Burn() {
		element, ok := elements.Next(t)
		if !ok {
			return items
		}
		items = append(items, element)
	}
}
