package explore

import (
	"slices"

	rt "zrepl/runtime"
)

// A run cannot be copied, so each starts from the beginning. But most of its planned steps are those of the run
// before, whose record it can keep. It goes through them in long strides, and listens only for the events that show
// it its own fibers and objects. Recording starts again at a checkpoint.

// Checkpoints are kept within these bounds. The last is well short of anything that happens at a count of steps.
const (
	maxCheckpoints       = 128
	maxCheckpointObjects = 4096
	maxCheckpointSteps   = 50_000
)

// rehearsal is the part of a Conductor that follows a path in the tree.
type rehearsal struct {
	plan     []plannedStep
	diverged bool // from the plan

	strides     []stride
	checkpoints []checkpoint
	// goal is the checkpoint up to which steps are being repeated, if they are.
	goal                *checkpoint
	nextStride, nextCue int
	// astray is set if the repeated steps did not lead to the checkpoint. The run is then worthless.
	astray bool
}

// plannedStep is a step of a path in the tree.
type plannedStep struct {
	*action
	// forks is set if a later run branches off in its place.
	forks bool
}

// stride is the turns that a fiber took in a row, with no wait between them, or else something that the Conductor did.
type stride struct {
	kind strideKind
	rt.Choice
	extraSteps int32
	delay
}

type strideKind uint8

const (
	turnStride      strideKind = iota
	plainStride                // it ends a step that plain code began earlier, and cannot be lengthened
	interruptStride            // the interrupter starts
	delayStride
)

// cue is an event that showed a new fiber, a wait for branches or, unless that is none, a new object.
type cue struct {
	event  int64
	object int32
}

// checkpoint is the state of a Conductor between two steps, less all that belongs to one run.
type checkpoint struct {
	extent
	progress
	objects   []object
	histories []history
	current   int32 // fiber

	numbers, taken, delayed, cues, strides int
	lastStride                             stride
	// What the scheduler had counted.
	stepCount, eventCount int64
}

func (r *recorder) addCue(object int32) {
	if len(r.steps) <= maxCheckpointSteps {
		r.cues = append(r.cues, cue{r.current.Scheduler().Events(), object})
	}
}

// isPlanned reports whether the plan has the next step.
func (c *Conductor) isPlanned() bool { return len(c.steps) < len(c.plan) }

// isAtFork reports whether a later run branches off in place of the next turn, or of a step before it.
func (c *Conductor) isAtFork() bool {
	for _, next := range c.plan[min(len(c.steps), len(c.plan)):] {
		if next.forks || next.kind == turnStep && next.fiber != clockIdentity {
			return next.forks
		}
	}
	return false
}

func (c *Conductor) addStride(s stride) {
	if c.isPlanned() {
		c.strides = append(c.strides, s)
	}
}

func (c *Conductor) addTurn(f *rt.Fiber, choice rt.Choice) {
	switch last := len(c.strides) - 1; {
	case f.IsInPlainCode():
		c.addStride(stride{kind: plainStride, Choice: choice})
	case choice.Index == 0 && c.scheduler.GoesOn(f) && c.strides[last].kind == turnStride:
		c.strides[last].extraSteps++
	default:
		c.addStride(stride{Choice: choice})
	}
}

// addCheckpoint is for a step at which a later run will branch off. A run with seams has none, since a fiber may
// then stand in the middle of being recorded.
func (c *Conductor) addCheckpoint() {
	n := len(c.checkpoints)
	isLarge := n == maxCheckpoints || len(c.objects) > maxCheckpointObjects || c.scheduler.Steps() > maxCheckpointSteps
	if isLarge || c.count == 0 || len(c.schedule.seams) > 0 || n > 0 && c.checkpoints[n-1].count == c.count {
		return
	}
	c.checkpoints = slices.Grow(c.checkpoints, 1)[:n+1]
	p := &c.checkpoints[n] // whose lists are reused
	p.extent, p.progress, p.current = c.extent(), c.progress, c.current.index
	p.objects, p.histories = append(p.objects[:0], c.objects...), p.histories[:0]
	for _, f := range c.fibers {
		p.histories = append(p.histories, f.history)
	}
	p.numbers, p.taken, p.delayed, p.cues, p.strides = len(c.byNumber), len(c.taken), len(c.delayed), len(c.cues), len(c.strides)
	p.lastStride, p.stepCount, p.eventCount = c.strides[p.strides-1], c.scheduler.Steps(), c.scheduler.Events()
}

// prepareFor prepares a run that follows a path, from the last checkpoint that this passes through.
func (c *Conductor) prepareFor(base Schedule, splitsLooks bool, path path) {
	plan, shared := c.plan[:0], 0
	for _, n := range path {
		for _, a := range n.actions {
			plan = append(plan, plannedStep{action: a})
		}
		plan[n.depth].forks = n.sibling != nil
	}
	if len(base.seams) == 0 && base.interruptAfter == c.schedule.interruptAfter && splitsLooks == c.splitsLooks {
		for shared < min(len(plan), len(c.steps)) && plan[shared].fiber == c.steps[shared].actor(c.fibers) {
			shared++
		}
	}
	n := len(c.checkpoints)
	for n > 0 && c.checkpoints[n-1].steps > shared {
		n--
	}
	if n == 0 {
		c.prepare(base)
		c.plan, c.splitsLooks = plan, splitsLooks
		return
	}
	p := &c.checkpoints[n-1]
	c.rehearsal = rehearsal{plan: plan, strides: c.strides[:p.strides], checkpoints: c.checkpoints[:n], goal: p}
	c.strides[p.strides-1] = p.lastStride
	c.cutBack(p.extent, p.objects)
	c.forgetObjects()
	c.fibers, c.byNumber, c.taken, c.cues = c.fibers[:len(p.histories)], c.byNumber[:p.numbers], c.taken[:p.taken], c.cues[:p.cues]
	for i, f := range c.fibers {
		f.history = p.histories[i]
	}
	c.progress, c.current, c.interrupter, c.delayed = p.progress, c.fibers[p.current], nil, c.delayed[:p.delayed]
}

func (r *rehearsal) isRepeating() bool { return r.goal != nil }

// repeat chooses the next stride. It reports false at the checkpoint.
func (c *Conductor) repeat(ready *rt.Ready) (choice rt.Choice, repeated bool) {
	if c.nextStride == 0 {
		c.attach(ready.At(0))
		c.fibers[0].Fiber = ready.At(0)
		c.awaitCue()
	}
	for c.nextStride < len(c.strides) {
		next := &c.strides[c.nextStride]
		switch c.nextStride++; {
		case next.kind == interruptStride:
			c.startInterrupter()
			c.adopt(c.interrupter)
		case next.kind == delayStride:
			c.advanceTo(next.until)
		case c.astray || next.Index >= ready.Len() || next.Variant >= ready.At(next.Index).Variants():
			c.astray = true
			return rt.Choice{}, true
		default:
			c.scheduler.Lengthen(int(next.extraSteps))
			c.thread.Refuel()
			return next.Choice, true
		}
	}
	c.astray = c.astray || c.scheduler.Steps() != c.goal.stepCount || c.scheduler.Events() != c.goal.eventCount
	if !c.astray {
		c.goal = nil
	}
	return rt.Choice{}, c.astray
}

// repeatIdle makes the delays again that came when no fiber was ready.
func (c *Conductor) repeatIdle() {
	for ; c.nextStride < len(c.strides) && c.strides[c.nextStride].whenIdle && c.scheduler.Ready().Len() == 0; c.nextStride++ {
		c.advanceTo(c.strides[c.nextStride].until)
	}
}

// takeCue gives the record what an event shows of this run.
func (c *Conductor) takeCue(event *rt.Event) {
	if c.nextStride == 0 {
		return
	}
	for ; c.nextCue < len(c.cues) && c.cues[c.nextCue].event == c.scheduler.Events(); c.nextCue++ {
		parallel, _ := event.Object.(*rt.Parallel)
		switch object := c.cues[c.nextCue].object; {
		case object != none:
			c.bind(event.Object, object)
		case event.Kind == rt.Forked:
			c.adopt(event.Other)
		case parallel != nil && c.fiberOf(event.Fiber) != nil:
			c.fiberOf(event.Fiber).parallel = parallel
		default:
			c.astray = true
		}
	}
	c.awaitCue()
}

func (c *Conductor) awaitCue() {
	if c.nextCue < len(c.cues) {
		c.scheduler.SkipEvents(c.cues[c.nextCue].event)
	} else {
		c.scheduler.SkipEvents(c.goal.eventCount + 1)
	}
}

// adopt makes a fiber of this run the one that the record with its number is about.
func (c *Conductor) adopt(f *rt.Fiber) {
	if record := c.fiberOf(f); record != nil {
		record.Fiber = f
	} else {
		c.astray = true
	}
}
