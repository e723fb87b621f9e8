package runtime

// stepsPerTurn is how many steps a fiber takes without a pause before it must let others run.
const stepsPerTurn = 10240

// takeTurn reads the fiber's signals, and then runs it unless it is still waiting.
func (f *Fiber) takeTurn() {
	if f.marks&^waking != 0 {
		if !f.attend() {
			return
		}
	} else if f.inbox != nil && !f.readSignals() {
		return
	}
	if f.state != stateRunning {
		return
	}
	if f.marks&resumed != 0 {
		isQueried := f.marks&queried != 0
		f.marks, f.lingering = 0, false
		if f.isDue() {
			f.next = f.deliver(f.next)
		} else {
			f.note(Resumed, nil, nil)
		}
		if isQueried {
			f.switchMidStep(f.next)
			return
		}
	}
	next := f.next
	f.next = Next{}
	if f.scheduler.chooser != nil && (next.effect == nil || next.effect == raised) {
		f.budget-- // The frames may act, so another fiber must get its chance before the next step.
	}
	f.run(next)
}

// run takes steps until the fiber waits, ends or has used its budget.
func (f *Fiber) run(next Next) {
	for s := f.scheduler; ; {
		switch e := next.effect; e {
		case nil:
			if s.acted && f.mayAct() && f.mustSwitch() {
				f.switchMidStep(next)
				return
			}
			if len(f.frames) == 0 {
				next = f.finish(next)
				continue
			}
			top := f.pop()
			next = top.handler.OnValue(f, top.data, next.value)
		case raised:
			if s.acted && f.mustSwitch() {
				f.switchMidStep(next)
				return
			}
			next = f.unwind(next.Raised())
		case parked:
			return
		default:
			if !f.StepTo(e) {
				f.next = next
				s.preempt(f)
				return
			}
			next = e.op.Perform(f, e.a, e.b)
		}
	}
}

// Step claims a step from the fiber's budget. Compiled code that performs operations itself calls it before
// each. If it fails, that code must return the rest of its work as an effect, since the scheduler wants a word:
// the turn is over, a signal has come, or a Chooser decides every step. Either way the work must take as many steps.
func (f *Fiber) Step() bool {
	if f.budget == 0 {
		return false
	}
	f.budget--
	return true
}

// StepTo is Step for an effect, whose operation the caller then performs.
func (f *Fiber) StepTo(e *Effect) bool {
	if !f.Step() {
		return false
	}
	f.MoveTo(e.site)
	return true
}

// unwind pops frames until a fold takes the cause.
func (f *Fiber) unwind(cause *Cause) Next {
	f.note(Unwinding, nil, cause)
	for len(f.frames) > 0 {
		top := f.pop()
		handler, data := top.handler, top.data
		switch {
		case handler.region:
			if f.leaveRegion(data) {
				f.note(InterruptDelivered, nil, f.pending)
				cause = f.thenPending(cause)
			}
		case handler.OnCause == nil:
		case f.isDue():
			f.note(HandlerSkipped, nil, cause)
			cause = cause.StripFailures()
		default:
			f.note(HandlerEntered, nil, cause)
			return handler.OnCause(f, data, cause)
		}
	}
	return f.finish(Raise(cause))
}

// Yield puts the fiber at the back of the queue, to go on with next.
func (f *Fiber) Yield(next Next) Next {
	f.Resume(next)
	return Next{effect: parked}
}

// OpYield lets other fibers run.
var OpYield = &Op{Perform: func(f *Fiber, _, _ Value) Next {
	if ready := &f.scheduler.ready; len(ready.aside) > 0 {
		ready.recall()
	}
	return f.Yield(Return(Unit()))
}}
