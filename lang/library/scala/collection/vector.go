package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/persistent"
	rt "zrepl/runtime"
)

// vector is a Vector, Chunk, NonEmptyChunk or immutable Queue.
type vector struct {
	kind  kind
	items persistent.Vector
}

func newVector(k kind, items persistent.Vector) Value { return rt.Of(&vector{k, items}) }

// Chunk returns a Chunk of items, and keeps the slice.
func Chunk(items []Value) Value { return newVector(chunkKind, persistent.VectorOf(items)) }

// singleChunk makes a Chunk of one item in one allocation, since streams make one for each element.
func singleChunk(_ *vm.Thread, item Value) Value {
	single := &struct {
		vector
		storage [1]Value
	}{storage: [1]Value{item}}
	single.vector = vector{chunkKind, persistent.VectorOf(single.storage[:])}
	return rt.Of(&single.vector)
}

// nonEmptyChunk returns a NonEmptyChunk of one or more items, and keeps the slice.
func nonEmptyChunk(items []Value) Value {
	return newVector(nonEmptyChunkKind, persistent.VectorOf(items))
}

func (v *vector) kindOf() kind                 { return v.kind }
func (v *vector) length(*vm.Thread) int        { return v.items.Len() }
func (v *vector) at(_ *vm.Thread, i int) Value { return v.items.At(i) }

func (v *vector) slice(_ *vm.Thread, from, until int) Value {
	return v.with(v.items.Slice(from, until))
}

// with returns a collection like v that holds items, which may be none.
func (v *vector) with(items persistent.Vector) Value {
	if v.kind == nonEmptyChunkKind {
		return newVector(chunkKind, items)
	}
	return newVector(v.kind, items)
}

// Iterator implements vm.Iterable.
func (v *vector) Iterator() vm.Iterator { return &vectorIterator{items: &v.items} }

type vectorIterator struct {
	items *persistent.Vector
	run   []Value
	next  int // the index that follows run
}

// Next implements vm.Iterator.
func (it *vectorIterator) Next(*vm.Thread) (Value, bool) {
	if len(it.run) == 0 {
		if it.next == it.items.Len() {
			return end()
		}
		it.run = it.items.Run(it.next)
		it.next += len(it.run)
	}
	item := it.run[0]
	it.run = it.run[1:]
	return item, true
}

// arraySeq, asciiString and wideString give the machine's own sequences the methods of indexed.
type (
	arraySeq    vm.ArraySeq
	asciiString string
	wideString  vm.WideString
)

func (s *arraySeq) length(*vm.Thread) int        { return len(s.Items) }
func (s *arraySeq) at(_ *vm.Thread, i int) Value { return s.Items[i] }

func (s *arraySeq) slice(_ *vm.Thread, from, until int) Value {
	return rt.Of(&vm.ArraySeq{Items: s.Items[from:until]})
}

func (s asciiString) length(*vm.Thread) int        { return len(s) }
func (s asciiString) at(_ *vm.Thread, i int) Value { return rt.Char(uint16(s[i])) }

func (s asciiString) slice(_ *vm.Thread, from, until int) Value { return rt.Of(string(s[from:until])) }

func (s *wideString) length(*vm.Thread) int        { return len(s.Units) }
func (s *wideString) at(_ *vm.Thread, i int) Value { return rt.Char(s.Units[i]) }

func (s *wideString) slice(_ *vm.Thread, from, until int) Value {
	return vm.StringOfUnits(s.Units[from:until:until])
}

func stringOf(t *vm.Thread, chars []Value) Value {
	units := make([]uint16, len(chars))
	for i, char := range chars {
		units[i] = uint16(t.Int(char))
	}
	return vm.StringOfUnits(units)
}
