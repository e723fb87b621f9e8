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

// union adds elements to a set, or entries to a map, and keeps its kind.
func union(t *vm.Thread, self, added Value) Value {
	k, ok := self.Ref().(*keyed)
	switch {
	case !ok:
		return sameTarget(t, self).joined(t, self, added)
	case k.kind == mutableSetKind && knownSize(t, added) >= 0:
		// Scala sizes this table for both operands at once, which shows in its order.
		return target{kind: k.kind, expected: knownSize(t, self) + knownSize(t, added)}.from(t, chained(k.Iterator(), added))
	}
	return rt.Of(k.union(t, added))
}

// without makes removedAll, given the name of the member by which a custom collection removes one key.
func without(member string) func(t *vm.Thread, self, keys Value) Value {
	return func(t *vm.Thread, self, keys Value) Value {
		if kindOf(t, self).isMutable() {
			copied := asKeyed(t, self).fork(t)
			for key := range Each(t, keys) {
				copied.table.remove(t, key)
			}
			return rt.Of(copied)
		}
		return fold(t, PassOver(t, keys), self, func(rest, key Value) Value {
			if isCustom(rest) {
				return t.Invoke(rest, member, key)
			}
			return removed(t, rest, key)
		})
	}
}

func keySet(t *vm.Thread, self Value) Value {
	k, ok := keyedOf(t, self)
	if !ok {
		return rt.Of(&keyed{kind: keyViewKind, table: customTable{self, mapKind}})
	}
	keys := &keyed{kind: keySetKind, table: k.table}
	switch {
	case k.kind == treeMapKind:
		keys.kind = treeSetKind
	case k.kind == mutableTreeMapKind:
		keys.kind = sortedKeyViewKind
	case k.kind == linkedMapKind:
		keys.kind = linkedKeyViewKind
	case k.kind == trieMapKind:
		keys.kind, keys.table = keyViewKind, k.fork(t).table
	case k.kind.isMutable():
		keys.kind = keyViewKind
	}
	return rt.Of(keys)
}

func valuesIterator(t *vm.Thread, self Value) Value {
	k := asKeyed(t, self)
	return Iterator(&keyedIterator{k, true, k.table.entries(t)})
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

func clearInPlace(t *vm.Thread, self Value) Value {
	k := asKeyed(t, self)
	if shared, ok := k.table.(*sharedTable); ok {
		shared.use(t, rt.Wrote).(interface{ clear() }).clear()
		return rt.Unit()
	}
	next := snapshot(k.table.entries(t))
	for e, ok := next(); ok; e, ok = next() {
		k.table.remove(t, e.Key)
	}
	return rt.Unit()
}
