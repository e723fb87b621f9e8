package explore

import (
	"math"
	"slices"
)

// action is a step as other runs can know it: whose it is, and what it touches.
type action struct {
	fiber   identity
	touches []touch
	// touched and written rule out most conflicts at a glance.
	touched, written sketch
}

// sketch stands for a set of objects, each by one bit in either word. Sets that share an object share bits in both.
type sketch struct{ low, high uint64 }

func (s *sketch) add(object identity) {
	s.low |= 1 << (object % 64)
	s.high |= 1 << ((object * spread) >> 58)
}

func (s sketch) mayMeet(other sketch) bool { return s.low&other.low != 0 && s.high&other.high != 0 }

type touch struct {
	object identity
	writes bool
	// private is set for a nameless collection that only one fiber used in its run. Two such are taken to be different ones.
	private bool
}

// finalAction is a step that conflicts with every other.
func finalAction(fiber identity) action {
	everything := sketch{math.MaxUint64, math.MaxUint64}
	return action{fiber: fiber, touched: everything, written: everything}
}

// conflicts reports whether the order of two steps can matter. It always does if they are one fiber's.
func (a *action) conflicts(b *action) bool {
	return (a.written.mayMeet(b.touched) || a.touched.mayMeet(b.written)) && a.overlaps(b)
}

func (a *action) overlaps(b *action) bool {
	for _, x := range a.touches {
		for _, y := range b.touches {
			if x.object == y.object && (x.writes || y.writes) && (!x.private || !y.private) {
				return true
			}
		}
	}
	return a.touches == nil || b.touches == nil
}

// includes reports whether whatever conflicts with b conflicts with a too.
func (a *action) includes(b *action) bool {
	return a.touches == nil || b.touches != nil && !slices.ContainsFunc(b.touches, func(y touch) bool {
		return !slices.ContainsFunc(a.touches, func(x touch) bool { return x.object == y.object && (x.writes || !y.writes) })
	})
}

// catalogue keeps one lasting copy of each action, for all the nodes that have it.
type catalogue map[identity]*action

const maxCatalogue = 1 << 16

// keep replaces each action of a sequence by its lasting copy.
func (c catalogue) keep(sequence []*action) []*action {
	if len(c) > maxCatalogue {
		clear(c)
	}
	for i, a := range sequence {
		key := a.fiber
		for _, t := range a.touches {
			manner := 0
			if t.writes {
				manner |= 1
			}
			if t.private {
				manner |= 2
			}
			key = (key*spread + t.object).derive(manner)
		}
		if sequence[i] = c[key]; sequence[i] == nil {
			kept := *a
			kept.touches = slices.Clone(a.touches)
			sequence[i], c[key] = &kept, &kept
		}
	}
	return sequence
}

// node is a step in the tree of schedules. Each path from the root is the start of a run, and no two are
// equivalent: a run never belongs to a branch to the left of its own. This is the wakeup tree of Abdulla, Aronis,
// Jonsson and Sagonas's optimal dynamic partial-order reduction, kept whole so that branches can be run out of turn.
type node struct {
	*action
	parent, child, sibling *node
	// planned is set where a planned run's schedule ends. The runs below are that run's business.
	planned bool
	// open is set if a run at or below the node may still be waiting.
	open bool
	// generation is how many reversals, one upon another, led to a planned run.
	generation int32
}

// covers reports whether the runs that start with n include one that is equivalent to a run starting with sequence.
// If n is itself in the sequence, it also returns where.
func (n *node) covers(sequence []*action) (at int, ok bool) {
	for i, a := range sequence {
		if a.fiber == n.fiber || n.conflicts(a) {
			return i, a.fiber == n.fiber
		}
	}
	return none, true
}

// descend follows a sequence down from n, through first and its siblings. It returns where the rest of the sequence
// branches off, or nil if the tree has it covered. It reuses the sequence's memory.
func (n *node) descend(first *node, sequence []*action) (*node, []*action) {
	for child := first; child != nil; {
		at, ok := child.covers(sequence)
		if !ok {
			child = child.sibling
			continue
		}
		if at != none {
			copy(sequence[1:], sequence[:at])
			sequence = sequence[1:]
		}
		if child.planned || len(sequence) == 0 {
			return nil, nil
		}
		n, child = child, child.child
	}
	return n, sequence
}

// newBranch returns a chain of nodes for a sequence.
func newBranch(sequence []*action) []node {
	branch := make([]node, len(sequence))
	for i, a := range sequence {
		if branch[i].action = a; i > 0 {
			branch[i-1].child, branch[i].parent = &branch[i], &branch[i-1]
		}
	}
	return branch
}

// adopt makes child the last of n's children.
func (n *node) adopt(child *node) {
	link := &n.child
	for *link != nil {
		link = &(*link).sibling
	}
	*link, child.parent = child, n
}

// plan marks n as the end of a run's schedule.
func (n *node) plan(generation int32) {
	n.planned, n.generation = true, generation
	for ; n != nil && !n.open; n = n.parent {
		n.open = true
	}
}

// takePlanned moves the leftmost runs that wait below n into batch, until that is full. It forgets the branches
// that are over, which are those with no waiting run in them or to their left.
func (n *node) takePlanned(batch []*node) []*node {
	if n.child == nil {
		n.open = false
		return append(batch, n)
	}
	open := false
	for child := n.child; child != nil; child = child.sibling {
		if child.open && len(batch) < cap(batch) {
			batch = child.takePlanned(batch)
		}
		if open = open || child.open; len(batch) == 0 {
			child.forget()
		}
	}
	n.open = open
	return batch
}

// forget drops what is below n. The nodes of a branch share their memory, so those that follow n must let go too.
func (n *node) forget() {
	for below := n.child; below != nil; n, below = below, below.child {
		n.child, below.sibling = nil, nil
	}
}

// path appends the nodes from below the root down to n.
func (n *node) path(nodes []*node) []*node {
	for ; n.parent != nil; n = n.parent {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}
