package collection

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// view is a collection that computes its elements afresh at each use. Those of sequences and maps are custom collections.
type view struct {
	opener func(t *vm.Thread) vm.Iterator
}

func (*view) kindOf() kind { return viewKind }

// Iterator implements vm.Iterable.
func (v *view) Iterator() vm.Iterator { return deferred(v.opener) }

func (v *view) open(t *vm.Thread) vm.Iterator {
	t.Nest()
	in := v.opener(t)
	t.Unnest()
	return in
}

func viewOf(_ *vm.Thread, self Value) Value {
	return rt.Of(&view{func(t *vm.Thread) vm.Iterator { return iterate(t, self) }})
}

// postponed builds a lazy collection like self from the iterator that a function makes, once its elements are needed.
func postponed(t *vm.Thread, self, elements Value) Value {
	open := func(t *vm.Thread) vm.Iterator { return iterate(t, t.Apply(elements)) }
	if to := mappedTarget(t, self); to.kind != viewKind {
		return to.from(t, deferred(open))
	}
	return rt.Of(&view{open})
}

// operand returns the other collection of an operation. A view reads that at each use, so it remembers an iterator.
func (to target) operand(t *vm.Thread, other Value) Value {
	if to.kind == viewKind && kindOf(t, other) == iteratorKind {
		return to.from(t, iterate(t, other))
	}
	return other
}
