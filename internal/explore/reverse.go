package explore

import (
	"cmp"
	"slices"
	"time"
)

// reversal is a schedule that turns a race round, and that the tree did not cover when it was found.
type reversal struct {
	// after is the last step that it is an alternative to. Its node is nil if that is in the run's own extension.
	after   position
	actions []*action
}

// growth is what a run adds to the tree.
type growth struct {
	// last is the run's last planned step as it really went, and extension its further steps as far as reversals need them.
	last      *action
	extension []*action
	reversals []reversal
}

// reverser finds the runs that a run's races call for. It only reads the tree, so several can work at once.
type reverser struct {
	order
	path      path
	fibers    []*fiber
	actions   []action // by step
	touches   []touch
	sequence  []*action
	catalogue catalogue
	sleep
	mode
	slack      time.Duration
	readsClock bool
	// relevant is how many of the steps may be replaced.
	relevant int32
	wanted   []delayRequest
	// work counts the steps that were looked at.
	work int64
}

// workPerAction is what adding a step to the tree counts for.
const workPerAction = 16

// grow returns what the recorded run adds to the tree, given the fibers that its end cut short.
// It reports false if that is more work than is allowed.
func (r *reverser) grow(cutShort []unfinished, allowed int64) (g growth, ok bool) {
	if len(r.races) == 0 && len(cutShort) == 0 && len(r.path) == 0 && len(r.timeUses) == 0 && !r.splitsLooks {
		return g, true
	}
	r.describeSteps()
	r.findSleepers()
	r.described = int32(len(r.steps))
	if r.relevant = int32(len(r.steps)); r.slack > 0 && !r.readsClock {
		r.relevant = r.inVainUntil()
	}
	for _, race := range r.races {
		if race.first < r.relevant && !r.spansEpochs(race) && !r.isAsleep(race) {
			r.propose(&g, race.first, r.reversalOf(race))
		}
		if r.work > allowed {
			return growth{}, false
		}
	}
	r.proposeOverrides(&g)
	r.proposeDelays(&g)
	last := r.last()
	for _, f := range cutShort {
		if last < r.relevant && r.isReadyWithout(&f.readiness, last) && !r.hasBranch(last, f.id) {
			r.propose(&g, last, []*action{new(finalAction(f.id))})
		}
	}
	planned := r.path.length()
	if planned > 0 {
		g.last = r.catalogue.keep(&r.actions[planned-1])
	}
	end := planned
	for _, reversal := range g.reversals {
		if reversal.after.node == nil {
			end = max(end, reversal.after.at+1)
		}
	}
	g.extension = make([]*action, end-planned)
	for i := range g.extension {
		g.extension[i] = r.catalogue.keep(&r.actions[int(planned)+i])
	}
	return g, true
}

// describeSteps gives each step its action.
func (r *reverser) describeSteps() {
	r.actions, r.touches = resize(r.actions, len(r.steps)), resize(r.touches, len(r.uses))
	for i := int(r.described); i < len(r.steps); i++ {
		s, a := &r.steps[i], &r.actions[i]
		if s.kind == delayStep {
			*a = delayAction(s.time)
			continue
		}
		if s.final {
			*a = finalAction(r.fibers[s.fiber].id)
			continue
		}
		var touched, written sketch
		touches := r.touches[s.uses.start:s.uses.end]
		for j, u := range r.usesOf(s) {
			o, t := &r.objects[u.object], &touches[j]
			t.object, t.writes, t.private = o.id, u.writes, o.nameless && o.isCollection && !o.shared
			object := sketchOf(o.id)
			if touched = touched.union(object); u.writes {
				written = written.union(object)
			}
		}
		if len(touches) > fewTouches {
			touches = sortTouches(touches)
		}
		a.fiber, a.kind, a.touches, a.touched, a.written = s.actor(r.fibers), s.kind, touches, touched, written
	}
}

// actor returns whose the step is in the tree. Steps that are alternatives to each other have different ones.
func (s *step) actor(fibers []*fiber) identity {
	switch s.kind {
	case delayStep:
		return delayAction(s.time).fiber
	case overrideStep:
		return fibers[s.fiber].id + overrideOffset
	}
	return fibers[s.fiber].id
}

// resize keeps the elements that a list has.
func resize[T any](list []T, length int) []T {
	return slices.Grow(list, max(length-len(list), 0))[:length]
}

// reversalOf returns the steps that take the place of the first of a race: all of its epoch that do not follow
// from it, and then the second.
func (r *reverser) reversalOf(race race) []*action {
	sequence, steps, fiber := r.sequence[:0], r.steps, r.steps[race.first].fiber
	step := int(race.first) + 1
	for ; step < len(steps) && steps[step].epoch <= race.first; step++ {
		if s := &steps[step]; s.fiber != fiber && r.clocks.at(s.clock, fiber) <= race.first {
			sequence = append(sequence, &r.actions[step])
		}
	}
	r.work += int64(step) - int64(race.first)
	second := &r.actions[race.second]
	if r.mayChange(race) && second.kind != overrideStep {
		second = new(finalAction(second.fiber))
	}
	r.sequence = append(sequence, second)
	return r.sequence
}

// mayChange reports whether the second step of a race may touch anything once it comes first. What it touched in
// this run then cannot show that another branch covers the reversal. That is always so if the race is over more
// than data, since whom a step signals or wakes depends on the state of fibers, queues and the like.
func (r *reverser) mayChange(race race) bool {
	return r.cautious || !race.overData
}

// propose adds a sequence that takes the place of the step at a depth, unless a branch on the right covers it.
func (r *reverser) propose(g *growth, depth int32, sequence []*action) {
	after := position{at: depth}
	if depth < r.path.length() {
		if after = r.path.at(depth); after.isFork() {
			if after, sequence = after.descend(sequence); sequence == nil {
				return
			}
		}
	}
	actions := make([]*action, len(sequence))
	for i, a := range sequence {
		actions[i] = r.catalogue.keep(a)
	}
	r.work += workPerAction * int64(len(actions))
	g.reversals = append(g.reversals, reversal{after, actions})
}

// graft adds a run's growth to the tree, in which the run's schedule ends at leaf, and returns the size of that.
// Other runs may have grown the tree since the reversals were compared with it.
func (g *growth) graft(leaf *node) (size int64) {
	if g.last != nil {
		leaf.actions[len(leaf.actions)-1] = g.last
	}
	if len(g.extension) > 0 {
		leaf.child = &node{actions: g.extension, parent: leaf, depth: leaf.end()}
	}
	extension := leaf.child
	for _, r := range g.reversals {
		r.after.node = cmp.Or(r.after.node, extension)
		if after, rest := r.after.branch().descend(r.actions); rest != nil {
			after.branch().plan(rest, leaf.generation+1)
			size += 2*nodeSize + int64(len(r.actions))
		}
	}
	return size + nodeSize + int64(len(g.extension))
}
