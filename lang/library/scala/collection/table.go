package collection

import (
	"slices"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/persistent"
	"zrepl/lang/library/scala/collection/shared"
	rt "zrepl/runtime"
)

type entry = persistent.Entry

// table stores the entries of a map or a set. An update changes the table itself, so one of an immutable kind
// is updated only while nothing else has seen it.
type table interface {
	size(t *vm.Thread) int
	get(t *vm.Thread, key Value) (Value, bool)
	put(t *vm.Thread, e entry)
	remove(t *vm.Thread, key Value)
	entries(t *vm.Thread) func() (entry, bool)
}

// listTable keeps its entries in the order of their arrival, and searches them one by one.
type listTable struct{ list []entry }

func (l *listTable) index(t *vm.Thread, key Value) int {
	if text, ok := key.Ref().(string); ok {
		// Strings are the most common keys, and one that is all ASCII can equal only another such.
		for i := range l.list {
			if other, ok := l.list[i].Key.Ref().(string); ok && other == text {
				return i
			}
		}
		return -1
	}
	for i := range l.list {
		if t.Equal(key, l.list[i].Key) {
			return i
		}
	}
	return -1
}

func (l *listTable) size(*vm.Thread) int { return len(l.list) }

func (l *listTable) get(t *vm.Thread, key Value) (Value, bool) {
	if i := l.index(t, key); i >= 0 {
		return l.list[i].Value, true
	}
	return Value{}, false
}

func (l *listTable) put(t *vm.Thread, e entry) {
	l.list = append(make([]entry, 0, len(l.list)+1), l.list...)
	l.load(t, e)
}

// load is put without copying, for a list that no other table shares.
func (l *listTable) load(t *vm.Thread, e entry) {
	if i := l.index(t, e.Key); i >= 0 {
		l.list[i].Value = e.Value
	} else if cap(l.list) == 0 {
		l.list = append(make([]entry, 0, smallSize+1), e)
	} else {
		l.list = append(l.list, e)
	}
}

func (l *listTable) remove(t *vm.Thread, key Value) {
	if i := l.index(t, key); i >= 0 {
		l.list = slices.Concat(l.list[:i], l.list[i+1:])
	}
}

func (l *listTable) entries(*vm.Thread) func() (entry, bool) {
	i := 0
	return func() (entry, bool) {
		if i == len(l.list) {
			return entry{}, false
		}
		i++
		return l.list[i-1], true
	}
}

// trieTable is the table of the immutable HashMap and HashSet. It cannot be copied: see keyed.fork.
type trieTable struct{ persistent.HashMap }

func (h *trieTable) size(*vm.Thread) int { return h.Len() }

func (h *trieTable) get(t *vm.Thread, key Value) (Value, bool) { return h.Get(t, key, t.Hash(key)) }
func (h *trieTable) put(t *vm.Thread, e entry)                 { h.Put(&h.HashMap, t, e, t.Hash(e.Key)) }
func (h *trieTable) remove(t *vm.Thread, key Value)            { h.Remove(&h.HashMap, t, key, t.Hash(key)) }

func (h *trieTable) entries(*vm.Thread) func() (entry, bool) { return h.Cursor() }

// sharedTable is the table of every mutable map and set. It declares each use of the one inside it.
type sharedTable struct {
	inner    shared.State[table]
	guarded  bool // it is made for sharing
	ordering Value
}

func newSharedTable(inner table, to target) *sharedTable {
	if to.kind == trieMapKind {
		return &sharedTable{inner: new(shared.GuardedOf(inner)), guarded: true}
	}
	return &sharedTable{inner: new(shared.PlainOf(inner)), ordering: to.ordering}
}

func (s *sharedTable) use(t *vm.Thread, access rt.EventKind) table { return *s.inner.Use(t, access) }

func (s *sharedTable) size(t *vm.Thread) int { return s.use(t, rt.Read).size(t) }

func (s *sharedTable) get(t *vm.Thread, key Value) (Value, bool) {
	return s.use(t, rt.Read).get(t, key)
}

func (s *sharedTable) put(t *vm.Thread, e entry) {
	inner := s.use(t, rt.Wrote)
	inner.put(t, e)
	CheckSize(t, inner.size(t))
}

func (s *sharedTable) remove(t *vm.Thread, key Value) { s.use(t, rt.Wrote).remove(t, key) }

func (s *sharedTable) entries(t *vm.Thread) func() (entry, bool) {
	next := s.use(t, rt.Read).entries(t)
	if s.guarded {
		return snapshot(next)
	}
	return func() (entry, bool) {
		s.use(t, rt.Read)
		return next()
	}
}

// snapshot gives the entries that a table has now, whatever happens to it later.
func snapshot(next func() (entry, bool)) func() (entry, bool) {
	var rest []entry
	for e, ok := next(); ok; e, ok = next() {
		rest = append(rest, e)
	}
	return func() (e entry, ok bool) {
		if ok = len(rest) > 0; ok {
			e, rest = rest[0], rest[1:]
		}
		return e, ok
	}
}
