package collection

import (
	"math"
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/shared"
	rt "zrepl/runtime"
)

// buffer is any of the growable sequences: ArrayBuffer, ListBuffer, ArrayDeque, Queue, Stack and PriorityQueue.
type buffer struct {
	contents shared.Plain[deque]
	kind     kind
	ordering Value
}

func newBuffer(t *vm.Thread, to target, items []Value) Value {
	b := &buffer{shared.PlainOf(deque{store: items}), to.kind, to.ordering}
	if b.kind == priorityQueueKind {
		b.heapify(t, 0)
	}
	return rt.Of(b)
}

func (b *buffer) read(t *vm.Thread) *deque { return b.contents.Use(t, rt.Read) }

// write returns the contents for a change that adds at most so many elements.
func (b *buffer) write(t *vm.Thread, added int) *deque {
	d := b.contents.Use(t, rt.Wrote)
	CheckSize(t, d.size()+added)
	d.changes++
	d.list = nil
	return d
}

func (b *buffer) kindOf() kind            { return b.kind }
func (b *buffer) length(t *vm.Thread) int { return b.read(t).size() }

// at checks the bounds again, since the buffer may have shrunk since its caller did.
func (b *buffer) at(t *vm.Thread, i int) Value {
	items := b.read(t).items()
	return items[checkIndex(t, b.kind, rt.Int(i), len(items))]
}

func (b *buffer) slice(t *vm.Thread, from, until int) Value {
	items := b.read(t).items()
	return sameTarget(t, rt.Of(b)).of(t, slices.Clone(items[min(from, len(items)):min(until, len(items))]))
}

// list returns the elements as a List, which is the same one until they change.
func (b *buffer) list(t *vm.Thread) Value {
	d := b.read(t)
	if d.list == nil {
		d.list = asList(t, List(d.items()))
	}
	return d.list.value()
}

// Iterator implements vm.Iterable.
func (b *buffer) Iterator() vm.Iterator { return deferred(b.open) }

func (b *buffer) open(t *vm.Thread) vm.Iterator {
	d := b.read(t)
	return &bufferIterator{buffer: b, size: d.size(), changes: d.changes}
}

type bufferIterator struct {
	*buffer
	next, size, changes int
}

// ahead returns the elements that are still to come.
func (it *bufferIterator) ahead(t *vm.Thread) []Value {
	d := it.read(t)
	if d.changes != it.changes && (it.kind == arrayBufferKind || it.kind == listBufferKind) {
		t.Throw("java.util.ConcurrentModificationException", "mutation occurred during iteration")
	}
	until := min(it.size, d.size())
	return d.items()[min(it.next, until):until]
}

func (it *bufferIterator) hasNext(t *vm.Thread) bool { return len(it.ahead(t)) > 0 }

// Next implements vm.Iterator.
func (it *bufferIterator) Next(t *vm.Thread) (Value, bool) {
	items := it.ahead(t)
	if len(items) == 0 {
		return end()
	}
	it.next++
	return items[0], true
}

func bufferAdd(t *vm.Thread, self, item Value) Value {
	b := stored[*buffer](t, self, "addOne")
	d := b.write(t, 1)
	size := d.size()
	if d.splice(size, size, item); b.kind == priorityQueueKind {
		b.siftUp(t, size)
	}
	return self
}

func bufferAddAll(t *vm.Thread, self, added Value) Value {
	if !isCustom(self) {
		return bufferPatch(t, self, rt.Int(math.MaxInt32), added, rt.Int(0))
	}
	for _, item := range ItemsOf(t, added) {
		t.Invoke(self, "addOne", item)
	}
	return self
}

func bufferUpdate(t *vm.Thread, self, index, item Value) Value {
	items := stored[*buffer](t, self, "update").write(t, 0).items()
	items[checkIndex(t, arrayBufferKind, index, len(items))] = item
	return rt.Unit()
}

// bufferPatch replaces a stretch of the buffer, cut down to its bounds, with the elements of a collection.
func bufferPatch(t *vm.Thread, self, from, added, replaced Value) Value {
	b, items := stored[*buffer](t, self, "patchInPlace"), ItemsOf(t, added)
	if len(items) == 0 && t.Int(replaced) <= 0 {
		return self
	}
	d := b.write(t, len(items))
	start := min(max(t.Int(from), 0), d.size())
	d.splice(start, min(start+max(t.Int(replaced), 0), d.size()), items...)
	return self
}

func bufferRemove(t *vm.Thread, self, index Value) Value {
	d := stored[*buffer](t, self, "remove").write(t, 0)
	i := checkIndex(t, arrayBufferKind, index, d.size())
	item := d.items()[i]
	d.splice(i, i+1)
	return item
}

func bufferPrepend(t *vm.Thread, self, item Value) Value {
	stored[*buffer](t, self, "prepend").write(t, 1).splice(0, 0, item)
	return self
}
