package search

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// position is where a fiber stands in the code.
type position struct {
	rt.Position
	at *vm.Instr
}

func positionOf(f *rt.Fiber) position { return position{f.Position(), vm.PausedAt(f)} }

// thrift decides when to take a fingerprint, which costs as much as a hundred steps. None of it bears on soundness.
//
// Paths meet where they part: before steps that race. So a fingerprint is taken only at a position from which some step
// has raced, once all other fibers have been brought to such positions too. And while fingerprints find no known states,
// they are taken only in bursts.
type thrift struct {
	contested map[position]bool
	recent    [64][4]struct {
		position
		isContested bool
	}
	// credit is the work that may still be spent on them. Once it is gone, they pause until there is enough for a burst.
	credit, lastCost int64
	isPaused         bool
	// A loop must have a contested position, or no cycle would be seen. since counts the steps since there was one.
	since int
	// What stands in the way of a fingerprint is often only new to the search, and gone if the run is made again.
	// That is tried once the path is retryAt long, and the patience doubles for as long as it does not help.
	retryAt, patience int
}

const (
	burst         = 1 << 21
	maxCredit     = 1 << 26
	hitsPerCost   = 24
	creditPerStep = 3
	maxSince      = 100
	minPatience   = 200
)

func (t *thrift) pay(cost int64, hasSum bool, depth int) {
	t.credit, t.lastCost = t.credit-cost, cost
	if t.isPaused = t.credit < 0; hasSum {
		t.retryAt, t.patience = never, minPatience
	} else if t.retryAt == never {
		t.retryAt, t.patience = depth+t.patience, 2*t.patience
	}
}

func (t *thrift) reward() { t.earn(t.lastCost * hitsPerCost) }

func (t *thrift) earn(credit int64) {
	t.credit = min(t.credit+credit, maxCredit)
	t.isPaused = t.isPaused && t.credit < burst
}

// isContested is called for most fibers at most steps, and so spares the map when it can.
func (t *thrift) isContested(at position) bool {
	slot := &t.recent[uint(at.Site)%uint(len(t.recent))]
	for i := range slot {
		if slot[i].position == at {
			return slot[i].isContested
		}
	}
	copy(slot[1:], slot[:])
	slot[0].position, slot[0].isContested = at, t.contested[at]
	return slot[0].isContested
}

// contest notes that a node's step is one of a choice.
func (e *explorer) contest(n *node) {
	if t := &e.thrift; n.kind == turnMove && !n.isContested {
		if n.isContested = true; !t.isContested(n.position) {
			t.contested[n.position] = true
			clear(t.recent[uint(n.position.Site)%uint(len(t.recent))][:])
		}
	}
}
