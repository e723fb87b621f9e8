package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// The operations of maps and sets.

func lookup(t *vm.Thread, self, key Value) (Value, bool) { return asKeyed(t, self).table.get(t, key) }

func get(t *vm.Thread, self, key Value) Value {
	return core.Option(stored[*keyed](t, self, "get").table.get(t, key))
}

func containsElement(t *vm.Thread, self, item Value) Value {
	return stored[*keyed](t, self, "contains").Apply(t, item)
}

func containsKey(t *vm.Thread, self, key Value) Value {
	_, found := lookup(t, self, key)
	return rt.Bool(found)
}

func getOrElse(t *vm.Thread, self, key, otherwise Value) Value {
	if value, found := lookup(t, self, key); found {
		return value
	}
	return t.Force(otherwise)
}

func applyKeyed(t *vm.Thread, self, key Value) Value {
	if value, found := lookup(t, self, key); found {
		return value
	}
	return t.Invoke(self, "default", key)
}

// Apply uses k as a function: a set tests for an element, and a map gives the value of a key.
func (k *keyed) Apply(t *vm.Thread, key Value) Value {
	switch value, found := k.table.get(t, key); {
	case k.kind.isSet():
		return rt.Bool(found)
	case found:
		return value
	}
	return defaultFor(t, rt.Of(k), key)
}

func defaultFor(t *vm.Thread, self, key Value) Value {
	fallback := asKeyed(t, self).fallback
	if fallback == nil {
		t.Throw(noSuchElement, "key not found: "+t.Show(key))
	}
	return t.Apply(*fallback, key)
}

// withDefault shares the table, so a mutable map and its defaulted twin change together.
func withDefault(t *vm.Thread, self, fallback Value) Value {
	twin := *asKeyed(t, self)
	twin.fallback = &fallback
	return rt.Of(&twin)
}

func withEntry(t *vm.Thread, self, key, value Value) Value {
	k, e := asKeyed(t, self), entry{Key: key, Value: value}
	if trie, ok := k.table.(*trieTable); ok {
		changed, own := k.successor()
		trie.Put(own, t, e, t.Hash(key))
		CheckSize(t, own.Len())
		return rt.Of(changed)
	}
	changed := k.fork(t)
	changed.put(t, e)
	CheckSize(t, changed.table.size(t))
	return rt.Of(changed)
}

func removed(t *vm.Thread, self, key Value) Value {
	k := asKeyed(t, self)
	if trie, ok := k.table.(*trieTable); ok {
		if changed, own := k.successor(); trie.Remove(own, t, key, t.Hash(key)) {
			return rt.Of(changed)
		}
		return self
	}
	changed := k.fork(t)
	changed.table.remove(t, key)
	return rt.Of(changed)
}

func keySet(t *vm.Thread, self Value) Value {
	k := asKeyed(t, self)
	keys := &keyed{kind: keySetKind, table: k.table}
	switch k.kind {
	case treeMapKind:
		keys.kind = treeSetKind
	case mutableTreeMapKind:
		keys.kind = mutableTreeSetKind
	}
	return rt.Of(keys)
}

func valuesIterator(t *vm.Thread, self Value) Value {
	return Iterator(&keyedIterator{keyed: asKeyed(t, self), valuesOnly: true})
}

func putInPlace(t *vm.Thread, self, key, value Value) Value {
	asKeyed(t, self).put(t, entry{Key: key, Value: value})
	return rt.Unit()
}

func addInPlace(t *vm.Thread, self, item Value) Value {
	k := stored[*keyed](t, self, "addOne")
	k.put(t, k.kind.entryOf(t, item))
	return self
}

func addAllInPlace(t *vm.Thread, self, items Value) Value {
	asKeyed(t, self).putAll(t, items)
	return self
}

func removeInPlace(t *vm.Thread, self, key Value) Value {
	stored[*keyed](t, self, "subtractOne").table.remove(t, key)
	return self
}

// sorted returns the table of a map or set whose kind is sorted.
func (k *keyed) sorted(t *vm.Thread) *treeTable {
	if shared, ok := k.table.(*sharedTable); ok {
		return shared.use(t, rt.Read).(*treeTable)
	}
	return k.table.(*treeTable)
}

// ordering returns that of a sorted kind, which no update changes, and otherwise null.
func (k *keyed) ordering() Value {
	inner := k.table
	if shared, ok := inner.(*sharedTable); ok {
		inner = shared.inner
	}
	if tree, ok := inner.(*treeTable); ok {
		return tree.ordering
	}
	return Value{}
}

func (k *keyed) sliceSorted(t *vm.Thread, from, until int) Value {
	part, whole := *k, k.sorted(t)
	part.table = &treeTable{whole.tree.Slice(from, until), whole.ordering}
	if k.kind.isMutable() {
		part.table = &sharedTable{inner: part.table}
	}
	return rt.Of(&part)
}

// rank returns the number of keys that are below key.
func rank(t *vm.Thread, self, key Value) Value {
	tree := asKeyed(t, self).sorted(t)
	below, _, _ := tree.tree.Find(tree.order(t), key)
	return rt.Int(below)
}
