package collection

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// keyed is a map or a set of any kind. A set ignores the values in its table.
type keyed struct {
	kind     kind
	table    table
	ordering Value
	// fallback is the function that gives a map's default, or null.
	fallback Value
}

// smallSize is the most that a Map or Set holds before it becomes a HashMap or HashSet.
const smallSize = 4

func asKeyed(t *vm.Thread, arg Value) *keyed { return vm.As[*keyed](t, arg, "a Map or a Set") }

func emptyTable(to target) table {
	switch to.kind {
	case hashSetKind, hashMapKind:
		return &trieTable{}
	case treeSetKind, treeMapKind:
		return &treeTable{ordering: to.ordering}
	case mutableTreeSetKind, mutableTreeMapKind:
		return &sharedTable{inner: &treeTable{ordering: to.ordering}}
	case mutableSetKind, mutableMapKind:
		return &sharedTable{inner: newBucketTable(to.expected, false)}
	case trieMapKind:
		return &sharedTable{inner: newBucketTable(to.expected, false), guarded: true}
	case linkedSetKind, linkedMapKind:
		return &sharedTable{inner: newBucketTable(to.expected, true)}
	}
	return &listTable{}
}

func newKeyed(t *vm.Thread, to target, source vm.Iterator) *keyed {
	k := &keyed{to.kind, emptyTable(to), to.ordering, to.fallback}
	for item := range rest(t, source) {
		if fresh, ok := k.table.(*trieTable); ok {
			fresh.load(t, k.entryOf(t, item))
			CheckSize(t, fresh.trie.Len())
		} else {
			k.put(t, k.entryOf(t, item))
		}
	}
	return k
}

// put changes k, which must be mutable or a copy that nobody else has seen.
func (k *keyed) put(t *vm.Thread, e entry) {
	k.table = k.table.put(t, e)
	if small, ok := k.table.(*listTable); ok && len(small.list) > smallSize && (k.kind == setKind || k.kind == mapKind) {
		large := &trieTable{}
		for _, e := range small.list {
			large.load(t, e)
		}
		k.kind, k.table = k.kind+hashSetKind-setKind, large
	}
}

// fork returns a copy of k that can be changed without changing k.
func (k *keyed) fork(t *vm.Thread) *keyed {
	if _, isTrie := k.table.(*trieTable); !isTrie && (k.kind.isMutable() || k.kind == keySetKind) {
		copied := newKeyed(t, same(t, rt.Of(k)), over(nil))
		copied.putAll(t, rt.Of(k))
		return copied
	}
	return new(*k)
}

// putAll is put for each element of a collection.
func (k *keyed) putAll(t *vm.Thread, added Value) {
	if shared, ok := k.table.(*sharedTable); ok {
		if buckets, ok := shared.inner.(*bucketTable); ok {
			size := knownSize(t, added)
			CheckSize(t, size)
			buckets.grow(bucketsFor(size))
		}
	}
	for item := range each(t, added) {
		k.put(t, k.entryOf(t, item))
	}
}

func (k *keyed) entryOf(t *vm.Thread, item Value) entry {
	if k.kind.isSet() {
		return entry{Key: item}
	}
	key, value := pairOf(t, item)
	return entry{Key: key, Value: value}
}

func (k *keyed) itemOf(e entry) Value {
	if k.kind.isSet() {
		return e.Key
	}
	return vm.NewTuple(e.Key, e.Value)
}

// pairOf opens the pair that an argument must be.
func pairOf(t *vm.Thread, arg Value) (first, second Value) {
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
func (k *keyed) Iterator() vm.Iterator { return k.project(k.itemOf) }

// project iterates over a part of each entry.
func (k *keyed) project(part func(entry) Value) step {
	var next func() (entry, bool)
	return func(t *vm.Thread) (Value, bool) {
		if next == nil {
			next = k.table.entries(t)
		}
		if e, ok := next(); ok {
			return part(e), true
		}
		return end()
	}
}
