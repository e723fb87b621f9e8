package persistent

import (
	"math/bits"
	"slices"

	rt "zrepl/runtime"
)

// Entry is a key and its value.
type Entry struct{ Key, Value rt.Value }

// Equality compares keys.
type Equality interface{ Equal(a, b rt.Value) bool }

// trie is a hash map laid out as a compressed hash-array mapped prefix tree. Its shape depends only on the
// hashes that it holds, and so it iterates in the order of Scala's HashMap and HashSet.
// It changes in place, after copying any part that it shares with another trie.
type trie struct {
	root trieNode
	size int
}

// trieNode has a slot for each value of five bits of the hash: empty, an entry or a child.
// Below the last bits, a node is a plain list of the entries whose hashes collide.
type trieNode struct {
	entryBits, childBits uint32
	owned                ownership
	entries              []hashedEntry
	children             []*trieNode
}

// ownership says which parts of a node no other trie can reach. It holds only if the node itself is owned.
type ownership struct {
	childBits         uint32
	entries, children bool
}

type hashedEntry struct {
	Entry
	hash uint32
}

const (
	bitsPerLevel = 5
	hashBits     = 32
)

// spread mixes a hash code as Scala does, which decides the order of iteration.
func spread(code int32) uint32 {
	h := uint32(code)
	h += ^(h << 9)
	h ^= h >> 14
	h += h << 4
	return h ^ h>>10
}

func slot(hash uint32, shift int) uint32 {
	return 1 << (uint64(hash) >> (shift & 63) & (1<<bitsPerLevel - 1))
}

func position(occupied, slot uint32) int { return bits.OnesCount32(occupied & (slot - 1)) }

// newTrie returns an empty trie, with room for the few entries that every hash map has.
func newTrie() *trie {
	return &trie{root: trieNode{owned: ownership{entries: true, children: true}, entries: make([]hashedEntry, 0, 8), children: make([]*trieNode, 0, 4)}}
}

// fork returns a trie with the same entries. From now on, neither of the two owns anything.
func (t *trie) fork() trie {
	t.root.owned = ownership{}
	return *t
}

// find returns the stored form of a key and its value, and whether its hash is shared by other keys.
// Comparing keys may run any code, even a change to t, so each entry is read before that.
func (t *trie) find(keys Equality, key rt.Value, hash uint32) (stored, value rt.Value, ok, collides bool) {
	n, shift := &t.root, 0
	for ; n.childBits&slot(hash, shift) != 0; shift += bitsPerLevel {
		n = n.children[position(n.childBits, slot(hash, shift))]
	}
	if shift >= hashBits {
		n.owned.entries = false // so that the list stays as it is
		for _, e := range n.entries {
			if keys.Equal(key, e.Key) {
				return e.Key, e.Value, true, true
			}
		}
	} else if bit := slot(hash, shift); n.entryBits&bit != 0 {
		e := &n.entries[position(n.entryBits, bit)]
		stored, value = e.Key, e.Value
		if e.hash == hash && (key == stored && isReflexive(key) || keys.Equal(key, stored)) {
			return stored, value, true, false
		}
	}
	return rt.Value{}, rt.Value{}, false, false
}

// isReflexive reports whether a key is sure to equal itself, as NaN is not.
func isReflexive(key rt.Value) bool { return !key.Is(rt.KindDouble) && !key.Is(rt.KindFloat) }

// change is an edit that compares no keys. To replace or delete an entry, it holds the very key that is stored.
type change struct {
	Entry
	hash uint32
	kind changeKind
}

type changeKind uint8

const (
	insertion changeKind = iota
	replacement
	deletion
)

func (t *trie) apply(c *change) {
	switch c.kind {
	case insertion:
		t.size++
	case deletion:
		t.size--
	}
	t.root.apply(c, 0)
}

// apply changes n, which must be owned.
func (n *trieNode) apply(c *change, shift int) {
	bit := slot(c.hash, shift)
	if n.childBits&bit != 0 {
		child := n.ownChild(bit)
		// A lone entry moves up, which keeps the shape independent of history.
		if child.apply(c, shift+bitsPerLevel); len(child.entries) == 1 && child.childBits == 0 {
			at := position(n.childBits, bit)
			n.children, n.childBits = slices.Delete(n.children, at, at+1), n.childBits&^bit
			n.insert(position(n.entryBits, bit), bit, child.entries[0])
		}
		return
	}
	entry, at := hashedEntry{c.Entry, c.hash}, position(n.entryBits, bit)
	if shift >= hashBits {
		at, bit = n.collisionIndex(c), 0
	}
	switch {
	case c.kind == replacement:
		n.ownEntries(0)[at] = entry
	case c.kind == deletion:
		n.delete(at, bit)
	case n.entryBits&bit == 0:
		n.insert(at, bit, entry)
	default:
		child, other := newTwig(2), n.entries[at]
		child.apply(&change{other.Entry, other.hash, insertion}, shift+bitsPerLevel)
		child.apply(c, shift+bitsPerLevel)
		n.delete(at, bit)
		n.children = slices.Insert(n.ownChildren(1), position(n.childBits, bit), child)
		n.childBits, n.owned.childBits = n.childBits|bit, n.owned.childBits|bit
	}
}

// collisionIndex returns where a change applies among entries whose hashes collide. The newest comes last.
func (n *trieNode) collisionIndex(c *change) int {
	at := len(n.entries)
	if c.kind != insertion {
		for at--; n.entries[at].Key != c.Key; {
			at--
		}
	}
	return at
}

func (n *trieNode) insert(at int, bit uint32, entry hashedEntry) {
	n.entries, n.entryBits = slices.Insert(n.ownEntries(1), at, entry), n.entryBits|bit
}

func (n *trieNode) delete(at int, bit uint32) {
	n.entries, n.entryBits = slices.Delete(n.ownEntries(0), at, at+1), n.entryBits&^bit
}

// ownEntries returns the entries for changing. If it must copy them, it leaves room for some more.
func (n *trieNode) ownEntries(room int) []hashedEntry {
	if !n.owned.entries {
		n.entries, n.owned.entries = cloned(n.entries, room), true
	}
	return n.entries
}

func (n *trieNode) ownChildren(room int) []*trieNode {
	if !n.owned.children {
		n.children, n.owned.children = cloned(n.children, room), true
	}
	return n.children
}

func (n *trieNode) ownChild(bit uint32) *trieNode {
	at := position(n.childBits, bit)
	if n.owned.childBits&bit == 0 {
		n.ownChildren(0)[at] = n.children[at].twin()
		n.owned.childBits |= bit
	}
	return n.children[at]
}

// Most nodes are twigs, with a few entries and no children. A twig and its entries are allocated together.
type twig[Entries any] struct {
	trieNode
	room Entries
}

const maxTwigEntries = 4

func newTwig(entries int) *trieNode {
	if entries <= 2 {
		small := new(twig[[2]hashedEntry])
		small.entries, small.owned.entries = small.room[:0], true
		return &small.trieNode
	}
	large := new(twig[[maxTwigEntries]hashedEntry])
	large.entries, large.owned.entries = large.room[:0], true
	return &large.trieNode
}

// twin returns a copy of n for a new owner.
func (n *trieNode) twin() *trieNode {
	if n.childBits != 0 || len(n.entries) > maxTwigEntries {
		return &trieNode{n.entryBits, n.childBits, ownership{}, n.entries, n.children}
	}
	twin := newTwig(len(n.entries))
	twin.entryBits, twin.entries = n.entryBits, append(twin.entries, n.entries...)
	return twin
}

// trieCursor yields a node's own entries, and then those of its children.
type trieCursor struct {
	entries []hashedEntry
	pending [hashBits/bitsPerLevel + 2][]*trieNode // the children still to come, at each depth
	depth   int
}

func (c *trieCursor) next() (Entry, bool) {
	for len(c.entries) == 0 {
		switch siblings := c.pending[c.depth]; {
		case len(siblings) > 0:
			c.entries, c.pending[c.depth], c.pending[c.depth+1] = siblings[0].entries, siblings[1:], siblings[0].children
			c.depth++
		case c.depth == 0:
			return Entry{}, false
		default:
			c.depth--
		}
	}
	entry := c.entries[0].Entry
	c.entries = c.entries[1:]
	return entry, true
}
