package persistent

import rt "zrepl/runtime"

// HashMap is an immutable hash map. The zero HashMap is empty, and one that is in use must not be copied.
//
// Most maps are never looked at again once they have been updated. So an update hands the trie on to the new map,
// which changes it in place, and the old map keeps only the change that would undo that. If the old one is needed
// after all, it gets a trie of its own at the cost of one ordinary update, and never hands that on.
type HashMap struct {
	trie  *trie    // nil if it has been handed on
	newer *HashMap // to which it was
	undo  change
	// handovers is how many more times the trie may be handed on.
	handovers int
}

// maxHandovers bounds how many newer maps an old one can keep alive.
const maxHandovers = 64

func (m *HashMap) current() *trie {
	if m.trie == nil {
		m.regain()
	}
	return m.trie
}

func (m *HashMap) regain() {
	if m.newer == nil {
		m.trie = newTrie()
		return
	}
	own := m.newer.current().fork()
	own.apply(&m.undo)
	*m = HashMap{trie: &own}
}

// Len returns the number of entries.
func (m *HashMap) Len() int { return m.current().size }

// Get returns the value of the key that has the given hash code.
func (m *HashMap) Get(keys Equality, key rt.Value, code int32) (rt.Value, bool) {
	_, value, found, _ := m.current().find(keys, key, spread(code))
	return value, found
}

// Fork makes the empty map next hold what m does.
func (m *HashMap) Fork(next *HashMap) {
	next.trie, next.handovers = new(m.current().fork()), maxHandovers
}

// Put makes the empty map next hold what m does, with an entry added or its value replaced.
// If nothing else has seen m yet, next may be m itself.
func (m *HashMap) Put(next *HashMap, keys Equality, entry Entry, code int32) {
	hash := spread(code)
	if key, old, found, _ := m.current().find(keys, entry.Key, hash); found {
		m.update(next, &change{Entry{key, entry.Value}, hash, replacement}, &change{Entry{key, old}, hash, replacement})
	} else {
		m.update(next, &change{entry, hash, insertion}, &change{entry, hash, deletion})
	}
}

// Remove is like Put, but takes a key out. If the key is not there, it does nothing and reports false.
func (m *HashMap) Remove(next *HashMap, keys Equality, key rt.Value, code int32) bool {
	hash := spread(code)
	key, old, found, collides := m.current().find(keys, key, hash)
	if !found {
		return false
	}
	if collides {
		m.handovers = 0 // Putting it back would change the order.
	}
	m.update(next, &change{Entry{key, old}, hash, deletion}, &change{Entry{key, old}, hash, insertion})
	return true
}

func (m *HashMap) update(next *HashMap, do, undo *change) {
	switch held := m.current(); {
	case next == m:
	case m.handovers == 0:
		m.Fork(next)
	default:
		next.trie, next.handovers = held, m.handovers-1
		m.trie, m.newer, m.undo = nil, next, *undo
	}
	next.trie.apply(do)
}

// Cursor returns a function that yields the entries in turn.
func (m *HashMap) Cursor() func() (Entry, bool) {
	root := m.current().fork().root
	c := &trieCursor{entries: root.entries}
	c.pending[0] = root.children
	return c.next
}
