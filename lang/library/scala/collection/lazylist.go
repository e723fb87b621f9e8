package collection

import (
	"strings"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// lazyList is a cell of a LazyList, computed at most once.
type lazyList struct {
	// compute gives the head and the tail, or a nil tail for the end. It is nil once it has done so.
	compute   func(t *vm.Thread) (Value, *lazyList)
	computing *rt.Fiber
	head      Value
	tail      *lazyList
	// contested is set in a search if computing the cell had effects, since it then matters which fiber came first.
	contested bool
}

func lazyListOf(source vm.Iterator) *lazyList {
	var compute func(t *vm.Thread) (Value, *lazyList)
	compute = func(t *vm.Thread) (Value, *lazyList) {
		if item, ok := source.Next(t); ok {
			return item, &lazyList{compute: compute}
		}
		return Value{}, nil
	}
	return &lazyList{compute: compute}
}

func asLazyList(t *vm.Thread, arg Value) *lazyList { return vm.As[*lazyList](t, arg, "a LazyList") }

// force computes the cell, and reports whether it holds an element.
func (l *lazyList) force(t *vm.Thread) bool {
	if l.compute != nil {
		l.fill(t)
	} else if l.contested {
		t.Fiber.Touch(rt.Read, l)
	}
	return l.tail != nil
}

func (l *lazyList) fill(t *vm.Thread) {
	if l.computing == t.Fiber {
		t.Throw("java.lang.RuntimeException", "LazyList evaluation depends on its own result (self-reference); see docs for more info")
	}
	l.computing = t.Fiber
	defer func() { l.computing = nil }()
	l.contested = t.Contested(l, func() {
		if head, tail := l.compute(t); l.compute != nil {
			l.head, l.tail, l.compute = head, tail, nil
		}
	})
}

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
func (l *lazyList) Iterator() vm.Iterator {
	return step(func(t *vm.Thread) (Value, bool) {
		cell := l
		if !cell.force(t) {
			return end()
		}
		l = cell.tail
		return cell.head, true
	})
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
