package runtime

import "time"

// A prompt runs one main fiber after another on the same scheduler, and must be able to stop any of them.

// ReleaseChildren makes daemons of f's children, so that they outlive it.
func (f *Fiber) ReleaseChildren() {
	for f.children.first != nil {
		f.handOver(f.children.first, nil)
	}
}

// BreakStep lets an unread interrupt land in the middle of plain code that spins or blocks, which ZIO cannot do.
// Masked code is left alone. Call it between turns.
func (f *Fiber) BreakStep() {
	if f.worker != nil && f.isOpen() && !f.inbox.isEmpty() {
		f.Unblock(Next{})
		f.readSignals()
		f.next = f.Deliver()
	}
}

// SetPaced changes whether sleeps take real time. The date goes on from where it is.
func (c *clock) SetPaced(paced bool) {
	if paced == c.paced {
		return
	}
	elapsed := c.Elapsed()
	if c.paced = paced; paced {
		c.began, c.stretchAt = time.Now().Add(-elapsed), elapsed
	}
	for _, timer := range c.timers {
		timer.Deadline += elapsed - c.now
		timer.real = timer.Deadline
	}
	c.now = elapsed
}
