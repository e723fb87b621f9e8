package runtime

import "iter"

// IsLeaf reports whether c is an error, a defect or an interrupt.
func (c *Cause) IsLeaf() bool { return c.Kind != CauseEmpty && c.left == nil }

// Nodes yields c and all its parts, each before its own parts and from left to right.
func (c *Cause) Nodes() iter.Seq[*Cause] {
	return func(yield func(*Cause) bool) { c.visit(yield) }
}

func (c *Cause) visit(yield func(*Cause) bool) bool {
	return c == nil || yield(c) && c.Left().visit(yield) && c.right.visit(yield)
}

// Leaves returns the errors, defects and interrupts from left to right.
func (c *Cause) Leaves() (leaves []*Cause) {
	for node := range c.Nodes() {
		if node.IsLeaf() {
			leaves = append(leaves, node)
		}
	}
	return leaves
}

// Values returns what the leaves of one kind hold, from left to right.
func (c *Cause) Values(kind CauseKind) (values []Value) {
	for node := range c.Nodes() {
		if node.Kind == kind {
			values = append(values, node.Value)
		}
	}
	return values
}

// First returns the leftmost node of a kind, or nil.
func (c *Cause) First(kind CauseKind) *Cause {
	if c == nil || c.Kind == kind {
		return c
	}
	if c.signals && kind != CauseInterrupt {
		return nil
	}
	if found := c.left.First(kind); found != nil {
		return found
	}
	return c.right.First(kind)
}

// Has reports whether some node is of the given kind.
func (c *Cause) Has(kind CauseKind) bool { return c.First(kind) != nil }

// IsEmpty reports whether c has no leaves.
func (c *Cause) IsEmpty() bool { return c.IsInterruptedOnly() && !c.Has(CauseInterrupt) }

// IsInterruptedOnly reports whether c has no error and no defect. As in ZIO, that holds for Empty.
func (c *Cause) IsInterruptedOnly() bool { return !c.Has(CauseFail) && !c.Has(CauseDie) }

// Principal returns the leaf that stands for c when only one can: the first error, else the first interrupt,
// else the first defect. It is nil if there are no leaves.
func (c *Cause) Principal() *Cause {
	for _, kind := range [...]CauseKind{CauseFail, CauseInterrupt, CauseDie} {
		if leaf := c.First(kind); leaf != nil {
			return leaf
		}
	}
	return nil
}

// With returns a copy of a leaf that is of another kind or holds another value.
func (c *Cause) With(kind CauseKind, value Value) *Cause {
	leaf := *c
	leaf.Kind, leaf.Value = kind, value
	return &leaf
}

// Traced gives trace to each leaf that shows none yet.
func (c *Cause) Traced(trace Trace) *Cause {
	return c.MapLeaves(func(leaf *Cause) *Cause {
		if leaf.Trace.Shown {
			return leaf
		}
		traced := *leaf
		traced.Trace = trace.For(leaf.Trace.Reason)
		return &traced
	})
}

// Prune replaces each leaf and each Empty. Where the replacement is nil the node is removed, and its sibling
// takes their parent's place. The result is nil if nothing is left.
func (c *Cause) Prune(replace func(end *Cause) *Cause) *Cause {
	switch {
	case c == nil:
		return nil
	case c.left == nil:
		return replace(c)
	}
	left, right := c.Left().Prune(replace), c.right.Prune(replace)
	switch {
	case left == nil:
		return right
	case right == nil && c.Kind != CauseStackless:
		return left
	}
	return c.over(left, right)
}

// KeepDefects returns the defects of c alone, or nil if it has none.
func (c *Cause) KeepDefects() *Cause {
	return c.Prune(func(end *Cause) *Cause {
		if end.Kind != CauseDie {
			return nil
		}
		return end
	})
}
