package search

import (
	"math"

	rt "zrepl/runtime"
)

// repeater is the part of an explorer that takes a new run along the path. The trace has those steps already, so the
// run makes long turns of them, and hears only the events that show which Go value is which object.
type repeater struct {
	at, nextDebut int
	// isCareful does without both short cuts. The driver needs every turn and event for splits and for Ctrl-C,
	// and to learn the path's forks again after a run that was not the explorer's.
	isCareful bool
	runsSeen  int
	// resumes is set if the run is to add a node at the end of the path, and not to give the last one its next move.
	resumes bool
	// hasDiverged is set once a run has not repeated the path.
	hasDiverged bool
}

// maxStride is how many turns are made as one.
const maxStride = 200

func (e *explorer) prepareToRepeat() {
	e.at, e.nextDebut, e.resumes = 0, 0, len(e.path) == len(e.steps)
	e.isCareful = e.hasDiverged || len(e.base.Splits) > 0 || e.base.InterruptAfter != 0 || e.runner.Runs != e.runsSeen
	e.runsSeen = e.runner.Runs + 1
}

// repeat returns the node whose move is next. It returns nil if there is none, having changed the phase.
func (e *explorer) repeat(ready *rt.Ready) *node {
	if e.at == 0 {
		e.skipEvents()
	}
	if e.at == len(e.steps) {
		return e.takeOver(ready)
	}
	n := &e.path[e.at]
	if n.kind == idleMove || n.kind == turnMove && (n.choice.Index >= ready.Len() || n.choice.Variant >= ready.At(n.choice.Index).Variants()) {
		e.diverge()
		return nil
	}
	first := e.at
	for e.at++; !e.isCareful && n.kind == turnMove && e.at < min(len(e.steps), first+maxStride) && e.path[e.at].goesOn; {
		e.at++
	}
	if e.at > first+1 {
		e.driver.Lengthen(e.at - first - 1)
	}
	return n
}

func (e *explorer) repeatIdle() {
	if e.at == len(e.steps) && e.resumes {
		e.startRecording()
		e.Idle()
	} else if e.at++; e.at > len(e.steps) || e.path[e.at-1].kind != idleMove {
		e.diverge()
	}
}

func (e *explorer) startRecording() {
	e.phase = recording
	e.driver.Scheduler().SkipEvents(0)
}

// takeOver is for the end of the path.
func (e *explorer) takeOver(ready *rt.Ready) *node {
	if e.startRecording(); e.resumes {
		return nil
	}
	n := &e.path[e.at]
	if n.checksum != e.checksum() || e.nextDebut != len(e.debuts) {
		e.diverge()
		return nil
	}
	if !e.chooseNext(n, ready) {
		e.drop(dropped)
		return nil
	}
	return n
}

// checksum is the same whenever a run has taken the same steps.
func (e *explorer) checksum() int64 {
	s := e.driver.Scheduler()
	return s.Events()<<32 ^ s.Steps()<<8 ^ int64(s.Ready().Len())
}

// diverge has the run made again with care or, if it was, ends the search.
func (e *explorer) diverge() {
	if e.drop(postponed); e.isCareful {
		e.limit = Diverged
	}
	e.hasDiverged = true
}

func (e *explorer) rebind(event *rt.Event) {
	if e.driver.Scheduler() == nil {
		return
	}
	if e.tick(); e.nextDebut < len(e.debuts) && e.debuts[e.nextDebut].moment == e.now {
		e.bind(event.Object, e.debuts[e.nextDebut].object)
		e.nextDebut++
		e.skipEvents()
	}
}

func (e *explorer) skipEvents() {
	switch s := e.driver.Scheduler(); {
	case e.isCareful:
	case e.nextDebut < len(e.debuts):
		s.SkipEvents(e.debuts[e.nextDebut].events)
	default:
		s.SkipEvents(math.MaxInt64)
	}
}
