package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/shared"
	rt "zrepl/runtime"
)

// iterator is Scala's Iterator.
type iterator struct{ reader shared.Plain[reader] }

type reader struct {
	source vm.Iterator
	// depth counts the reads in progress, of which there are several if the iterator is defined by itself.
	depth int
}

// Iterator returns the Iterator that reads from source.
func Iterator(source vm.Iterator) Value {
	if own, ok := source.(*iterator); ok {
		return rt.Of(own)
	}
	return rt.Of(&iterator{shared.PlainOf(reader{source: source})})
}

func (*iterator) kindOf() kind { return iteratorKind }

// Iterator implements vm.Iterable.
func (it *iterator) Iterator() vm.Iterator { return it }

func (it *iterator) source(t *vm.Thread, access rt.EventKind) vm.Iterator {
	return it.reader.Use(t, access).source
}

// enter begins a read, which ends when the caller resets the depth.
func (it *iterator) enter(t *vm.Thread) *reader {
	r := it.reader.Use(t, rt.Wrote)
	if r.depth++; r.depth > t.MaxDepth {
		t.Stop(vm.Limit, "stack overflow: an iterator needs its own next element", "")
	}
	return r
}

// Next implements vm.Iterator.
func (it *iterator) Next(t *vm.Thread) (Value, bool) {
	r := it.enter(t)
	item, ok := r.source.Next(t)
	r.depth = 0
	return item, ok
}

func (it *iterator) hasNext(t *vm.Thread) bool {
	r := it.enter(t)
	more := hasNext(t, &r.source)
	r.depth = 0
	return more
}

// peek returns the next element without taking it.
func (it *iterator) peek(t *vm.Thread) (Value, bool) {
	r := it.enter(t)
	ahead, ok := r.source.(*lookahead)
	if !ok {
		ahead = &lookahead{source: r.source}
		r.source = ahead
	}
	more := ahead.hold(t)
	r.depth = 0
	return ahead.item, more
}

// drop leaves out the next elements without another layer of iterator, and reports false if it cannot.
func (it *iterator) drop(t *vm.Thread, count int) bool {
	source := it.source(t, rt.Wrote)
	if s, ok := source.(*slicing); ok && s.left == unbounded {
		s.skipped += count
		return true
	}
	return skip(source, count)
}

// foreseeing is an iterator that can tell whether it has another element, which it computes only if it must.
type foreseeing interface {
	vm.Iterator
	hasNext(t *vm.Thread) bool
}

// hasNext reports whether an iterator has another element. It may replace the iterator with one that has read ahead.
func hasNext(t *vm.Thread, in *vm.Iterator) bool {
	own, ok := (*in).(foreseeing)
	if !ok {
		if left := remaining(t, *in); left >= 0 {
			return left > 0
		}
		own = &lookahead{source: *in}
		*in = own
	}
	t.Nest()
	more := own.hasNext(t)
	t.Unnest()
	return more
}

// lookahead foresees by reading one element early.
type lookahead struct {
	source vm.Iterator
	item   Value
	isHeld bool
}

func (l *lookahead) hasNext(t *vm.Thread) bool {
	if own, ok := l.source.(foreseeing); ok && !l.isHeld {
		return own.hasNext(t)
	}
	return l.hold(t)
}

// hold reads the next element unless it has done so, and reports whether there is one.
func (l *lookahead) hold(t *vm.Thread) bool {
	if !l.isHeld {
		l.item, l.isHeld = l.source.Next(t)
	}
	return l.isHeld
}

// Next implements vm.Iterator.
func (l *lookahead) Next(t *vm.Thread) (Value, bool) {
	if !l.isHeld {
		return l.source.Next(t)
	}
	l.isHeld = false
	return l.item, true
}

// foreseen is a foreseeing iterator written as two functions.
type foreseen struct {
	step
	more func(t *vm.Thread) bool
}

func (f foreseen) hasNext(t *vm.Thread) bool { return f.more(t) }

// remaining returns how many elements an iterator has left, or -1 if they would have to be counted.
func remaining(t *vm.Thread, in vm.Iterator) int {
	switch c := in.(type) {
	case *iterator:
		return remaining(t, c.source(t, rt.Read))
	case *mapping:
		t.Nest()
		left := remaining(t, c.in)
		t.Unnest()
		return left
	case *positions:
		return max(c.until-c.next, 0)
	case *vectorIterator:
		return len(c.run) + c.items.Len() - c.next
	case *vm.SliceIterator:
		return len(c.Rest)
	case *vm.Ints:
		return c.Left
	case *counter:
		if c.count != unbounded {
			return max(c.count-c.next, 0)
		}
	}
	return -1
}

// skip moves an iterator on in constant time, and reports false if it is not of a sort that can be.
func skip(in vm.Iterator, count int) bool {
	switch c := in.(type) {
	case *positions:
		c.next += count
	case *bufferIterator:
		c.next += count
	case *vectorIterator:
		c.next, c.run = min(c.next-len(c.run)+count, c.items.Len()), nil
	case *vm.SliceIterator:
		c.Rest = c.Rest[min(count, len(c.Rest)):]
	case *vm.Ints:
		count = min(count, c.Left)
		c.Coming, c.Left = c.Coming+int64(count)*c.Step, c.Left-count
	default:
		return false
	}
	return true
}

func next(t *vm.Thread, self Value) Value {
	item, ok := iterate(t, self).Next(t)
	if !ok {
		t.Throw(noSuchElement, exhausted)
	}
	return item
}
