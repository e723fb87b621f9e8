package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/persistent"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// keyed is a map or a set of any kind. A set ignores the values in its table.
type keyed struct {
	kind  kind
	table table
	// fallback is the function that gives a map's default, or nil.
	fallback *Value
}

// smallSize is the most that a Map or Set holds before it becomes a HashMap or HashSet.
const smallSize = 4

func asKeyed(t *vm.Thread, arg Value) *keyed {
	if k, ok := arg.Ref().(*keyed); ok {
		return k
	}
	k, ok := keyedOf(t, arg)
	if !ok {
		t.Mismatch("a Map or a Set", arg)
	}
	return k
}

// withTable returns k with its own copy of a table, in one allocation.
func withTable[T any, Table interface {
	*T
	table
}](k keyed, original Table) *keyed {
	both := &struct {
		keyed
		own T
	}{k, *original}
	both.table = Table(&both.own)
	return &both.keyed
}

func emptyKeyed(to target) *keyed {
	k := keyed{kind: to.kind, fallback: to.fallback}
	switch to.kind {
	case hashSetKind, hashMapKind:
		return withTable(k, &trieTable{})
	case treeSetKind, treeMapKind, mutableTreeSetKind, mutableTreeMapKind:
		return &keyed{to.kind, to.sortedTable(nil), to.fallback}
	case mutableSetKind, mutableMapKind, trieMapKind, linkedSetKind, linkedMapKind:
		linked := to.kind == linkedSetKind || to.kind == linkedMapKind
		return &keyed{to.kind, newSharedTable(newBucketTable(to.expected, linked), to), to.fallback}
	}
	return withTable(k, &listTable{make([]entry, 0, min(max(to.expected, 0), smallSize+1))})
}

// put changes k, which must be mutable or a copy that nobody else has seen.
func (k *keyed) put(t *vm.Thread, e entry) {
	k.table.put(t, e)
	k.outgrow(t)
}

// load is put for a k that is being built from nothing.
func (k *keyed) load(t *vm.Thread, e entry) {
	if small, ok := k.table.(*listTable); ok {
		small.load(t, e)
		k.outgrow(t)
		return
	}
	k.table.put(t, e)
	if trie, ok := k.table.(*trieTable); ok {
		CheckSize(t, trie.Len())
	}
}

// outgrow turns a Map or Set that is no longer small into a HashMap or HashSet.
func (k *keyed) outgrow(t *vm.Thread) {
	if small, ok := k.table.(*listTable); ok && len(small.list) > smallSize && (k.kind == setKind || k.kind == mapKind) {
		large := &trieTable{}
		for _, e := range small.list {
			large.put(t, e)
		}
		k.kind, k.table = k.kind+hashSetKind-setKind, large
	}
}

// successor returns a map or set like k, whose table is a HashMap that has yet to be filled.
func (k *keyed) successor() (*keyed, *persistent.HashMap) {
	next := &struct {
		keyed
		own trieTable
	}{keyed: *k}
	next.table = &next.own
	return &next.keyed, &next.own.HashMap
}

// fork returns a copy of k that can be changed without changing k.
func (k *keyed) fork(t *vm.Thread) *keyed {
	if trie, ok := k.table.(*trieTable); ok {
		copied, own := k.successor()
		trie.Fork(own)
		return copied
	}
	if _, isCustom := k.table.(customTable); isCustom || k.kind.isMutable() || k.kind == keySetKind {
		copied := emptyKeyed(sameTarget(t, rt.Of(k)))
		copied.putAll(t, rt.Of(k))
		return copied
	}
	if tree, ok := k.table.(*treeTable); ok {
		return withTable(*k, tree)
	}
	return withTable(*k, k.table.(*listTable))
}

// putAll is put for each element of a collection.
func (k *keyed) putAll(t *vm.Thread, added Value) {
	if shared, ok := k.table.(*sharedTable); ok {
		size := knownSize(t, added)
		if buckets, ok := shared.use(t, rt.Wrote).(*bucketTable); ok {
			CheckSize(t, size)
			buckets.grow(bucketsFor(size))
		}
	}
	for item := range Each(t, added) {
		k.put(t, k.kind.entryOf(t, item))
	}
}

// union returns k with the elements of a collection added.
func (k *keyed) union(t *vm.Thread, added Value) *keyed {
	if large, ok := added.Ref().(*keyed); ok && large.kind == k.kind {
		if both := k.addedTo(t, large); both != nil {
			return both
		}
	}
	both := k.fork(t)
	if both.isHashKeySet() {
		both.kind = hashSetKind
	}
	both.putAll(t, added)
	return both
}

// addedTo is union in time that depends on the size of k and not of a much larger one of its kind.
// It returns nil if that is not much larger, or is not stored in the same way.
func (k *keyed) addedTo(t *vm.Thread, large *keyed) *keyed {
	isTree := (k.kind == treeSetKind || k.kind == treeMapKind) && core.SameOrder(k.ordering(), large.ordering())
	if !isTree && k.kind != hashSetKind && k.kind != hashMapKind || 4*k.table.size(t) > large.table.size(t) {
		return nil
	}
	both, next := large.fork(t), k.table.entries(t)
	both.fallback = k.fallback
	for e, ok := next(); ok; e, ok = next() {
		if value, found := both.table.get(t, e.Key); found {
			e.Value = value
			both.table.remove(t, e.Key) // Of two equal keys, the one in k stays.
		}
		both.table.put(t, e)
	}
	return both
}

// isHashKeySet reports whether k is the keys of an immutable HashMap.
func (k *keyed) isHashKeySet() bool {
	_, isTrie := k.table.(*trieTable)
	return isTrie && k.kind == keySetKind
}

// lastEntry returns the last entry if the kind has that at hand, and otherwise false.
func (k *keyed) lastEntry(t *vm.Thread) (entry, bool) {
	if k.kind.isSorted() {
		if tree := k.sorted(t).tree; tree != nil {
			return tree.At(tree.Len() - 1), true
		}
	} else if shared, ok := k.table.(*sharedTable); ok {
		if buckets := shared.use(t, rt.Read).(*bucketTable); buckets.linked && buckets.last != nil {
			return buckets.last.entry, true
		}
	}
	return entry{}, false
}

func (k kind) entryOf(t *vm.Thread, item Value) entry {
	if k.isSet() {
		return entry{Key: item}
	}
	key, value := PairOf(t, item)
	return entry{Key: key, Value: value}
}

func (k kind) itemOf(e entry) Value {
	if k.isSet() {
		return e.Key
	}
	return vm.NewTuple(e.Key, e.Value)
}

// PairOf opens the pair that an argument must be.
func PairOf(t *vm.Thread, arg Value) (first, second Value) {
	items := tupleOf(t, arg, 2, "a pair")
	return items[0], items[1]
}

func tupleOf(t *vm.Thread, arg Value, size int, wanted string) []Value {
	items := vm.As[*vm.Tuple](t, arg, wanted).Items
	if len(items) != size {
		t.Mismatch(wanted, arg)
	}
	return items
}

func (k *keyed) kindOf() kind { return k.kind }

// Iterator implements vm.Iterable.
func (k *keyed) Iterator() vm.Iterator {
	if small, ok := k.table.(*listTable); ok {
		return &entryIterator{k, small.list}
	}
	return &keyedIterator{keyed: k}
}

// open is Iterator, but starts at once.
func (k *keyed) open(t *vm.Thread) vm.Iterator {
	if _, ok := k.table.(*listTable); ok {
		return k.Iterator()
	}
	return &keyedIterator{keyed: k, next: k.table.entries(t)}
}

// entryIterator yields the elements of a map or set whose entries are in a slice.
type entryIterator struct {
	*keyed
	rest []entry
}

// Next implements vm.Iterator.
func (it *entryIterator) Next(*vm.Thread) (Value, bool) {
	if len(it.rest) == 0 {
		return end()
	}
	first := it.rest[0]
	it.rest = it.rest[1:]
	return it.kind.itemOf(first), true
}

// keyedIterator yields the elements of a map or set, or only the values of a map.
type keyedIterator struct {
	*keyed
	valuesOnly bool
	next       func() (entry, bool)
}

// Next implements vm.Iterator.
func (it *keyedIterator) Next(t *vm.Thread) (Value, bool) {
	if it.next == nil {
		it.next = it.table.entries(t)
	}
	e, ok := it.next()
	if !ok || it.valuesOnly {
		return e.Value, ok
	}
	return it.kind.itemOf(e), true
}
