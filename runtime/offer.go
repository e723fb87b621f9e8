package runtime

// Offer adds an item, and gives false if it was dropped.
func (q *Queue) Offer(f *Fiber, item Value) Next {
	switch {
	case q.refuses(f, Wrote):
		return refusal(f)
	case q.demand > 0 && q.items.size == 0 && q.hub == nil: // This is accept, spelled out for a taker that waits.
		q.hand(item)
		return f.Repeat(Return(Bool(true)))
	case q.accept(item):
		return f.Repeat(Return(Bool(true)))
	case q.overflow == Dropping:
		return f.Repeat(Return(Bool(false)))
	case f.IsSplit():
		return overflowLater(move{queue: q, items: []Value{item}, result: Bool(true)})
	case q.overflow == Sliding:
		q.slide()
		return f.Repeat(Return(Bool(q.accept(item))))
	case !f.guardWait():
		return f.Deliver()
	}
	o := q.newOffer(f, Bool(true))
	o.one[0] = item
	o.items = o.one[:]
	q.block(o, 1)
	return q.awaitRoom(o)
}

// OfferAll adds items in order, and gives what wrap makes of those that were dropped.
func (q *Queue) OfferAll(f *Fiber, items []Value, wrap func([]Value) Value) Next {
	if q.refuses(f, Wrote) {
		return refusal(f)
	}
	m := move{queue: q, items: items, wrap: wrap}
	if f.IsSplit() && q.overflow == Dropping && q.hub == nil && q.demand == 0 {
		return split(f, m, storeOrDrop)
	}
	return inParts(f, m, func(f *Fiber, m *move) bool {
		f.Touch(Wrote, m.queue.root)
		for len(m.items) > 0 {
			isAlone := m.queue.addsOneByOne()
			if !m.queue.accept(m.items[0]) {
				break
			}
			if m.items = m.items[1:]; isAlone {
				return len(m.items) > 0
			}
		}
		return false
	}, func(f *Fiber, m *move) Next {
		if len(m.items) == 0 || m.queue.overflow == Dropping {
			return giveItems(f, m)
		}
		f.Push(spacer, Value{})
		m.result = m.wrap(nil)
		return overflowLater(*m)
	})
}

// storeOrDrop is the rest of an OfferAll that has seen no taker. ZIO serves those that have come since only if all
// the items fit.
func storeOrDrop(f *Fiber, m move) Next {
	return inParts(f, m, func(f *Fiber, m *move) bool {
		q := m.queue
		f.Touch(Wrote, q)
		count := min(len(m.items), q.capacity-q.items.size)
		for _, item := range m.items[:count] {
			q.items.push(item)
		}
		if m.items = m.items[count:]; len(m.items) == 0 {
			q.serve()
		}
		return q.capacity == 1 && count > 0 && len(m.items) > 0
	}, giveItems)
}

// addsOneByOne reports whether ZIO would now add the next of several items in a move of its own.
func (q *Queue) addsOneByOne() bool {
	return q.capacity == 1 || q.demand > 0 || q.hub != nil && q.isUnbounded()
}

// accept adds an item, if there is room.
func (q *Queue) accept(item Value) bool {
	if q.hub != nil {
		return q.hub.broadcast(item)
	}
	if q.items.size == q.capacity {
		return false
	}
	q.put(item)
	return true
}

// overflowLater deals, in a further step, with items that found no room, and then gives a result.
func overflowLater(m move) Next {
	return Run(DoWith(m, func(f *Fiber, m move) Next {
		switch {
		case m.queue.overflow == Sliding:
			return slideIn(f, m)
		case !f.guardWait():
			return f.Deliver()
		}
		return Run(DoWith(m, blockAll))
	}))
}

// slideIn drops the oldest item before it adds each, as ZIO does even if a taker has made room meanwhile.
// The move's count is 1 between the two.
func slideIn(f *Fiber, m move) Next {
	return inParts(f, m, func(f *Fiber, m *move) bool {
		if f.Touch(Wrote, m.queue.root); m.count == 0 {
			m.queue.slide()
		} else if m.queue.accept(m.items[0]) {
			m.items = m.items[1:]
		}
		m.count = 1 - m.count
		return len(m.items) > 0
	}, giveResult)
}

// slide drops the oldest item, if there is one.
func (q *Queue) slide() {
	if q.hub != nil {
		q.hub.slide()
	} else if q.items.size > 0 {
		q.items.pop()
	}
}

// blocked is the items that producers wait to add, in order.
type blocked struct {
	// line has an *offer for each item, and for some that have been withdrawn since. The rest are the surplus.
	line    buffer
	surplus int
	spare   *offer
}

// offer is the items that one call has yet to add. Its places in line need not be next to each other.
type offer struct {
	producer *Fiber // nil once it is withdrawn
	items    []Value
	inLine   int
	waits    bool
	result   Value

	one       [1]Value // room for the items
	nextSpare *offer
}

func (b *blocked) newOffer(producer *Fiber, result Value) *offer {
	o := b.spare
	if o == nil {
		o = new(offer)
	}
	b.spare, o.producer, o.result, o.waits = o.nextSpare, producer, result, false
	return o
}

// block puts some more of an offer's items in line.
func (b *blocked) block(o *offer, count int) {
	for range count {
		b.line.push(Of(o))
	}
	o.inLine += count
	b.surplus += count
}

// blockAll puts items in line one by one, so those of two calls can mix, and waits until they have all gone in.
func blockAll(f *Fiber, m move) Next {
	type blocking struct {
		queue *Queue
		offer *offer
	}
	o := m.queue.newOffer(f, m.result)
	o.items = m.items
	return inParts(f, blocking{m.queue, o}, func(f *Fiber, b *blocking) bool {
		q, o := b.queue, b.offer
		if !q.refuses(f, Wrote) {
			q.block(o, 1)
		}
		return !q.closed && o.inLine < len(o.items)
	}, func(f *Fiber, b *blocking) Next {
		q, o := b.queue, b.offer
		if q.closed {
			q.withdraw(o)
			return refusal(f)
		}
		if q.admit(); len(o.items) == 0 {
			return f.Repeat(Return(o.result))
		}
		return q.awaitRoom(o)
	})
}

// awaitRoom parks a producer, whose wait is guarded. A waiting fiber has no use for its next, so that holds the offer.
func (q *Queue) awaitRoom(o *offer) Next {
	f := o.producer
	f.next, o.waits = Return(Of(o)), true
	return f.Park(FullQueue{q})
}

// admit moves blocked items in, for as long as there is room.
func (q *Queue) admit() {
	for q.surplus > 0 && q.admitOne() {
	}
}

// admitOne moves the first blocked item in, and reports whether there was room. There must be a surplus.
func (q *Queue) admitOne() bool {
	o := q.line.first().Ref().(*offer)
	for ; o.producer == nil; o = q.line.first().Ref().(*offer) {
		q.line.pop()
	}
	if !q.accept(o.items[0]) {
		return false
	}
	q.line.pop()
	q.surplus--
	if o.items, o.inLine = o.items[1:], o.inLine-1; len(o.items) == 0 && o.waits {
		o.producer.Resume(Return(o.result))
		o.producer, o.one[0], o.nextSpare, q.spare = nil, Value{}, q.spare, o
	}
	return true
}

// thenAdmit follows a move that may have made room. Others can come in before each item that it admits.
func thenAdmit(f *Fiber, m move, rest func(*Fiber, *move) Next) Next {
	if m.queue.root.surplus == 0 {
		return rest(f, &m)
	}
	return split(f, &parts[move]{m, admitNext, rest}, func(f *Fiber, p *parts[move]) Next { return p.resume(f, Value{}) })
}

func admitNext(f *Fiber, m *move) (more bool) {
	q := m.queue.root
	f.Touch(Wrote, q)
	return q.surplus > 0 && q.admitOne() && q.surplus > 0 && !q.isFull()
}

func (q *Queue) isFull() bool {
	if q.hub != nil {
		return q.hub.isFull()
	}
	return q.items.size == q.capacity
}

// withdraw takes an offer's items out of line. Their places go once they are half of it.
func (b *blocked) withdraw(o *offer) {
	b.surplus -= o.inLine
	if o.producer, o.items, o.inLine = nil, nil, 0; b.line.size <= 2*b.surplus {
		return
	}
	for range b.line.size {
		if place := b.line.pop(); place.Ref().(*offer).producer != nil {
			b.line.push(place)
		}
	}
}

// failProducers ends their waits, since f has shut the queue down.
func (b *blocked) failProducers(f *Fiber) {
	for b.surplus = 0; b.line.size > 0; {
		o := b.line.pop().Ref().(*offer)
		if o.inLine = 0; o.waits && o.producer != nil {
			o.producer.Resume(shutOut(f, o.producer))
			o.producer = nil
		}
	}
}

// FullQueue is the Blocker of a fiber that waits to offer or publish an item.
type FullQueue struct{ *Queue }

// Cancel withdraws the items that the producer still holds.
func (q FullQueue) Cancel(producer *Fiber) *Effect {
	producer.Touch(Wrote, q.root)
	q.withdraw(producer.next.value.Ref().(*offer))
	return nil
}
