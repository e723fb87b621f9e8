package collection

import (
	"strings"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// lazyList is a cell of a LazyList, computed at most once.
type lazyList struct {
	// compute gives the head and the tail, or a nil tail for the end. It is nil once it has done so.
	compute func(t *vm.Thread) (Value, *lazyList)
	head    Value
	tail    *lazyList
	// done is a lazy place, so that a fiber waits for another that is computing the cell, and a search hears of both.
	done        Value
	isComputing bool
}

func emptyLazyList() Value { return rt.Of(&lazyList{}) }

// lazyListOf returns the elements of source. If that reads them from another LazyList, cursor is its place there.
func lazyListOf(source vm.Iterator, cursor *lazyCursor) *lazyList {
	var compute func(t *vm.Thread) (Value, *lazyList)
	compute = func(t *vm.Thread) (Value, *lazyList) {
		if cursor != nil && cursor.unsettled != nil {
			cursor.next = cursor.unsettled // The last attempt threw, so this one starts from the same element.
		}
		item, ok := source.Next(t)
		if cursor != nil {
			settle(cursor)
		}
		if !ok {
			return Value{}, nil
		}
		return item, &lazyList{compute: compute}
	}
	return &lazyList{compute: compute}
}

func asLazyList(t *vm.Thread, arg Value) *lazyList { return vm.As[*lazyList](t, arg, "a LazyList") }

// force computes the cell, and reports whether it holds an element.
func (l *lazyList) force(t *vm.Thread) bool {
	if l.compute != nil {
		t.FillLazy(&l.done, func() Value { return l.fill(t) })
	}
	t.ReadLazy(&l.done)
	return l.tail != nil
}

func (l *lazyList) fill(t *vm.Thread) Value {
	if l.isComputing {
		t.Throw("java.lang.RuntimeException", "LazyList evaluation depends on its own result (self-reference); see docs for more info")
	}
	l.isComputing = true
	defer func() { l.isComputing = false }()
	l.head, l.tail = l.compute(t)
	l.compute = nil
	return rt.Unit()
}

func (l *lazyList) isKnownEmpty(t *vm.Thread) bool { return l.compute == nil && !l.force(t) }

// lazily is the LazyList that is whichever one find returns, which is not called until it is needed.
func lazily(find func(t *vm.Thread) *lazyList) *lazyList {
	return &lazyList{compute: func(t *vm.Thread) (Value, *lazyList) {
		t.Nest()
		found := find(t)
		found.force(t)
		t.Unnest()
		return found.head, found.tail
	}}
}

func (l *lazyList) drop(count int) *lazyList {
	return lazily(func(t *vm.Thread) *lazyList {
		for ; count > 0 && l.force(t); count-- {
			l = l.tail
			t.Burn()
		}
		return l
	})
}

func (*lazyList) kindOf() kind { return lazyListKind }

// Iterator implements vm.Iterable.
func (l *lazyList) Iterator() vm.Iterator { return &lazyCursor{next: l} }

type lazyCursor struct {
	next *lazyList
	// unsettled is the cell that was read last, until its reader has made something of it.
	unsettled *lazyList
}

// settle says that the element which an iterator yielded last need not be read again, whatever fails later.
func settle(in vm.Iterator) {
	if cursor, ok := in.(*lazyCursor); ok {
		cursor.unsettled = nil
	}
}

func (c *lazyCursor) hasNext(t *vm.Thread) bool {
	c.unsettled = nil
	t.Nest()
	more := c.next.force(t)
	t.Unnest()
	return more
}

// Next implements vm.Iterator.
func (c *lazyCursor) Next(t *vm.Thread) (Value, bool) {
	cell := c.next
	if !c.hasNext(t) {
		return end()
	}
	c.next, c.unsettled = cell.tail, cell
	return cell.head, true
}

// forceAll computes every cell. It stops at a cycle, which a second cursor at half the speed finds.
func forceAll(t *vm.Thread, self Value) Value {
	behind := asLazyList(t, self)
	for cell, count := behind, 1; cell.force(t) && cell.tail != behind; cell, count = cell.tail, count+1 {
		if count%2 == 0 {
			behind = behind.tail
		}
		CheckSize(t, count)
		t.Burn()
	}
	return self
}

func lazyCons(_ *vm.Thread, head, tail Value) Value {
	return rt.Of(&lazyList{compute: func(t *vm.Thread) (Value, *lazyList) {
		return t.Force(head), lazily(func(t *vm.Thread) *lazyList { return asLazyList(t, t.Force(tail)) })
	}})
}

// lazyListString shows the elements that have been computed, and computes no more.
func lazyListString(t *vm.Thread, self Value) Value {
	var shown []string
	seen := map[*lazyList]bool{}
	cell := asLazyList(t, self)
	for ; cell.tail != nil && !seen[cell.tail]; cell = cell.tail {
		seen[cell.tail] = true
		shown = append(shown, t.Show(cell.head))
	}
	if cell.compute != nil {
		shown = append(shown, "<not computed>")
	} else if cell.tail != nil {
		shown = append(shown, "<cycle>")
	}
	return vm.String("LazyList(" + strings.Join(shown, ", ") + ")")
}
