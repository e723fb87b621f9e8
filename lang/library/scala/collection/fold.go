package collection

import (
	"cmp"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// The operations that go through a collection to find one value.

// folded starts the pass of a fold, during which Scala lets an ArrayBuffer change.
func folded(t *vm.Thread, self Value) Pass {
	if b, ok := self.Ref().(*buffer); ok && b.kind == arrayBufferKind {
		return Pass{other: &positions{b, 0, b.length(t)}}
	}
	return PassOver(t, self)
}

// fold combines a start with each element that a pass has left.
func fold(t *vm.Thread, items Pass, result Value, combine func(a, b Value) Value) Value {
	for item, ok := items.Next(t); ok; item, ok = items.Next(t) {
		result = combine(result, item)
		t.Burn()
	}
	return result
}

// startFold is folded for compiled code.
func startFold(t *vm.Thread, self Value) Value {
	if b, ok := self.Ref().(*buffer); ok && b.kind == arrayBufferKind {
		return rt.Of(folded(t, self).other)
	}
	return vm.StartPass(t, self)
}

// reduce combines the elements from left to right, and reports false if there are none.
func reduce(t *vm.Thread, self Value, combine func(a, b Value) Value) (Value, bool) {
	items := folded(t, self)
	result, ok := items.Next(t)
	if ok {
		result = fold(t, items, result, combine)
	}
	return result, ok
}

func reduceLeftOption(t *vm.Thread, self, op Value) Value {
	return core.Option(reduce(t, self, func(a, b Value) Value { return t.Apply(op, a, b) }))
}

// total makes sum or product. The standard Numerics of primitives are not called, since they only do the arithmetic.
func total(op vm.Operator, method, identity string) func(t *vm.Thread, self, numeric Value) Value {
	return func(t *vm.Thread, self, numeric Value) Value {
		isStandard := t.IsInstance(numeric, "scala.math.BuiltInNumeric")
		if r, ok := self.Ref().(*numberRange); ok && op == vm.Add && isStandard {
			return r.sum()
		}
		combine := func(a, b Value) Value {
			if isStandard {
				if result, ok := t.Arithmetic(op, a, b); ok {
					return vm.Widen(result, a.Kind())
				}
			}
			return t.Invoke(numeric, method, a, b)
		}
		if !isStandard && knownSize(t, self) < 0 {
			return fold(t, folded(t, self), t.Invoke(numeric, identity), combine)
		}
		if result, ok := reduce(t, self, combine); ok {
			return result
		}
		return t.Invoke(numeric, identity)
	}
}

// extreme finds the first element whose key is greatest, or least if the sign is negative. A null f is identity.
func extreme(t *vm.Thread, self, sign, f, ordering Value) Value {
	var best, bestKey Value
	found := false
	for item := range Each(t, self) {
		key := item
		if !f.IsNull() {
			key = t.Apply(f, item)
		}
		if !found || core.Compare(t, ordering, key, bestKey)*sign.Int() > 0 {
			best, bestKey, found = item, key, true
		}
	}
	return core.Option(best, found)
}

// search returns the first element from an index on that passes a test, and its index or else -1.
func search(t *vm.Thread, self Value, from int, test func(Value) bool) (Value, int) {
	i := max(from, 0)
	for item := range rest(t, iterateFrom(t, self, i)) {
		if test(item) {
			return item, i
		}
		i++
	}
	return Value{}, -1
}

// iterateFrom is iterate, less the first elements.
func iterateFrom(t *vm.Thread, self Value, from int) vm.Iterator {
	if from <= 0 {
		return iterate(t, self)
	}
	if seq, ok := asIndexed(t, self); ok {
		return &positions{seq, from, seq.length(t)}
	}
	return sliced(iterate(t, self), from, unbounded)
}

func find(t *vm.Thread, self, p Value) Value {
	item, i := search(t, self, 0, func(item Value) bool { return t.Bool(t.Apply(p, item)) })
	return core.Option(item, i >= 0)
}

func indexWhere(t *vm.Thread, self, p, from Value) Value {
	_, i := search(t, self, t.Int(from), func(item Value) bool { return t.Bool(t.Apply(p, item)) })
	return rt.Int(i)
}

func indexOf(t *vm.Thread, self, wanted, from Value) Value {
	if r, ok := self.Ref().(*numberRange); ok && wanted.Kind() == r.element {
		if i := r.index(wanted.Long()); i >= t.Int(from) {
			return rt.Int(i)
		}
		return rt.Int(-1)
	}
	_, i := search(t, self, t.Int(from), func(item Value) bool { return t.Equal(wanted, item) })
	return rt.Int(i)
}

// contains puts the element on the left of ==, where indexOf puts it on the right, as in Scala.
func contains(t *vm.Thread, self, wanted Value) Value {
	_, i := search(t, self, 0, func(item Value) bool { return t.Equal(item, wanted) })
	return rt.Bool(i >= 0)
}

func forall(t *vm.Thread, self, p Value) Value {
	_, i := search(t, self, 0, func(item Value) bool { return !t.Bool(t.Apply(p, item)) })
	return rt.Bool(i < 0)
}

func collectFirst(t *vm.Thread, self, pf Value) Value {
	for item := range Each(t, self) {
		if result, ok := t.ApplyPartial(pf, item); ok {
			return core.Some(result)
		}
	}
	return core.None()
}

func count(t *vm.Thread, self, p Value) Value {
	passed := 0
	for item := range Each(t, self) {
		if t.Bool(t.Apply(p, item)) {
			passed++
		}
	}
	return rt.Int(passed)
}

// sizeUpTo returns the size of a collection, but need not count beyond a limit.
func sizeUpTo(t *vm.Thread, self Value, limit int) int {
	if list, ok := self.Ref().(*cons); ok && limit == unbounded {
		return list.length()
	}
	size := knownSize(t, self)
	if size >= 0 {
		return size
	}
	items := iterate(t, self)
	for size = 0; size < limit; size++ {
		if _, ok := items.Next(t); !ok {
			break
		}
		t.Burn()
	}
	return size
}

func size(t *vm.Thread, self Value) Value { return rt.Int(sizeUpTo(t, self, unbounded)) }

func compareSize(t *vm.Thread, self, size Value) Value {
	limit := t.Int(size)
	return rt.Int(cmp.Compare(sizeUpTo(t, self, limit+1), limit))
}

func compareSizes(t *vm.Thread, self, other Value) Value {
	if size := knownSize(t, other); size >= 0 {
		return compareSize(t, self, rt.Int(size))
	}
	return rt.Int(compareCounts(t, iterate(t, self), iterate(t, other)))
}

// compareCounts reads two iterators in step, until one of them ends.
func compareCounts(t *vm.Thread, a, b vm.Iterator) int {
	for ; ; t.Burn() {
		_, hasA := a.Next(t)
		if _, hasB := b.Next(t); !hasA || !hasB {
			return rt.Bool(hasA).Int() - rt.Bool(hasB).Int()
		}
	}
}

// join returns the elements as text, between start and end. A map shows each entry with an arrow.
func join(t *vm.Thread, self Value, start, separator, end string) Value {
	text := append(make([]byte, 0, 128), start...)
	isMap, written := kindOf(t, self).isMap() || isMapView(t, self), 0
	for item := range Each(t, self) {
		if written++; written > 1 {
			text = append(text, separator...)
		}
		CheckSize(t, written)
		if isMap {
			key, value := PairOf(t, item)
			text, item = append(append(text, t.Show(key)...), " -> "...), value
		}
		text = append(text, t.Show(item)...)
		t.Afford(len(text))
	}
	return vm.String(string(append(text, end...)))
}

func isMapView(t *vm.Thread, v Value) bool { return isCustom(v) && t.IsInstance(v, general+"MapView") }

func mkString(t *vm.Thread, self, start, separator, end Value) Value {
	return join(t, self, t.Text(start), t.Text(separator), t.Text(end))
}
