package runtime

// Cause is the whole story of a failure: a tree whose leaves are errors, defects and interrupts. It is immutable.
type Cause struct {
	Kind      CauseKind
	Stackless bool // the flag of a CauseStackless
	// signals promises that every leaf below is an interrupt, which spares searching a long chain of them.
	signals bool
	depth   int32 // see Depth
	Trace   Trace // of a leaf
	// repeats is how many more times right follows left in a CauseThen. Left spells them out when it is asked.
	// A fiber gets a signal for each of its ancestors, and hardly ever does a program look at them all.
	repeats     int32
	Value       Value // of a leaf: the error, the throwable, or the *FiberID of the interrupter
	Note        *Note // of a leaf
	left, right *Cause
}

// Left returns the first part of a CauseThen or CauseBoth, the only part of a CauseStackless, and otherwise nil.
func (c *Cause) Left() *Cause {
	if c.repeats > 0 {
		c.left, c.repeats = c.left.thenRepeated(c.right, c.repeats), 0
	}
	return c.left
}

// Right returns the second part of a CauseThen or CauseBoth, and otherwise nil.
func (c *Cause) Right() *Cause { return c.right }

// CauseKind tells the nodes of a Cause apart.
type CauseKind uint8

// The kinds of Cause.
const (
	CauseEmpty CauseKind = iota
	CauseFail
	CauseDie
	CauseInterrupt
	CauseThen
	CauseBoth
	CauseStackless
)

// Trace says where a leaf was made. Tools can rely on it even where ZIO shows no trace.
type Trace struct {
	Fiber int32 // the fiber's number; 0 if no fiber made it
	Site  Site
	Shown bool // false where ZIO has StackTrace.none
	// Reason is set for an interrupt.
	Reason Reason
}

// Empty is the cause with no leaves.
var Empty = &Cause{}

// Fail returns the cause that is a typed error.
func Fail(err Value, trace Trace) *Cause { return &Cause{Kind: CauseFail, Value: err, Trace: trace} }

// Die returns the cause that is a defect.
func Die(throwable Value, trace Trace) *Cause {
	return &Cause{Kind: CauseDie, Value: throwable, Trace: trace}
}

// Interrupt returns the cause that is an interruption in the name of a fiber.
func Interrupt(by *FiberID, trace Trace) *Cause {
	return &Cause{Kind: CauseInterrupt, Value: Of(by), Trace: trace}
}

// Then returns c followed by next, dropping an operand that is nil or exactly Empty. It is ZIO's ++.
func (c *Cause) Then(next *Cause) *Cause {
	switch {
	case next == nil:
		return c
	case c == nil || c.Kind == CauseEmpty:
		return next
	case next.Kind == CauseEmpty:
		return c
	}
	return Branch(CauseThen, c, next)
}

// thenRepeated is Then, a positive number of times. Neither cause is Empty, though c may be nil.
func (c *Cause) thenRepeated(next *Cause, times int32) *Cause {
	if c == nil {
		if c, times = next, times-1; times == 0 {
			return c
		}
	}
	joined := Branch(CauseThen, c, next)
	joined.repeats = times - 1
	joined.depth += times - 1
	return joined
}

// isLikeSignal reports whether two causes are single interrupts that no program can tell apart.
func (c *Cause) isLikeSignal(other *Cause) bool { return c.Kind == CauseInterrupt && *c == *other }

func (c *Cause) isSignals() bool { return c.signals || c.Kind == CauseInterrupt }

// Both returns c in parallel with other. It is ZIO's &&.
func (c *Cause) Both(other *Cause) *Cause { return Branch(CauseBoth, c, other) }

// Branch returns the CauseThen or CauseBoth of two parts, just as they are.
func Branch(kind CauseKind, left, right *Cause) *Cause {
	return new(Cause).join(kind, left, right)
}

// join makes a branch of a zero Cause.
func (c *Cause) join(kind CauseKind, left, right *Cause) *Cause {
	c.Kind, c.left, c.right = kind, left, right
	c.depth, c.signals = 1+max(left.depth, right.Depth()), right != nil && left.isSignals() && right.isSignals()
	return c
}

// Hiding returns the CauseStackless of c.
func (c *Cause) Hiding(stackless bool) *Cause {
	return (&Cause{Stackless: stackless}).join(CauseStackless, c, nil)
}

// over returns a branch like c that has other parts.
func (c *Cause) over(left, right *Cause) *Cause {
	return (&Cause{Stackless: c.Stackless}).join(c.Kind, left, right)
}

// Depth returns how many branches lie above the deepest leaf. Walking a cause recurses that deep.
func (c *Cause) Depth() int32 {
	if c == nil {
		return 0
	}
	return c.depth
}

// MapLeaves replaces each error, defect and interrupt, and keeps the shape of the tree.
func (c *Cause) MapLeaves(replace func(leaf *Cause) *Cause) *Cause {
	switch {
	case c == nil || c.Kind == CauseEmpty:
		return c
	case c.left == nil:
		return replace(c)
	}
	left, right := c.Left().MapLeaves(replace), c.right.MapLeaves(replace)
	if left == c.Left() && right == c.right {
		return c
	}
	return c.over(left, right)
}

// StripFailures replaces each typed error with Empty.
func (c *Cause) StripFailures() *Cause {
	if c.isSignals() {
		return c
	}
	return c.MapLeaves(func(leaf *Cause) *Cause {
		if leaf.Kind == CauseFail {
			return Empty
		}
		return leaf
	})
}
