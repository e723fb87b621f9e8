// Package collection is the part of the built-in library that holds Scala's collections and zio.Chunk.
//
// An operation is written once for every kind of collection: it reads an iterator, and hands its results to a
// target, which builds the kind that Scala would. Members that are not primitives or hot loops are in the .z files.
package collection

import (
	"embed"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// Value is any value of the language.
type Value = vm.Value

//go:embed declarations
var sources embed.FS

// Module returns the collections.
func Module() vm.Module {
	natives := vm.Natives{}
	for _, owners := range []map[string]vm.Natives{operations(), sequences(), mapsAndSets(), companions()} {
		for owner, members := range owners {
			core.Define(natives, owner, members)
		}
	}
	return vm.Module{Sources: sources, Natives: natives, Types: []vm.Type{
		{Sample: (*cons)(nil), Class: immutable + "::"},
		{Sample: emptyList{}, Class: immutable + "Nil$"},
		{Sample: (*numberRange)(nil), Variant: classOfRange},
		{Sample: (*lazyList)(nil), Class: immutable + "LazyList"},
		{Sample: (*iterator)(nil), Class: general + "NativeIterator"},
		{Sample: (*view)(nil), Class: general + "View"},
		{Sample: (*Array)(nil), Class: "scala.Array"},
		{Sample: (*vm.ArraySeq)(nil), Class: immutable + "ArraySeq"},
		{Sample: (*vector)(nil), Variant: classOfKind},
		{Sample: (*wrappedArray)(nil), Variant: classOfKind},
		{Sample: (*wrappedString)(nil), Variant: classOfKind},
		{Sample: (*buffer)(nil), Variant: classOfKind},
		{Sample: (*keyed)(nil), Variant: classOfKind},
	}}
}

func classOfKind(v Value) string { return kinds[v.Ref().(kinded).kindOf()].class }

func operations() map[string]vm.Natives {
	return map[string]vm.Natives{
		general + "IterableOnce#": {"knownSize": defaultKnownSize},
		general + "Iterator#":     {"windows": sliding},
		mutable + "Cloneable#":    {"clone": clone},
		general + "IterableOnceOps#": {
			"foreach":          vm.Intrinsic{Form: ir.Foreach, Native: vm.StartPass},
			"foldLeft":         vm.Intrinsic{Form: ir.FoldLeft, Native: startFold},
			"reduceLeftOption": reduceLeftOption, "extreme": extreme,
			"sum": total(vm.Add, "plus", "zero"), "product": total(vm.Multiply, "times", "one"),
			"find": find, "forall": forall, "collectFirst": collectFirst, "count": count, "firstIndex": indexWhere,
			"size": size, "mkString": mkString,
			"map": mapElements, "flatMap": flatMap, "filter": filtering(true), "filterNot": filtering(false),
			"collect": collect, "takeWhile": takeWhile, "dropWhile": dropWhile, "followedBy": followedBy,
			"zip": zip, "zipElements": zip, "zipAll": zipAll, "scanLeft": scanLeft,
			"reversedElements": func(t *vm.Thread, self Value) Value { return reverseIterator(t, self, unbounded) },
			"slice":            func(t *vm.Thread, self, from, until Value) Value { return slice(t, self, t.Int(from), t.Int(until)) },
			"drop":             func(t *vm.Thread, self, count Value) Value { return slice(t, self, t.Int(count), unbounded) },
		},
		general + "IterableOps#": {
			"head": head, "last": last, "tail": tail, "init": allButLast, "concat": concat, "span": span,
			"partition": partition, "partitionMap": partitionMap, "groupBy": groupBy, "groupMap": groupMap,
			"compareSize": compareSize, "compareSizes": compareSizes, "sliding": sliding, "view": viewOf, "postponed": postponed,
			"iterator":     iteratorOf,
			"isEmpty":      func(t *vm.Thread, self Value) Value { return rt.Bool(isEmpty(t, self)) },
			"headOption":   func(t *vm.Thread, self Value) Value { return core.Option(first(t, self)) },
			"fromSpecific": func(t *vm.Thread, self, source Value) Value { return sameTarget(t, self).from(t, iterate(t, source)) },
			"fromGeneral":  func(t *vm.Thread, self, source Value) Value { return mappedTarget(t, self).from(t, iterate(t, source)) },
		},
		general + "Iterable#": {"toString": toString},
		general + "NativeIterator#": {
			"next": next, "head": head,
			"hasNext": func(t *vm.Thread, self Value) Value { return rt.Bool(!isEmpty(t, self)) },
		},
	}
}

func sequences() map[string]vm.Natives {
	return map[string]vm.Natives{
		general + "SequentialOps#": {"hasElement": contains, "indexOfElement": indexOf, "distinctBy": distinctBy, "sameElements": sameElements, "occurrences": occurrences},
		general + "SeqOps#": {
			"length": size, "apply": elementAt, "updated": updated, "appended": appended, "prepended": prepended,
			"prependedAll": prependedAll, "reverse": reverse, "sorted": sorted, "sortBy": sortBy, "sortWith": sortWith,
			"permutations": permutations, "combinations": combinations,
			"elementsFrom": func(t *vm.Thread, self, from Value) Value { return Iterator(iterateFrom(t, self, t.Int(from))) },
			"reversedUpTo": func(t *vm.Thread, self, last Value) Value { return reverseIterator(t, self, t.Int(last)+1) },
		},
		general + "Seq#":    {"equals": seqEquals, "hashCode": seqHash},
		immutable + "List#": {"::": prependToList},
		immutable + "::.":   {"new": func(t *vm.Thread, item, list Value) Value { return prependToList(t, list, item) }},
		immutable + "::#": {
			"head": head,
			"next": func(t *vm.Thread, self Value) Value { return asList(t, self).tail.value() },
		},
		immutable + "Nil.":      {"new": func(*vm.Thread) Value { return List(nil) }},
		immutable + "LazyList#": {"toString": lazyListString, "force": forceAll},
		immutable + "LazyList.": {"cons": lazyCons},
		immutable + "Range.":    {"between": newRange},
		immutable + "RangeOps#": {
			"descends": func(t *vm.Thread, self Value) Value { return rt.Bool(asRange(t, self).step < 0) },
			"length":   rangeLength, "toString": rangeString, "contains": rangeContains,
			"start":       func(t *vm.Thread, self Value) Value { r := asRange(t, self); return r.wrap(r.start) },
			"end":         func(t *vm.Thread, self Value) Value { r := asRange(t, self); return r.wrap(r.end) },
			"step":        func(t *vm.Thread, self Value) Value { r := asRange(t, self); return r.wrap(r.step) },
			"isInclusive": func(t *vm.Thread, self Value) Value { return rt.Bool(asRange(t, self).inclusive) },
		},
		"scala.Array#": {"apply": arrayApply, "update": arrayUpdate, "blank": arrayBlank, "sortInPlace": sortArray},
		"scala.Array.": {
			"suitsKind": suitsKind,
			"new":       newArray,
			"from":      taggedArray, "copy": arrayCopy,
		},
		"zio.Chunk.":                 {"single": singleChunk, "fromArray": chunkKind.wrap},
		immutable + "ArraySeq.":      {"unsafeWrapArray": arraySeqKind.wrap},
		mutable + "ArraySeq.":        {"make": mutableArraySeqKind.wrap, "from": target{kind: mutableArraySeqKind}.convert},
		mutable + "ArraySeq#":        {"array": func(_ *vm.Thread, self Value) Value { return rt.Of(self.Ref().(*wrappedArray).array) }},
		"java.lang.String#":          {"toSeq": wrapString, "mapChars": mapChars},
		immutable + "WrappedString#": {"unwrap": func(_ *vm.Thread, self Value) Value { return self.Ref().(*wrappedString).text }},
		mutable + "Buffer#": {
			"addOne": bufferAdd, "addAll": bufferAddAll,
			"prepend": bufferPrepend, "update": bufferUpdate, "patchInPlace": bufferPatch, "removeAt": bufferRemove,
		},
		mutable + "PriorityQueue#": {"addOne": bufferAdd, "addAll": heapAddAll, "dequeue": heapDequeue, "patchInPlace": bufferPatch},
	}
}

func mapsAndSets() map[string]vm.Natives {
	return map[string]vm.Natives{
		general + "LookupOps#":  {"keysAs": keySet},
		general + "SameKeyOps#": {"updated": withEntry, "removed": removed, "removedAll": without("removed"), "concat": union},
		general + "MapOps#": {
			"fromPairs": func(t *vm.Thread, self, source Value) Value { return pairsTarget(t, self).from(t, iterate(t, source)) },
		},
		general + "Map#": {
			"get": get, "apply": applyKeyed, "default": defaultFor, "getOrElse": getOrElse, "contains": containsKey,
			"defaulting": withDefault, "valuesIterator": valuesIterator, "equals": keyedEquals, "hashCode": keyedHash,
		},
		general + "Set#": {"equals": keyedEquals, "hashCode": keyedHash},
		general + "SetOps#": {
			"contains": containsElement, "excl": removed, "removedAll": without("excl"), "concat": union,
			"incl": func(t *vm.Thread, self, item Value) Value { return withEntry(t, self, item, Value{}) },
		},
		general + "SortedOps#": {
			"rangeImpl": keyRange,
			"fromOrdered": func(t *vm.Thread, self, source, ordering Value) Value {
				return orderedTarget(t, self, ordering).from(t, iterate(t, source))
			},
			"ordering": func(t *vm.Thread, self Value) Value { return asKeyed(t, self).ordering() },
		},
		mutable + "Map#": {"update": putInPlace, "addOne": addInPlace, "addAll": addAllInPlace, "subtractOne": removeInPlace, "clear": clearInPlace},
		mutable + "Set#": {"addOne": addInPlace, "addAll": addAllInPlace, "subtractOne": removeInPlace, "clear": clearInPlace},
	}
}

// companions gives each kind's companion its from, on which all its other factories are written.
func companions() map[string]vm.Natives {
	owners := map[string]vm.Natives{
		general + "Iterator.": {
			"indexed": tabulate, "continually": continually, "iterate": iterateFunction, "countFrom": countFrom, "unfolding": unfold,
		},
	}
	for i, names := range kinds {
		if k := kind(i); names.class != "" && !k.isKeys() && k != arrayKind && k != mutableArraySeqKind && k != wrappedStringKind {
			owners[names.class+"."] = companion(k)
		}
	}
	return owners
}

// companion returns a kind's from and, if it is mutable, its constructor.
func companion(k kind) vm.Natives {
	to := target{kind: k}
	ordered := func(ordering Value) target { return target{kind: k, ordering: ordering} }
	natives := vm.Natives{"from": to.convert}
	var construct any = func(t *vm.Thread) Value { return to.of(t, nil) }
	switch {
	case k.isSorted() || k == priorityQueueKind:
		natives["from"] = func(t *vm.Thread, source, ordering Value) Value { return ordered(ordering).convert(t, source) }
		construct = func(t *vm.Thread, ordering Value) Value { return ordered(ordering).of(t, nil) }
	case k.isBuffer() && k != listBufferKind:
		construct = func(t *vm.Thread, _ Value) Value { return to.of(t, nil) }
	}
	if k.isMutable() {
		natives["new"] = construct
	}
	return natives
}
