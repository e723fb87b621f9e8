package runtime

import "slices"

// Hub gives each item to all who are subscribed at the time. It is full when its slowest subscription is.
type Hub struct {
	Queue
	subscriptions []*Subscription
}

// Subscription is one reader's view of a hub.
type Subscription struct{ Queue }

// NewHub returns a hub without subscriptions, made where f is. Its capacity must be positive.
func NewHub(f *Fiber, capacity int, overflow Overflow) *Hub {
	h := &Hub{Queue: Queue{site: f.site, capacity: capacity, overflow: overflow}}
	h.root, h.hub = Announce(f, &h.Queue), h
	Announce(f, &h.closed)
	f.scheduler.history.noteMade(f.site)
	return h
}

// Subscribe returns a subscription that receives what is published from now on, until it is shut down.
func (h *Hub) Subscribe(f *Fiber) *Subscription {
	s := &Subscription{Queue{site: f.site, capacity: h.capacity, closed: h.refuses(f, Wrote), root: h.root, hub: h, published: h.published}}
	if !s.closed {
		h.subscriptions = append(h.subscriptions, s)
	}
	return s
}

// Published returns how many items the hub of a subscription took before that began, and how many since.
func (q *Queue) Published() (before, since int) { return q.published, q.hub.published - q.published }

// backlog returns the most unread items that a subscription has.
func (h *Hub) backlog() (most int) {
	for _, s := range h.subscriptions {
		most = max(most, s.items.size)
	}
	return most
}

func (h *Hub) isFull() bool {
	// Subscribers tend to read in the order in which they came, so the last stays full for longest.
	for _, s := range slices.Backward(h.subscriptions) {
		if s.items.size == h.capacity {
			return true
		}
	}
	return false
}

func (h *Hub) broadcast(item Value) bool {
	if h.isFull() {
		return false
	}
	h.published++
	for _, s := range h.subscriptions {
		s.put(item)
	}
	return true
}

// detach forgets a subscription that has been shut down.
func (h *Hub) detach(q *Queue) {
	for i, s := range slices.Backward(h.subscriptions) {
		if &s.Queue == q {
			h.subscriptions = slices.Delete(h.subscriptions, i, i+1)
			return
		}
	}
}

// slide drops the oldest item that any subscription has yet to read.
func (h *Hub) slide() {
	most := h.backlog()
	for _, s := range h.subscriptions {
		if most > 0 && s.items.size == most {
			s.items.pop()
		}
	}
}

// endSubscriptions shuts them down one after another, newest first, and goes on with unit.
func (h *Hub) endSubscriptions(f *Fiber) Next {
	ThenWith(f, h, func(f *Fiber, h *Hub, _ Value) Next {
		if f.Touch(Wrote, h.root); len(h.subscriptions) == 0 {
			h.admit()
			return Return(Unit())
		}
		ThenWith(f, h, func(f *Fiber, h *Hub, _ Value) Next { return h.endSubscriptions(f) })
		return h.subscriptions[len(h.subscriptions)-1].Shutdown(f)
	})
	return Return(Unit())
}
