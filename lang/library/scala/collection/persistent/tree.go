package persistent

import rt "zrepl/runtime"

// Tree is a sorted map, balanced by weight. Its entries can also be reached by rank. The nil Tree is empty.
type Tree struct {
	entry       Entry
	left, right *Tree
	size        int
}

// Order compares two keys, as cmp.Compare does.
type Order func(a, b rt.Value) int

// Len returns the number of entries.
func (t *Tree) Len() int {
	if t == nil {
		return 0
	}
	return t.size
}

func branch(left *Tree, entry Entry, right *Tree) *Tree {
	return &Tree{entry, left, right, left.Len() + 1 + right.Len()}
}

func outweighs(a, b *Tree) bool { return a.Len()+1 > 3*(b.Len()+1) }

// needsDoubleTurn reports whether a heavy subtree's weight lies in its inner half.
func needsDoubleTurn(inner, outer *Tree) bool { return inner.Len()+1 >= 2*(outer.Len()+1) }

// balanced is branch for subtrees that are at most one rotation out of balance.
func balanced(left *Tree, entry Entry, right *Tree) *Tree {
	switch {
	case outweighs(right, left):
		if inner := right.left; needsDoubleTurn(inner, right.right) {
			return branch(branch(left, entry, inner.left), inner.entry, branch(inner.right, right.entry, right.right))
		}
		return branch(branch(left, entry, right.left), right.entry, right.right)
	case outweighs(left, right):
		if inner := left.right; needsDoubleTurn(inner, left.left) {
			return branch(branch(left.left, left.entry, inner.left), inner.entry, branch(inner.right, entry, right))
		}
		return branch(left.left, left.entry, branch(left.right, entry, right))
	}
	return branch(left, entry, right)
}

// link is branch for subtrees of any sizes.
func link(left *Tree, entry Entry, right *Tree) *Tree {
	switch {
	case outweighs(right, left):
		return balanced(link(left, entry, right.left), right.entry, right.right)
	case outweighs(left, right):
		return balanced(left.left, left.entry, link(left.right, entry, right))
	}
	return branch(left, entry, right)
}

// Find returns the number of keys below key, and the value of key if it is present.
func (t *Tree) Find(order Order, key rt.Value) (rank int, value rt.Value, found bool) {
	for t != nil {
		switch sign := order(key, t.entry.Key); {
		case sign < 0:
			t = t.left
		case sign > 0:
			rank, t = rank+t.left.Len()+1, t.right
		default:
			return rank + t.left.Len(), t.entry.Value, true
		}
	}
	return rank, rt.Value{}, false
}

// At returns the entry of the given rank.
func (t *Tree) At(rank int) Entry {
	for {
		switch own := t.left.Len(); {
		case rank < own:
			t = t.left
		case rank > own:
			rank, t = rank-own-1, t.right
		default:
			return t.entry
		}
	}
}

// Put returns t with an entry added or its value replaced.
func (t *Tree) Put(order Order, entry Entry) *Tree {
	if t == nil {
		return branch(nil, entry, nil)
	}
	switch sign := order(entry.Key, t.entry.Key); {
	case sign < 0:
		return balanced(t.left.Put(order, entry), t.entry, t.right)
	case sign > 0:
		return balanced(t.left, t.entry, t.right.Put(order, entry))
	}
	return branch(t.left, Entry{t.entry.Key, entry.Value}, t.right)
}

// Remove returns t without a key.
func (t *Tree) Remove(order Order, key rt.Value) *Tree {
	if t == nil {
		return nil
	}
	switch sign := order(key, t.entry.Key); {
	case sign < 0:
		return balanced(t.left.Remove(order, key), t.entry, t.right)
	case sign > 0:
		return balanced(t.left, t.entry, t.right.Remove(order, key))
	case t.right == nil:
		return t.left
	}
	return link(t.left, t.right.At(0), t.right.Slice(1, t.right.size))
}

// Slice returns the entries whose rank is at least from and below until.
func (t *Tree) Slice(from, until int) *Tree {
	if t == nil || from >= t.size || until <= max(from, 0) {
		return nil
	}
	if from <= 0 && until >= t.Len() {
		return t
	}
	own := t.left.Len()
	left, right := t.left.Slice(from, until), t.right.Slice(from-own-1, until-own-1)
	switch {
	case until <= own:
		return left
	case from > own:
		return right
	}
	return link(left, t.entry, right)
}

// Cursor returns a function that yields the entries in order.
func (t *Tree) Cursor() func() (Entry, bool) {
	var above []*Tree
	return func() (Entry, bool) {
		for ; t != nil; t = t.left {
			above = append(above, t)
		}
		if len(above) == 0 {
			return Entry{}, false
		}
		next := above[len(above)-1]
		above, t = above[:len(above)-1], next.right
		return next.entry, true
	}
}
