package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// Printing, equality and hash codes. Any two sequences are equal if their elements are, and likewise sets and maps.

func toString(t *vm.Thread, self Value) Value {
	k := kindOf(t, self)
	name := kinds[k].name
	switch {
	case isCustom(self):
		name = t.Text(t.Invoke(self, "className"))
	case k == chunkKind:
		return join(t, self, "Chunk(", ",", ")")
	}
	if c, ok := self.Ref().(*keyed); ok && c.fallback != nil {
		if name = "Map"; k.isSorted() {
			name = "SortedMap"
		}
	}
	return join(t, self, name+"(", ", ", ")")
}

func sameElements(t *vm.Thread, self, that Value) Value {
	if a, b := knownSize(t, self), knownSize(t, that); a >= 0 && b >= 0 && a != b {
		return rt.Bool(false)
	}
	if a, ok := self.Ref().(*numberRange); ok {
		if b, ok := that.Ref().(*numberRange); ok {
			return rt.Bool(a.count == 0 || a.start == b.start && (a.count == 1 || a.step == b.step))
		}
	}
	if isEmpty(t, self) {
		return rt.Bool(isEmpty(t, that))
	}
	others := iterate(t, that)
	for item := range Each(t, self) {
		if other, ok := others.Next(t); !ok || !t.Equal(item, other) {
			return rt.Bool(false)
		}
	}
	_, more := others.Next(t)
	return rt.Bool(!more)
}

func seqEquals(t *vm.Thread, self, that Value) Value {
	switch that.Ref().(type) {
	case emptyList:
		return rt.Bool(isEmpty(t, self))
	case *cons:
		return rt.Bool(self == that || self != List(nil) && sameElements(t, self, that).Bool())
	}
	return rt.Bool(self == that || t.IsInstance(that, general+"Seq") && sameElements(t, self, that).Bool())
}

func keyedEquals(t *vm.Thread, self, that Value) Value {
	k := asKeyed(t, self)
	other, ok := keyedOf(t, that)
	if !ok || other.kind.isMap() != k.kind.isMap() || other.table.size(t) != k.table.size(t) {
		return rt.Bool(false)
	}
	next := k.table.entries(t)
	for e, ok := next(); ok; e, ok = next() {
		if value, found := other.table.get(t, e.Key); !found || k.kind.isMap() && !t.Equal(e.Value, value) {
			return rt.Bool(false)
		}
	}
	return rt.Bool(true)
}

func seed(t *vm.Thread, family Value) core.Murmur { return core.Murmur(t.Hash(family)) }

// seqHash treats evenly spaced hashes specially, so that a Range need not be walked to agree with an equal List.
func seqHash(t *vm.Thread, self Value) Value {
	start := seed(t, rt.Of("Seq"))
	progression := func(initial, stride, last int32) Value {
		return rt.Int(int(start.Mix(initial).Mix(stride).Mix(last).Finish(0)))
	}
	if r, ok := self.Ref().(*numberRange); ok && r.element == rt.KindInt && r.count >= 2 {
		return progression(int32(r.start), int32(r.step), int32(r.nth(r.count-1)))
	}
	h, size, even := start, 0, true
	var initial, stride, previous int32
	for item := range Each(t, self) {
		hash := t.Hash(item)
		switch size++; size {
		case 1:
			initial = hash
		case 2:
			stride = hash - previous
		default:
			even = even && stride == hash-previous && stride != 0
		}
		h, previous = h.Mix(hash), hash
	}
	if even && size >= 2 {
		return progression(initial, stride, previous)
	}
	return rt.Int(int(h.Finish(size)))
}

func keyedHash(t *vm.Thread, self Value) Value {
	family := rt.Of("Set")
	if kindOf(t, self).isMap() {
		family = rt.Of("Map")
	}
	sum, parity, product, size := int32(0), int32(0), int32(1), 0
	for item := range Each(t, self) {
		hash := t.Hash(item)
		sum, parity, product, size = sum+hash, parity^hash, product*(hash|1), size+1
	}
	return rt.Int(int(seed(t, family).Mix(sum).Mix(parity).MixLast(product).Finish(size)))
}
