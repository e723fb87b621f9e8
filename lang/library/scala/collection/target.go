package collection

import (
	"fmt"
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/persistent"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// maxElements is the most that one collection may store.
const maxElements = 50_000_000

// CheckSize stops the program if it needs a collection of more than maxElements.
func CheckSize(t *vm.Thread, size int) {
	if size > maxElements {
		t.Stop(vm.Limit, fmt.Sprintf("a collection would hold more than %d million elements", maxElements/1_000_000),
			"if its source is endless, cut it short first with take or takeWhile")
	}
}

// Like returns the collection that mapping source would give if the results were items, and may keep the slice.
// That is a collection of the same kind where possible: a Range gives a Vector, and a Map gives a List.
func Like(t *vm.Thread, source Value, items []Value) Value {
	to := mappedTarget(t, source)
	switch from := kindOf(t, source); {
	case from == optionKind && len(items) == 0:
		return core.None()
	case from == optionKind:
		return core.Some(items[0])
	case from == nonEmptyChunkKind && len(items) > 0:
		return nonEmptyChunk(items)
	case from.isMutable():
		items = slices.Clone(items)
	}
	return to.of(t, items)
}

// target says what collection an operation builds.
type target struct {
	kind     kind
	ordering Value
	// fallback is a map's function for missing keys.
	fallback *Value
	// expected is the number of elements, where that is known and positive.
	expected int
}

// sameTarget is the target of operations that keep some of the elements, such as filter.
func sameTarget(t *vm.Thread, source Value) target {
	switch c := source.Ref().(type) {
	case *keyed:
		if c.kind == sortedKeyViewKind {
			return target{kind: treeSetKind, ordering: c.ordering()}
		}
		if !c.kind.isKeys() {
			return target{kind: c.kind, ordering: c.ordering(), fallback: c.fallback}
		}
	case *buffer:
		return target{kind: c.kind, ordering: c.ordering}
	}
	return familyTarget(t, source)
}

// familyTarget is the nearest kind to that of source which can be built, with no ordering or default.
func familyTarget(t *vm.Thread, source Value) target {
	switch k := kindOf(t, source); k {
	case rangeKind, indexedKind:
		return target{kind: vectorKind}
	case nonEmptyChunkKind:
		return target{kind: chunkKind}
	case optionKind, iterableKind:
		return target{kind: listKind}
	case keySetKind, keyViewKind:
		return target{kind: setKind}
	case linkedKeyViewKind:
		return target{kind: linkedSetKind}
	case sortedKeyViewKind:
		return target{kind: treeSetKind}
	case priorityQueueKind:
		return target{kind: arrayBufferKind}
	default:
		return target{kind: k}
	}
}

// mappedTarget is the target of operations that make elements of any type, such as map. It is never a String, a Map
// or a sorted set: the overloads that give those have targets of their own.
func mappedTarget(t *vm.Thread, source Value) target {
	to := familyTarget(t, source)
	switch k := to.kind; {
	case k == stringKind, k == wrappedStringKind:
		return target{kind: vectorKind}
	case k == treeSetKind:
		return target{kind: setKind}
	case k == mutableTreeSetKind:
		return target{kind: mutableSetKind}
	case k.isMap() && k.isMutable():
		return target{kind: arrayBufferKind}
	case k.isMap():
		return target{kind: listKind}
	}
	return to
}

// pairsTarget is the target of the operations of a map that make new entries, and have no ordering for their keys.
func pairsTarget(t *vm.Thread, source Value) target {
	switch to := familyTarget(t, source); to.kind {
	case treeMapKind:
		return target{kind: mapKind}
	case mutableTreeMapKind:
		return target{kind: mutableMapKind}
	default:
		return to
	}
}

// orderedTarget is the target of the operations of a sorted map or set that make new elements in a given order.
func orderedTarget(t *vm.Thread, source, ordering Value) target {
	to := familyTarget(t, source)
	switch to.ordering = ordering; to.kind { // A custom collection counts as unsorted.
	case setKind:
		to.kind = treeSetKind
	case mapKind:
		to.kind = treeMapKind
	}
	return to
}

// of builds the collection from a slice, which it keeps.
func (to target) of(t *vm.Thread, items []Value) Value {
	switch k := to.kind; {
	case k == listKind:
		return List(items)
	case k == arraySeqKind:
		return rt.Of(&vm.ArraySeq{Items: items})
	case k == stringKind:
		return stringOf(t, items)
	case k == wrappedStringKind:
		return wrapString(t, stringOf(t, items))
	case k == mutableArraySeqKind:
		return k.wrap(t, target{kind: arrayKind}.of(t, items))
	case k == arrayKind:
		contents := slots{kind: rt.KindRef}
		contents.add(items, len(items))
		return arrayOf(contents, false)
	case k == viewKind:
		return viewOf(t, core.Seq(items))
	case k.isBuffer():
		return newBuffer(t, to, items)
	case k.isLazy(), k.isSet(), k.isMap():
		return to.from(t, over(items))
	}
	return newVector(to.kind, persistent.VectorOf(items))
}

// from builds the collection from an iterator. A lazy kind reads it only as far as it needs to.
func (to target) from(t *vm.Thread, source vm.Iterator) Value {
	switch to.kind {
	case iteratorKind:
		return Iterator(source)
	case lazyListKind:
		return rt.Of(lazyListOf(source, nil))
	case viewKind:
		return viewOf(t, rt.Of(lazyListOf(source, nil)))
	}
	var all gatherer
	all.start(to)
	for item := range rest(t, source) {
		all.add(t, item)
	}
	return all.result(t)
}

// choose builds the collection from what a function makes of the elements of source that it accepts.
func (to target) choose(t *vm.Thread, source Value, choose func(t *vm.Thread, item Value) (Value, bool)) Value {
	if to.kind.isLazy() {
		return to.derive(t, source, func(_ *vm.Thread, in vm.Iterator) vm.Iterator { return choosing(in, choose) })
	}
	var all gatherer
	all.start(to)
	for item := range Each(t, source) {
		if result, ok := choose(t, item); ok {
			all.add(t, result)
		}
	}
	return all.result(t)
}

// stage makes an iterator of another, and reads nothing from that until it is read itself.
type stage func(t *vm.Thread, in vm.Iterator) vm.Iterator

// derive builds the collection from the elements of source, passed through a stage. A view does so at each use.
func (to target) derive(t *vm.Thread, source Value, through stage) Value {
	if to.kind == viewKind {
		return rt.Of(&view{func(t *vm.Thread) vm.Iterator { return through(t, iterate(t, source)) }})
	}
	in := iterate(t, source)
	if cursor, ok := in.(*lazyCursor); ok && to.kind == lazyListKind {
		return rt.Of(lazyListOf(through(t, in), cursor))
	}
	return to.from(t, through(t, in))
}

// sized tells the target that it will receive as many elements as source has.
func (to target) sized(t *vm.Thread, source Value) target {
	if to.kind < setKind && !to.kind.isLazy() {
		to.expected = knownSize(t, source)
		CheckSize(t, to.expected)
	}
	return to
}

// convert builds the collection from the elements of source, or returns source if it is one already.
func (to target) convert(t *vm.Thread, source Value) Value {
	if !isCustom(source) && !to.kind.isMutable() && !to.kind.isSorted() {
		from := kindOf(t, source)
		if from == to.kind || (from == hashSetKind || from == keySetKind || from == listSetKind) && to.kind == setKind || (from == hashMapKind || from == listMapKind) && to.kind == mapKind {
			return source
		}
	}
	switch c := source.Ref().(type) {
	case *vector:
		if to.kind.isVector() {
			return newVector(to.kind, c.items)
		}
	case *vm.ArraySeq:
		if to.kind.isVector() || to.kind == listKind {
			return to.of(t, c.Items)
		}
	case *buffer:
		if c.kind == listBufferKind && to.kind == listKind {
			return c.list(t)
		}
	case *keyed:
		if to.kind.isSorted() && c.kind.isSorted() && to.kind.isMap() == c.kind.isMap() && core.SameOrder(to.ordering, c.ordering()) {
			return to.ofTree(c.sorted(t).tree)
		}
	}
	if to.kind == lazyListKind && knownSize(t, source) == 0 {
		return emptyLazyList()
	}
	if !to.kind.isLazy() {
		to.expected = knownSize(t, source)
		CheckSize(t, to.expected)
	}
	return to.from(t, iterate(t, source))
}
