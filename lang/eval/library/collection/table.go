package collection

import (
	"slices"

	"zrepl/lang/eval/library/collection/persistent"
	"zrepl/lang/eval/library/core"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

type entry = persistent.Entry

// table stores the entries of a map or a set. An update returns the table that holds the result:
// a new one if the table is immutable, and otherwise the same one.
type table interface {
	size(t *vm.Thread) int
	get(t *vm.Thread, key Value) (Value, bool)
	put(t *vm.Thread, e entry) table
	remove(t *vm.Thread, key Value) table
	entries(t *vm.Thread) func() (entry, bool)
}

// listTable keeps its entries in the order of their arrival, and searches them one by one.
type listTable struct{ list []entry }

func (l *listTable) index(t *vm.Thread, key Value) int {
	return slices.IndexFunc(l.list, func(e entry) bool { return t.Equal(key, e.Key) })
}

func (l *listTable) size(*vm.Thread) int { return len(l.list) }

func (l *listTable) get(t *vm.Thread, key Value) (Value, bool) {
	if i := l.index(t, key); i >= 0 {
		return l.list[i].Value, true
	}
	return Value{}, false
}

func (l *listTable) put(t *vm.Thread, e entry) table {
	i := l.index(t, e.Key)
	if i < 0 {
		return &listTable{slices.Concat(l.list, []entry{e})}
	}
	changed := slices.Clone(l.list)
	changed[i].Value = e.Value
	return &listTable{changed}
}

func (l *listTable) remove(t *vm.Thread, key Value) table {
	if i := l.index(t, key); i >= 0 {
		return &listTable{slices.Concat(l.list[:i], l.list[i+1:])}
	}
	return l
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

// trieTable is the table of the immutable HashMap and HashSet.
type trieTable struct{ trie persistent.Trie }

func (h *trieTable) size(*vm.Thread) int { return h.trie.Len() }

func (h *trieTable) get(t *vm.Thread, key Value) (Value, bool) {
	return h.trie.Get(t, key, t.Hash(key))
}

func (h *trieTable) put(t *vm.Thread, e entry) table {
	return &trieTable{h.trie.Put(t, e, t.Hash(e.Key))}
}

func (h *trieTable) remove(t *vm.Thread, key Value) table {
	return &trieTable{h.trie.Remove(t, key, t.Hash(key))}
}

func (h *trieTable) entries(*vm.Thread) func() (entry, bool) { return h.trie.Cursor() }

// load adds an entry in place, while the table is being built.
func (h *trieTable) load(t *vm.Thread, e entry) { h.trie.Load(t, e, t.Hash(e.Key)) }

// treeTable keeps its entries sorted by key.
type treeTable struct {
	tree     *persistent.Tree
	ordering Value
}

func (s *treeTable) order(t *vm.Thread) persistent.Order {
	return func(a, b Value) int { return core.Compare(t, s.ordering, a, b) }
}

func (s *treeTable) size(*vm.Thread) int { return s.tree.Len() }

func (s *treeTable) get(t *vm.Thread, key Value) (Value, bool) {
	_, value, found := s.tree.Find(s.order(t), key)
	return value, found
}

func (s *treeTable) put(t *vm.Thread, e entry) table {
	return &treeTable{s.tree.Put(s.order(t), e), s.ordering}
}

func (s *treeTable) remove(t *vm.Thread, key Value) table {
	return &treeTable{s.tree.Remove(s.order(t), key), s.ordering}
}

func (s *treeTable) entries(*vm.Thread) func() (entry, bool) { return s.tree.Cursor() }

// sharedTable is the table of every mutable map and set. It declares each use of the one inside it.
type sharedTable struct {
	inner   table
	guarded bool // it is made for sharing
}

func (s *sharedTable) use(t *vm.Thread, access rt.EventKind) table {
	if s.guarded {
		t.Fiber.TouchGuarded(access, s)
	} else {
		t.Fiber.TouchPlain(access, s, 0)
	}
	return s.inner
}

func (s *sharedTable) size(t *vm.Thread) int { return s.use(t, rt.Read).size(t) }

func (s *sharedTable) get(t *vm.Thread, key Value) (Value, bool) {
	return s.use(t, rt.Read).get(t, key)
}

func (s *sharedTable) put(t *vm.Thread, e entry) table {
	s.inner = s.use(t, rt.Wrote).put(t, e)
	CheckSize(t, s.inner.size(t))
	return s
}

func (s *sharedTable) remove(t *vm.Thread, key Value) table {
	s.inner = s.use(t, rt.Wrote).remove(t, key)
	return s
}

func (s *sharedTable) entries(t *vm.Thread) func() (entry, bool) {
	next := s.inner.entries(t)
	return func() (entry, bool) {
		s.use(t, rt.Read)
		return next()
	}
}
