package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestClocksAgreeWithPlainVectors(t *testing.T) {
	t.Parallel()
	for _, fibers := range []int{1, 7, clockFan, clockFan + 1, clockFan*clockFan + 1} {
		random := rand.New(rand.NewPCG(uint64(fibers), 0))
		var store clocks
		store.cutBack(0)
		made, vectors := []clock{{}}, [][]int32{make([]int32, fibers)}
		for range 300 {
			store.seal()
			from := random.IntN(len(made))
			c, vector := made[from], slices.Clone(vectors[from])
			for range 4 {
				if other, fiber := random.IntN(len(made)), random.IntN(fibers); random.IntN(2) == 0 {
					c = store.join(c, made[other])
					for f, known := range vectors[other] {
						vector[f] = max(vector[f], known)
					}
				} else {
					vector[fiber] = random.Int32N(1000)
					c = store.with(c, int32(fiber), vector[fiber])
				}
			}
			made, vectors = append(made, c), append(vectors, vector)
		}
		for i, vector := range vectors {
			for f, want := range vector {
				if got := store.at(made[i], int32(f)); got != want {
					t.Fatalf("of %d fibers, clock %d has %d for fiber %d, want %d", fibers, i, got, f, want)
				}
			}
		}
	}
}
