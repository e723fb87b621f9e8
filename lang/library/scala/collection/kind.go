package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
)

// kind is a sort of collection. Operations are written once, and ask the kind how to build their result.
type kind uint8

// The kinds, grouped so that the predicates below can test ranges.
const (
	listKind kind = iota
	vectorKind
	chunkKind
	nonEmptyChunkKind
	queueKind
	arraySeqKind
	rangeKind
	stringKind
	wrappedStringKind
	optionKind
	iterableKind // a class written in the language
	indexedKind  // the same, if it is an IndexedSeq
	lazyListKind
	iteratorKind
	viewKind

	arrayKind
	mutableArraySeqKind
	arrayBufferKind
	listBufferKind
	arrayDequeKind
	mutableQueueKind
	stackKind
	priorityQueueKind

	setKind // up to four elements, in the order of their arrival
	hashSetKind
	treeSetKind
	listSetKind
	keySetKind  // of an immutable map
	keyViewKind // of any other map, whose changes it follows
	linkedKeyViewKind
	sortedKeyViewKind
	mutableSetKind
	linkedSetKind
	mutableTreeSetKind

	mapKind // up to four entries, in the order of their arrival
	hashMapKind
	treeMapKind
	listMapKind
	mutableMapKind
	trieMapKind
	linkedMapKind
	mutableTreeMapKind

	kindCount
)

const (
	general   = "scala.collection."
	immutable = general + "immutable."
	mutable   = general + "mutable."
)

// kinds gives the name that each kind prints, and its class if the kind alone decides that.
var kinds = [kindCount]struct{ name, class string }{
	listKind:            {"List", immutable + "List"},
	vectorKind:          {"Vector", immutable + "Vector"},
	chunkKind:           {"Chunk", "zio.Chunk"},
	nonEmptyChunkKind:   {"NonEmptyChunk", "zio.NonEmptyChunk"},
	queueKind:           {"Queue", immutable + "Queue"},
	arraySeqKind:        {"ArraySeq", immutable + "ArraySeq"},
	rangeKind:           {name: "Range"},
	stringKind:          {name: "String"},
	wrappedStringKind:   {"WrappedString", immutable + "WrappedString"},
	optionKind:          {name: "Option"},
	iterableKind:        {name: "Iterable"},
	indexedKind:         {name: "IndexedSeq"},
	lazyListKind:        {"LazyList", immutable + "LazyList"},
	iteratorKind:        {name: "Iterator"},
	viewKind:            {name: "View"},
	arrayKind:           {"Array", "scala.Array"},
	mutableArraySeqKind: {"ArraySeq", mutable + "ArraySeq"},
	arrayBufferKind:     {"ArrayBuffer", mutable + "ArrayBuffer"},
	listBufferKind:      {"ListBuffer", mutable + "ListBuffer"},
	arrayDequeKind:      {"ArrayDeque", mutable + "ArrayDeque"},
	mutableQueueKind:    {"Queue", mutable + "Queue"},
	stackKind:           {"Stack", mutable + "Stack"},
	priorityQueueKind:   {"PriorityQueue", mutable + "PriorityQueue"},
	setKind:             {"Set", immutable + "Set"},
	hashSetKind:         {"HashSet", immutable + "HashSet"},
	treeSetKind:         {"TreeSet", immutable + "TreeSet"},
	listSetKind:         {"ListSet", immutable + "ListSet"},
	keySetKind:          {"Set", immutable + "Set"},
	keyViewKind:         {"Set", general + "Set"},
	linkedKeyViewKind:   {"Set", general + "Set"},
	sortedKeyViewKind:   {"SortedSet", general + "SortedSet"},
	mutableSetKind:      {"HashSet", mutable + "HashSet"},
	linkedSetKind:       {"LinkedHashSet", mutable + "LinkedHashSet"},
	mutableTreeSetKind:  {"TreeSet", mutable + "TreeSet"},
	mapKind:             {"Map", immutable + "Map"},
	hashMapKind:         {"HashMap", immutable + "HashMap"},
	treeMapKind:         {"TreeMap", immutable + "TreeMap"},
	listMapKind:         {"ListMap", immutable + "ListMap"},
	mutableMapKind:      {"HashMap", mutable + "HashMap"},
	trieMapKind:         {"TrieMap", general + "concurrent.TrieMap"},
	linkedMapKind:       {"LinkedHashMap", mutable + "LinkedHashMap"},
	mutableTreeMapKind:  {"TreeMap", mutable + "TreeMap"},
}

func (k kind) isVector() bool { return vectorKind <= k && k <= queueKind }
func (k kind) isLazy() bool   { return lazyListKind <= k && k <= viewKind }
func (k kind) isBuffer() bool { return arrayBufferKind <= k && k <= priorityQueueKind }
func (k kind) isKeys() bool   { return keySetKind <= k && k <= sortedKeyViewKind }
func (k kind) isSet() bool    { return setKind <= k && k < mapKind }
func (k kind) isMap() bool    { return k >= mapKind }

func (k kind) isSorted() bool {
	return k == treeSetKind || k == treeMapKind || k == mutableTreeSetKind || k == mutableTreeMapKind || k == sortedKeyViewKind
}

func (k kind) isMutable() bool {
	return k == arrayKind || k == mutableArraySeqKind || k.isBuffer() || keyViewKind <= k && k < mapKind || k >= mutableMapKind
}

// kinded is a collection of this package.
type kinded interface {
	vm.Iterable
	kindOf() kind
}

// kindOf returns the kind of a collection. A class written in the language counts as its nearest library kind.
func kindOf(t *vm.Thread, v Value) kind {
	switch c := v.Ref().(type) {
	case kinded:
		return c.kindOf()
	case *vm.ArraySeq:
		return arraySeqKind
	case string, *vm.WideString:
		return stringKind
	}
	if core.IsOption(v) {
		return optionKind
	}
	return customKind(t, v)
}
