package runtime

import "math/rand/v2"

// Chooser decides which fiber takes each step. Timers that are due at the same instant all make their fibers
// ready, so it decides among those too. Without one, fibers run first in, first out, each until it waits.
type Chooser interface {
	// Choose returns an index into ready, which is not empty. Always returning 0 gives the default order.
	Choose(ready *Ready) int
}

// RandomOrder returns a Chooser whose choices depend only on the seed.
func RandomOrder(seed uint64) Chooser { return randomOrder{rand.New(rand.NewPCG(seed, 0))} }

type randomOrder struct{ random *rand.Rand }

// Choose often lets the last fiber go on, since a fresh choice at every step would almost never let one get far ahead.
func (r randomOrder) Choose(ready *Ready) int {
	if r.random.IntN(3) > 0 {
		return 0
	}
	return r.random.IntN(ready.Len())
}
