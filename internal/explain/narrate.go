package explain

import (
	"fmt"

	rt "zrepl/runtime"
)

// Narrator puts the events of a run into sentences.
type Narrator struct {
	Words
	// Name is what it calls a fiber.
	Name func(f *rt.Fiber) string
	// Began is where the current step did, and IsFirst is set if that is its fiber's first.
	Began   rt.Site
	IsFirst bool
}

// Narrate returns the sentence for an event, or nothing if it is not worth one.
func (n *Narrator) Narrate(event *rt.Event) string {
	switch f := event.Fiber; event.Kind {
	case rt.Forked:
		return n.Name(f) + " forks " + n.Title(event.Other)
	case rt.Woken:
		if _, isTimer := event.Object.(*rt.Timer); isTimer {
			return n.Name(f) + " wakes at " + Duration(f.Scheduler().LogicalTime())
		} else if event.Other != nil {
			return n.Name(event.Other) + " wakes " + n.Name(f)
		}
	case rt.InterruptRequested:
		if event.Other == f {
			return n.Name(f) + " is sent an interrupt"
		} else if !event.Other.IsDone() {
			return n.Name(f) + " sends an interrupt to " + n.Name(event.Other)
		}
	case rt.InterruptDeferred:
		return n.Name(f) + " sees the interrupt, but is uninterruptible"
	case rt.InterruptDelivered:
		if n.IsFirst {
			return n.Name(f) + " is interrupted before its first step"
		}
		return n.Name(f) + " is interrupted" + n.at(n.Began)
	case rt.HandlerSkipped:
		return fmt.Sprintf("%s skips a handler%s, because it is interrupted", n.Name(f), n.at(f.Site()))
	case rt.FinalizerStarted:
		return n.Name(f) + " starts a finalizer" + n.at(f.Site())
	case rt.Ended:
		if f.ID().Number != rt.MainFiber {
			return n.Name(f) + " " + verbOfEnd(f.Exit().Cause())
		}
	}
	return ""
}

func verbOfEnd(cause *rt.Cause) string {
	switch {
	case cause == nil:
		return "succeeds"
	case cause.IsInterruptedOnly():
		return "ends, interrupted"
	}
	return "fails"
}

// Title is a fiber's name with what it is for, if it is hidden.
func (n *Narrator) Title(f *rt.Fiber) string {
	role := n.Role(f)
	if f.ID().Number == rt.MainFiber {
		role = "main"
	}
	if role == "" {
		return n.Name(f)
	}
	return n.Name(f) + " (" + role + ")"
}

func (n *Narrator) at(site rt.Site) string {
	if site == 0 {
		return ""
	}
	return " at " + n.Place(site)
}
