package runtime

// On ZIO a fiber that spins has a thread to itself, and holds up nobody. Here, if it only went to the back of the queue,
// each handover of a lock would wait for a whole turn of it. So a fiber that has used up its turn is set aside
// until the others have taken as many steps between them, or none of them is ready, or one yields.

// giveWay is Yield for a fiber that has used up its turn.
func (f *Fiber) giveWay(next Next) Next {
	s, r := f.scheduler, &f.scheduler.ready
	if s.chooser != nil || s.dispatch != nil || f.queued {
		return f.Yield(next)
	}
	if len(r.aside) == 0 {
		s.shareEnd = s.Steps()
	}
	s.shareEnd += stepsPerTurn
	s.routineEnd = min(s.routineEnd, s.shareEnd)
	f.queued, r.aside = true, append(r.aside, f)
	return f.Yield(next)
}

// recall puts the fibers that were set aside at the back of the queue.
func (r *Ready) recall() {
	for _, f := range r.aside {
		r.addLast(f)
	}
	clear(r.aside)
	r.aside = r.aside[:0]
}

// UseUpTurn makes the current step the last of f's turn, for one that has done a turn's worth of work in fewer steps.
func (f *Fiber) UseUpTurn() {
	if s := f.scheduler; s.chooser == nil {
		s.endBudget()
		s.streak = stepsPerTurn
	}
}

// Turn returns a number that stays the same while a fiber runs on with no word from the scheduler.
func (s *Scheduler) Turn() int64 { return s.steps }
