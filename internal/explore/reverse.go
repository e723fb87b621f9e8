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

// sleeper is a branch to the left of the current run. Until a step conflicts with it, it covers every run that could start with it.
type sleeper struct {
	fiber identity
	depth int32
	// conflicts are the run's steps from that depth on that conflict with it.
	conflicts span
}

// reverser finds the runs that a run's races call for. It only reads the tree, so several can work at once.
type reverser struct {
	order
	path      []*node
	actions   []action
	touches   []touch
	sleepers  []sleeper
	conflicts []int32
	sequence  []*action
	catalogue catalogue
	// cautious assumes that a step may touch anything once it has lost its race, until it has been run so.
	cautious bool
	// work counts the steps that were looked at.
	work int64
}

// grow returns what the recorded run adds to the tree, given the fibers that its end cut short.
func (r *reverser) grow(cutShort []unfinished) growth {
	var g growth
	if len(r.races) == 0 && len(cutShort) == 0 && len(r.path) == 0 {
		return g
	}
	r.describeSteps(r.firstContested())
	r.findSleepers()
	for _, race := range r.races {
		if !r.isAsleep(race) {
			r.propose(&g, race.first, r.reversalOf(race))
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
	return g
}

// firstContested returns the first step that is compared with another or kept in the tree.
// What comes before it, such as the making of the fibers and their state, needs no describing.
func (r *reverser) firstContested() int {
	for depth, n := range r.path {
		if n.parent.child != n || depth == len(r.path)-1 {
			for _, race := range r.races {
				depth = min(depth, int(race.first))
			}
			return depth
		}
	}
	return 0
}

func (r *reverser) describeSteps(from int) {
	r.actions, r.touches = slices.Grow(r.actions[:0], len(r.steps))[:len(r.steps)], slices.Grow(r.touches[:0], len(r.uses))[:len(r.uses)]
	for i := from; i < len(r.steps); i++ {
		s, a := &r.steps[i], &r.actions[i]
		if s.final {
			*a = finalAction(s.fiber.id)
			continue
		}
		a.fiber, a.touches, a.touched, a.written = s.fiber.id, r.touches[s.uses.start:s.uses.end], sketch{}, sketch{}
		for j := s.uses.start; j < s.uses.end; j++ {
			u, t := &r.uses[j], &r.touches[j]
			o := &r.objects[u.object]
			t.object, t.writes, t.private = o.id, u.writes, o.nameless && o.isCollection && !o.shared
			if a.touched.add(o.id); u.writes {
				a.written.add(o.id)
			}
		}
	}
}

func (r *reverser) findSleepers() {
	r.sleepers, r.conflicts = r.sleepers[:0], r.conflicts[:0]
	for depth, n := range r.path {
		for left := n.parent.child; left != n; left = left.sibling {
			start := len(r.conflicts)
			for i := depth; i < len(r.actions); i++ {
				if a := &r.actions[i]; a.fiber == left.fiber || left.conflicts(a) {
					r.conflicts = append(r.conflicts, int32(i))
				}
			}
			r.sleepers = append(r.sleepers, sleeper{left.fiber, int32(depth), span{int32(start), int32(len(r.conflicts))}})
			r.work += int64(len(r.actions) - depth)
		}
	}
}

// isAsleep reports whether the reversal of a race belongs to a branch on the left.
func (r *reverser) isAsleep(race race) bool {
	for _, s := range slices.Backward(r.sleepers) {
		conflicts := r.conflicts[s.conflicts.start:s.conflicts.end]
		if s.depth > race.first || len(conflicts) > 0 && conflicts[0] < race.first {
			continue
		}
		first := int32(none)
		for _, step := range conflicts {
			if step == race.second {
				first = step // which comes last
			} else if step > race.first && r.isInReversal(race, step) {
				first = step
				break
			}
		}
		if first == none && r.mayChange(race) {
			first = race.second
		}
		if first == none || r.actions[first].fiber == s.fiber {
			return true
		}
	}
	return false
}

// hasBranch reports whether a branch on the left, at a depth, starts with a fiber.
func (r *reverser) hasBranch(depth int32, fiber identity) bool {
	return slices.ContainsFunc(r.sleepers, func(s sleeper) bool { return s.depth == depth && s.fiber == fiber })
}

func (r *reverser) reversalOf(race race) []*action {
	r.sequence = r.sequence[:0]
	step := race.first + 1
	for ; step <= r.last() && r.steps[step].epoch <= race.first; step++ {
		if !r.isBefore(race.first, step) {
			r.sequence = append(r.sequence, &r.actions[step])
		}
	}
	r.work += int64(step - race.first)
	second := &r.actions[race.second]
	if r.mayChange(race) {
		second = new(finalAction(second.fiber))
	}
	r.sequence = append(r.sequence, second)
	return r.sequence
}

// mayChange reports whether the second step of a race may touch anything once it comes first. What it touched in
// this run then cannot show that another branch covers the reversal. That is always so if the race is over more
// than data, since whom a step signals or wakes depends on the state of fibers, queues and the like.
func (r *reverser) mayChange(race race) bool {
	if r.cautious {
		return true
	}
	second := r.usesOf(&r.steps[race.second])
	for _, a := range r.usesOf(&r.steps[race.first]) {
		if !r.objects[a.object].isData && slices.ContainsFunc(second, a.conflicts) {
			return true
		}
	}
	return false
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
	r.work += 8 * int64(len(sequence))
	g.reversals = append(g.reversals, proposal)
}

// graft adds a run's growth to the tree, in which the run's schedule ends at leaf and has a length.
// Other runs may have grown the tree since the reversals were compared with it.
func (g *growth) graft(leaf *node, length int) {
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
	}
}
