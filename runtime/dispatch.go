package runtime

// A fiber on an executor of the program's own needs one of its threads each time that it starts, wakes, yields or
// is signalled in a wait. The scheduler then takes it out of the queue as a Submission. The host gives that to the
// executor as a task, and the thread that runs the task blocks in Carry until the fiber next pauses.
//
// All this happens between turns, and only once the host has called Dispatch, so it costs other programs nothing.

// Submission is a fiber's request for a thread, and the Blocker of the thread that carries it.
type Submission struct {
	Fiber    *Fiber
	Executor Value
	// Leaving marks no request, but the news that a fiber that IsFollowed has paused.
	Leaving bool
	// Rejected is set if the executor would not take it, so that the fiber never runs again.
	Rejected bool

	// thread is that of the fiber which woke this one and, once it is admitted, the one that it runs on.
	thread   *Fiber
	admitted bool
	carrier  *Fiber // that blocks while it runs, if any
}

// Cancel has nothing to withdraw, since nothing interrupts a carrier.
func (*Submission) Cancel(*Fiber) *Effect { return nil }

// dispatch is the state of all submissions, and the Blocker of the dispatcher while there are none to send.
type dispatch struct {
	dispatcher *Fiber
	followed   *FiberRef
	placed     map[*Fiber]*Submission
	unsent     buffer
	sending    *Submission
	sender     *Fiber

	last *Fiber // whose turn is going on or has just ended
	seen int    // how many fibers at the front of the queue have been looked at
}

func (*dispatch) Cancel(*Fiber) *Effect { return nil }

// Dispatch starts the thread that sends submissions, unless it is there already. Its effect should take each with
// NextSubmission, whenever OpAwaitSubmission ends.
func (f *Fiber) Dispatch(dispatcher *Effect) {
	s := f.scheduler
	if f.Touch(Wrote, &s.dispatch); s.dispatch == nil {
		s.ready.recall()
		s.dispatch = &dispatch{dispatcher: f.SpawnThread(dispatcher), placed: map[*Fiber]*Submission{}, last: f}
		s.routineEnd = 0
	}
}

// Follow makes submissions for each fiber that has changed a ref, whatever its executor. It comes after Dispatch.
func (f *Fiber) Follow(ref *FiberRef) { f.scheduler.dispatch.followed = ref }

// OpAwaitSubmission waits until there may be a submission to send.
var OpAwaitSubmission = &Op{Perform: func(f *Fiber, _, _ Value) Next {
	d := f.scheduler.dispatch
	if f.Touch(Wrote, d); d.unsent.size > 0 && d.sending == nil {
		return Return(Unit())
	}
	return f.Park(d)
}}

// NextSubmission returns the oldest submission for f to send, after which it must call Sent. There is none while
// another is being sent. Whoever gives an executor other work sends these first, as ZIO would have done already.
func (f *Fiber) NextSubmission() *Submission {
	d := f.scheduler.dispatch
	if d == nil {
		return nil
	}
	f.Touch(Wrote, d)
	if d.divert(f.scheduler); d.sending != nil || d.unsent.size == 0 {
		return nil
	}
	d.sending, d.sender = d.unsent.pop().Ref().(*Submission), f
	return d.sending
}

// Sent ends the sending of a submission.
func (f *Fiber) Sent() {
	d := f.scheduler.dispatch
	f.Touch(Wrote, d)
	d.sending, d.sender = nil, nil
}

// Reject records that the executor would not take a submission.
func (f *Fiber) Reject(submitted *Submission) {
	f.Touch(Wrote, f.scheduler.dispatch)
	submitted.Rejected = true
}

// Carry lets the submitted fiber run on f's thread, and blocks f until it pauses. If f is still sending it, as with
// an executor that runs tasks in place, f goes on at once. It reports whether it has blocked.
func (f *Fiber) Carry(submitted *Submission, block func(Blocker)) bool {
	s, guest := f.scheduler, submitted.Fiber
	if f.Touch(Wrote, s.dispatch); submitted.admitted {
		return false
	}
	submitted.thread, submitted.admitted = f.Thread(), true
	if s.searcher != nil && s.observer != nil {
		guest.emit(Event{Kind: Woken, Other: f, Object: submitted})
	}
	if s.ready.addLast(guest); s.dispatch.sender == f {
		return false
	}
	submitted.carrier = f
	block(submitted)
	return true
}

// LendThread has a fiber that is about to start run on f's thread until it first pauses. If block is not nil, f waits
// for that, which needs Dispatch.
func (f *Fiber) LendThread(guest *Fiber, block func(Blocker)) {
	d := f.scheduler.dispatch
	if d == nil {
		return
	}
	f.Touch(Wrote, d)
	lent := &Submission{Fiber: guest, thread: f.Thread(), admitted: true}
	if d.placed[guest] = lent; block != nil {
		lent.carrier = f
		block(lent)
	}
}

// Thread returns the fiber that stands for the thread which f's plain code finds itself on.
func (f *Fiber) Thread() *Fiber {
	switch d := f.scheduler.dispatch; {
	case d == nil:
	case d.sender == f:
		return d.sending.thread
	case d.placed[f] != nil && d.placed[f].admitted:
		return d.placed[f].thread
	}
	return f
}

// Submission returns f's request for a thread, if that has yet to be met.
func (f *Fiber) Submission() *Submission {
	if d := f.scheduler.dispatch; d != nil && d.placed[f] != nil && !d.placed[f].admitted {
		return d.placed[f]
	}
	return nil
}

// waiting returns, in no order, the fibers that may yet get a thread.
func (d *dispatch) waiting() (fibers []*Fiber) {
	if d == nil {
		return nil
	}
	for f, submitted := range d.placed {
		if !submitted.admitted && !submitted.Rejected {
			fibers = append(fibers, f)
		}
	}
	return fibers
}

// Guest returns the fiber that runs on the thread for which f stands, which may be f itself.
func (f *Fiber) Guest() *Fiber {
	if submitted, ok := f.blocker.(*Submission); ok {
		return submitted.Fiber
	}
	return f
}

// isPaused reports whether f has left its thread, so that its next turn, if any, begins on another.
func (f *Fiber) isPaused() bool {
	return (f.state != stateRunning || f.marks&resumed != 0) && !f.IsMidStep()
}

// IsFollowed reports whether f has changed the ref that was given to Follow.
func (f *Fiber) IsFollowed() bool {
	d := f.scheduler.dispatch
	return d.followed != nil && f.Get(d.followed) != d.followed.Initial
}

func (d *dispatch) concerns(f *Fiber) bool {
	return d != nil && (d.placed[f] != nil || isOwnExecutor(f.Get(Executor)) || f.IsFollowed())
}

func (d *dispatch) lacksThread(f *Fiber) bool {
	return f.isPaused() && d.placed[f] == nil && d.concerns(f)
}

// afterTurn frees the thread of a fiber that has paused, and submits those that it has woken. A search must take
// these for a part of the turn.
func (d *dispatch) afterTurn(s *Scheduler) {
	if f := d.last; f != nil {
		s.current, d.last = f, nil
		if f.isPaused() && f.Submission() == nil && d.concerns(f) {
			d.release(s, f)
		}
		d.divert(s)
		s.current = nil
	}
}

func (d *dispatch) release(s *Scheduler, f *Fiber) {
	if s.declare(Wrote, d); f.state == stateWaiting {
		s.declareWait(f.blocker)
	}
	if placed := d.placed[f]; placed != nil && placed.carrier != nil {
		placed.carrier.Unblock(Return(Unit()))
		s.ready.promote(1) // It was only waiting for this turn to end.
	} else if f.IsFollowed() {
		d.post(s, &Submission{Fiber: f, Leaving: true, thread: f.Thread()})
	}
	delete(d.placed, f)
}

// divert submits those of the newly ready fibers that lack a thread.
func (d *dispatch) divert(s *Scheduler) {
	var diverted []*Fiber
	s.ready.filterFrom(d.seen, func(f *Fiber) bool {
		lacks := d.lacksThread(f)
		if lacks {
			diverted = append(diverted, f)
		}
		return !lacks
	})
	for _, f := range diverted {
		d.submit(s, f)
	}
	d.seen = s.ready.count
}

// submit is for a fiber that is out of the queue. It still counts as queued, so that only Carry puts it back.
func (d *dispatch) submit(s *Scheduler, f *Fiber) {
	submitted := &Submission{Fiber: f, Executor: f.Get(Executor), thread: f}
	if s.current != nil && isOwnExecutor(submitted.Executor) {
		submitted.thread = s.current.Thread()
	}
	f.queued, d.placed[f] = true, submitted
	d.post(s, submitted)
}

func (d *dispatch) post(s *Scheduler, submitted *Submission) {
	s.declare(Wrote, d)
	if d.unsent.push(Of(submitted)); d.dispatcher.blocker == Blocker(d) {
		d.dispatcher.Resume(Return(Unit()))
	}
}

// beforeTurn catches a fiber that divert has not seen, whose turn then only submits it.
func (d *dispatch) beforeTurn(s *Scheduler, f *Fiber) {
	d.last, d.seen, s.routineEnd = f, s.ready.count, 0
	if d.lacksThread(f) {
		f.marks |= threadless
	}
}
