package collection

import "zrepl/lang/eval/vm"

// zipping pairs the elements of two iterators.
type zipping struct {
	left, right vm.Iterator
	// isCareful makes it take no element that would find no partner, which only a lazy collection could show.
	isCareful bool
	// isReady saves asking again at each level of nested zips.
	isReady bool
}

func (z *zipping) hasNext(t *vm.Thread) bool {
	z.isReady = z.isReady || hasNext(t, &z.left) && hasNext(t, &z.right)
	return z.isReady
}

// Next implements vm.Iterator.
func (z *zipping) Next(t *vm.Thread) (Value, bool) {
	if z.isCareful && !z.hasNext(t) {
		return end()
	}
	z.isReady = false
	t.Nest()
	left, ok := z.left.Next(t)
	var right Value
	if ok {
		right, ok = z.right.Next(t)
	}
	if t.Unnest(); !ok {
		return end()
	}
	return vm.NewTuple(left, right), true
}

func zip(t *vm.Thread, self, that Value) Value {
	to := mappedTarget(t, self)
	that = to.operand(t, that)
	return to.derive(t, self, func(t *vm.Thread, in vm.Iterator) vm.Iterator {
		return &zipping{left: in, right: iterate(t, that), isCareful: to.kind.isLazy()}
	})
}

func zipAll(t *vm.Thread, self, that, leftPad, rightPad Value) Value {
	to := mappedTarget(t, self)
	that = to.operand(t, that)
	return to.derive(t, self, func(t *vm.Thread, in vm.Iterator) vm.Iterator {
		others := iterate(t, that)
		return foreseen{func(t *vm.Thread) (Value, bool) {
			left, hasLeft := in.Next(t)
			right, hasRight := others.Next(t)
			if !hasLeft {
				left = leftPad
			}
			if !hasRight {
				right = rightPad
			}
			return vm.NewTuple(left, right), hasLeft || hasRight
		}, func(t *vm.Thread) bool { return hasNext(t, &in) || hasNext(t, &others) }}
	})
}
