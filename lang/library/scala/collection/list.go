package collection

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// cons is a List. In Go the empty list is a nil *cons; as a Value it is emptyList, so that it has its own class.
type cons struct {
	head Value
	tail *cons
}

type emptyList struct{}

// List returns a List of items.
func List(items []Value) Value {
	var list listBuilder
	for i, item := range items {
		list.add(item, len(items)-i)
	}
	return list.first.value()
}

func (c *cons) value() Value {
	if c == nil {
		return rt.Of(emptyList{})
	}
	return rt.Of(c)
}

// asList returns the List that an argument must be.
func asList(t *vm.Thread, arg Value) *cons {
	if _, isEmpty := arg.Ref().(emptyList); isEmpty {
		return nil
	}
	return vm.As[*cons](t, arg, "a List")
}

func (c *cons) length() (count int) {
	for ; c != nil; c = c.tail {
		count++
	}
	return count
}

func (c *cons) drop(count int) *cons {
	for ; c != nil && count > 0; count-- {
		c = c.tail
	}
	return c
}

// mapped is map without an iterator, since no operation is more common.
func (c *cons) mapped(t *vm.Thread, f Value) Value {
	var list listBuilder
	for left := c.length(); c != nil; c, left = c.tail, left-1 {
		list.add(t.Apply(f, c.head), left)
	}
	return list.first.value()
}

func (*cons) kindOf() kind     { return listKind }
func (emptyList) kindOf() kind { return listKind }

// Iterator implements vm.Iterable.
func (c *cons) Iterator() vm.Iterator { return &listIterator{c} }

// Iterator implements vm.Iterable.
func (emptyList) Iterator() vm.Iterator { return &listIterator{} }

type listIterator struct{ rest *cons }

// Next implements vm.Iterator.
func (it *listIterator) Next(*vm.Thread) (Value, bool) {
	cell := it.rest
	if cell == nil {
		return end()
	}
	it.rest = cell.tail
	return cell.head, true
}

// listBuilder builds a List from front to back, allocating its cells in batches.
type listBuilder struct {
	first, last *cons
	spare       []cons
}

// maxBatch bounds how many dropped cells a list's tail can keep alive.
const maxBatch = 64

// add appends an item. The guess is how many more are coming, this one included.
func (b *listBuilder) add(item Value, guess int) {
	if len(b.spare) == 0 {
		b.spare = make([]cons, min(max(guess, 1), maxBatch))
	}
	cell := &b.spare[0]
	cell.head, b.spare = item, b.spare[1:]
	if b.last == nil {
		b.first = cell
	} else {
		b.last.tail = cell
	}
	b.last = cell
}

// listFrom returns the elements of source followed by tail, which is shared.
func listFrom(t *vm.Thread, source vm.Iterator, tail *cons) *cons {
	var list listBuilder
	count := 0
	for item := range rest(t, source) {
		count++
		CheckSize(t, count)
		list.add(item, count)
	}
	if count == 0 {
		return tail
	}
	list.last.tail = tail
	return list.first
}
