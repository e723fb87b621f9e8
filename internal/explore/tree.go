package explore

import (
	"slices"
	"sort"
)

// node is a row of steps in the tree of schedules. Each path from the root is the start of a run, and no two are
// equivalent: a run never belongs to a branch to the left of its own. This is the wakeup tree of Abdulla, Aronis,
// Jonsson and Sagonas's optimal dynamic partial-order reduction, kept whole so that branches can be run out of turn.
type node struct {
	actions                []*action
	parent, child, sibling *node
	// depth is how many steps come before its first.
	depth int32
	// generation is how many reversals, one upon another, led to a planned run.
	generation int32
	// planned is set if a planned run's schedule ends with the node. The runs below are that run's business.
	planned bool
	// guessed is set if that schedule was planned without knowing what its last step would touch.
	guessed bool
	// open is set if a run at or below the node may still be waiting.
	open bool
}

func (n *node) end() int32 { return n.depth + int32(len(n.actions)) }

// position is the step at a depth on the way to a node. It holds when nodes are split.
type position struct {
	*node
	at int32
}

// isFork reports whether other branches may start at the same depth. It is for a step of the node itself.
func (p position) isFork() bool { return p.at == p.depth }

// branch returns the node that starts at the position. If it must split one, that keeps its end.
func (p position) branch() *node {
	n := p.node
	for n.depth > p.at {
		n = n.parent
	}
	if n.depth == p.at {
		return n
	}
	cut := p.at - n.depth
	start := &node{actions: n.actions[:cut], parent: n.parent, child: n, sibling: n.sibling, depth: n.depth, open: n.open}
	link := &n.parent.child
	for *link != n {
		link = &(*link).sibling
	}
	*link = start
	n.actions, n.parent, n.sibling, n.depth = n.actions[cut:], start, nil, p.at
	return n
}

// covers reports whether the runs that start with an action include one that is equivalent to a run starting with
// sequence. If so, it returns the rest of the sequence, in the same memory.
func (a *action) covers(sequence []*action) (rest []*action, ok bool) {
	for i, b := range sequence {
		if !a.mayConflict(b) {
			continue
		}
		if a.fiber == b.fiber {
			for ; i > 0; i-- {
				sequence[i] = sequence[i-1]
			}
			return sequence[1:], true
		}
		if a.conflicts(b) {
			return sequence, false
		}
	}
	return sequence, true
}

// descend follows a sequence down the branches to the right of n. It returns the rest of the sequence and the last
// step that this is an alternative to, or nothing if the tree has it covered. It reuses the sequence's memory.
func (n *node) descend(sequence []*action) (position, []*action) {
	for next := n.sibling; next != nil; {
		n = next
		var ok bool
		if sequence, ok = n.actions[0].covers(sequence); !ok {
			next = n.sibling
			continue
		}
		for i := 1; i < len(n.actions) && len(sequence) > 0; i++ {
			if sequence, ok = n.actions[i].covers(sequence); !ok {
				return position{n, n.depth + int32(i)}, sequence
			}
		}
		if n.planned || len(sequence) == 0 {
			return position{}, nil
		}
		next = n.child
	}
	return position{n, n.depth}, sequence
}

// plan adds the schedule of a run, as the branch that follows n, which is the last at its depth.
func (n *node) plan(actions []*action, generation int32) {
	n.sibling = &node{actions: actions, parent: n.parent, depth: n.depth, generation: generation, planned: true, open: true}
	n.sibling.guessed = actions[len(actions)-1].touches == nil
	for n = n.parent; n != nil && !n.open; n = n.parent {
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

// forget drops all of a branch but its first step.
func (n *node) forget() {
	if n.child = nil; len(n.actions) > 1 {
		n.actions = []*action{n.actions[0]}
	}
}

// nodeSize is the memory that a node takes, counted in steps.
const nodeSize = 8

// size returns the memory that n, its later siblings and all below them take.
func (n *node) size() (size int64) {
	for ; n != nil; n = n.sibling {
		size += nodeSize + int64(len(n.actions)) + n.child.size()
	}
	return size
}

// path is the nodes from below the root down to a planned one.
type path []*node

// to returns the path to a leaf, in the memory of p.
func (p path) to(leaf *node) path {
	p = p[:0]
	for n := leaf; n.parent != nil; n = n.parent {
		p = append(p, n)
	}
	slices.Reverse(p)
	return p
}

// length returns the number of steps.
func (p path) length() int32 {
	if len(p) == 0 {
		return 0
	}
	return p[len(p)-1].end()
}

// at returns the position of one of the steps.
func (p path) at(depth int32) position {
	return position{p[sort.Search(len(p), func(i int) bool { return p[i].end() > depth })], depth}
}
