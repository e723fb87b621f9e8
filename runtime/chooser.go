package runtime

import "math/rand/v2"

// Chooser decides which fiber takes each turn. Under one, a turn ends at every switch point. Timers that are due at
// the same instant all make their fibers ready, so it decides among those too. Without one, fibers run first in,
// first out, each until it waits.
type Chooser interface {
	// Choose picks from ready, which is not empty. The zero Choice every time gives the default order.
	Choose(ready *Ready) Choice
}

// Choice is an index into the ready fibers, and which of that fiber's Variants its turn is.
type Choice struct{ Index, Variant int }

// Late is the variant in which a fiber that MayBeLate takes its step before it reads its signals.
const Late = 1

// Variants returns in how many ways the next turn of a ready fiber can go: one for each of its Recipients if it has
// any, and two if it MayBeLate.
func (f *Fiber) Variants() int {
	if f.MayBeLate() {
		return 2
	}
	return max(len(f.Recipients()), 1)
}

// RandomOrder returns a Chooser whose choices depend only on the seed.
func RandomOrder(seed uint64) Chooser { return randomOrder{rand.New(rand.NewPCG(seed, 0))} }

type randomOrder struct{ random *rand.Rand }

// Choose often lets the last fiber go on, since a fresh choice at every turn would almost never let one get far ahead.
func (r randomOrder) Choose(ready *Ready) (choice Choice) {
	if r.random.IntN(4) == 0 {
		choice.Index = r.random.IntN(ready.Len())
	}
	if variants := ready.At(choice.Index).Variants(); variants > 1 && r.random.IntN(2) == 0 {
		choice.Variant = r.random.IntN(variants)
	}
	return choice
}
