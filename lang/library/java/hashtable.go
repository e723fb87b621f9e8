package java

import (
	"math/bits"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// buckets is the table of a HashMap or a ConcurrentHashMap. It grows as the JVM's do, and so has their order.
// Its uses are declared on the map's Monitor.
type buckets struct {
	chains         []*link
	count, changes int
	isConcurrent   bool
}

// link is an entry in a bucket. Once removed it still leads on, for the sake of a cursor that has reached it.
type link struct {
	hash       int32
	key, value Value
	next       *link
}

const (
	maxInitialChains = 1 << 24
	// A table of fewer than crowdedBelow chains grows when one is longer than longChain.
	longChain, crowdedBelow = 8, 64
)

func newBuckets(t *vm.Thread, capacity, isConcurrent Value) Value {
	size := 1 << bits.Len(uint(min(max(t.Int(capacity), 1), maxInitialChains)-1))
	t.Afford(size * bits.UintSize / 8)
	return rt.Of(&buckets{chains: make([]*link, size), isConcurrent: t.Bool(isConcurrent)})
}

// isPlain tells whether a value's equals and hashCode can be answered without a call.
func isPlain(v Value) bool {
	_, isString := vm.AsString(v)
	return isString || v.Kind() == rt.KindInt
}

func sameKey(t *vm.Thread, key, other Value) bool {
	switch {
	case key.IsNull():
		return other.IsNull()
	case isPlain(key):
		return key.Kind() == other.Kind() && t.Equal(key, other)
	}
	return t.Bool(t.Invoke(key, "equals", other))
}

// find returns the place that holds a key's link, or else the end of its chain, and how many links come before that.
func (b *buckets) find(t *vm.Thread, key Value) (place **link, hash int32, depth int) {
	switch {
	case isPlain(key):
		hash = t.Hash(key)
	case !key.IsNull():
		hash = int32(t.Int(t.Invoke(key, "hashCode")))
	case b.isConcurrent:
		t.Raise(t.Static("java.lang.NullPointerException"))
	}
	hash ^= int32(uint32(hash) >> 16)
	changes := b.changes
	for place = b.chain(hash); *place != nil; place, depth = &(*place).next, depth+1 {
		found := (*place).hash == hash && sameKey(t, key, (*place).key)
		if b.changes != changes { // The program's equals has let another fiber in.
			return b.find(t, key)
		} else if found {
			break
		}
	}
	return place, hash, depth
}

func (b *buckets) chain(hash int32) **link { return &b.chains[int(hash)&(len(b.chains)-1)] }

func (b *buckets) isFull() bool {
	if b.isConcurrent {
		return b.count >= len(b.chains)-len(b.chains)/4
	}
	return b.count > len(b.chains)*3/4
}

// store returns the old value. A HashMap puts a computed value first in its bucket, and grows before it does so.
func (b *buckets) store(t *vm.Thread, key, value Value, isComputed bool) (old Value) {
	place, hash, depth := b.find(t, key)
	if b.isConcurrent && value.IsNull() {
		t.Raise(t.Static("java.lang.NullPointerException"))
	}
	if found := *place; found != nil {
		old, found.value = found.value, value
		return old
	}
	first := isComputed && !b.isConcurrent
	if first {
		if b.isFull() {
			b.grow()
		}
		place = b.chain(hash)
	}
	*place = &link{hash, key, value, *place}
	b.count, b.changes = b.count+1, b.changes+1
	if !first && b.isFull() || depth >= longChain && len(b.chains) < crowdedBelow {
		b.grow()
	}
	return Value{}
}

// grow doubles the table. It copies the links, so that a cursor can finish the chain that it is in.
func (b *buckets) grow() {
	old, bit := b.chains, int32(len(b.chains))
	b.chains = make([]*link, 2*len(old))
	var links []*link
	prepend := func(l *link) { *b.chain(l.hash) = &link{l.hash, l.key, l.value, *b.chain(l.hash)} }
	for _, l := range old {
		for links = links[:0]; l != nil; l = l.next {
			links = append(links, l)
		}
		// A ConcurrentHashMap keeps in order only the last links that go the same way, and reverses those before.
		kept := len(links)
		for ; kept > 0 && (!b.isConcurrent || (links[kept-1].hash^links[len(links)-1].hash)&bit == 0); kept-- {
			prepend(links[kept-1])
		}
		for _, l := range links[:kept] {
			prepend(l)
		}
	}
}

// cursor goes through a table, and keeps one link ahead. If the table grows, it takes together the buckets that were one.
type cursor struct {
	table       *buckets
	span, index int // the table's first size, and the next of those buckets
	parts       []*link
	coming      *link
}

func (c *cursor) advance() {
	if c.coming != nil {
		c.coming = c.coming.next
	}
	for c.coming == nil && (len(c.parts) > 0 || c.index < c.span) {
		if len(c.parts) == 0 {
			for i := c.index; i < len(c.table.chains); i += c.span {
				c.parts = append(c.parts, c.table.chains[i])
			}
			c.index++
		}
		c.coming, c.parts = c.parts[0], c.parts[1:]
	}
}

func hashTableNatives() vm.Natives {
	table := func(v Value) *buckets { return v.Ref().(*buckets) }
	at := func(v Value) *cursor { return v.Ref().(*cursor) }
	natives := vm.Natives{}
	core.Define(natives, "java.util.", vm.Natives{
		"Buckets.new":     newBuckets,
		"Buckets#size":    func(_ *vm.Thread, b Value) Value { return rt.Int(table(b).count) },
		"Buckets#changes": func(_ *vm.Thread, b Value) Value { return rt.Int(table(b).changes) },
		"Buckets#store": func(t *vm.Thread, b, key, value, isComputed Value) Value {
			return table(b).store(t, key, value, t.Bool(isComputed))
		},
		"Buckets#contains": func(t *vm.Thread, b, key Value) Value {
			place, _, _ := table(b).find(t, key)
			return rt.Bool(*place != nil)
		},
		"Buckets#getOrDefault": func(t *vm.Thread, b, key, fallback Value) Value {
			if place, _, _ := table(b).find(t, key); *place != nil {
				return (*place).value
			}
			return fallback
		},
		"Buckets#remove": func(t *vm.Thread, b, key Value) (old Value) {
			if place, _, _ := table(b).find(t, key); *place != nil {
				old, *place = (*place).value, (*place).next
				table(b).count--
				table(b).changes++
			}
			return old
		},
		"Cursor.new": func(_ *vm.Thread, b Value) Value {
			c := &cursor{table: table(b), span: len(table(b).chains)}
			c.advance()
			return rt.Of(c)
		},
		"Cursor#hasNext": func(_ *vm.Thread, c Value) Value { return rt.Bool(at(c).coming != nil) },
		"Cursor#current": func(t *vm.Thread, c Value) Value {
			l := at(c).coming
			if l == nil {
				t.Raise(t.Static("java.util.NoSuchElementException"))
			}
			return vm.NewTuple(l.key, l.value)
		},
		"Cursor#advance": func(_ *vm.Thread, c Value) Value {
			at(c).advance()
			return rt.Unit()
		},
	})
	return natives
}
