package search

import (
	"slices"
	"time"

	rt "zrepl/runtime"
)

// node is a state on the current path, and the move by which the path goes on from it. Each step has one.
type node struct {
	move
	checksum int64
	// choices is how many actors can take a step there, not counting the clock.
	choices    int32
	canDelay   bool
	delaysLeft int8
	// isTimed is that of its step, and endsRun is set if that does.
	isTimed, endsRun bool
	// hasRaced is set if any run has called for another order of its step.
	hasRaced bool
	// asleep is its sleep set. It is shared with other nodes, and never changes.
	asleep []*attempt
	// current is the actor that is being tried, once that is needed.
	current *attempt
	// position is that of its fiber, and isContested is set once thrift has heard of that.
	position    position
	isContested bool
	// stored is set if the state has a fingerprint.
	stored *state
	*branching
}

// move is what a run does at a node.
type move struct {
	kind   moveKind
	actor  int32
	choice rt.Choice
	until  time.Duration
	// variant is which of the actor's ways to take the step this is, of so many.
	variant, variants int32
	// goesOn is set for a turn that the one before would have included, if it had been longer.
	goesOn bool
	// endsEarly is set for a turn that cannot be made longer: it goes on with plain code, or may only wake a sleeper.
	endsEarly bool
}

type moveKind uint8

const (
	turnMove  moveKind = iota
	idleMove           // the scheduler makes it
	delayMove          // one of the run's delays
	hurryMove          // time passes, since the fibers go round and round
)

// branching is the part of a node that only one with a choice needs.
type branching struct {
	// tried and todo, with the current actor, make up its backtrack set. With tryAll that is every actor.
	tried  []*attempt
	todo   []int32
	tryAll bool
	// isFixed is set if todo is all that the state still needs.
	isFixed bool
	// isStalled is set for a state that its fibers cannot leave.
	isStalled bool
	future
}

// attempt is the step of an actor from a node, over all its variants.
type attempt struct {
	actor     int32
	footprint []access
	// findsObject is set if it also uses something that the path had not met, and which another step may turn out to use.
	findsObject bool
	// cannotSleep is set if it conflicts with more than its footprint shows.
	cannotSleep bool
}

type access struct {
	object int32
	writes bool
}

func (n *node) branch() *branching {
	if n.branching == nil {
		n.branching = &branching{future: future{low: never}}
	}
	return n.branching
}

func findAttempt(attempts []*attempt, actor int32) *attempt {
	for _, a := range attempts {
		if a.actor == actor {
			return a
		}
	}
	return nil
}

// includes reports whether an actor is in the backtrack set.
func (n *node) includes(actor int32) bool {
	return n.actor == actor || n.branching != nil && (n.tryAll || slices.Contains(n.todo, actor) || findAttempt(n.tried, actor) != nil)
}

func (n *node) triesAll() bool { return n.branching != nil && n.tryAll }

// isUntried reports whether an actor has neither been tried from the node, nor is asleep there.
func (n *node) isUntried(actor int32) bool {
	return findAttempt(n.asleep, actor) == nil && (n.branching == nil || findAttempt(n.tried, actor) == nil)
}

// settle follows the search of the node's current move. If its step has raced with nothing that can follow, then any
// run from the node could as well begin with it, and no other actor is needed.
func (n *node) settle() {
	if n.hasRaced = n.hasRaced || n.isTimed; n.branching != nil && n.kind == turnMove && !n.hasRaced && n.variant+1 == n.variants && n.low == never {
		n.todo, n.tryAll = nil, false
	}
}

// hasMore reports whether the node has a move left, once its current one has been searched.
func (n *node) hasMore() bool {
	switch {
	case n.variant+1 < n.variants:
		return true
	case n.branching == nil:
		return false
	case len(n.todo) > 0:
		return true
	}
	all := int(n.choices)
	if n.canDelay {
		all++
	}
	return n.tryAll && len(n.asleep)+len(n.tried)+1 < all
}
