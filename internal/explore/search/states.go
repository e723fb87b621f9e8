package search

import (
	"slices"

	"zrepl/internal/explore/fingerprint"
)

// state is what the search remembers of one that it has met.
type state struct {
	// asleep are the actors that it has not been searched with.
	asleep []name
	ahead  summary
	// order counts the states that were met before it. It is finished once ahead is whole.
	order      int32
	isFinished bool
}

// stateKey tells states apart.
type stateKey struct {
	sum        fingerprint.Sum
	delaysLeft int8
}

// table holds the states of one pass.
type table struct {
	states map[stateKey]*state
	summaries
	// unfinished is the stack of Tarjan's algorithm; see cycles.go.
	unfinished []*state
	met        int32
}

// bytesPerState is roughly what one takes, with its place in the map.
const bytesPerState = 160

func newTable() table {
	return table{states: map[stateKey]*state{}, summaries: summaries{numbers: map[name]int{}, onObject: map[name]*summary{}, kept: map[string]summary{}}}
}

// recall looks the current state up, or adds it. It reports whether the search from there is covered already.
func (e *explorer) recall(n *node) (isCovered bool) {
	sum, hasSum := e.takeFingerprint()
	if !hasSum {
		return false
	}
	key := stateKey{sum, n.delaysLeft}
	known := e.table.states[key]
	if known != nil && !known.isFinished {
		e.closeCycle(known)
		return true
	}
	// A state that had more delays left covers one with fewer.
	for more := key; known == nil && e.mode.delays && more.delaysLeft < maxDelays; {
		more.delaysLeft++
		if richer := e.table.states[more]; richer != nil && richer.isFinished && len(e.awakeOf(richer, n)) == 0 {
			known = richer
		}
	}
	if known == nil {
		e.store(key, n)
		return false
	}
	races, isEnough := e.racesAhead(known.ahead)
	if !isEnough {
		return false
	}
	e.reverseAhead(races)
	e.hits++
	e.thrift.reward()
	awake := e.awakeOf(known, n)
	if len(awake) == 0 {
		e.future.ahead.addAll(known.ahead)
		return true
	}
	// It was searched with some actors asleep that are awake now. Those are all that is left to try.
	b := n.branch()
	b.todo, b.isFixed, b.leaves = awake, true, true
	b.ahead.addAll(known.ahead)
	known.asleep = slices.DeleteFunc(known.asleep, func(own name) bool { return slices.Contains(awake, e.actorsByName[own]) })
	e.enter(known, n)
	return false
}

func (e *explorer) reverseAhead(races []race) {
	for _, r := range races {
		e.split(r.first, false)
		e.reverse(r)
	}
}

func (e *explorer) awakeOf(known *state, n *node) (awake []int32) {
	for _, own := range known.asleep {
		if actor := e.actorsByName[own]; n.isUntried(actor) {
			awake = append(awake, actor)
		}
	}
	return awake
}

func (e *explorer) store(key stateKey, n *node) {
	if uint64(len(e.table.states))*bytesPerState+e.table.bytes > e.maxTable || len(e.table.deeds) > maxDeeds {
		e.isFull = true
		return
	}
	fresh := new(state)
	for _, sleeper := range n.asleep {
		fresh.asleep = append(fresh.asleep, e.actors[sleeper.actor].name)
	}
	e.table.states[key] = fresh
	e.enter(fresh, n)
}

func (e *explorer) enter(s *state, n *node) {
	s.order, s.isFinished, n.stored = e.table.met, false, s
	e.table.met++
	e.table.unfinished = append(e.table.unfinished, s)
}

func (e *explorer) takeFingerprint() (fingerprint.Sum, bool) {
	d, s := e.driver, &e.snapshot
	if s.FiberName == nil {
		s.FiberName, s.IsLabelled = e.fiberName, e.isLabelled
	}
	s.Session, s.Output, s.Labels = e.runner.Session(), e.runner.Output(), e.labels
	s.Extra = append(s.Extra[:0], uint64(max(e.base.InterruptAfter-d.Epochs, 0)), 0, 0)
	if d.Interrupted {
		s.Extra[1] = uint64(d.InterruptedAt) + 1
	}
	if e.mode.readsClock {
		s.Extra[2] = uint64(d.Scheduler().LogicalTime())
	}
	sum, hasSum := e.taker.Take(s)
	cost := int64(e.taker.Work()+len(s.Output)/bytesPerWord) * workPerWord
	e.work += cost
	if e.thrift.pay(cost, hasSum, len(e.path)); !hasSum && e.onObstacle != nil {
		e.onObstacle(e.taker.Obstacle())
	}
	return sum, hasSum
}

// What a fingerprint costs, in the units of work.
const (
	workPerWord  = 6
	bytesPerWord = 128 // of output
)
