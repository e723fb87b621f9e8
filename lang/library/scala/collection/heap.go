package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// A PriorityQueue is a buffer kept as a binary max-heap. It sifts as Scala's does, since that decides
// both how it prints and which of two equal elements leaves first.

func (b *buffer) below(t *vm.Thread, i, j int) bool {
	return core.Compare(t, b.ordering, b.at(t, i), b.at(t, j)) < 0
}

func (b *buffer) swap(t *vm.Thread, i, j int) {
	first, second := b.at(t, i), b.at(t, j)
	items := b.slots(t, rt.Wrote)
	items[i], items[j] = second, first
}

func (b *buffer) siftUp(t *vm.Thread, i int) {
	for ; i > 0 && b.below(t, (i-1)/2, i); i = (i - 1) / 2 {
		b.swap(t, i, (i-1)/2)
	}
}

func (b *buffer) siftDown(t *vm.Thread, i int) {
	for child := 2*i + 1; child < b.length(t); i, child = child, 2*child+1 {
		if child+1 < b.length(t) && b.below(t, child, child+1) {
			child++
		}
		if !b.below(t, i, child) {
			return
		}
		b.swap(t, i, child)
	}
}

// heapify restores the heap after elements were appended from the given index on.
func (b *buffer) heapify(t *vm.Thread, from int) {
	size := b.length(t)
	if from <= 1 {
		for i := size/2 - 1; i >= 0; i-- {
			b.siftDown(t, i)
		}
		return
	}
	for i := from; i < size; i++ {
		b.siftUp(t, i)
	}
}

func heapAddAll(t *vm.Thread, self, added Value) Value {
	heap, items := self.Ref().(*buffer), ItemsOf(t, added)
	size := heap.length(t)
	heap.splice(t, size, size, items...)
	heap.heapify(t, size)
	return self
}

func heapDequeue(t *vm.Thread, self Value) Value {
	heap := self.Ref().(*buffer)
	last := heap.length(t) - 1
	if last < 0 {
		t.Throw(noSuchElement, "no element to remove from heap")
	}
	top := heap.at(t, 0)
	heap.swap(t, 0, last)
	heap.splice(t, last, last+1)
	heap.siftDown(t, 0)
	return top
}
