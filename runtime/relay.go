package runtime

// relay is a signal on its way to several fibers. ZIO keeps children and roots in hash sets, so under a Chooser each
// gets it in a turn of its own, in any order. In the default order the oldest is first.
type relay struct {
	recipients []*Fiber
	signal     *Cause
	// rounds is how many more times the signal goes round, since each signal that was read is passed on by itself.
	rounds int32
	served []*Fiber // those that the next round goes to
	// read is what the sender has read and passes on, and has yet to act on itself. It is nil for a signal of its own.
	read *Cause
}

// Recipients returns the fibers that f has yet to signal before it goes on.
func (f *Fiber) Recipients() []*Fiber {
	if f.marks&relaying == 0 {
		return nil
	}
	return f.scheduler.relays[f].recipients
}

// startRelay ends the turn. The fiber must have its next.
func (f *Fiber) startRelay(r *relay) {
	s := f.scheduler
	if s.relays == nil {
		s.relays = map[*Fiber]*relay{}
	}
	s.relays[f] = r
	f.marks |= relaying
	f.note(Relaying, nil, nil)
	s.enqueueFirst(f)
}

// relayNext signals the recipient that was chosen. If none is left, it reports that the fiber goes on.
func (f *Fiber) relayNext() bool {
	s := f.scheduler
	r := s.relays[f]
	if len(r.recipients) == 0 && r.rounds > 0 {
		r.recipients, r.served, r.rounds = r.served, nil, r.rounds-1
		f.startRelay(r)
		return false
	}
	if len(r.recipients) == 0 {
		delete(s.relays, f)
		f.marks &^= relaying
		return r.read == nil || f.heedRelayed(r.read)
	}
	recipient := r.recipients[s.variant]
	copy(r.recipients[1:], r.recipients[:s.variant])
	r.recipients = r.recipients[1:]
	if f.Signal(recipient, r.signal); r.rounds > 0 {
		r.served = append(r.served, recipient)
	}
	s.enqueueFirst(f)
	return false
}

// heedRelayed acts on signals that have been passed on, and reports whether the fiber goes on in this turn. If they end
// a wait it does not, since it looks for signals once more before its next step.
func (f *Fiber) heedRelayed(read *Cause) bool {
	waited := f.state == stateWaiting
	if f.heed(read); !waited || f.state == stateWaiting {
		return true
	}
	if f.inbox != nil {
		f.marks |= mayBeLate
	}
	f.scheduler.enqueueFirst(f)
	return false
}

// signalAll signals some fibers, whose list it may change, and goes on with unit.
func (f *Fiber) signalAll(recipients []*Fiber, signal *Cause) Next {
	if f.IsSplit() && len(recipients) > 1 {
		f.next = Return(Unit())
		f.startRelay(&relay{recipients: recipients, signal: signal})
		return Next{effect: parked}
	}
	for _, recipient := range recipients {
		f.Signal(recipient, signal)
	}
	return Return(Unit())
}
