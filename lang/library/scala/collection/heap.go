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
	items := b.write(t, 0).items()
	checkIndex(t, b.kind, rt.Int(max(i, j)), len(items))
	items[i], items[j] = items[j], items[i]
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
	d := heap.write(t, len(items))
	size := d.size()
	d.splice(size, size, items...)
	heap.heapify(t, size)
	return self
}

func heapDequeue(t *vm.Thread, self Value) Value {
	heap := self.Ref().(*buffer)
	d := heap.write(t, 0)
	items, last := d.items(), d.size()-1
	if last < 0 {
		t.Throw(noSuchElement, "no element to remove from heap")
	}
	top := items[0]
	items[0] = items[last]
	d.splice(last, last+1)
	heap.siftDown(t, 0)
	return top
}
