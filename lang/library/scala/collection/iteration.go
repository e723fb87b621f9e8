package collection

import (
	"iter"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// step is an iterator written as a function. It may be called again after it has reported the end.
type step func(t *vm.Thread) (Value, bool)

// Next implements vm.Iterator.
func (s step) Next(t *vm.Thread) (Value, bool) {
	t.Nest()
	item, ok := s(t)
	t.Unnest()
	return item, ok
}

func end() (Value, bool) { return Value{}, false }

func over(items []Value) vm.Iterator { return &vm.SliceIterator{Rest: items} }

// deferred is an iterator that is opened when its first element is asked for.
func deferred(open func(t *vm.Thread) vm.Iterator) step {
	var source vm.Iterator
	return func(t *vm.Thread) (Value, bool) {
		if source == nil {
			source = open(t)
		}
		return source.Next(t)
	}
}

// counter yields at(0), at(1) and so on, short of count.
type counter struct {
	next, count int
	at          func(t *vm.Thread, i int) Value
}

func counted(count int, at func(t *vm.Thread, i int) Value) *counter { return &counter{0, count, at} }

// Next implements vm.Iterator.
func (c *counter) Next(t *vm.Thread) (Value, bool) {
	if c.next >= c.count {
		return end()
	}
	c.next++
	return c.at(t, c.next-1), true
}

// iterate is Thread.Iterate, with shortcuts for the strings that another package owns.
func iterate(t *vm.Thread, source Value) vm.Iterator {
	if iterable, ok := source.Ref().(vm.Iterable); ok {
		return iterable.Iterator()
	}
	if text, ok := asIndexed(t, source); ok && !isCustom(source) {
		return counted(text.length(t), text.at)
	}
	return t.Iterate(source)
}

// Each ranges over the elements of a collection.
func Each(t *vm.Thread, source Value) iter.Seq[Value] {
	return func(yield func(Value) bool) { visit(t, source, yield) }
}

// visit is apart from Each so that Go inlines that, and keeps the variables of its loops off the heap.
func visit(t *vm.Thread, source Value, yield func(Value) bool) {
	pass := PassOver(t, source)
	for item, ok := pass.Next(t); ok && yield(item); item, ok = pass.Next(t) {
		t.Burn()
	}
}

// rest ranges over what an iterator has left.
func rest(t *vm.Thread, source vm.Iterator) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for item, ok := source.Next(t); ok && yield(item); item, ok = source.Next(t) {
			t.Burn()
		}
	}
}

// drain returns what an iterator has left, in a new slice.
func drain(t *vm.Thread, source vm.Iterator, expected int) []Value {
	CheckSize(t, expected)
	items := make([]Value, 0, max(expected, 0))
	for item := range rest(t, source) {
		CheckSize(t, len(items)+1)
		items = append(items, item)
	}
	return items
}

// ItemsOf returns the elements of a collection. Unlike Thread.Items it always gives a new slice, sized at once if it can.
func ItemsOf(t *vm.Thread, source Value) []Value {
	switch c := source.Ref().(type) {
	case *cons:
		items := make([]Value, c.length())
		for i := range items {
			items[i], c = c.head, c.tail
		}
		return items
	case *vector:
		return c.items.Items()
	}
	return drain(t, iterate(t, source), knownSize(t, source))
}

// indexed is a sequence whose length and elements are at hand. Its callers check the bounds.
type indexed interface {
	length(t *vm.Thread) int
	at(t *vm.Thread, i int) Value
	slice(t *vm.Thread, from, until int) Value
}

func asIndexed(t *vm.Thread, v Value) (indexed, bool) {
	switch c := v.Ref().(type) {
	case indexed:
		return c, true
	case *vm.ArraySeq:
		return (*arraySeq)(c), true
	case string:
		return asciiString(c), true
	case *vm.WideString:
		return (*wideString)(c), true
	case *vm.Instance:
		return (*customSeq)(c), t.IsInstance(v, general+"IndexedSeq")
	}
	return nil, false
}

// knownSize returns the size of a collection, or -1 if it would have to be counted.
func knownSize(t *vm.Thread, source Value) int {
	switch c := source.Ref().(type) {
	case emptyList:
		return 0
	case *keyed:
		return c.table.size(t)
	case *iterator:
		if source, ok := c.source.(*counter); ok && source.count != unbounded && !c.hasAhead {
			t.Fiber.Touch(rt.Read, c)
			return max(source.count-source.next, 0)
		}
	}
	if seq, ok := asIndexed(t, source); ok {
		return seq.length(t)
	}
	return -1
}

// iterator is Scala's Iterator: it adds hasNext to a vm.Iterator by reading one element ahead.
type iterator struct {
	source   vm.Iterator
	ahead    Value
	hasAhead bool
	// depth counts the reads in progress, of which there are several if the iterator is defined by itself.
	depth int
}

// Iterator returns the Iterator that reads from source.
func Iterator(source vm.Iterator) Value {
	if own, ok := source.(*iterator); ok {
		return rt.Of(own)
	}
	return rt.Of(&iterator{source: source})
}

func (*iterator) kindOf() kind { return iteratorKind }

// Iterator implements vm.Iterable.
func (it *iterator) Iterator() vm.Iterator { return it }

// Next implements vm.Iterator.
func (it *iterator) Next(t *vm.Thread) (Value, bool) {
	item, ok := it.peek(t)
	it.hasAhead = false
	return item, ok
}

func (it *iterator) peek(t *vm.Thread) (Value, bool) {
	t.Fiber.TouchPlain(rt.Wrote, it, 0)
	if !it.hasAhead {
		if it.depth++; it.depth > t.MaxDepth {
			t.Stop(vm.Limit, "stack overflow: an iterator needs its own next element", "")
		}
		it.ahead, it.hasAhead = it.source.Next(t)
		it.depth = 0
	}
	return it.ahead, it.hasAhead
}

// view is a collection that computes its elements afresh at each use.
type view struct {
	kind kind
	open func(t *vm.Thread) vm.Iterator
}

func (v *view) kindOf() kind { return v.kind }

// Iterator implements vm.Iterable.
func (v *view) Iterator() vm.Iterator { return deferred(v.open) }
