package runtime

// An interrupt lands only between two steps, but on ZIO another thread can act anywhere. So under a Chooser there
// are more switch points than steps, and at these the fiber reads no signals:
//
//   - After a shared action, before the next frame or plain code that may make another, and before the fiber's end.
//   - Between a fiber's look at its inbox and the step that follows. The look changes nothing, so it is no turn of
//     its own: a fiber that is signalled between two steps MayBeLate instead.
//   - Between the signals that a fiber sends to several others; see relay.go.

// marks say how a fiber's next turn begins.
type marks uint8

const (
	// resumed is set from a start, wait or yield until the next turn, when a due interrupt replaces next.
	resumed marks = 1 << iota
	midStep
	mayBeLate
	relaying
	// overdue is set beside resumed by a timer. ZIO's timers fire one by one, so this one may not have yet.
	overdue
	// queried makes an overdue fiber's next turn only wake it, since another is asking for its status.
	queried
	// threadless makes the next turn only submit the fiber to its executor.
	threadless

	waking = resumed | overdue | queried
)

// IsMidStep reports whether the fiber's next turn goes on with a step, and so reads no signals.
func (f *Fiber) IsMidStep() bool { return f.marks&(midStep|relaying) != 0 || f.inPlainCode }

// MayBeLate reports whether the fiber's unread signals all came when it may already have begun its next step.
func (f *Fiber) MayBeLate() bool { return f.marks&mayBeLate != 0 }

// IsOverdue reports whether the fiber's sleep is over, but it has yet to take a turn. Others see it as still asleep.
func (f *Fiber) IsOverdue() bool { return f.marks&(overdue|relaying) == overdue }

// QueryStatus comes one switch point before f reads the status of another fiber. If that one IsOverdue, it may then be found
// awake before it has done anything.
func (f *Fiber) QueryStatus(other *Fiber) {
	if f == other || !f.IsSplit() {
		return
	}
	if f.Touch(Read, Status{other}); other.IsOverdue() {
		f.Touch(Wrote, Status{other})
		other.marks |= queried
	}
}

// act notes that the current step has done something that other fibers can see.
func (s *Scheduler) act() {
	if s.chooser != nil {
		s.acted, s.actedAt = true, s.Steps()
	}
}

// SplitPlainCode adds the switch point between an action and the plain code after it. A Searcher is otherwise left
// to add that where it finds a need.
func (s *Scheduler) SplitPlainCode() { s.splitsPlainCode = true }

// enterPlainCode comes before plain code uses what fibers share.
func (f *Fiber) enterPlainCode() {
	if s := f.scheduler; s.acted && !s.actedPlainly && s.actedAt == s.Steps() && s.ready.Len() > 0 {
		s.host.Interleave(f)
	}
}

// mustSwitch is for a switch point after an action. Passing one takes as much of the turn as a step does.
func (f *Fiber) mustSwitch() bool {
	s := f.scheduler
	s.acted = false
	return s.actedAt == s.Steps() && !f.Step()
}

// switchMidStep ends the turn at a switch point. In the default order the fiber goes straight on, with next.
func (f *Fiber) switchMidStep(next Next) {
	s := f.scheduler
	f.next, s.leader = next, f
	f.marks |= midStep
	s.streak = min(s.streak+s.granted, stepsPerTurn-1)
	s.enqueueFirst(f)
}

// mayAct reports whether handing a value to the top frame, or else ending, may be a shared action.
func (f *Fiber) mayAct() bool {
	return len(f.frames) == 0 || !f.frames[len(f.frames)-1].handler.Local
}

// IsSplit reports whether an operation of several actions must have switch points between them. Without a Chooser
// no fiber could come between, and it may make them all at once.
func (f *Fiber) IsSplit() bool { return f.scheduler.chooser != nil }

// attend begins a turn that has signals to send or that may be late for some, or that goes on with a step. It reports
// whether the fiber may run in that turn.
func (f *Fiber) attend() bool {
	s, found := f.scheduler, f.marks
	f.marks &^= midStep | mayBeLate | threadless
	switch {
	case found&threadless != 0:
		s.dispatch.submit(s, f)
		return false
	case found&relaying != 0:
		if !f.relayNext() {
			return false
		}
	case found&midStep == 0 && s.variant != Late:
		return f.readSignals()
	}
	if f.inbox != nil && f.state == stateWaiting {
		s.enqueue(f)
	} else if f.inbox != nil {
		s.limitBudget(1)
	}
	return true
}
