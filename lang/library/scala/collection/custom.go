package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// A custom collection is an instance of a class written in the language. It defines the members that Scala leaves
// abstract, and the natives behind all the others reach its elements through those.

func isCustom(v Value) bool {
	_, ok := v.Ref().(*vm.Instance)
	return ok
}

// customKinds gives the library kind nearest to a custom collection: that of the first class which it extends.
var customKinds = [...]struct {
	class string
	kind  kind
}{
	{general + "Iterator", iteratorKind},
	{general + "View", viewKind},
	{mutable + "Seq", arrayBufferKind},
	{general + "IndexedSeq", indexedKind},
	{mutable + "Map", mutableMapKind},
	{general + "Map", mapKind},
	{mutable + "Set", mutableSetKind},
	{general + "Set", setKind},
}

func customKind(t *vm.Thread, v Value) kind {
	for _, nearest := range &customKinds {
		if t.IsInstance(v, nearest.class) {
			return nearest.kind
		}
	}
	return iterableKind
}

// stored returns the Go value behind the receiver of a member that a custom collection has to define for itself.
func stored[T any](t *vm.Thread, self Value, member string) T {
	content, ok := self.Ref().(T)
	if !ok {
		t.Stop(vm.Mistake, t.ClassOf(self).SimpleName+" does not define `"+member+"`, which its kind of collection needs", "")
	}
	return content
}

// keyedOf returns a value as a map or set, whether it is custom or not, and false if it is neither.
func keyedOf(t *vm.Thread, v Value) (*keyed, bool) {
	if k, ok := v.Ref().(*keyed); ok || !isCustom(v) {
		return k, ok
	}
	k := customKind(t, v)
	return &keyed{kind: k, table: customTable{v, k}}, k.isMap() || k.isSet()
}

// customTable is the table of a custom map or set.
type customTable struct {
	owner Value
	kind  kind
}

func (c customTable) size(t *vm.Thread) int { return t.Int(t.Invoke(c.owner, "size")) }

func (c customTable) get(t *vm.Thread, key Value) (Value, bool) {
	if c.kind.isSet() {
		return Value{}, t.Bool(t.Invoke(c.owner, "contains", key))
	}
	return core.AsOption(t, t.Invoke(c.owner, "get", key))
}

func (c customTable) put(t *vm.Thread, e entry) {
	t.Invoke(c.owner, "addOne", c.kind.itemOf(e))
}

func (c customTable) remove(t *vm.Thread, key Value) { t.Invoke(c.owner, "subtractOne", key) }

func (c customTable) entries(t *vm.Thread) func() (entry, bool) {
	items := iterate(t, c.owner)
	return func() (entry, bool) {
		item, ok := items.Next(t)
		if !ok {
			return entry{}, false
		}
		return c.kind.entryOf(t, item), true
	}
}

// customSeq is a custom sequence that is indexed.
type customSeq vm.Instance

func (s *customSeq) value() Value { return rt.Of((*vm.Instance)(s)) }

func (s *customSeq) length(t *vm.Thread) int      { return t.Int(t.Invoke(s.value(), "length")) }
func (s *customSeq) at(t *vm.Thread, i int) Value { return t.Invoke(s.value(), "apply", rt.Int(i)) }

func (s *customSeq) slice(t *vm.Thread, from, until int) Value {
	return sameTarget(t, s.value()).from(t, counted(until-from, func(t *vm.Thread, i int) Value { return s.at(t, from+i) }))
}

// customIterator reads an iterator that is written in the language.
type customIterator struct{ self Value }

func (c customIterator) hasNext(t *vm.Thread) bool { return t.Bool(t.Invoke(c.self, "hasNext")) }

// Next implements vm.Iterator.
func (c customIterator) Next(t *vm.Thread) (Value, bool) {
	if !c.hasNext(t) {
		return end()
	}
	return t.Invoke(c.self, "next"), true
}

func iterateCustom(t *vm.Thread, source Value) vm.Iterator {
	own := t.Invoke(source, "iterator")
	if native, ok := own.Ref().(vm.Iterable); ok {
		return native.Iterator()
	}
	return customIterator{own}
}
