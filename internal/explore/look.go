package explore

import (
	"slices"

	rt "zrepl/runtime"
)

// A fiber looks for signals before a step, and then takes it. On ZIO a signal can come in between, and its sender can
// go on before the step acts. The runtime offers that as a late turn. To the search it is two steps: a look, which
// races with signals, and an action, which does not. A turn that shares nothing stays one step, and so does every turn
// until a run shows a race with a signal.

// look records how a turn that begins a step stands to the fiber's signals.
func (r *recorder) look(f *fiber, s *step, variant int) {
	hasLooked, retried := f.hasLooked, f.retries && f.Blocker() == nil
	if f.hasLooked, f.retries = false, f.retries && !retried; hasLooked {
		return
	}
	r.use(f.inbox, true)
	r.isLooking = r.splitsLooks && !f.HasUnreadSignal()
	s.overridable = retried && f.MayBeLate()
	if variant != rt.Late {
		f.signal = none
	}
}

// endLook comes before each shared action. It starts a step for that, if the current one is a look.
func (r *recorder) endLook() {
	if r.isLooking {
		r.steps[r.last()].kind = lookStep
		r.beginStep(r.current)
	}
}

// lookAhead takes a lookStep or an overrideStep of the plan. Neither changes anything in the run until the fiber's turn.
func (r *recorder) lookAhead(f *fiber, kind stepKind) {
	s := r.beginStep(f)
	if s.kind, f.hasLooked = kind, true; kind == lookStep {
		r.use(f.inbox, true)
	} else {
		s.signal = none // Only the wake-up makes it possible.
	}
}

// overrideOffset makes the actor of an overrideStep from its fiber's identity.
const overrideOffset = 5

// owner returns the fiber whose step an action is.
func (a *action) owner() identity {
	if a.kind == overrideStep {
		return a.fiber - overrideOffset
	}
	return a.fiber
}

// proposeOverrides lets each transaction that was woken, but gave way to a signal, run again first. That can happen
// even if the signal was sent before the wake-up, so no race shows it.
func (r *reverser) proposeOverrides(g *growth) {
	if !r.splitsLooks {
		return
	}
	for i := range r.relevant {
		if !r.steps[i].overridable {
			continue
		}
		depth, override := i, finalAction(r.actions[i].fiber+overrideOffset)
		override.kind = overrideStep
		isCovered := func(left sleeper) bool { return left.fiber == override.fiber && left.wakes >= depth }
		if !slices.ContainsFunc(r.sleepers[:r.sleepersUpTo(depth)], isCovered) {
			r.propose(g, depth, []*action{&override})
		}
	}
}
