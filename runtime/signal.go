package runtime

// inbox holds the signals that a fiber has not read. Mostly that is one, perhaps repeated, which costs no allocation.
type inbox struct {
	last    *Cause
	times   int
	earlier *inbox
}

func (in *inbox) isEmpty() bool { return in.last == nil }

func (in *inbox) put(signal *Cause) {
	if !in.isEmpty() && in.last != signal {
		in.earlier, in.times = new(*in), 0
	}
	in.last = signal
	in.times++
}

// each visits the signals in order of arrival.
func (in *inbox) each(visit func(signal *Cause)) {
	if in.earlier != nil {
		in.earlier.each(visit)
	}
	for range in.times {
		visit(in.last)
	}
}

// Signal puts an interrupt from f into the inbox of target, which reads it before its next step.
// It does nothing if target is done.
func (f *Fiber) Signal(target *Fiber, signal *Cause) {
	f.note(InterruptRequested, target, signal)
	if target.IsDone() {
		return
	}
	target.inbox.put(signal)
	switch s := f.scheduler; {
	case target.worker != nil: // blocked in the middle of a step
	case target.state == stateWaiting:
		s.enqueue(target)
	case target == s.current:
		s.endBudget()
	}
}

// signalAndWait signals target, and goes on with next once target has had a turn. A target that was waiting
// gets that turn at once, ahead of the queue.
func (f *Fiber) signalAndWait(target *Fiber, signal *Cause, next Next) Next {
	if target.state != stateWaiting || target.queued || target.worker != nil {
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

// joinedSignals remembers the pending causes that the last reader of an inbox built, by position. Siblings get the
// same signals, one more at each level of a tree, and read them one after another, so they can share those.
type joinedSignals [32]*Cause

func (j *joinedSignals) then(position int, pending, signal *Cause) *Cause {
	if pending == nil {
		return signal
	}
	last := &j[position%len(j)]
	if *last == nil || (*last).Left != pending || (*last).Right != signal {
		*last = pending.Then(signal)
	}
	return *last
}

// readSignals empties the inbox. Masked or not, the fiber records each signal and passes it on to its children.
// It reports whether there are any.
func (f *Fiber) readSignals() bool {
	var fresh, passedOn *Cause
	count := 0
	f.inbox.each(func(signal *Cause) {
		allFresh := fresh == f.pending
		count++
		if f.pending = f.scheduler.joined.then(count, f.pending, signal); allFresh {
			fresh = f.pending
		} else {
			fresh = fresh.Then(signal)
		}
		if !f.isOpen() {
			f.note(InterruptDeferred, nil, signal)
		}
		passedOn = f.signalChildren(passedOn)
	})
	f.inbox = inbox{}
	switch {
	case !f.isOpen():
	case f.state == stateWaiting:
		f.cancelWait()
	case !f.resumed:
		f.next = f.deliverOnly(fresh, f.next)
	}
	return passedOn != nil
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
