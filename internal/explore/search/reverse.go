package search

// When a step races with an earlier one, some run must have them the other way round. That run differs from the current
// one at the earlier step's node, where it takes the steps that the later one depends on. It can start with any of
// those that depends on no other, an initial, and so one of them must be in the node's backtrack set.

// race is a step on the path, and an actor that has a later step which conflicts with it.
type race struct {
	first, actor int32
	// known is that step if it is on the path, and otherwise the last that is sure to happen before it, or none.
	known  int32
	isSeen bool
}

// reverse makes sure that the search will have a race the other way round.
func (e *explorer) reverse(r race) {
	n := &e.path[r.first]
	if n.kind == idleMove || n.kind == hurryMove {
		return
	}
	n.hasRaced = true
	if e.contest(n); n.includes(r.actor) || n.branching != nil && n.isFixed {
		return
	}
	initial := int32(none)
	for step := r.first + 1; step <= r.known; step++ {
		s := &e.steps[step]
		if s.after >= r.first || !e.happensBefore(step, r.known) || s.actor == clockActor && !n.canDelay {
			continue
		}
		if n.includes(s.actor) || findAttempt(n.asleep, s.actor) != nil {
			return
		}
		if initial == none {
			initial = s.actor
		}
	}
	e.work += int64(max(r.known-r.first, 0))
	if initial != none {
		n.branch().todo = append(n.branch().todo, initial)
		return
	}
	isReady := e.actors[r.actor].readyFrom <= r.first && r.known <= r.first
	switch {
	case r.actor == clockActor:
		isReady = n.canDelay
	case r.isSeen:
		isReady = e.wasReadyFrom <= r.first
	}
	// Its first step need not be the one that was seen, since that came after the other. If it is asleep it is not run,
	// and nothing would show what else it races with.
	switch sleeper := findAttempt(n.asleep, r.actor); {
	case isReady && sleeper == nil:
		n.branch().todo = append(n.branch().todo, r.actor)
	case !r.isSeen || sleeper != nil && !e.isWithinLastStep(sleeper):
		n.branch().tryAll = true
	}
}

// reverseLast reverses the races of the step that has just ended.
func (e *explorer) reverseLast() {
	now := e.last()
	s, n := &e.steps[now], &e.path[now]
	for _, first := range e.races {
		if first < s.jump && !e.mode.delays {
			e.raceAcrossJump(first)
			continue
		}
		if n.kind == turnMove && e.path[first].kind == turnMove {
			e.contest(n)
		}
		e.reverse(race{first, s.actor, now, true})
	}
	// These steps take away choices, which no later race would show.
	switch {
	case n.endsRun:
		n.branch().tryAll, n.hasRaced = true, true
	case n.isTimed && n.canDelay && !n.includes(clockActor) && (n.branching == nil || !n.isFixed):
		n.branch().todo = append(n.branch().todo, clockActor)
	}
}
