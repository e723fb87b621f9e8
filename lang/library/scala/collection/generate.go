package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// The iterators from which every companion builds its collections, and those that read a collection.

func tabulate(t *vm.Thread, size, f Value) Value {
	return Iterator(counted(t.Int(size), func(t *vm.Thread, i int) Value { return t.Apply(f, rt.Int(i)) }))
}

func continually(_ *vm.Thread, item Value) Value {
	return Iterator(step(func(t *vm.Thread) (Value, bool) { return t.Force(item), true }))
}

func iterateFunction(_ *vm.Thread, state, f Value) Value {
	return Iterator(counted(unbounded, func(t *vm.Thread, i int) Value {
		if i > 0 {
			state = t.Apply(f, state)
		}
		return state
	}))
}

func countFrom(t *vm.Thread, start, stride Value) Value {
	from, by := t.Int(start), t.Int(stride)
	return Iterator(counted(unbounded, func(_ *vm.Thread, i int) Value { return rt.Int(from + i*by) }))
}

func unfold(_ *vm.Thread, state, f Value) Value {
	more := true
	return Iterator(step(func(t *vm.Thread) (item Value, ok bool) {
		if more {
			if item, more = core.AsOption(t, t.Apply(f, state)); more {
				item, state = PairOf(t, item)
			}
		}
		return item, more
	}))
}

// iteratorOf reaches a class written in the language only if that is a sequence which defines apply and length instead.
func iteratorOf(t *vm.Thread, self Value) Value {
	if isCustom(self) {
		if !t.IsInstance(self, general+"SeqOps") {
			stored[vm.Iterable](t, self, "iterator")
		}
		return tabulate(t, t.Invoke(self, "length"), self)
	}
	return Iterator(iterate(t, self))
}

func next(t *vm.Thread, self Value) Value {
	item, ok := iterate(t, self).Next(t)
	if !ok {
		t.Throw(noSuchElement, exhausted)
	}
	return item
}

func viewOf(t *vm.Thread, self Value) Value {
	k := viewKind
	if _, ok := asIndexed(t, self); ok {
		k = indexedViewKind
	} else if t.IsInstance(self, general+"Seq") {
		k = seqViewKind
	}
	return rt.Of(&view{k, func(t *vm.Thread) vm.Iterator { return iterate(t, self) }})
}
