package regex

import "math"

// node is a part of an expression: a *class, an assertion or one of the types below.
type node any

type (
	sequence     []node
	alternatives []node
	capture      struct {
		group int
		body  node
	}
	reference struct {
		group int
		flags Flags
	}
	lineBreak  struct{}
	atomic     struct{ body node }
	lookaround struct {
		body            node
		behind, negated bool
	}
	repetition struct {
		body     node
		min, max int
		greed    greed
	}
)

type greed uint8

const (
	greedy greed = iota
	reluctant
	possessive
)

const unbounded = math.MaxInt32

// extent is how many characters a node can match.
type extent struct {
	min, max int
	// isObvious is false where Java cannot work the maximum out, and so refuses to look behind.
	isObvious bool
	// isFixed is set if the node never has a choice to make.
	isFixed bool
}

func measure(n node) extent {
	switch n := n.(type) {
	case *class:
		return extent{1, 1, true, true}
	case lineBreak:
		return extent{1, 2, true, true}
	case capture:
		return measure(n.body)
	case atomic:
		return measure(n.body)
	case reference:
		return extent{0, unbounded, false, true}
	case sequence:
		all := measure(nil)
		for _, part := range n {
			e := measure(part)
			all = extent{min(all.min+e.min, unbounded), min(all.max+e.max, unbounded), all.isObvious && e.isObvious, all.isFixed && e.isFixed}
		}
		return all
	case alternatives:
		all := extent{unbounded, 0, true, false}
		for _, part := range n {
			e := measure(part)
			all = extent{min(all.min, e.min), max(all.max, e.max), all.isObvious && e.isObvious, false}
		}
		return all
	case repetition:
		e := measure(n.body)
		isObvious := e.isObvious && (n.max == 1 && n.min == 0 || e.isFixed && e.max*n.max <= unbounded)
		return extent{min(e.min*n.min, unbounded), min(e.max*n.max, unbounded), isObvious, e.isFixed && n.min == n.max}
	}
	return extent{0, 0, true, true}
}
