package runtime

import (
	"math"
	"slices"
)

// Overflow says what a full queue or hub does with one more item.
type Overflow uint8

// The kinds of Overflow.
const (
	BackPressure Overflow = iota // the producer waits
	Dropping                     // the new item is refused
	Sliding                      // the oldest item makes room
)

// Queue passes items from fiber to fiber, in order. It is also the core of a Hub, which keeps its items in its
// subscriptions, and of a Subscription, which gets its items from its hub.
//
// The methods that return a Next are the bodies of operations: their caller returns the result at once.
// As in ZIO, those that change the queue give their result in a later step, so an interrupt can come between.
// Where ZIO makes several moves of one of them, there are switch points. After Shutdown each of them interrupts the fiber that calls it.
type Queue struct {
	site     Site
	capacity int
	overflow Overflow
	closed   bool
	items    buffer

	takers, watchers WaitList
	demand           int // the number of waiting takers
	blocked

	// root is the object that steps are said to touch: the hub of a subscription, and otherwise the queue itself.
	root *Queue
	hub  *Hub // nil for a plain queue
	// published counts the items of a hub. That of a subscription stays at what its hub had when it began.
	published int
	loans     *Loans // nil unless the items are those of a pool
}

// NewQueue returns an empty queue, made where f is. Its capacity must be positive.
func NewQueue(f *Fiber, capacity int, overflow Overflow) *Queue {
	q := Announce(f, &Queue{site: f.site, capacity: capacity, overflow: overflow})
	q.root = q
	Announce(f, &q.closed)
	f.scheduler.history.noteMade(f.site)
	return q
}

// Site returns where the queue was made.
func (q *Queue) Site() Site { return q.site }

// Capacity returns how many items the queue can hold.
func (q *Queue) Capacity() int { return q.capacity }

// Hub returns the hub that q is, or is subscribed to, and nil for a plain queue.
func (q *Queue) Hub() *Hub { return q.hub }

// refuses declares an access, and reports whether the queue is shut down.
func (q *Queue) refuses(f *Fiber, access EventKind) bool {
	f.Touch(access, q.root)
	return q.closed
}

func refusal(f *Fiber) Next { return Raise(Interrupt(f.ID(), f.Trace(true).For(ReasonQueueShutDown))) }

// Size gives the number of items. That of a plain queue counts those of waiting producers, less one per waiting taker.
func (q *Queue) Size(f *Fiber) Next {
	switch {
	case q.refuses(f, Read):
		return refusal(f)
	case q.hub == nil && f.IsSplit():
		return split(f, q, countInParts)
	case q.hub == nil:
		return f.Repeat(Return(Int(q.items.size + q.surplus - q.demand)))
	case q.root == q:
		return f.Repeat(Return(Int(q.hub.backlog())))
	}
	return f.Repeat(Return(Int(q.items.size)))
}

// move is the state of an operation on a queue that has switch points.
type move struct {
	queue  *Queue
	items  []Value
	count  int
	result Value
	wrap   func([]Value) Value
}

func giveResult(f *Fiber, m *move) Next { return f.Repeat(Return(m.result)) }

func giveItems(f *Fiber, m *move) Next { return f.Repeat(Return(m.wrap(m.items))) }

// countInParts reads the three counts one after another, as ZIO does, so their sum may never have been true.
func countInParts(f *Fiber, q *Queue) Next {
	f.Touch(Read, q)
	return split(f, move{queue: q, count: q.items.size}, func(f *Fiber, m move) Next {
		f.Touch(Read, m.queue)
		m.count -= m.queue.demand
		return split(f, m, func(f *Fiber, m move) Next {
			f.Touch(Read, m.queue)
			return f.Repeat(Return(Int(m.count + m.queue.surplus)))
		})
	})
}

// Take gives the oldest item, waiting for one if it must.
//
// ZIO takes inside a mask, which only the wait opens. So an interrupt that comes just after the item drops it on
// the way out, unless the caller's own mask lies directly beneath, as in restore(queue.take).
// A subscription has no such mask.
func (q *Queue) Take(f *Fiber) Next {
	if !f.scheduler.watched && q.items.size > 0 && q.root.surplus == 0 && !q.closed && f.Step() {
		return Return(q.items.pop()) // All that follows mostly comes down to this, or to the wait below.
	}
	if !f.scheduler.watched && q.items.size == 0 && q.hub == nil && !q.closed {
		return q.awaitItem(f)
	}
	if f.Touch(Read, &q.root.closed); q.closed {
		f.Mask()
		return f.Repeat(refusal(f))
	}
	if f.IsSplit() && q.hub == nil {
		// ZIO does not look at the flag again, so a taker that a shutdown overtakes here waits for ever.
		return split(f, q, func(f *Fiber, q *Queue) Next { return q.takeOrWait(f, false) })
	}
	return q.takeOrWait(f, false)
}

// takeOrWait is told whether the frames of a subscription's wait are in place.
func (q *Queue) takeOrWait(f *Fiber, isGuarded bool) Next {
	if q.refuses(f, Wrote) && q.hub != nil {
		return refusal(f)
	}
	if q.items.size == 0 {
		switch {
		case q.hub == nil || isGuarded:
		case !f.guardWait():
			return f.Deliver()
		case f.IsSplit():
			return Run(DoWith(q, func(f *Fiber, q *Queue) Next { return q.takeOrWait(f, true) }))
		}
		return q.awaitItem(f)
	}
	item := q.items.pop()
	switch {
	case q.root.surplus == 0:
	case f.IsSplit():
		return thenAdmit(f, move{queue: q, result: item}, func(f *Fiber, m *move) Next { return m.queue.handOn(f, m.result) })
	case q.items.size == q.capacity-1: // Only what was full can have held a producer up.
		q.root.admit()
	}
	return q.handOn(f, item)
}

func (q *Queue) awaitItem(f *Fiber) Next {
	q.takers.Add(f)
	q.demand++
	return f.Park(EmptyQueue{q})
}

// handOn gives a taker its item after one more step. If no other fiber can act before that step, neither the step
// nor the mask can be observed, and so they are skipped.
func (q *Queue) handOn(f *Fiber, item Value) Next {
	if f.Step() {
		return Return(item)
	}
	if q.hub == nil {
		f.Mask()
	}
	return Run(Success(item).Effect())
}

// TakeUpTo gives what wrap makes of at most limit of the oldest items. It never waits.
func (q *Queue) TakeUpTo(f *Fiber, limit int, wrap func([]Value) Value) Next {
	if q.refuses(f, Wrote) {
		return refusal(f)
	}
	if f.IsSplit() {
		return takeInParts(f, move{queue: q, count: limit, wrap: wrap})
	}
	taken := q.takeSome(nil, limit)
	q.root.admit()
	return f.Repeat(Return(wrap(taken)))
}

func (q *Queue) takeSome(taken []Value, limit int) []Value {
	count := max(0, min(limit, q.items.size))
	taken = slices.Grow(taken, count)
	for range count {
		taken = append(taken, q.items.pop())
	}
	return taken
}

// takeInParts takes at most the move's count of items.
func takeInParts(f *Fiber, m move) Next {
	return inParts(f, m, func(f *Fiber, m *move) bool {
		q := m.queue
		if f.Touch(Wrote, q.root); q.hub == nil && q.capacity > 1 && !q.isUnbounded() {
			m.items = q.takeSome(nil, m.count)
			return false
		}
		had := len(m.items)
		m.items = q.takeSome(m.items, min(m.count, 1))
		return had < len(m.items) && len(m.items) < m.count
	}, func(f *Fiber, m *move) Next { return thenAdmit(f, *m, giveItems) })
}

func (q *Queue) isUnbounded() bool { return q.capacity == math.MaxInt32 }

// put stores an item, or hands it to the first waiting taker.
func (q *Queue) put(item Value) {
	if q.demand > 0 && q.items.size == 0 {
		q.hand(item)
		return
	}
	if q.items.push(item); q.demand > 0 {
		q.serve()
	}
}

// serve gives stored items to waiting takers. Only offerAll on a dropping queue can leave both.
func (q *Queue) serve() {
	for q.demand > 0 && q.items.size > 0 {
		q.hand(q.items.pop())
	}
}

func (q *Queue) hand(item Value) {
	taker := q.takers.First()
	q.takers.Remove(taker)
	q.demand--
	if last := len(taker.frames) - 1; q.hub == nil && last >= 0 && taker.frames[last].handler.region {
		taker.Mask() // Over any other frame, the mask of Take makes no difference.
	}
	taker.Resume(Return(item))
}

// guardWait pushes the frames that onInterrupt puts around a wait. It reports false if an interrupt is due instead.
func (f *Fiber) guardWait() bool {
	if !f.Mask().Interruptible {
		return true
	}
	f.Push(withdrawal, Value{})
	return f.EnterRegion(true)
}

// withdrawal stands for the finalizer with which ZIO withdraws a waiter. It takes a step, so further signals can come.
var withdrawal = local(always(func(f *Fiber, _ Value, result Next) Next { return f.Repeat(result) }))

// IsShutdown reports whether Shutdown has been called.
func (q *Queue) IsShutdown(f *Fiber) bool { return q.refuses(f, Read) }

// AwaitShutdown waits until Shutdown is called.
func (q *Queue) AwaitShutdown(f *Fiber) Next {
	if q.IsShutdown(f) {
		return Return(Unit())
	}
	q.watchers.Add(f)
	return f.Park(OpenQueue{q})
}

// Shutdown fails the waiting takers and producers with an interrupt in f's name, and goes on with unit. A subscription
// leaves its hub. A hub shuts down its subscriptions, newest first. Each makes room, so its waiting publishers succeed.
func (q *Queue) Shutdown(f *Fiber) Next {
	if q.refuses(f, Wrote) {
		return Return(Unit())
	}
	f.Touch(Wrote, &q.root.closed)
	if q.closed, q.demand = true, 0; !f.IsSplit() { // Otherwise a take may be past the flag.
		q.items = buffer{}
	}
	q.watchers.ResumeAll(Return(Unit()))
	for taker := q.takers.First(); taker != nil; taker = q.takers.First() {
		if q.takers.Remove(taker); q.hub == nil {
			taker.Mask() // that of Take
		}
		taker.Resume(shutOut(f, taker))
	}
	switch {
	case q.hub == nil:
		q.failProducers(f)
		return Return(Unit())
	case q.root == q:
		return q.hub.endSubscriptions(f)
	}
	q.hub.detach(q)
	return thenAdmit(f, move{queue: q}, func(*Fiber, *move) Next { return Return(Unit()) })
}

// shutOut is how a waiter goes on when f shuts its queue down.
func shutOut(f, waiter *Fiber) Next {
	return Raise(Interrupt(f.ID(), waiter.Trace(true).For(ReasonQueueShutDown)))
}

// EmptyQueue is the Blocker of a fiber that waits to take an item.
type EmptyQueue struct{ *Queue }

// Cancel withdraws the taker, which unwinds through the mask of Take.
func (q EmptyQueue) Cancel(taker *Fiber) *Effect {
	taker.Touch(Wrote, q.root)
	q.takers.Remove(taker)
	q.demand--
	if q.hub == nil {
		taker.Mask()
		taker.Push(withdrawal, Value{})
	}
	return nil
}

// OpenQueue is the Blocker of a fiber that waits for a queue to be shut down.
type OpenQueue struct{ *Queue }

// Cancel withdraws the watcher.
func (q OpenQueue) Cancel(watcher *Fiber) *Effect {
	watcher.Touch(Read, q.root)
	q.watchers.Remove(watcher)
	return nil
}
