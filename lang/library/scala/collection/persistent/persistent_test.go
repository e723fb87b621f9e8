package persistent

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	rt "zrepl/runtime"
)

// Each test changes a structure at random beside a plain Go model of it, and now and then goes back to an
// earlier version, which must not have been disturbed.

const rounds = 3000

func numbers(random *rand.Rand, count int) []rt.Value {
	items := make([]rt.Value, count)
	for i := range items {
		items[i] = rt.Int(random.IntN(1 << 20))
	}
	return items
}

func TestVectorAgreesWithSlice(t *testing.T) {
	type version struct {
		vector Vector
		model  []rt.Value
	}
	random := rand.New(rand.NewPCG(1, 2))
	start := numbers(random, 5000)
	versions := []version{{}, {VectorOf(start), start}}
	now := versions[1]
	for round := range rounds {
		added := numbers(random, []int{1, 1, 1, 15, 17, 300}[random.IntN(6)])
		switch size := len(now.model); random.IntN(7) {
		case 0:
			now = version{now.vector.Append(added...), slices.Concat(now.model, added)}
		case 1:
			now = version{now.vector.Prepend(added...), slices.Concat(added, now.model)}
		case 2:
			from := random.IntN(size + 1)
			until := from + random.IntN(size-from+1)
			now = version{now.vector.Slice(from, until), now.model[from:until]}
		case 3:
			from, until := min(random.IntN(3), size/2), size-min(random.IntN(3), size/2)
			now = version{now.vector.Slice(from, until), now.model[from:until]}
		case 4:
			if size > 0 {
				i := random.IntN(size)
				now = version{now.vector.Updated(i, added[0]), replaced(now.model, i, added[0])}
			}
		case 5:
			if other := versions[random.IntN(len(versions))]; size < 5000 {
				now = version{now.vector.Concat(other.vector), slices.Concat(now.model, other.model)}
			}
		default:
			now = versions[random.IntN(len(versions))]
		}
		if now.vector.Len() != len(now.model) || !slices.Equal(now.vector.Items(), now.model) {
			t.Fatalf("round %d: the vector differs from its model", round)
		}
		if i := random.IntN(len(now.model) + 1); i < len(now.model) && now.vector.At(i) != now.model[i] {
			t.Fatalf("round %d: wrong element at %d", round, i)
		}
		versions = append(versions, now)
	}
}

type identity struct{}

func (identity) Equal(a, b rt.Value) bool { return a == b }

// collidingHash gives the same hash to each three neighbouring keys.
func collidingHash(key int) int32 { return int32(key / 3) }

func entriesOf(next func() (Entry, bool)) (entries []Entry) {
	for e, ok := next(); ok; e, ok = next() {
		entries = append(entries, e)
	}
	return entries
}

func sortedEntries(model map[int]int) (entries []Entry) {
	for _, key := range slices.Sorted(maps.Keys(model)) {
		entries = append(entries, Entry{rt.Int(key), rt.Int(model[key])})
	}
	return entries
}

func byNumber(a, b rt.Value) int { return cmp.Compare(a.Int(), b.Int()) }

// walk applies random puts and removals to a map, and checks each version against its model.
func walk[M any](put func(M, int, int) M, remove func(M, int) M, check func(m M, model map[int]int, key int)) {
	type version struct {
		m     M
		model map[int]int
	}
	random := rand.New(rand.NewPCG(3, 4))
	now := version{model: map[int]int{}}
	var versions []version
	for round := range rounds {
		versions = append(versions, now)
		key := random.IntN(300)
		switch now.model = maps.Clone(now.model); {
		case round%10 == 9:
			now = versions[len(versions)-1-random.IntN(5)]
		case random.IntN(rounds) > round:
			now.m, now.model[key] = put(now.m, key, round), round
		default:
			now.m = remove(now.m, key)
			delete(now.model, key)
		}
		check(now.m, now.model, random.IntN(300))
	}
}

func TestHashMapAgreesWithMap(t *testing.T) {
	put := func(m *HashMap, key, value int) *HashMap {
		next := new(HashMap)
		cmp.Or(m, new(HashMap)).Put(next, identity{}, Entry{rt.Int(key), rt.Int(value)}, collidingHash(key))
		return next
	}
	remove := func(m *HashMap, key int) *HashMap {
		if next := new(HashMap); m != nil && m.Remove(next, identity{}, rt.Int(key), collidingHash(key)) {
			return next
		}
		return m
	}
	walk(put, remove, func(m *HashMap, model map[int]int, key int) {
		m = cmp.Or(m, new(HashMap))
		want, wanted := model[key]
		if got, found := m.Get(identity{}, rt.Int(key), collidingHash(key)); found != wanted || got.Int() != want {
			t.Fatalf("key %d: got %d, %t; want %d, %t", key, got.Int(), found, want, wanted)
		}
		var fresh HashMap
		for _, e := range sortedEntries(model) {
			fresh.Put(&fresh, identity{}, e, collidingHash(e.Key.Int()))
		}
		entries := entriesOf(m.Cursor())
		sameHash := func(a, b Entry) bool { return collidingHash(a.Key.Int()) == collidingHash(b.Key.Int()) }
		if !slices.EqualFunc(entries, entriesOf(fresh.Cursor()), sameHash) {
			t.Fatal("the order of iteration depends on history")
		}
		slices.SortFunc(entries, func(a, b Entry) int { return byNumber(a.Key, b.Key) })
		if m.Len() != len(model) || !slices.Equal(entries, sortedEntries(model)) {
			t.Fatal("the trie differs from its model")
		}
	})
}

func (t *Tree) isBalanced() bool {
	return t == nil || !outweighs(t.left, t.right) && !outweighs(t.right, t.left) && t.left.isBalanced() && t.right.isBalanced()
}

func TestTreeAgreesWithMap(t *testing.T) {
	put := func(m *Tree, key, value int) *Tree { return m.Put(byNumber, Entry{rt.Int(key), rt.Int(value)}) }
	remove := func(m *Tree, key int) *Tree { return m.Remove(byNumber, rt.Int(key)) }
	walk(put, remove, func(m *Tree, model map[int]int, key int) {
		want := sortedEntries(model)
		if !slices.Equal(entriesOf(m.Cursor()), want) || !m.isBalanced() {
			t.Fatal("the tree differs from its model, or is out of balance")
		}
		wantRank, wanted := slices.BinarySearchFunc(want, rt.Int(key), func(e Entry, key rt.Value) int { return byNumber(e.Key, key) })
		rank, value, found := m.Find(byNumber, rt.Int(key))
		if rank != wantRank || found != wanted || found && (value.Int() != model[key] || m.At(rank) != want[rank]) {
			t.Fatalf("key %d: got rank %d, %t; want %d, %t", key, rank, found, wantRank, wanted)
		}
		if part := m.Slice(rank/2, rank); !slices.Equal(entriesOf(part.Cursor()), want[rank/2:rank]) || !part.isBalanced() {
			t.Fatalf("the slice from %d until %d is wrong", rank/2, rank)
		}
	})
}

// Reading a map stops it from being changed in place, so here most versions are read only at the end.
func TestAHashMapOutlivesItsUpdates(t *testing.T) {
	type version struct {
		m, twin *HashMap // the twin's history is the same, but it never hands its trie on
	}
	random := rand.New(rand.NewPCG(3, 4))
	versions := []version{{new(HashMap), new(HashMap)}}
	var cursors []func() (Entry, bool)
	var expected [][]Entry
	for round := range 5000 {
		from, key := versions[len(versions)-1], random.IntN(300)
		if random.IntN(100) == 0 {
			from = versions[max(len(versions)-1-random.IntN(100), 0)]
		}
		if random.IntN(200) == 0 {
			cursors, expected = append(cursors, from.m.Cursor()), append(expected, entriesOf(from.twin.Cursor()))
		}
		next := version{new(HashMap), new(HashMap)}
		from.twin.Fork(next.twin)
		if entry := (Entry{rt.Int(key), rt.Int(round)}); random.IntN(3) > 0 {
			from.m.Put(next.m, identity{}, entry, collidingHash(key))
			next.twin.Put(next.twin, identity{}, entry, collidingHash(key))
		} else if from.m.Remove(next.m, identity{}, entry.Key, collidingHash(key)) {
			next.twin.Remove(next.twin, identity{}, entry.Key, collidingHash(key))
		} else {
			continue
		}
		versions = append(versions, next)
	}
	for i, next := range cursors {
		if !slices.Equal(entriesOf(next), expected[i]) {
			t.Fatalf("cursor %d has seen a later update", i)
		}
	}
	for _, i := range random.Perm(len(versions)) {
		if v := versions[i]; v.m.Len() != v.twin.Len() || !slices.Equal(entriesOf(v.m.Cursor()), entriesOf(v.twin.Cursor())) {
			t.Fatalf("version %d has changed", i)
		}
	}
}
