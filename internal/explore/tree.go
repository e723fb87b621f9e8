package explore

import "slices"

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
	own := n.action
	for i, a := range sequence {
		if a.fiber == own.fiber {
			return i, true
		}
		if own.mayConflict(a) && own.conflicts(a) {
			return none, false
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
			for ; at > 0; at-- {
				sequence[at] = sequence[at-1]
			}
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

// count returns how many nodes there are from n down.
func (n *node) count() (count int64) {
	for ; n != nil; n = n.child {
		if count++; n.sibling != nil {
			count += n.sibling.count()
		}
	}
	return count
}

// path appends the nodes from below the root down to n.
func (n *node) path(nodes []*node) []*node {
	for ; n.parent != nil; n = n.parent {
		nodes = append(nodes, n)
	}
	slices.Reverse(nodes)
	return nodes
}
