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

// deferred is an iterator that is opened when it is first used.
func deferred(open func(t *vm.Thread) vm.Iterator) vm.Iterator {
	var source vm.Iterator
	opened := func(t *vm.Thread) *vm.Iterator {
		if source == nil {
			source, open = open(t), nil
		}
		return &source
	}
	return foreseen{
		func(t *vm.Thread) (Value, bool) { return (*opened(t)).Next(t) },
		func(t *vm.Thread) bool { return hasNext(t, opened(t)) },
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
	item := c.at(t, c.next)
	c.next++
	return item, true
}

func (c *counter) hasNext(*vm.Thread) bool { return c.next < c.count }

// positions yields a stretch of an indexed sequence.
type positions struct {
	seq         indexed
	next, until int
}

// Next implements vm.Iterator.
func (p *positions) Next(t *vm.Thread) (Value, bool) {
	if p.next >= p.until {
		return end()
	}
	p.next++
	return p.seq.at(t, p.next-1), true
}

// iterate is Thread.Iterate, except that it starts at once on a collection that may change.
func iterate(t *vm.Thread, source Value) vm.Iterator {
	switch c := source.Ref().(type) {
	case *buffer:
		return c.open(t)
	case *keyed:
		return c.open(t)
	case *view:
		return c.open(t)
	case vm.Iterable:
		return c.Iterator()
	case *vm.Instance:
		return iterateCustom(t, source)
	}
	if text, ok := asIndexed(t, source); ok {
		return &positions{text, 0, text.length(t)}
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
		return (*customSeq)(c), t.IsInstance(v, general+"IndexedSeqOps")
	}
	return nil, false
}

// knownSize returns the size of a collection, or -1 if it would have to be counted.
func knownSize(t *vm.Thread, source Value) int {
	switch c := source.Ref().(type) {
	case *cons:
		return -1
	case emptyList:
		return 0
	case *keyed:
		return c.table.size(t)
	case *iterator:
		return remaining(t, c)
	case *lazyList:
		if c.isKnownEmpty(t) {
			return 0
		}
	case *vm.Instance:
		if t.IsInstance(source, general+"IterableOnce") {
			return t.Int(t.Invoke(source, "knownSize"))
		}
	}
	if seq, ok := asIndexed(t, source); ok {
		return seq.length(t)
	}
	return -1
}

// defaultKnownSize is the method knownSize, which a custom collection may override.
func defaultKnownSize(t *vm.Thread, self Value) Value {
	if isCustom(self) {
		return rt.Int(-1)
	}
	return rt.Int(knownSize(t, self))
}
