package runtime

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
// After Shutdown each of them interrupts the fiber that calls it.
type Queue struct {
	site     Site
	capacity int
	overflow Overflow
	closed   bool
	items    buffer

	takers, producers, watchers WaitList
	// demand is the number of waiting takers, and surplus the number of items that waiting producers hold.
	demand, surplus int

	// root is the object that steps are said to touch: the hub of a subscription, and otherwise the queue itself.
	root *Queue
	hub  *Hub // nil for a plain queue
	// published counts the items of a hub. That of a subscription stays at what its hub had when it began.
	published int
}

// NewQueue returns an empty queue, made where f is. Its capacity must be positive.
func NewQueue(f *Fiber, capacity int, overflow Overflow) *Queue {
	q := Announce(f, &Queue{site: f.site, capacity: capacity, overflow: overflow})
	q.root = q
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
	case q.hub == nil:
		return Return(Int(q.items.size + q.surplus - q.demand))
	case q.root == q:
		return Return(Int(q.hub.backlog()))
	}
	return Return(Int(q.items.size))
}

// Take gives the oldest item, waiting for one if it must.
//
// ZIO takes inside a mask, which only the wait opens. So an interrupt that comes just after the item drops it on
// the way out, unless the caller's own mask lies directly beneath, as in restore(queue.take).
func (q *Queue) Take(f *Fiber) Next {
	if q.refuses(f, Wrote) {
		f.Mask()
		return f.Repeat(refusal(f))
	}
	if q.items.size == 0 {
		q.takers.Add(f)
		q.demand++
		return f.Park(EmptyQueue{q})
	}
	item := q.items.pop()
	if q.root.surplus > 0 && q.items.size == q.capacity-1 { // Only what was full can have held a producer up.
		q.root.admit()
	}
	return f.returnMasked(item)
}

// returnMasked hands on a value after one more step inside a mask. If no other fiber can act before that step,
// neither the step nor the mask can be observed, and so they are skipped.
func (f *Fiber) returnMasked(value Value) Next {
	if f.Step() {
		return Return(value)
	}
	f.Mask()
	return Run(Success(value).Effect())
}

// TakeUpTo gives what wrap makes of at most limit of the oldest items. It never waits.
func (q *Queue) TakeUpTo(f *Fiber, limit int, wrap func([]Value) Value) Next {
	if q.refuses(f, Wrote) {
		return refusal(f)
	}
	taken := make([]Value, max(0, min(limit, q.items.size)))
	for i := range taken {
		taken[i] = q.items.pop()
	}
	q.root.admit()
	return f.Repeat(Return(wrap(taken)))
}

// Offer adds an item, and gives false if it was dropped.
func (q *Queue) Offer(f *Fiber, item Value) Next {
	switch {
	case q.refuses(f, Wrote):
		return refusal(f)
	case q.accept(item):
		return f.Repeat(Return(Bool(true)))
	case q.overflow == Dropping:
		return Return(Bool(false))
	}
	return q.awaitRoom(f, item, 1)
}

// batch is what a producer that waits in OfferAll holds: its remaining items, and its result.
type batch struct {
	items  []Value
	result Value
}

// OfferAll adds items in order, and gives what wrap makes of those that were dropped.
func (q *Queue) OfferAll(f *Fiber, items []Value, wrap func([]Value) Value) Next {
	if q.refuses(f, Wrote) {
		return refusal(f)
	}
	for len(items) > 0 && q.accept(items[0]) {
		items = items[1:]
	}
	if len(items) == 0 || q.overflow == Dropping {
		return f.Repeat(Return(wrap(items)))
	}
	return q.awaitRoom(f, Of(&batch{items, wrap(nil)}), len(items))
}

// accept adds an item, if there is room or the queue slides.
func (q *Queue) accept(item Value) bool {
	if q.hub != nil {
		return q.hub.broadcast(item)
	}
	if q.items.size == q.capacity && q.overflow != Sliding {
		return false
	}
	q.put(item)
	return true
}

// put hands an item to the first waiting taker, or else stores it, at the cost of the oldest if there is no room.
func (q *Queue) put(item Value) {
	taker := q.takers.First()
	if taker == nil {
		if q.items.size == q.capacity {
			q.items.pop()
		}
		q.items.push(item)
		return
	}
	q.takers.Remove(taker)
	q.demand--
	if last := len(taker.frames) - 1; q.hub == nil && last >= 0 && taker.frames[last].handler.region {
		taker.Mask() // Over any other frame, the mask of Take makes no difference.
	}
	taker.Resume(Return(item))
}

// awaitRoom parks a producer with the frames of onInterrupt. A waiting fiber has no use for its next,
// so that holds the item or batch.
func (q *Queue) awaitRoom(f *Fiber, held Value, count int) Next {
	if f.Mask().Interruptible {
		if f.Push(withdrawal, Value{}); !f.EnterRegion(true) {
			return f.Deliver()
		}
	}
	f.next = Return(held)
	q.producers.Add(f)
	q.surplus += count
	return f.Park(FullQueue{q})
}

// withdrawal stands for the finalizer with which ZIO withdraws a waiter. It takes a step, so further signals can come.
var withdrawal = always(func(f *Fiber, _ Value, result Next) Next { return f.Repeat(result) })

// admit moves the items of waiting producers in, for as long as there is room.
func (q *Queue) admit() {
	for producer := q.producers.First(); producer != nil; producer = q.producers.First() {
		result := Bool(true)
		if held, ok := producer.next.value.Ref().(*batch); ok {
			for result = held.result; len(held.items) > 0; held.items = held.items[1:] {
				if !q.accept(held.items[0]) {
					return
				}
				q.surplus--
			}
		} else if q.accept(producer.next.value) {
			q.surplus--
		} else {
			return
		}
		q.producers.Remove(producer)
		producer.Resume(Return(result))
	}
}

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

// Shutdown fails the waiting takers and producers with an interrupt in f's name.
// A hub first shuts down its subscriptions, and a subscription leaves its hub.
func (q *Queue) Shutdown(f *Fiber) {
	if q.refuses(f, Wrote) {
		return
	}
	if q.hub != nil && q.root == q {
		q.hub.endSubscriptions(f)
	}
	q.closed, q.items, q.demand, q.surplus = true, buffer{}, 0, 0
	q.watchers.ResumeAll(Return(Unit()))
	for _, waiters := range []*WaitList{&q.takers, &q.producers} {
		for waiter := waiters.First(); waiter != nil; waiter = waiters.First() {
			if waiters.Remove(waiter); waiters == &q.takers && q.hub == nil {
				waiter.Mask() // that of Take
			}
			waiter.Resume(Raise(Interrupt(f.ID(), waiter.Trace(true).For(ReasonQueueShutDown))))
		}
	}
	if q.root != q {
		q.hub.detach(q)
	}
}

// EmptyQueue is the Blocker of a fiber that waits to take an item.
type EmptyQueue struct{ *Queue }

// Cancel withdraws the taker, which unwinds through the mask of Take.
func (q EmptyQueue) Cancel(taker *Fiber) *Effect {
	taker.Touch(Wrote, q.root)
	q.takers.Remove(taker)
	q.demand--
	taker.Mask()
	taker.Push(withdrawal, Value{})
	return nil
}

// FullQueue is the Blocker of a fiber that waits to offer or publish an item.
type FullQueue struct{ *Queue }

// Cancel withdraws the producer and the items that it still holds.
func (q FullQueue) Cancel(producer *Fiber) *Effect {
	producer.Touch(Wrote, q.root)
	q.producers.Remove(producer)
	if held, ok := producer.next.value.Ref().(*batch); ok {
		q.surplus -= len(held.items)
	} else {
		q.surplus--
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
