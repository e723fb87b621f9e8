package search

import "slices"

// Once an actor's step has been searched from a node, it sleeps in the other branches from there until some step
// conflicts with it. Any run that took it meanwhile would be equivalent to one that has been covered.

// noteFootprint adds the uses of a node's step to its current attempt, unless no other branch will come to need them.
func (e *explorer) noteFootprint(index int32) {
	n, s := &e.path[index], &e.steps[index]
	if n.current == nil {
		n.current = &attempt{actor: n.actor}
	}
	a := n.current
	a.cannotSleep = a.cannotSleep || n.endsRun || n.kind != turnMove || e.mode.cyclic || e.noReduction
	for _, u := range e.usesOf(index) {
		if u.object < s.before.objects {
			a.footprint = append(a.footprint, access{u.object, u.writes})
		} else if e.objects[u.object].isFound {
			a.findsObject = true
		}
	}
}

// stillAsleep returns the sleep set that follows the last step.
func (e *explorer) stillAsleep() []*attempt {
	if len(e.path) == 0 {
		return nil
	}
	n := &e.path[e.last()]
	var tried []*attempt
	if n.branching != nil {
		tried = n.tried
	}
	if len(tried) == 0 && !slices.ContainsFunc(n.asleep, e.isWoken) {
		return n.asleep
	}
	return slices.DeleteFunc(slices.Concat(n.asleep, tried), e.isWoken)
}

func (e *explorer) isWoken(a *attempt) bool {
	for _, x := range a.footprint {
		if u := e.useNow(x.object); u != nil && (u.writes || x.writes) {
			return true
		}
	}
	isFound := func(o object) bool { return o.isFound }
	return a.cannotSleep || a.findsObject && slices.ContainsFunc(e.objects[e.steps[e.last()].before.objects:], isFound)
}

// isWithinLastStep reports whether the last step conflicts with all that an attempt does.
func (e *explorer) isWithinLastStep(a *attempt) bool {
	return !a.findsObject && !slices.ContainsFunc(a.footprint, func(x access) bool {
		u := e.useNow(x.object)
		return u == nil || x.writes && !u.writes
	})
}
