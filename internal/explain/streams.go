package explain

import (
	"cmp"
	"math"
	"slices"
	"strings"

	rt "zrepl/runtime"
)

// The queues, promises and fibers of a stream's operator all have that operator's site. Reports use this to speak of
// the operator as a whole: a wait for any of them is a wait for it, and leads to the fiber of its that is held up elsewhere.

func (w Words) isStreamOperator(site rt.Site) bool {
	origin, _ := w.Sites.Origin(site)
	return origin.Callee != nil && strings.HasPrefix(origin.Callee.Path(), "zio.stream.")
}

// IsStreamWorker reports whether an operator of a stream forked f for its own ends.
func (w Words) IsStreamWorker(f *rt.Fiber) bool {
	return f.Role() != rt.RoleWritten && w.isStreamOperator(f.ID().Site)
}

// streamAwaited returns the operator of a stream inside which f waits, or zero.
func (w Words) streamAwaited(f *rt.Fiber) rt.Site {
	var site rt.Site
	switch blocker := f.Blocker().(type) {
	case rt.EmptyQueue:
		site = w.ownerOf(blocker.Queue)
	case rt.FullQueue:
		site = w.ownerOf(blocker.Queue)
	case rt.OpenQueue:
		site = w.ownerOf(blocker.Queue)
	case *rt.Promise:
		if !blocker.IsAlarm && blocker.Source == nil {
			site = blocker.Site
		}
	case *rt.Claim:
		if site = blocker.Semaphore.Site(); site != f.ID().Site {
			return 0 // The lock of a SubscriptionRef has a holder to follow.
		}
	case *rt.Parallel:
		site = f.Site()
	case *rt.Race:
		if blocker.Right.Role() != rt.RoleTimer {
			site = f.Site()
		}
	case *rt.Fiber:
		forked := blocker.ID().Site
		if forked == f.Site() && blocker.FirstSignal() == nil && (forked == f.ID().Site || w.isIdleWorker(blocker)) {
			site = forked
		}
	}
	if !w.isStreamOperator(site) {
		return 0
	}
	return site
}

// ownerOf returns the operator that a queue belongs to. For a SubscriptionRef that is the one that subscribed.
func (w Words) ownerOf(q *rt.Queue) rt.Site {
	if hub := q.Hub(); hub != nil && !w.isMadeBy("SubscriptionRef", hub.Site()) {
		return hub.Site()
	}
	return q.Site()
}

func isHeldBack(f *rt.Fiber) bool {
	_, isFull := f.Blocker().(rt.FullQueue)
	return isFull
}

// isIdleWorker reports whether f only waits for another fiber of the operator that forked it, or for demand.
func (w Words) isIdleWorker(f *rt.Fiber) bool {
	return w.IsStreamWorker(f) && w.streamAwaited(f) == f.ID().Site && !isHeldBack(f)
}

func (w Words) awaitingStream(f *rt.Fiber, operator rt.Site) string {
	switch _, wantsShutdown := f.Blocker().(rt.OpenQueue); {
	case isHeldBack(f):
		return "waits, since the buffer of " + w.Place(operator) + " is full"
	case wantsShutdown || operator == f.ID().Site || hasPrefix(w.Operator(operator), "run", "peel"):
		return "waits in " + w.Quoted(operator)
	}
	return "waits for an element from " + w.Place(operator)
}

func (c *chain) explainStream(f *rt.Fiber, operator rt.Site) *rt.Fiber {
	c.state(f, "")
	if isHeldBack(f) {
		c.suggest("the buffer of "+c.Place(operator)+" is full",
			"a stream gets no further ahead than its slowest consumer allows. Run all its consumers at the same time, as with `zipPar`, or give it a larger buffer.")
		return nil
	}
	if next := c.workerHeldUp(operator); next != nil {
		return next
	}
	hint := "a stream that has no more to say must end, or its consumer must stop it, as with `take` or `interruptWhen`."
	switch name := c.Operator(operator); {
	case hasPrefix(name, "async"):
		hint = "the stream ends only when its callback is told so: call `end` on it, or give it `ZIO.fail(None)`."
	case hasPrefix(name, "toQueue", "toHub", "broadcastedQueues", "distributedWith"):
		hint = "one item says that the stream has ended, and none comes after it. Stop taking there."
	}
	c.suggest(c.Place(operator)+" emits nothing more", hint)
	c.isOpenEnded = true
	return nil
}

// workerHeldUp returns a fiber of an operator that waits for something outside it or, failing that, for room in its buffer.
func (c *chain) workerHeldUp(operator rt.Site) *rt.Fiber {
	workers := slices.DeleteFunc(slices.Clone(c.live), func(f *rt.Fiber) bool {
		return f.ID().Site != operator || c.visited[f] || c.isIdleWorker(f)
	})
	if len(workers) == 0 {
		return nil
	}
	rank := func(f *rt.Fiber) int {
		if c.streamAwaited(f) == operator {
			return math.MaxInt
		}
		return innocence(f)
	}
	return slices.MinFunc(workers, func(a, b *rt.Fiber) int { return cmp.Compare(rank(a), rank(b)) })
}
