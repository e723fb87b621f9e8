package explain

import (
	"fmt"
	"slices"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

func (c *chain) concludeCircle(circle []*rt.Fiber) {
	c.verdict = c.short(circle[0]) + " waits for itself"
	if len(circle) > 1 {
		c.verdict = "its fibers wait for each other"
		c.step(source.Span{}, "that closes a circle, which leads back to %s", nameOf(circle[0]))
	}
	c.hint = "one of these fibers has to go first: move its work ahead of its wait, or fork the part that waits."
	for _, f := range circle {
		if hint, ok := c.circleHints[f]; ok {
			c.hint = hint
		}
	}
	if f := c.obstacle; len(circle) > 1 && slices.Contains(circle, f) && c.Region(f.RegionSite()) == Finalizer && !f.IsInterruptible() {
		c.hint = "interrupting a fiber waits for its finalizers, so they must not wait for the interrupter. " +
			"Do that work before the interrupt, or use `interruptFork`, which does not wait."
	}
}

func (c *chain) concludeObstacle(f *rt.Fiber) {
	c.verdict = c.short(f) + " cannot be interrupted"
	region := c.Region(f.RegionSite())
	example := " as in `effect.interruptible.fork`"
	if f.Role() != rt.RoleWritten {
		example = fmt.Sprintf(" as in `effect.interruptible`, before it goes to %s", c.Quoted(f.ID().Site))
	}
	switch _, wantsLock := f.Blocker().(*rt.Lock); {
	case f.IsInterruptible() && wantsLock:
		c.hint = "nothing breaks the wait for a lock, not even an interrupt of the thread. Its holder must let go."
	case f.IsInterruptible():
		c.hint = "`attemptBlockingInterrupt` can break a blocked thread, and `disconnect` spares the caller the wait."
	case !f.InheritsRegion() && region == Written:
		c.hint = "protect only what must not be cut short: use `ZIO.uninterruptibleMask(restore => …)`, and wrap the waiting part in `restore(…)`."
	case !f.InheritsRegion():
		c.hint = "this code must end by itself. Move the wait out of it, or limit the wait, as in `effect.interruptible.timeout(1.second)`."
	case c.Operator(f.ID().Site) == "disconnect" || c.waitsOnDisconnected(f):
		c.hint = "`disconnect` frees only a caller that is interruptible. Write `effect.disconnect.interruptible`, in that order."
	case region == Written:
		c.hint = "use `ZIO.uninterruptibleMask(restore => …)`, and wrap what may be stopped in `restore`, as in `" + c.restored(f) + "`."
	case region == Resource:
		c.hint = "make the forked effect interruptible again," + example + ". For a fiber that lives as long as a scope, use `forkScoped` outside the acquire."
	default:
		c.hint = "make the effect interruptible again," + example + "."
	}
}

func (c *chain) waitsOnDisconnected(f *rt.Fiber) bool {
	other, ok := f.Blocker().(*rt.Fiber)
	return ok && c.Operator(other.ID().Site) == "disconnect"
}

// restored writes the call that forked f, with restore in the right place.
func (c *chain) restored(f *rt.Fiber) string {
	switch operator := c.Operator(f.ID().Site); {
	case f.Role() == rt.RoleWritten:
		return "restore(effect)." + operator
	case hasPrefix(operator, "timeout"):
		return "restore(effect)." + operator + "(…)"
	case f.Rival() != nil || hasPrefix(operator, "zip"):
		return "restore(left)." + operator + "(restore(right))"
	default:
		return "restore(ZIO." + operator + "(…))"
	}
}

// short names a fiber for a headline.
func (c *chain) short(f *rt.Fiber) string {
	if role := c.Role(f); role != "" {
		return role
	}
	return nameOf(f)
}
