package explore

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Observe implements rt.Observer.
func (c *Conductor) Observe(event rt.Event) {
	switch {
	case c.isRepeating():
		c.takeCue(&event)
	case event.Kind == rt.Woken && event.Other == nil && (!c.isDelaying || c.current == nil):
		c.wake(&event)
	case event.Kind == rt.Assumed:
		c.assumed = withClauses(c.assumed, event.Text)
	case !c.isRecording() || c.current == nil:
	case event.Plain:
		c.endLook()
		c.touchPlain(&event, c.plainObjectOf(event.Object))
	case event.Guarded && c.busy:
		c.touchPlain(&event, c.objectOf(event.Object))
		c.note(&event)
	case event.Kind == rt.Printed && event.Object == vm.Stdout:
		c.endLook()
		c.touchPlain(&rt.Event{Kind: rt.Wrote, Fiber: event.Fiber, Plain: true, Guarded: true}, c.console)
	default:
		c.note(&event)
		c.record(&event)
	}
}

// note keeps what an event means for the rest of the step, or of the run.
func (c *Conductor) note(event *rt.Event) {
	switch event.Kind {
	case rt.Waiting:
		if _, isTimer := event.Object.(*rt.Timer); isTimer {
			c.occasions |= setsTimer
		}
		return
	case rt.Forked, rt.Woken:
		c.busy, c.enabled = true, true
	case rt.InterruptRequested:
		c.busy = true
	case rt.Read, rt.Wrote:
		switch event.Object.(type) {
		case rt.Status:
			c.busy, c.occasions = true, c.occasions|readsStatus
		case rt.Time:
			c.busy = c.busy || event.Guarded
		case rt.Family, *vm.Value: // the runtime's bookkeeping, and a lazy value
		case *rt.Promise, vm.Monitor:
			c.busy, c.enabled = true, c.enabled || event.Kind == rt.Wrote
		default:
			c.busy = true
		}
	case rt.TimeNeeded:
		c.occasions |= readsClock
	case rt.Ended, rt.Relaying, rt.TimerCancelled:
	default:
		return
	}
	c.endLook()
}

// wake takes in a wait that ended between two steps.
func (c *Conductor) wake(event *rt.Event) {
	f := c.fiberOf(event.Fiber)
	if f != nil && c.isRecording() && f.gate == none {
		return
	}
	if !c.isDelaying {
		c.idled = c.idled || c.scheduler.Ready().Len() == 0
		c.spun = c.spun || !c.idled
	}
	if f != nil {
		f.gate = none
	}
}
