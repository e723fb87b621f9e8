package runtime

// These functions look at shared state without declaring a use, so they are for showing it to a person, never for a program.

// Peek returns the value.
func (r *Ref) Peek() Value { return r.value }

// Peek returns the value that was last committed.
func (r *TRef) Peek() Value { return r.value }

// Peek returns the number of free permits, and of the requests that wait.
func (s *Semaphore) Peek() (available int64, waiting int) { return s.available, s.waiting }

// Peek returns the effect that the promise was completed with, or nil, and the number of fibers that wait.
func (p *Promise) Peek() (result *Effect, waiting int) {
	for range p.waiters.All() {
		waiting++
	}
	return p.completion(), waiting
}

// QueueState is what a queue, a hub or a subscription holds, and who waits for it.
type QueueState struct {
	Items []Value
	// Takers counts fibers, and Surplus the items that wait for room.
	Takers, Surplus, Subscriptions int
	IsShutDown                     bool
}

// Peek returns the queue's state. The items of a hub are those that its slowest subscription has yet to take.
func (q *Queue) Peek() QueueState {
	state, items := QueueState{Takers: q.demand, Surplus: q.surplus, IsShutDown: q.closed}, &q.items
	if q.hub != nil && q.root == q {
		state.Subscriptions = len(q.hub.subscriptions)
		for _, subscription := range q.hub.subscriptions {
			if subscription.items.size > items.size {
				items = &subscription.items
			}
		}
	}
	for i := range items.size {
		state.Items = append(state.Items, items.slots[(items.head+i)&(len(items.slots)-1)])
	}
	return state
}

// PeekFailure reports whether an effect does nothing but fail. The cause is nil if only running code could tell it.
func (e *Effect) PeekFailure() (cause *Cause, fails bool) {
	cause, _ = e.a.Ref().(*Cause)
	return cause, e.op == OpFail || e.op == OpDie || e.op == OpFailCause
}

// IsInterrupt reports whether an effect does nothing but fail with an interrupt.
func (e *Effect) IsInterrupt() bool { return e.op == OpInterruptSelf }
