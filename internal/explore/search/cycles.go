package search

import (
	"zrepl/internal/explain"
	"zrepl/internal/session"
)

// A loop that polls comes back to a state on the path, whose summary is not whole yet. Two rules keep that sound:
//
//   - Every actor is tried from every node on a cycle, so no race within it needs to be seen. The states that can reach
//     each other, a component, are found by Tarjan's algorithm and share one summary.
//   - No actor sleeps. One that did could be put off for ever, and would make a dead end of a way round the cycle.
//
// So a component that no step leaves is one that the program cannot leave, however fair its scheduler. If a timer is
// set, time passes until that fires. If not, it is a livelock. But if its fibers sleep and race, they may miss each other
// only because their timers keep perfect step, as no real ones do for ever. That proves nothing.

// future is what the search has found beyond a node.
type future struct {
	ahead summary
	// low is the order of the earliest unfinished state that it leads to, or never.
	low int32
	// Of the component: whether some step leaves it, whether the clock moves within it, and whether it has a timed step.
	leaves, passesTime, isTimed bool
}

func (f *future) reset() { *f = future{ahead: f.ahead[:0], low: never, leaves: true} }

func (f *future) addAll(other *future) {
	f.ahead.addAll(other.ahead)
	f.low, f.leaves = min(f.low, other.low), f.leaves || other.leaves
	f.passesTime, f.isTimed = f.passesTime || other.passesTime, f.isTimed || other.isTimed
}

// closeCycle ends a run at a state that is not finished.
func (e *explorer) closeCycle(known *state) {
	e.learnt.cyclic, e.future.low, e.future.leaves = true, known.order, false
	e.hits++
	e.thrift.reward()
}

// retreat makes the future of the last step that of its node.
func (e *explorer) retreat(n *node) {
	f, isBarrier := &e.future, e.steps[e.last()].barrier == e.last()
	if f.low != never {
		f.passesTime, f.isTimed = f.passesTime || n.kind == idleMove || n.kind == hurryMove, f.isTimed || n.isTimed
		if n.branch().tryAll, n.hasRaced = true, true; n.choices > 1 {
			e.contest(n)
		}
	} else {
		// No scheduler has to take a delay, so that is no way out.
		f.leaves, f.passesTime, f.isTimed = n.kind != delayMove, false, false
	}
	switch {
	case isBarrier && f.low == never:
		f.ahead = f.ahead[:0]
	case len(e.table.unfinished) > 0:
		e.summarise(&f.ahead, f.low != never)
	}
}

// finish follows the search of all moves from a stored state. It reports false if that turns out to be stalled.
func (e *explorer) finish(n *node) bool {
	f, root := &e.future, n.stored
	if f.low < root.order {
		return true
	}
	if f.low == root.order {
		if !f.leaves {
			n.branch().isStalled = true
			return false
		}
		races, _ := e.racesAhead(f.ahead)
		if e.reverseAhead(races); f.passesTime {
			e.needDelays()
		}
	}
	ahead, t := e.table.keep(f.ahead), &e.table
	for member := (*state)(nil); member != root; {
		member, t.unfinished = t.unfinished[len(t.unfinished)-1], t.unfinished[:len(t.unfinished)-1]
		member.ahead, member.isFinished = ahead, true
	}
	f.low = never
	return true
}

// unstall is for a run that has come to a stalled state. It reports whether there is a move from there after all.
func (e *explorer) unstall(n *node) bool {
	s := e.driver.Scheduler()
	deadline, hasTimer := s.NextDeadline()
	isResting := false
	for f := range s.Roots() {
		_, rests := f.Blocker().(explain.Rest)
		isResting = isResting || rests
	}
	switch n.isStalled = false; {
	case isResting, s.HasQuietGroup(), n.passesTime && e.slack > 0 && e.table.hasConflict(n.ahead):
		e.limit = Spinning // It goes on once they have spun for a while, or their timers have drifted apart.
	case !n.passesTime && (n.future.isTimed && (hasTimer || e.has(setsTimer)) || e.has(actsOnClock)):
		e.limit = Spinning // How long the fibers spin matters.
	case hasTimer && !n.passesTime:
		n.move = move{kind: hurryMove, actor: clockActor, until: deadline, variants: 1}
		return true
	default:
		livelock := e.runner.ResultAs(session.Outcome{End: session.Hang, Status: session.StatusHang})
		e.livelock, n.leaves = &livelock, true
	}
	return false
}

// hasConflict reports whether two fibers have conflicting deeds in a summary. If none do, their timing changes nothing.
func (all *summaries) hasConflict(s summary) bool {
	for number := range s.all() {
		d := &all.deeds[number]
		if !d.writes || d.actor == clockName {
			continue
		}
		for rival := range d.rivals.all() {
			if by := all.deeds[rival].actor; s.has(rival) && by != d.actor && by != clockName {
				return true
			}
		}
	}
	return false
}
