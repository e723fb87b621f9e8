package collection

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection/persistent"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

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

func (s *treeTable) put(t *vm.Thread, e entry)      { s.tree = s.tree.Put(s.order(t), e) }
func (s *treeTable) remove(t *vm.Thread, key Value) { s.tree = s.tree.Remove(s.order(t), key) }

func (s *treeTable) clear() { s.tree = nil }

func (s *treeTable) entries(*vm.Thread) func() (entry, bool) { return s.tree.Cursor() }

// within returns the entries whose keys are between two bounds.
func (s *treeTable) within(t *vm.Thread, b bounds) *treeTable {
	tree := s.tree
	from, until := 0, tree.Len()
	if b.hasFrom {
		from, _, _ = tree.Find(s.order(t), b.from)
	}
	if b.hasUntil {
		until, _, _ = tree.Find(s.order(t), b.until)
	}
	return &treeTable{tree.Slice(from, until), s.ordering}
}

// bounds admits the keys from one up to but excluding another. Either may be missing.
type bounds struct {
	from, until       Value
	hasFrom, hasUntil bool
}

// rangeTable is a range of a mutable sorted table. It sees every change to that, and passes its own changes on.
type rangeTable struct {
	*sharedTable
	bounds
}

func (r *rangeTable) sorted(t *vm.Thread) *treeTable {
	return r.sharedTable.sorted(t).within(t, r.bounds)
}

func (r *rangeTable) size(t *vm.Thread) int { return r.sorted(t).size(t) }

func (r *rangeTable) get(t *vm.Thread, key Value) (Value, bool) {
	if r.hasFrom && core.Compare(t, r.ordering, key, r.from) < 0 || r.hasUntil && core.Compare(t, r.ordering, key, r.until) >= 0 {
		return Value{}, false
	}
	return r.sharedTable.get(t, key)
}

func (r *rangeTable) entries(t *vm.Thread) func() (entry, bool) { return r.sorted(t).entries(t) }

// narrowed returns the part of r that is also between other bounds.
func (r *rangeTable) narrowed(t *vm.Thread, b bounds) *rangeTable {
	if r.hasFrom && (!b.hasFrom || core.Compare(t, r.ordering, b.from, r.from) < 0) {
		b.from, b.hasFrom = r.from, true
	}
	if r.hasUntil && (!b.hasUntil || core.Compare(t, r.ordering, b.until, r.until) > 0) {
		b.until, b.hasUntil = r.until, true
	}
	return &rangeTable{r.sharedTable, b}
}

func (s *sharedTable) sorted(t *vm.Thread) *treeTable { return s.use(t, rt.Read).(*treeTable) }

// sorted returns the present entries of a map or set whose kind is sorted.
func (k *keyed) sorted(t *vm.Thread) *treeTable {
	switch own := k.table.(type) {
	case *sharedTable:
		return own.sorted(t)
	case *rangeTable:
		return own.sorted(t)
	}
	return k.table.(*treeTable)
}

// ordering returns that of a sorted kind, and otherwise null.
func (k *keyed) ordering() Value {
	switch own := k.table.(type) {
	case *sharedTable:
		return own.ordering
	case *rangeTable:
		return own.ordering
	case *treeTable:
		return own.ordering
	}
	return Value{}
}

// ofTree builds a sorted kind around a tree that is in its order.
func (to target) ofTree(tree *persistent.Tree) Value {
	return rt.Of(&keyed{to.kind, to.sortedTable(tree), to.fallback})
}

func (to target) sortedTable(tree *persistent.Tree) table {
	if to.kind.isMutable() {
		return newSharedTable(&treeTable{tree, to.ordering}, to)
	}
	return &treeTable{tree, to.ordering}
}

func keyRange(t *vm.Thread, self, from, until Value) Value {
	var b bounds
	b.from, b.hasFrom = core.AsOption(t, from)
	b.until, b.hasUntil = core.AsOption(t, until)
	part := *stored[*keyed](t, self, "rangeImpl")
	switch own := part.table.(type) {
	case *sharedTable:
		part.table = &rangeTable{own, b}
	case *rangeTable:
		part.table = own.narrowed(t, b)
	case *treeTable:
		part.table = own.within(t, b)
	}
	return rt.Of(&part)
}
