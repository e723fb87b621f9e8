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
	return Iterator(counted(unbounded, func(t *vm.Thread, _ int) Value { return t.Force(item) }))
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
		seq := (*customSeq)(self.Ref().(*vm.Instance))
		return Iterator(&positions{seq, 0, seq.length(t)})
	}
	return Iterator(iterate(t, self))
}
