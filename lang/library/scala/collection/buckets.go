package collection

import (
	"math/bits"

	"zrepl/lang/eval/vm"
)

// bucketTable is a mutable hash table. It sizes and chains its buckets as Scala's mutable.HashMap does,
// so that it iterates in the same order, unless it is linked: then it iterates in the order of arrival.
type bucketTable struct {
	buckets []*bucketNode
	count   int
	// vacant is a number of leading buckets that are empty, so that finding the first entry need not pass them again.
	vacant      int
	linked      bool
	first, last *bucketNode
}

type bucketNode struct {
	entry
	hash           int32
	next           *bucketNode // in its bucket, which is sorted by hash
	earlier, later *bucketNode
}

const defaultBuckets = 16

// newBucketTable returns a table with room for the expected number of entries, if that is positive.
func newBucketTable(expected int, linked bool) *bucketTable {
	size := defaultBuckets
	if expected > 0 {
		size = bucketsFor(expected)
	}
	return &bucketTable{buckets: make([]*bucketNode, size), linked: linked}
}

func bucketsFor(entries int) int { return 1 << bits.Len(uint(max((entries+1)*4/3-1, 4))) }

func bucketHash(t *vm.Thread, key Value) int32 {
	hash := t.Hash(key)
	return hash ^ int32(uint32(hash)>>16)
}

// locate returns the link that points at the key's node, or else the link at which that node belongs.
func (b *bucketTable) locate(t *vm.Thread, key Value, hash int32) (link **bucketNode, found bool) {
	for link = &b.buckets[int(hash)&(len(b.buckets)-1)]; *link != nil && (*link).hash <= hash; link = &(*link).next {
		if (*link).hash == hash && t.Equal(key, (*link).Key) {
			return link, true
		}
	}
	return link, false
}

// grow spreads the entries over the given number of buckets, if that is more than there are.
func (b *bucketTable) grow(size int) {
	for len(b.buckets) < size {
		half := len(b.buckets)
		buckets := make([]*bucketNode, 2*half)
		for i, node := range b.buckets {
			ends := [2]**bucketNode{&buckets[i], &buckets[i+half]}
			for ; node != nil; node = node.next {
				side := min(int(node.hash)&half, 1)
				*ends[side] = node
				ends[side] = &node.next
			}
			*ends[0], *ends[1] = nil, nil
		}
		b.buckets = buckets
	}
}

func (b *bucketTable) size(*vm.Thread) int { return b.count }

func (b *bucketTable) get(t *vm.Thread, key Value) (Value, bool) {
	if link, found := b.locate(t, key, bucketHash(t, key)); found {
		return (*link).Value, true
	}
	return Value{}, false
}

func (b *bucketTable) put(t *vm.Thread, e entry) { b.node(t, e.Key).Value = e.Value }

// node returns the node of a key, which it adds if need be.
func (b *bucketTable) node(t *vm.Thread, key Value) *bucketNode {
	if b.count+1 >= len(b.buckets)*3/4 {
		b.grow(2 * len(b.buckets))
	}
	hash := bucketHash(t, key)
	link, found := b.locate(t, key, hash)
	if !found {
		node := &bucketNode{entry: entry{Key: key}, hash: hash, next: *link, earlier: b.last}
		*link, *b.after(b.last), b.last = node, node, node
		b.count++
		b.vacant = min(b.vacant, int(hash)&(len(b.buckets)-1))
	}
	return *link
}

// after returns the link to whatever arrived after a node, or to the first node if that is nil.
func (b *bucketTable) after(node *bucketNode) **bucketNode {
	if node == nil {
		return &b.first
	}
	return &node.later
}

func (b *bucketTable) remove(t *vm.Thread, key Value) {
	if link, found := b.locate(t, key, bucketHash(t, key)); found {
		node := *link
		*link, *b.after(node.earlier) = node.next, node.later
		if node.later == nil {
			b.last = node.earlier
		} else {
			node.later.earlier = node.earlier
		}
		b.count--
	}
}

// clear keeps the number of buckets, which shows in the order of later entries.
func (b *bucketTable) clear() {
	if b.count > 0 {
		clear(b.buckets)
	}
	b.count, b.vacant, b.first, b.last = 0, len(b.buckets), nil, nil
}

func (b *bucketTable) entries(*vm.Thread) func() (entry, bool) {
	node, buckets := b.first, b.buckets[:0]
	if !b.linked {
		for b.vacant < len(b.buckets) && b.buckets[b.vacant] == nil {
			b.vacant++
		}
		node, buckets = nil, b.buckets[b.vacant:]
	}
	return func() (entry, bool) {
		for ; node == nil; buckets = buckets[1:] {
			if len(buckets) == 0 {
				return entry{}, false
			}
			node = buckets[0]
		}
		current := node
		if node = current.next; b.linked {
			node = current.later
		}
		return current.entry, true
	}
}
