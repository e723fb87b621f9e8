package timsort

import (
	"math/rand/v2"
	"slices"
	"testing"
)

type item struct{ key, arrival int }

func byKey(a, b item) int { return a.key - b.key }

// partlySorted returns random items with some stretches in order, so that merges gallop.
func partlySorted(random *rand.Rand) []item {
	items, keys := make([]item, random.IntN(700)), 1+random.IntN(300)
	for i := range items {
		items[i] = item{random.IntN(keys), i}
	}
	for stretch := range slices.Chunk(items, 1+random.IntN(200)) {
		if random.IntN(3) > 0 {
			slices.SortStableFunc(stretch, byKey)
		}
	}
	return items
}

func TestSortIsStable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		got := partlySorted(random)
		want := slices.Clone(got)
		slices.SortStableFunc(want, byKey)
		if !Sort(got, byKey) || !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestInconsistentOrderLosesNothing(t *testing.T) {
	random, noticed := rand.New(rand.NewPCG(3, 4)), 0
	for range 300 {
		items := partlySorted(random)
		if !Sort(items, func(item, item) int { return random.IntN(3) - 1 }) {
			noticed++
		}
		slices.SortFunc(items, func(a, b item) int { return a.arrival - b.arrival })
		for i, item := range items {
			if item.arrival != i {
				t.Fatalf("item %d is lost", i)
			}
		}
	}
	if noticed == 0 {
		t.Error("no sort noticed the inconsistency")
	}
}
