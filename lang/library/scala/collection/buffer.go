package collection

import (
	"math"
	"slices"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// buffer is any of the growable sequences: ArrayBuffer, ListBuffer, ArrayDeque, Queue, Stack and PriorityQueue.
// It grows and shrinks at both ends in amortised constant time.
type buffer struct {
	kind kind
	// store holds the elements from index start on. The slots before them are room to prepend.
	store []Value
	start int
	// resizes counts the changes of length, so that an iterator can notice one.
	resizes  int
	ordering Value
}

func newBuffer(t *vm.Thread, to target, items []Value) Value {
	b := &buffer{kind: to.kind, store: items, ordering: to.ordering}
	if b.kind == priorityQueueKind {
		b.heapify(t, 0)
	}
	return rt.Of(b)
}

// slots returns the elements in place, after declaring an access to them.
func (b *buffer) slots(t *vm.Thread, access rt.EventKind) []Value {
	t.Fiber.TouchPlain(access, b, 0)
	return b.store[b.start:]
}

func (b *buffer) kindOf() kind            { return b.kind }
func (b *buffer) length(t *vm.Thread) int { return len(b.slots(t, rt.Read)) }

// at checks the bounds again, since the function that a loop calls may have shortened the buffer.
func (b *buffer) at(t *vm.Thread, i int) Value {
	items := b.slots(t, rt.Read)
	return items[checkIndex(t, b.kind, rt.Int(i), len(items))]
}

func (b *buffer) slice(t *vm.Thread, from, until int) Value {
	return sameTarget(t, rt.Of(b)).of(t, slices.Clone(b.slots(t, rt.Read)[from:until]))
}

// Iterator implements vm.Iterable.
func (b *buffer) Iterator() vm.Iterator {
	i, size, resizes := 0, len(b.store)-b.start, b.resizes
	return step(func(t *vm.Thread) (Value, bool) {
		items := b.slots(t, rt.Read)
		if b.resizes != resizes && (b.kind == arrayBufferKind || b.kind == listBufferKind) {
			t.Throw("java.util.ConcurrentModificationException", "mutation occurred during iteration")
		}
		if i >= min(size, len(items)) {
			return end()
		}
		i++
		return items[i-1], true
	})
}

// splice replaces the elements from index from up to until with added.
func (b *buffer) splice(t *vm.Thread, from, until int, added ...Value) {
	size, growth := len(b.slots(t, rt.Wrote)), len(added)-(until-from)
	CheckSize(t, size+growth)
	b.resizes++
	switch {
	case from == size && len(b.store) == cap(b.store):
		// Growing leaves the room at the front behind, so a queue does not keep what has passed through it.
		b.store, b.start = append(b.store[b.start:], added...), 0
	case from > 0 || until == size:
		b.store = slices.Replace(b.store, b.start+from, b.start+until, added...)
	default:
		if growth > b.start {
			room := growth + size
			b.store, b.start = append(make([]Value, room, room+size), b.store[b.start:]...), room
		}
		clear(b.store[b.start : b.start+until])
		b.start -= growth
		copy(b.store[b.start:], added)
	}
}

func bufferAdd(t *vm.Thread, self, item Value) Value {
	b := stored[*buffer](t, self, "addOne")
	size := b.length(t)
	b.splice(t, size, size, item)
	if b.kind == priorityQueueKind {
		b.siftUp(t, size)
	}
	return self
}

func bufferUpdate(t *vm.Thread, self, index, item Value) Value {
	b := stored[*buffer](t, self, "update")
	items := b.slots(t, rt.Wrote)
	items[checkIndex(t, arrayBufferKind, index, len(items))] = item
	return rt.Unit()
}

// bufferPatch replaces a stretch of the buffer, cut down to its bounds, with the elements of a collection.
func bufferPatch(t *vm.Thread, self, from, added, replaced Value) Value {
	b, items := stored[*buffer](t, self, "patchInPlace"), ItemsOf(t, added)
	start := min(max(t.Int(from), 0), b.length(t))
	b.splice(t, start, min(start+max(t.Int(replaced), 0), b.length(t)), items...)
	return self
}

func bufferRemove(t *vm.Thread, self, index Value) Value {
	b := stored[*buffer](t, self, "remove")
	i := checkIndex(t, arrayBufferKind, index, b.length(t))
	item := b.at(t, i)
	b.splice(t, i, i+1)
	return item
}

func bufferPrepend(t *vm.Thread, self, item Value) Value {
	stored[*buffer](t, self, "prepend").splice(t, 0, 0, item)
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
