package runtime

// Signal puts an interrupt from f into the inbox of target, which reads it before its next step.
// It does nothing if target is done.
func (f *Fiber) Signal(target *Fiber, signal *Cause) { f.signalRepeatedly(target, signal, 1) }

func (f *Fiber) signalRepeatedly(target *Fiber, signal *Cause, times int32) {
	s := f.scheduler
	f.note(InterruptRequested, target, signal)
	if s.act(); target.IsDone() {
		return
	}
	if s.chooser != nil && target.inbox == nil && target.state == stateRunning && target != s.current && !target.IsMidStep() {
		target.marks |= mayBeLate
	}
	target.inbox = s.recent.sent.of(target.inbox, signal, times)
	target.unread += times
	switch {
	case target.inPlainCode: // blocked in the middle of a step
	case target.state == stateWaiting:
		s.enqueue(target)
	case target == s.current:
		s.endBudget()
	}
}

// signalAndWait signals target, and goes on with next once target has had a turn. A target that was waiting
// gets that turn at once, ahead of the queue.
func (f *Fiber) signalAndWait(target *Fiber, signal *Cause, next Next) Next {
	if target.state != stateWaiting || target.queued || target.inPlainCode {
		f.Signal(target, signal)
		return next
	}
	f.next = next
	f.scheduler.enqueueFirst(f)
	f.scheduler.enqueueFirst(target)
	f.Signal(target, signal)
	return Next{effect: parked}
}

// Pending returns the signals that the fiber has read, or nil. They are never cleared.
func (f *Fiber) Pending() *Cause { return f.pending }

// BorrowedInterrupts holds the *Cause that SetInterrupts gave a fiber which had read no signal, or null.
var BorrowedInterrupts = &FiberRef{Fork: func(*Fiber, Value) Value { return Value{} }, Private: true}

// Interrupts returns what ZIO keeps of the fiber's signals in a FiberRef, or nil.
func (f *Fiber) Interrupts() *Cause {
	if f.pending != nil {
		return f.pending
	}
	borrowed, _ := f.Get(BorrowedInterrupts).Ref().(*Cause)
	return borrowed
}

// SetInterrupts replaces the fiber's Interrupts. That does not interrupt it, but the signals that it reads later
// follow these.
func (f *Fiber) SetInterrupts(signals *Cause) {
	switch {
	case signals.IsEmpty():
		f.Delete(BorrowedInterrupts)
	case f.pending != nil:
		f.pending = signals
	default:
		f.Set(BorrowedInterrupts, Of(signals))
	}
}

func (f *Fiber) isOpen() bool { return f.interruptible && !f.windingDown }

// isDue is the one test for whether an interrupt lands.
func (f *Fiber) isDue() bool { return f.pending != nil && f.isOpen() }

// Deliver fails the fiber with its pending interrupts.
func (f *Fiber) Deliver() Next { return f.deliver(Next{effect: parked}) }

func (f *Fiber) deliver(replaced Next) Next { return f.deliverOnly(f.pending, replaced) }

// deliverOnly fails the fiber with some of its pending interrupts, in place of how it would have gone on.
func (f *Fiber) deliverOnly(signals *Cause, replaced Next) Next {
	if f.scheduler.observer != nil {
		f.emitDelivery(signals, replaced)
	}
	return Raise(signals)
}

func (f *Fiber) emitDelivery(signals *Cause, replaced Next) {
	f.emit(Event{Kind: InterruptDelivered, Cause: signals})
	value, ok := replaced.Returned()
	if !ok {
		value, ok = literal(replaced.effect)
	}
	if ok {
		f.emit(Event{Kind: ValueDropped, Value: value})
	}
}

// read records some signals, joined in order of arrival.
func (f *Fiber) read(signals *Cause, count int32) {
	s, times := f.scheduler, int32(1)
	if f.bindings != nil && f.bindings.forks {
		f.pending = f.Interrupts()
	}
	if count > 1 && (f.pending != nil || s.observer != nil) {
		// They cannot be taken as they are, so this takes the last run of like ones, after all before it.
		times = signals.repeats + 1
		f.read(signals.left, count-times)
		signals = signals.right
	}
	if p := f.pending; p != nil && p.Kind == CauseThen && p.right.isLikeSignal(signals) {
		// A deep family that takes turns passes its signals on one at a time, and a node for each would be quadratic.
		f.pending = s.recent.read.of(p.left, p.right, p.repeats+1+times)
	} else {
		f.pending = s.recent.read.of(p, signals, times)
	}
	if !f.isOpen() {
		f.note(InterruptDeferred, nil, signals)
	}
}

// readSignals empties the inbox, whether the fiber is masked or not, and passes each signal on to its children.
// It reports whether the fiber may run in this turn.
func (f *Fiber) readSignals() bool {
	fresh, count := f.inbox, f.unread
	if f.pending == nil && f.scheduler.observer == nil && (f.bindings == nil || !f.bindings.forks) {
		f.pending = fresh // This is all that read does with a fiber's first signals, as most are.
	} else {
		f.read(fresh, count)
	}
	f.inbox, f.unread = nil, 0
	switch {
	case !f.hasChildren():
	case f.IsSplit() && !f.inPlainCode:
		if children := f.supervised(); len(children) > 0 {
			f.startRelay(&relay{recipients: children, signal: f.parentalInterrupt(), rounds: count - 1, read: fresh})
			return false
		}
	default:
		f.signalChildren(count)
	}
	f.heed(fresh)
	return true
}

// heed has an open fiber act on the signals that it has just read.
func (f *Fiber) heed(fresh *Cause) {
	switch _, isUnstarted := f.blocker.(unstarted); {
	case !f.isOpen() && !isUnstarted:
	case f.state == stateWaiting:
		f.cancelWait()
	case f.marks&resumed == 0:
		f.next = f.deliverOnly(fresh, f.next)
	}
}

// cancelWait ends an open wait. A canceler runs first, masked, and a defect in it follows the interrupt.
func (f *Fiber) cancelWait() {
	canceler := f.blocker.Cancel(f)
	f.state, f.blocker = stateRunning, nil
	f.note(WaitCancelled, nil, nil)
	if canceler == nil {
		f.next = f.Deliver()
		return
	}
	f.note(FinalizerStarted, nil, nil)
	f.Push(cancelerEnd, Int(int(f.regionSite)))
	f.setStatus(false, f.site)
	f.next = Run(canceler)
}

var cancelerEnd = &Handler{
	OnValue: func(f *Fiber, regionSite, _ Value) Next { return f.afterCanceler(regionSite, nil) },
	OnCause: (*Fiber).afterCanceler,
}

func (f *Fiber) afterCanceler(regionSite Value, failure *Cause) Next {
	f.note(FinalizerEnded, nil, nil)
	f.pending = f.pending.Then(failure)
	f.setStatus(true, Site(regionSite.Int()))
	return f.Deliver()
}
