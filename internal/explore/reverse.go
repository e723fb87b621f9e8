package explore

import "slices"

// reversal is a schedule that turns a race round, and that the tree did not cover when it was found.
type reversal struct {
	// It branches off at a node that is known, or else at a depth in the run's own extension.
	from  *node
	depth int
	// after is the last child of from that it has been compared with.
	after  *node
	branch []node
}

// growth is what a run adds to the tree.
type growth struct {
	// own is the run's last planned step as it really went, and its further steps as far as reversals need them.
	own       []node
	reversals []reversal
}

// reverser finds the runs that a run's races call for. It only reads the tree, so several can work at once.
type reverser struct {
	order
	path      []*node
	fibers    []*fiber
	actions   []action // by step
	touches   []touch
	sequence  []*action
	catalogue catalogue
	sleep
	// cautious assumes that a step may touch anything once it has lost its race, until it has been run so.
	cautious bool
	// work counts the steps that were looked at.
	work int64
}

// workPerNode is what adding to the tree counts for.
const workPerNode = 16

// grow returns what the recorded run adds to the tree, given the fibers that its end cut short.
// It reports false if that is more work than is allowed.
func (r *reverser) grow(cutShort []unfinished, allowed int64) (g growth, ok bool) {
	if len(r.races) == 0 && len(cutShort) == 0 && len(r.path) == 0 {
		return g, true
	}
	r.describeSteps()
	r.findSleepers()
	r.described = int32(len(r.steps))
	for _, race := range r.races {
		if !r.isAsleep(race) {
			r.propose(&g, race.first, r.reversalOf(race))
		}
		if r.work > allowed {
			return growth{}, false
		}
	}
	last := r.last()
	for _, f := range cutShort {
		if r.isReadyWithout(&f.readiness, last) && !r.hasBranch(last, f.id) {
			r.propose(&g, last, []*action{new(finalAction(f.id))})
		}
	}
	from, to := max(len(r.path)-1, 0), len(r.path)
	for _, reversal := range g.reversals {
		to = max(to, reversal.depth+1)
	}
	r.sequence = r.sequence[:0]
	for i := from; i < to; i++ {
		r.sequence = append(r.sequence, &r.actions[i])
	}
	g.own = newBranch(r.catalogue.keep(r.sequence))
	return g, true
}

// describeSteps gives each step its action.
func (r *reverser) describeSteps() {
	r.actions, r.touches = resize(r.actions, len(r.steps)), resize(r.touches, len(r.uses))
	for i := int(r.described); i < len(r.steps); i++ {
		s, a := &r.steps[i], &r.actions[i]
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
			if touched = touched.and(object); u.writes {
				written = written.and(object)
			}
		}
		if len(touches) > fewTouches {
			touches = sortTouches(touches)
		}
		a.fiber, a.touches, a.touched, a.written = r.fibers[s.fiber].id, touches, touched, written
	}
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
	if r.mayChange(race) {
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
	proposal := reversal{depth: int(depth)}
	if proposal.depth < len(r.path) {
		own := r.path[depth]
		if proposal.from, sequence = own.parent.descend(own.sibling, sequence); proposal.from == nil {
			return
		}
		for child := proposal.from.child; child != nil; child = child.sibling {
			proposal.after = child
		}
	}
	proposal.branch = newBranch(r.catalogue.keep(sequence))
	r.work += workPerNode * int64(len(sequence))
	g.reversals = append(g.reversals, proposal)
}

// graft adds a run's growth to the tree, in which the run's schedule ends at leaf and has a length.
// Other runs may have grown the tree since the reversals were compared with it. It returns how many nodes it has added.
func (g *growth) graft(leaf *node, length int) (added int64) {
	extension := g.own
	if length > 0 {
		leaf.action, extension = g.own[0].action, g.own[1:]
	}
	if len(extension) > 0 {
		leaf.adopt(&extension[0])
	}
	var sequence []*action
	for _, r := range g.reversals {
		if r.from == nil {
			r.after = &extension[r.depth-length]
			r.from = r.after.parent
		}
		from, branch := r.from, r.branch
		if r.after.sibling != nil {
			sequence = sequence[:0]
			for i := range branch {
				sequence = append(sequence, branch[i].action)
			}
			var rest []*action
			if from, rest = from.descend(r.after.sibling, sequence); from == nil {
				continue
			}
			if len(rest) < len(branch) {
				branch = newBranch(rest)
			}
		}
		from.adopt(&branch[0])
		branch[len(branch)-1].plan(leaf.generation + 1)
		added += int64(len(branch))
	}
	return added + int64(len(extension))
}
