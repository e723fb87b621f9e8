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

// Trie is a hash map laid out as a compressed hash-array mapped prefix tree. Its shape depends only on the
// hashes that it holds, and so it iterates in the order of Scala's HashMap and HashSet. The zero Trie is empty.
// Put and Remove change only the Trie itself, so a copy made earlier keeps its entries.
type Trie struct {
	root trieNode
	size int
}

// trieNode has a slot for each value of five bits of the hash: empty, an entry or a child.
// Below the last bits, a node is a plain list of the entries whose hashes collide.
type trieNode struct {
	entryBits, childBits uint32
	entries              []hashedEntry
	children             []*trieNode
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

func slot(hash uint32, shift int) uint32 { return 1 << (hash >> shift & (1<<bitsPerLevel - 1)) }

func position(occupied, slot uint32) int { return bits.OnesCount32(occupied & (slot - 1)) }

// find returns the index of key among the node's own entries, or -1.
func (n *trieNode) find(keys Equality, key rt.Value, hash uint32, shift int) int {
	if shift >= hashBits {
		return slices.IndexFunc(n.entries, func(e hashedEntry) bool { return keys.Equal(key, e.Key) })
	}
	if bit := slot(hash, shift); n.entryBits&bit != 0 {
		if i := position(n.entryBits, bit); n.entries[i].hash == hash && (key == n.entries[i].Key && isReflexive(key) || keys.Equal(key, n.entries[i].Key)) {
			return i
		}
	}
	return -1
}

// isReflexive reports whether a key is sure to equal itself, as NaN is not.
func isReflexive(key rt.Value) bool { return !key.Is(rt.KindDouble) && !key.Is(rt.KindFloat) }

// Len returns the number of entries.
func (t *Trie) Len() int { return t.size }

// Get returns the value of the key that has the given hash code.
func (t *Trie) Get(keys Equality, key rt.Value, code int32) (rt.Value, bool) {
	n, hash, shift := &t.root, spread(code), 0
	for ; n.childBits&slot(hash, shift) != 0; shift += bitsPerLevel {
		n = n.children[position(n.childBits, slot(hash, shift))]
	}
	if i := n.find(keys, key, hash, shift); i >= 0 {
		return n.entries[i].Value, true
	}
	return rt.Value{}, false
}

// Put adds an entry or replaces its value.
func (t *Trie) Put(keys Equality, entry Entry, code int32) {
	if t.root.put(keys, hashedEntry{entry, spread(code)}, 0, true) {
		t.size++
	}
}

// Load is Put without copying, for a trie that is being built and shares nothing yet.
func (t *Trie) Load(keys Equality, entry Entry, code int32) {
	if t.size == 0 {
		t.root.entries, t.root.children = make([]hashedEntry, 0, 8), make([]*trieNode, 0, 4)
	}
	if t.root.put(keys, hashedEntry{entry, spread(code)}, 0, false) {
		t.size++
	}
}

// put changes n, which is the caller's own. It copies whatever it changes below n if that is shared.
// It reports whether the key is new.
func (n *trieNode) put(keys Equality, entry hashedEntry, shift int, shared bool) bool {
	bit := slot(entry.hash, shift)
	if n.childBits&bit != 0 {
		i := position(n.childBits, bit)
		if child := n.children[i]; shared {
			twin, isWhole := child.twin()
			n.children, shared = replaced(n.children, i, twin), !isWhole
		}
		return n.children[i].put(keys, entry, shift+bitsPerLevel, shared)
	}
	found, i := n.find(keys, entry.Key, entry.hash, shift), position(n.entryBits, bit)
	switch {
	case found >= 0:
		if shared {
			n.entries = cloned(n.entries)
		}
		n.entries[found].Value = entry.Value
		return false
	case shift >= hashBits:
		n.entries = inserted(n.entries, len(n.entries), entry, shared)
	case n.entryBits&bit == 0:
		n.entries, n.entryBits = inserted(n.entries, i, entry, shared), n.entryBits|bit
	default:
		child := newTwig(2)
		child.put(keys, n.entries[i], shift+bitsPerLevel, false)
		child.put(keys, entry, shift+bitsPerLevel, false)
		n.entries, n.entryBits = without(n.entries, i, shared), n.entryBits&^bit
		n.children, n.childBits = inserted(n.children, position(n.childBits, bit), child, shared), n.childBits|bit
	}
	return true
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
		small.entries = small.room[:0]
		return &small.trieNode
	}
	large := new(twig[[maxTwigEntries]hashedEntry])
	large.entries = large.room[:0]
	return &large.trieNode
}

// twin copies n, and reports whether the copy is whole, and so shares nothing.
func (n *trieNode) twin() (*trieNode, bool) {
	if n.childBits != 0 || len(n.entries) > maxTwigEntries {
		return new(*n), false
	}
	twin := newTwig(len(n.entries))
	twin.entryBits, twin.entries = n.entryBits, append(twin.entries, n.entries...)
	return twin, true
}

// Remove takes a key out.
func (t *Trie) Remove(keys Equality, key rt.Value, code int32) {
	if t.root.remove(keys, key, spread(code), 0) {
		t.size--
	}
}

// remove changes n, which is the caller's own, and reports whether the key was there.
func (n *trieNode) remove(keys Equality, key rt.Value, hash uint32, shift int) bool {
	bit := slot(hash, shift)
	if n.childBits&bit == 0 {
		found := n.find(keys, key, hash, shift)
		if found >= 0 {
			n.entries, n.entryBits = without(n.entries, found, true), n.entryBits&^bit
		}
		return found >= 0
	}
	i := position(n.childBits, bit)
	child := *n.children[i]
	if !child.remove(keys, key, hash, shift+bitsPerLevel) {
		return false
	}
	if len(child.entries) > 1 || len(child.children) > 0 {
		n.children = replaced(n.children, i, &child)
		return true
	}
	// A lone entry moves up, which keeps the shape independent of history.
	n.children, n.childBits = without(n.children, i, true), n.childBits&^bit
	n.entries = inserted(n.entries, position(n.entryBits, bit), child.entries[0], true)
	n.entryBits |= bit
	return true
}

// Cursor returns a function that yields the entries in turn: a node's own, and then those of its children.
func (t *Trie) Cursor() func() (Entry, bool) {
	c := &trieCursor{entries: t.root.entries}
	c.pending[0] = t.root.children
	return c.next
}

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
