package search

import (
	"slices"
	"time"

	"zrepl/internal/explore/fingerprint"
	"zrepl/internal/explore/replay"
	rt "zrepl/runtime"
)

// maxDepth is how many steps of one run are recorded.
const maxDepth = 400_000

// explorer is the depth-first search of one pass. A run cannot be copied, so each repeats the path from the start,
// takes the next move of its last node, and goes on until it ends or has come to something that is covered.
type explorer struct {
	recorder
	runner *replay.Runner
	base   replay.Schedule
	path   []node
	repeater

	table    table
	maxTable uint64
	taker    fingerprint.Taker
	snapshot fingerprint.State
	thrift   thrift
	probe

	// future is that of the end of the path.
	future future
	// wasReadyFrom is what the readyFrom of the last step's actor was before it.
	wasReadyFrom int32
	foresight

	// fairFrom is the depth from which runs keep to the default order, in which no spinner holds the others up for ever.
	fairFrom int
	phase    phase
	limit    Limit
	livelock *replay.Result
	isFull   bool
	hits     int
	// work counts what the analysis has done, in units of about a nanosecond or two.
	work int64
}

// probe lets tests check each half of the search against the other.
type probe struct {
	// everyState takes a fingerprint at every node, and noStates at none.
	everyState, noStates bool
	// noReduction tries every actor at every node.
	noReduction bool
	// onObstacle, if set, hears why a state has no fingerprint.
	onObstacle func(string)
}

// phase is how far the current run has come.
type phase uint8

const (
	repeating phase = iota
	recording
	dropped    // it is covered from here
	postponed  // it is to be made again, and then to go on
	overflowed // it is too long to record
)

// begin starts a search from the program's first step.
func (e *explorer) begin(base replay.Schedule) {
	e.reset()
	e.base, e.path, e.phase = base, e.path[:0], dropped
}

// run makes the next run. Its result says nothing but the cost, unless the phase is then recording or overflowed.
func (e *explorer) run() replay.Result {
	e.future.reset()
	e.taker.BeginRun()
	e.unbind()
	e.prepareToRepeat()
	e.livelock, e.delaysLeft, e.now, e.phase, e.thrift.retryAt = nil, maxDelays, moment{}, repeating, never
	result := e.runner.Run(e.base, e.choose, e)
	switch {
	case e.phase == repeating && result.Key.End != replay.Cut:
		e.diverge()
	case e.phase != recording || !e.isOpen:
	case result.Key.End == replay.Success || result.Key.End == replay.Failure:
		e.endRun()
		e.path[e.last()].endsRun = true
		fallthrough
	default:
		e.EndStep()
	}
	return result
}

func (e *explorer) drop(why phase) rt.Choice {
	e.phase = why
	e.runner.Drop()
	return rt.Choice{}
}

// choose is the Override of the explorer's runs. A delay is a move that is no turn, so it may make several.
func (e *explorer) choose(ready *rt.Ready, _ rt.Choice) rt.Choice {
	for {
		var n *node
		switch e.phase {
		case repeating:
			n = e.repeat(ready)
		case recording:
			n = e.arrive(ready)
		}
		switch {
		case n == nil && e.phase == recording:
			continue
		case n == nil:
			return rt.Choice{}
		case n.kind == turnMove:
			return n.choice
		case n.kind == delayMove:
			e.delaysLeft--
		}
		e.driver.Delay(n.until)
	}
}

// arrive adds a node for a new state, and gives it its first move. It returns nil if it has none.
func (e *explorer) arrive(ready *rt.Ready) *node {
	switch {
	case len(e.path) >= maxDepth || len(e.clocks.nodes) > maxClockNodes:
		e.phase = overflowed
		return nil
	case len(e.path) >= e.thrift.retryAt:
		e.drop(postponed)
		return nil
	}
	e.admitInterrupter(e.driver.Interrupter)
	asleep := e.stillAsleep()
	n := extend(&e.path)
	n.asleep, n.choices, n.canDelay, n.delaysLeft = asleep, int32(e.driver.Scheduler().Choices()), e.canDelay(), int8(e.delaysLeft)
	n.checksum = e.checksum()
	isContested, hasMove := e.chooseFirst(n, ready)
	wantsState := isContested && !e.thrift.isPaused && !e.noStates || e.everyState
	if !hasMove || wantsState && e.recall(n) {
		e.path = e.path[:len(e.path)-1]
		e.drop(dropped)
		return nil
	}
	if n.branching != nil {
		e.chooseNext(n, ready)
	}
	return n
}

// maxClockNodes bounds the memory for the order among a run's steps.
const maxClockNodes = 1 << 20

// maxCandidates is how many of the ready fibers are considered for a first move.
const maxCandidates = 32

// chooseFirst gives a node a move, and reports whether its step is likely to race. Any actor that is awake would do.
// It prefers one that is unlikely to, and then the youngest, since a fixed order brings runs to the same states.
func (e *explorer) chooseFirst(n *node, ready *rt.Ready) (isContested, hasMove bool) {
	t := &e.thrift
	t.earn(creditPerStep)
	for choice, actor := range e.choices(ready) {
		if hasMove && (choice.Index >= maxCandidates || len(e.path) > e.fairFrom) {
			break
		}
		if !n.isUntried(actor) {
			continue
		}
		f := ready.At(choice.Index)
		at := positionOf(f)
		if !t.isContested(at) {
			e.setTurn(n, f, choice, actor, at)
			if t.since++; t.since < maxSince || t.isPaused {
				return false, true
			}
			e.contest(n)
			hasMove = true
			break
		}
		if !hasMove || actor > n.actor {
			n.choice, n.actor, n.position, hasMove = choice, actor, at, true
		}
	}
	switch {
	case n.variants > 0:
	case hasMove:
		e.setTurn(n, ready.At(n.choice.Index), n.choice, n.actor, n.position)
	case n.canDelay:
		e.setDelay(n, 0)
	}
	// A fiber on its own has no race to lose, so its state only matters if it goes round a cycle. Now and then it is
	// watched for a stretch, since a loop may repeat itself at only one of its positions.
	if t.since = 0; n.choices == 1 && !n.canDelay && !e.mode.cyclic {
		return len(e.path)/maxSince%4 == 1, n.variants > 0
	}
	return true, n.variants > 0
}

func (e *explorer) setTurn(n *node, f *rt.Fiber, choice rt.Choice, actor int32, at position) {
	n.move = move{actor: actor, choice: choice, variants: 1}
	n.goesOn = choice == rt.Choice{} && e.driver.Scheduler().GoesOn(f) && !f.IsInPlainCode() && !e.path[max(len(e.path)-2, 0)].endsEarly
	n.endsEarly = f.IsInPlainCode() || f.IsOverdue()
	if n.position, n.isContested, n.hasRaced = at, false, false; f.MayBeLate() && len(f.Recipients()) == 0 {
		n.variants = int32(f.Variants())
		e.contest(n)
	}
}

func (e *explorer) setDelay(n *node, variant int32) {
	targets := e.delayTargets()
	n.move = move{kind: delayMove, actor: clockActor, until: targets[variant], variant: variant, variants: int32(len(targets))}
}

// chooseNext gives a node another move, and reports whether it has one.
func (e *explorer) chooseNext(n *node, ready *rt.Ready) bool {
	switch {
	case n.current == nil: // It is new.
	case n.variant+1 >= n.variants:
		n.branch().tried, n.current = append(n.branch().tried, n.current), nil
	case n.kind == delayMove:
		e.setDelay(n, n.variant+1)
		return true
	default:
		n.variant, n.choice.Variant, n.goesOn = n.variant+1, n.choice.Variant+1, false
		return true
	}
	if n.isStalled {
		return e.unstall(n)
	}
	// The clock comes last, since the states that have more delays left cover the others.
	wanted := slices.IndexFunc(n.todo, func(actor int32) bool { return actor != clockActor })
	for range 2 {
		for choice, actor := range e.choices(ready) {
			if e.work++; wanted >= 0 && actor == n.todo[wanted] || wanted < 0 && n.tryAll && n.isUntried(actor) {
				n.todo = slices.DeleteFunc(n.todo, func(other int32) bool { return other == actor })
				f := ready.At(choice.Index)
				e.setTurn(n, f, choice, actor, positionOf(f))
				return true
			}
		}
		if wanted < 0 {
			break
		}
		n.todo, n.tryAll, wanted = nil, true, none // It only seemed to be ready.
	}
	wantsDelay := n.canDelay && (n.tryAll || len(n.todo) > 0) && n.isUntried(clockActor)
	if n.todo, n.tryAll = nil, false; wantsDelay {
		e.setDelay(n, 0)
		return true
	}
	n.variants = 0
	return false
}

// backtrack takes back steps until the path ends in a node that has another move. It reports false if none has.
func (e *explorer) backtrack() bool {
	if e.phase == postponed {
		return true
	}
	for ; len(e.path) > 0; e.path = e.path[:len(e.path)-1] {
		index := int32(len(e.path) - 1)
		n := &e.path[index]
		hasMore := false
		if index == e.last() {
			e.retreat(n)
			if n.settle(); e.noReduction {
				n.branch().tryAll = true
			}
			if hasMore = n.hasMore(); hasMore {
				e.noteFootprint(index)
			}
			e.undo()
		} else {
			e.future.leaves = false // The last run made no move from it.
		}
		if n.branching != nil {
			e.future.addAll(&n.future)
		}
		if hasMore || n.stored != nil && !e.finish(n) {
			n.branch().addAll(&e.future)
			return true
		}
	}
	return false
}

// Turn implements replay.Listener.
func (e *explorer) Turn(f *rt.Fiber, choice rt.Choice) {
	if e.phase == recording {
		e.wasReadyFrom = e.actors[e.path[len(e.path)-1].actor].readyFrom
		e.recorder.Turn(f, choice)
	}
}

// Delay implements replay.Listener.
func (e *explorer) Delay(until time.Duration) {
	if e.phase == recording {
		e.recorder.Delay(until)
		e.isIdle = e.path[e.last()].kind == hurryMove
	}
}

// Idle implements replay.Listener.
func (e *explorer) Idle() {
	switch e.phase {
	case repeating:
		e.repeatIdle()
	case recording:
		extend(&e.path).move = move{kind: idleMove, actor: clockActor}
		e.recorder.Idle()
	}
}

// Event implements replay.Listener.
func (e *explorer) Event(event *rt.Event, plain *replay.PlainUse) {
	switch e.phase {
	case repeating:
		e.rebind(event)
	case recording:
		e.recorder.Event(event, plain)
	}
}

// EndStep implements replay.Listener.
func (e *explorer) EndStep() {
	if e.phase != recording || !e.isOpen {
		return
	}
	e.recorder.EndStep()
	e.path[e.last()].isTimed = e.isTimed
	e.examine()
	e.reverseLast()
	e.work += workPerStep + workPerUse*int64(len(e.causes))
}

// What recording costs, in the units of work.
const (
	workPerStep = 150
	workPerUse  = 8
)
