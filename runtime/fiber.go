package runtime

// Fiber is a running effect.
type Fiber struct {
	id        FiberID
	scheduler *Scheduler

	// next is how the fiber goes on when it next gets a turn, and its result once it is done.
	next          Next
	state         fiberState
	queued        bool
	marks         marks
	interruptible bool
	windingDown   bool
	// forgotten is set once the parent, winding down, has signalled this fiber for the last time.
	forgotten bool
	role      Role
	// threadInterrupted is the flag of the JVM thread that the fiber's plain code believes it runs on.
	threadInterrupted bool
	// lingering is set from the end of OpBlocking until the next pause, while the fiber keeps that thread.
	lingering bool
	// inPlainCode is set while a worker holds the fiber's Go stack, in the middle of a step.
	inPlainCode bool

	budget     int16 // steps left in this turn
	timer      int32 // its place in the clock's heap, while it sleeps
	site       Site
	regionSite Site // of the region that gave the fiber its status, which may be its forker's

	pending  *Cause // all signals read so far
	bindings *Bindings
	*activity
}

type fiberState uint8

const (
	stateRunning fiberState = iota // or ready to
	stateWaiting
	stateDone
)

// exitListener is told that a fiber is done, before any fiber that awaits it. It runs no user code.
type exitListener interface{ fiberDone(f *Fiber) }

// ID returns the fiber's id.
func (f *Fiber) ID() *FiberID { return &f.id }

// Scheduler returns the scheduler that runs the fiber.
func (f *Fiber) Scheduler() *Scheduler { return f.scheduler }

// Site returns where the fiber is in the user's program.
func (f *Fiber) Site() Site { return f.site }

// MoveTo records where the fiber is, unless site is zero.
func (f *Fiber) MoveTo(site Site) {
	if site != 0 {
		f.site = site
	}
}

// Trace returns the fiber's present position, for a leaf of a Cause.
func (f *Fiber) Trace(shown bool) Trace { return Trace{f.id.Number, f.site, shown, ReasonUnknown} }

// IsDone reports whether the fiber has published its exit.
func (f *Fiber) IsDone() bool { return f.state == stateDone }

// Exit returns how the fiber ended, or nil if it is not done.
func (f *Fiber) Exit() *Exit {
	if !f.IsDone() {
		return nil
	}
	return f.scheduler.recent.exit(f.next)
}

// Start queues e on a new main fiber.
func (s *Scheduler) Start(e *Effect) *Fiber {
	f := &Fiber{id: FiberID{Number: MainFiber, Site: e.site}, scheduler: s, interruptible: true}
	f.launch(e, nil, nil)
	return f
}

// Spawn queues e on a new fiber that starts in f's region. It is a child of parent, or a daemon if that is nil.
func (f *Fiber) Spawn(e *Effect, parent *Fiber) *Fiber { return f.SpawnAs(RoleWritten, e, parent) }

// SpawnAs is Spawn for a fiber with a role.
func (f *Fiber) SpawnAs(role Role, e *Effect, parent *Fiber) *Fiber {
	child := new(Fiber)
	child.id, child.scheduler, child.role = FiberID{Number: f.scheduler.nextNumber(), Site: f.site}, f.scheduler, role
	child.interruptible, child.regionSite, child.bindings = f.interruptible, f.regionSite, f.bindings
	if f.bindings != nil && f.bindings.forks {
		child.bindings = f.Forked(f.bindings, child.id.Number)
		return f.launchWatched(child, e, f, parent)
	}
	child.launch(e, f, parent)
	return child
}

// spawnFor is SpawnAs for one of the fibers that a listener starts.
func (f *Fiber) spawnFor(listener exitListener, index int, role Role, e *Effect, parent *Fiber) *Fiber {
	child := f.SpawnAs(role, e, parent)
	child.listener, child.index = listener, int32(index)
	return child
}

// NewID returns an id that no fiber has.
func (f *Fiber) NewID() *FiberID { return &FiberID{Number: f.scheduler.nextNumber(), Site: f.site} }

func (s *Scheduler) nextNumber() int32 {
	s.lastNumber++
	return s.lastNumber
}

func (f *Fiber) launch(e *Effect, forker, parent *Fiber) {
	f.site, f.activity = f.id.Site, f.scheduler.spares.take()
	f.parent = parent // for the observer
	if forker != nil {
		forker.note(Forked, f, nil)
		f.scheduler.act()
	}
	f.enrol(parent)
	// This is Resume, for a fiber that is in no queue and has no wait to end.
	f.next, f.queued = Run(e), true
	f.marks |= resumed
	f.scheduler.ready.makeRoom()
	f.scheduler.ready.putLast(f)
}

// finish takes the result of a fiber whose stack is empty. It publishes it once no child is left.
func (f *Fiber) finish(result Next) Next {
	f.windDown()
	if s := f.scheduler; s.headStartTurns > 0 && s.streak == stepsPerTurn {
		// Its last step was a long call. Those who waited for it must not find that it has ended already.
		return f.giveWay(result)
	}
	// A report is plain code, during which the fiber may adopt a child.
	if f.hasChildren() || f.bindings != nil && f.announceEnd(result) && f.hasChildren() {
		f.holdResult(result)
		return f.stopChildren()
	}
	if f.next, f.state = result, stateDone; result.effect == raised {
		f.scheduler.history.noteFailure(f)
	}
	f.leaveParent()
	f.note(Ended, nil, nil)
	if listener := f.listener; listener != nil {
		f.listener = nil
		listener.fiberDone(f)
	}
	if f.awaiters.First() != nil {
		f.awaiters.ResumeAll(Return(Unit()))
	}
	if f.id.Number == MainFiber {
		f.scheduler.SkipCondition(0)
	}
	f.retire()
	return Next{effect: parked}
}

func (f *Fiber) windDown() {
	if !f.windingDown {
		f.windingDown = true
		f.note(WindingDown, nil, nil)
	}
}

// runHeld drops the value and goes on with the effect that its frame holds.
var runHeld = &Handler{Local: true, OnValue: func(_ *Fiber, held, _ Value) Next { return Run(held.Effect()) }}

// WaitFor makes f wait until other is done, and then go on with unit.
func (f *Fiber) WaitFor(other *Fiber) Next {
	if other.IsDone() {
		return f.pass(other, Return(Unit()))
	}
	other.awaiters.Add(f)
	return f.Park(other)
}

// Cancel makes a fiber the Blocker of those that await it.
func (f *Fiber) Cancel(awaiter *Fiber) *Effect {
	f.awaiters.Remove(awaiter)
	return nil
}
