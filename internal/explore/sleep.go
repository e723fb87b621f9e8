package explore

import (
	"slices"
	"sort"
)

// sleeper is a branch to the left of the current run. Until a step conflicts with it, it covers every run that could start with it.
type sleeper struct {
	*action
	depth int32
	// wakes is the run's first step, from that depth on, that is its fiber's or conflicts with it.
	wakes int32
	// doubted is set if it sleeps on past a guessed step. That was planned as if it woke the sleeper, and has kept out
	// of the tree the schedules that really do. So the sleeper covers only the runs that do start with its fiber.
	doubted bool
}

// sleep is the sleepers of a run.
type sleep struct {
	sleepers []sleeper // by depth
	// latestWake[i] is when the last of the sleepers up to i wakes.
	latestWake []int32
}

// findSleepers does not look again at the steps that the last run's sleepers were compared with.
func (r *reverser) findSleepers() {
	earlier := r.sleepers
	r.sleepers, r.latestWake = r.sleepers[:0], r.latestWake[:0]
	latest := int32(0)
	for _, n := range r.path {
		for left := n.parent.child; left != n; left = left.sibling {
			s := sleeper{action: left.actions[0], depth: n.depth, wakes: n.depth}
			if i := len(r.sleepers); i < len(earlier) && earlier[i].action == s.action && earlier[i].depth == s.depth {
				s.wakes = max(s.depth, min(earlier[i].wakes, r.described))
			}
			r.work += int64(s.wakes - s.depth) // so that the budget does not depend on which worker made the run
			s.wakes = r.nextConflict(s.action, s.wakes)
			latest = max(latest, s.wakes)
			r.sleepers, r.latestWake = append(r.sleepers, s), append(r.latestWake, latest)
		}
		if n.guessed {
			r.doubtSleepers(n.end())
		}
	}
}

// doubtSleepers marks those that are still asleep at a depth.
func (s *sleep) doubtSleepers(depth int32) {
	for i := len(s.sleepers) - 1; i >= 0 && s.latestWake[i] >= depth; i-- {
		if s.sleepers[i].wakes >= depth {
			s.sleepers[i].doubted = true
		}
	}
}

// nextConflict returns the first step from some on that is of an action's fiber or conflicts with it, or else the run's length.
func (r *reverser) nextConflict(other *action, from int32) int32 {
	actions, step := r.actions, int(from)
	for ; step < len(actions); step++ {
		if a := &actions[step]; other.mayConflict(a) && (a.fiber == other.fiber || other.conflicts(a)) {
			break
		}
	}
	r.work += int64(step) - int64(from)
	return int32(step)
}

// isAsleep reports whether the reversal of a race belongs to a branch on the left.
func (r *reverser) isAsleep(race race) bool {
	for i := r.sleepersUpTo(race.first) - 1; i >= 0 && r.latestWake[i] >= race.first; i-- {
		s := &r.sleepers[i]
		if r.work++; s.wakes < race.first {
			continue
		}
		first := r.firstInReversal(race, s)
		if first == none && (s.doubted || r.mayChange(race)) {
			first = race.second
		}
		if first == none || r.actions[first].fiber == s.fiber {
			return true
		}
	}
	return false
}

// firstInReversal returns the step of a race's reversal that wakes a sleeper, or none.
func (r *reverser) firstInReversal(race race, s *sleeper) int32 {
	first := int32(none)
	for step := s.wakes; step <= r.last() && r.steps[step].epoch <= race.first; step = r.nextConflict(s.action, step+1) {
		if step == race.second {
			first = step // which comes last
		} else if step > race.first && !r.isBefore(race.first, step) {
			return step
		}
	}
	return first
}

// sleepersUpTo returns how many of the sleepers branch off at a depth or above it.
func (s *sleep) sleepersUpTo(depth int32) int {
	return sort.Search(len(s.sleepers), func(i int) bool { return s.sleepers[i].depth > depth })
}

// hasBranch reports whether a branch on the left, at a depth, starts with a fiber.
func (s *sleep) hasBranch(depth int32, fiber identity) bool {
	return slices.ContainsFunc(s.sleepers[s.sleepersUpTo(depth-1):], func(left sleeper) bool { return left.depth == depth && left.fiber == fiber })
}
