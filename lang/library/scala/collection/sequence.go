package collection

import (
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/persistent"
	rt "zrepl/runtime"
)

// The operations that go by position. Each has a general form, after the shortcuts of the kinds that have one.

// first returns the first element, and false if there is none.
func first(t *vm.Thread, self Value) (Value, bool) {
	switch c := self.Ref().(type) {
	case *cons:
		return c.head, true
	case *iterator:
		return c.peek(t)
	case *keyed:
		if own, ok := c.table.(*sharedTable); ok {
			e, found := own.use(t, rt.Read).entries(t)() // with no snapshot, as the iterator of a TrieMap takes
			return c.kind.itemOf(e), found
		}
	}
	if seq, ok := asIndexed(t, self); ok && seq.length(t) > 0 {
		return seq.at(t, 0), true
	}
	return iterate(t, self).Next(t)
}

func isEmpty(t *vm.Thread, self Value) bool {
	switch c := self.Ref().(type) {
	case *cons:
		return false
	case *iterator:
		return !c.hasNext(t)
	case *lazyList:
		return !c.force(t)
	}
	if size := knownSize(t, self); size >= 0 {
		return size == 0
	}
	in := iterate(t, self)
	return !hasNext(t, &in)
}

func head(t *vm.Thread, self Value) Value {
	item, ok := first(t, self)
	if !ok {
		failEmpty(t, kindOf(t, self), "head")
	}
	return item
}

func last(t *vm.Thread, self Value) Value {
	if seq, ok := asIndexed(t, self); ok && seq.length(t) > 0 {
		return seq.at(t, seq.length(t)-1)
	}
	if k, ok := self.Ref().(*keyed); ok {
		if e, found := k.lastEntry(t); found {
			return k.kind.itemOf(e)
		}
	}
	item, ok := reduce(t, self, func(_, later Value) Value { return later })
	if !ok {
		failEmpty(t, kindOf(t, self), "last")
	}
	return item
}

func tail(t *vm.Thread, self Value) Value {
	if isEmpty(t, self) {
		failEmpty(t, kindOf(t, self), "tail")
	}
	switch c := self.Ref().(type) {
	case *lazyList:
		return rt.Of(c.tail)
	case *keyed:
		if c.kind == hashSetKind || c.kind == hashMapKind {
			return removed(t, self, c.kind.entryOf(t, head(t, self)).Key)
		}
	case *vm.Instance:
		return t.Invoke(self, "drop", rt.Int(1))
	}
	return slice(t, self, 1, unbounded)
}

func allButLast(t *vm.Thread, self Value) Value {
	if isEmpty(t, self) {
		failEmpty(t, kindOf(t, self), "init")
	}
	if kindOf(t, self).isLazy() {
		return t.Invoke(self, "dropRight", rt.Int(1))
	}
	return slice(t, self, 0, sizeUpTo(t, self, unbounded)-1)
}

// slice accepts any bounds, and cuts them down to the collection's.
func slice(t *vm.Thread, self Value, from, until int) Value {
	from = max(from, 0)
	if seq, ok := asIndexed(t, self); ok {
		from = min(from, seq.length(t))
		return seq.slice(t, from, max(from, min(until, seq.length(t))))
	}
	switch c := self.Ref().(type) {
	case *cons:
		if until == unbounded {
			return c.drop(from).value()
		}
	case *lazyList:
		if until == unbounded {
			return rt.Of(c.drop(from))
		}
		if until <= from {
			return emptyLazyList()
		}
	case *iterator:
		if until == unbounded && c.drop(t, from) {
			return self
		}
	case *keyed:
		if c.kind.isSorted() {
			return sameTarget(t, self).ofTree(c.sorted(t).tree.Slice(from, until))
		}
	}
	return sameTarget(t, self).derive(t, self, func(_ *vm.Thread, in vm.Iterator) vm.Iterator { return sliced(in, from, until) })
}

func span(t *vm.Thread, self, p Value) Value {
	length := prefixLength(t, self, p)
	return vm.NewTuple(slice(t, self, 0, length), slice(t, self, length, unbounded))
}

func elementAt(t *vm.Thread, self, index Value) Value {
	if seq, ok := asIndexed(t, self); ok {
		return seq.at(t, checkIndex(t, kindOf(t, self), index, seq.length(t)))
	}
	i := t.Int(index)
	if list, ok := self.Ref().(*cons); ok {
		if list = list.drop(i); list != nil && i >= 0 {
			return list.head
		}
	} else if item, ok := iterateFrom(t, self, i).Next(t); ok && i >= 0 {
		return item
	}
	return failIndex(t, kindOf(t, self), i, 0)
}

func updated(t *vm.Thread, self, index, item Value) Value {
	i := t.Int(index)
	if size := sizeUpTo(t, self, max(i, 0)+1); i < 0 || i >= size {
		failUpdated(t, kindOf(t, self), i, sizeUpTo(t, self, unbounded))
	}
	switch c := self.Ref().(type) {
	case *vector:
		return c.with(c.items.Updated(i, item))
	case *cons:
		return listFrom(t, sliced(c.Iterator(), 0, i), &cons{item, c.drop(i + 1)}).value()
	}
	items := ItemsOf(t, self)
	items[checkIndex(t, kindOf(t, self), index, len(items))] = item
	return mappedTarget(t, self).of(t, items)
}

// asVector returns the elements of any collection as a persistent vector.
func asVector(t *vm.Thread, source Value) persistent.Vector {
	if v, ok := source.Ref().(*vector); ok {
		return v.items
	}
	return persistent.VectorOf(ItemsOf(t, source))
}

func joinVectors(t *vm.Thread, like *vector, a, b persistent.Vector) Value {
	CheckSize(t, a.Len()+b.Len())
	return like.with(a.Concat(b))
}

func concat(t *vm.Thread, self, suffix Value) Value {
	switch c := self.Ref().(type) {
	case *cons, emptyList:
		return prependedAll(t, target{kind: listKind}.convert(t, suffix), self)
	case *vector:
		return joinVectors(t, c, c.items, asVector(t, suffix))
	case *keyed:
		if c.kind.isSet() && !c.kind.isSorted() {
			return union(t, self, suffix)
		}
	}
	return followedBy(t, self, mappedTarget(t, self).operand(t, suffix))
}

func prependedAll(t *vm.Thread, self, prefix Value) Value {
	switch c := self.Ref().(type) {
	case *cons, emptyList:
		return listFrom(t, iterate(t, prefix), asList(t, self)).value()
	case *vector:
		return joinVectors(t, c, asVector(t, prefix), c.items)
	}
	return mappedTarget(t, self).joined(t, prefix, self)
}

func single(item Value) Value { return rt.Of(&cons{head: item}) }

func appended(t *vm.Thread, self, item Value) Value {
	if v, ok := self.Ref().(*vector); ok {
		CheckSize(t, v.items.Len()+1)
		return v.with(v.items.Append(item))
	}
	return concat(t, self, single(item))
}

func prepended(t *vm.Thread, self, item Value) Value {
	switch c := self.Ref().(type) {
	case *cons, emptyList:
		return prependToList(t, self, item)
	case *vector:
		CheckSize(t, c.items.Len()+1)
		return c.with(c.items.Prepend(item))
	case *lazyList:
		return rt.Of(&lazyList{head: item, tail: c})
	}
	return prependedAll(t, self, single(item))
}

func prependToList(t *vm.Thread, self, item Value) Value { return rt.Of(&cons{item, asList(t, self)}) }

func reverse(t *vm.Thread, self Value) Value {
	if r, ok := self.Ref().(*numberRange); ok {
		return r.reverse()
	}
	items := ItemsOf(t, self)
	slices.Reverse(items)
	return sameTarget(t, self).of(t, items)
}

// reverseIterator goes backwards from the element before an index, or else from the last.
func reverseIterator(t *vm.Thread, self Value, until int) Value {
	seq, ok := asIndexed(t, self)
	if !ok {
		seq = &arraySeq{Items: drain(t, sliced(iterate(t, self), 0, until), 0)}
	}
	size := min(seq.length(t), max(until, 0))
	return Iterator(counted(size, func(t *vm.Thread, i int) Value { return seq.at(t, size-1-i) }))
}

// clone copies a mutable collection.
func clone(t *vm.Thread, self Value) Value {
	if k, ok := keyedOf(t, self); ok {
		return rt.Of(k.fork(t))
	}
	return slice(t, self, 0, unbounded)
}
