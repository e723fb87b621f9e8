package collection

import (
	"math"

	"zrepl/lang/eval/vm"
)

// The operations that pass elements through one at a time. Each is written once, as a stage between two
// iterators, and so it is strict on a List and lazy on an Iterator, a LazyList or a view.

// unbounded stands for a count with no limit.
const unbounded = math.MaxInt

func mapElements(t *vm.Thread, self, f Value) Value {
	if list, ok := self.Ref().(*cons); ok {
		return list.mapped(t, f)
	}
	result := mappedTarget(t, self).sized(t, self).choose(t, self, func(t *vm.Thread, item Value) (Value, bool) { return t.Apply(f, item), true })
	if _, isText := vm.AsString(self); isText && kindOf(t, result) != stringKind {
		return target{kind: arraySeqKind}.convert(t, result)
	}
	return result
}

func flatMap(t *vm.Thread, self, f Value) Value {
	return unaligned(t, self).derive(t, self, func(in vm.Iterator) step {
		var inner Pass
		return func(t *vm.Thread) (Value, bool) {
			for ; ; t.Burn() {
				if item, ok := inner.Next(t); ok {
					return item, true
				}
				item, ok := in.Next(t)
				if inner = (Pass{}); !ok {
					return end()
				}
				inner = PassOver(t, t.Apply(f, item))
			}
		}
	})
}

// unaligned is mapped for operations whose results do not line up with their source, so that a view of a
// sequence becomes a plain view.
func unaligned(t *vm.Thread, source Value) target {
	to := mappedTarget(t, source)
	if to.kind.isView() {
		to.kind = viewKind
	}
	return to
}

// choosing passes on what choose makes of the elements that it accepts.
func choosing(in vm.Iterator, choose func(t *vm.Thread, item Value) (Value, bool)) step {
	return func(t *vm.Thread) (Value, bool) {
		for ; ; t.Burn() {
			item, ok := in.Next(t)
			if !ok {
				return end()
			}
			if result, ok := choose(t, item); ok {
				return result, true
			}
		}
	}
}

func filtering(keep bool) func(t *vm.Thread, self, p Value) Value {
	return func(t *vm.Thread, self, p Value) Value {
		return sameTarget(t, self).choose(t, self, func(t *vm.Thread, item Value) (Value, bool) { return item, t.Bool(t.Apply(p, item)) == keep })
	}
}

func collect(t *vm.Thread, self, pf Value) Value {
	return unaligned(t, self).choose(t, self, func(t *vm.Thread, item Value) (Value, bool) { return t.ApplyPartial(pf, item) })
}

func distinctBy(t *vm.Thread, self, f Value) Value {
	return sameTarget(t, self).derive(t, self, func(in vm.Iterator) step {
		seen := newBucketTable(0, false)
		return choosing(in, func(t *vm.Thread, item Value) (Value, bool) {
			before := seen.count
			seen.node(t, t.Apply(f, item))
			return item, seen.count > before
		})
	})
}

func takeWhile(t *vm.Thread, self, p Value) Value {
	if _, ok := asIndexed(t, self); ok {
		return slice(t, self, 0, prefixLength(t, self, p))
	}
	return sameTarget(t, self).derive(t, self, func(in vm.Iterator) step {
		taking := true
		return func(t *vm.Thread) (item Value, ok bool) {
			if taking {
				item, ok = in.Next(t)
				taking = ok && t.Bool(t.Apply(p, item))
			}
			return item, taking
		}
	})
}

func dropWhile(t *vm.Thread, self, p Value) Value {
	if to := sameTarget(t, self); to.kind.isLazy() {
		return to.derive(t, self, func(in vm.Iterator) step {
			dropping := true
			return choosing(in, func(t *vm.Thread, item Value) (Value, bool) {
				dropping = dropping && t.Bool(t.Apply(p, item))
				return item, !dropping
			})
		})
	}
	return slice(t, self, prefixLength(t, self, p), unbounded)
}

// prefixLength counts the leading elements that satisfy p.
func prefixLength(t *vm.Thread, self, p Value) (length int) {
	for item := range Each(t, self) {
		if !t.Bool(t.Apply(p, item)) {
			break
		}
		length++
	}
	return length
}

func sliced(in vm.Iterator, from, until int) step {
	i := 0
	return func(t *vm.Thread) (Value, bool) {
		for ; i < until && from < until; t.Burn() {
			item, ok := in.Next(t)
			if i++; i > from || !ok {
				return item, ok
			}
		}
		return end()
	}
}

func zip(t *vm.Thread, self, that Value) Value {
	return plainTarget(t, self).derive(t, self, func(in vm.Iterator) step {
		others := deferred(func(t *vm.Thread) vm.Iterator { return iterate(t, that) })
		return func(t *vm.Thread) (Value, bool) {
			if left, ok := in.Next(t); ok {
				if right, ok := others(t); ok {
					return vm.NewTuple(left, right), true
				}
			}
			return end()
		}
	})
}

func zipAll(t *vm.Thread, self, that, leftPad, rightPad Value) Value {
	return plainTarget(t, self).derive(t, self, func(in vm.Iterator) step {
		others := deferred(func(t *vm.Thread) vm.Iterator { return iterate(t, that) })
		return func(t *vm.Thread) (Value, bool) {
			left, hasLeft := in.Next(t)
			right, hasRight := others(t)
			if !hasLeft {
				left = leftPad
			}
			if !hasRight {
				right = rightPad
			}
			return vm.NewTuple(left, right), hasLeft || hasRight
		}
	})
}

func scanLeft(t *vm.Thread, self, start, op Value) Value {
	return plainTarget(t, self).derive(t, self, func(in vm.Iterator) step {
		state, started := start, false
		return func(t *vm.Thread) (Value, bool) {
			if started {
				item, ok := in.Next(t)
				if !ok {
					return end()
				}
				state = t.Apply(op, state, item)
			}
			started = true
			return state, true
		}
	})
}
