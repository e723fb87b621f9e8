package explain

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	rt "zrepl/runtime"
)

// poolAwaited returns the queue of the pool that f waits for, either to borrow an item or to close it.
func poolAwaited(f *rt.Fiber) (pool *rt.Queue, isClosing bool) {
	switch blocker := f.Blocker().(type) {
	case *rt.Fiber:
		// A get leaves its wait to a hidden fiber.
		if queue, ok := blocker.Blocker().(rt.EmptyQueue); ok && blocker.Role() == rt.RoleWorker && blocker.ID().Site == f.Site() {
			pool = queue.Queue
		}
	case rt.EmptyQueue:
		pool = blocker.Queue
	case rt.OpenQueue:
		pool, isClosing = blocker.Queue, true
	}
	if pool == nil || pool.Loans() == nil {
		return nil, false
	}
	return pool, isClosing
}

func (w Words) awaitingPool(pool *rt.Queue, isClosing bool) string {
	name := w.made("pool", pool.Loans().Made)
	if isClosing {
		return "is closing " + name + ", and waits for its items to come back"
	}
	return "waits for an item from " + name
}

// explainPool returns a fiber that has one of the pool's items. That is f itself only if no other has one.
func (c *chain) explainPool(f *rt.Fiber, pool *rt.Queue, isClosing bool) *rt.Fiber {
	if hidden, ok := f.Blocker().(*rt.Fiber); ok {
		c.visited[hidden] = true
	}
	loans := pool.Loans().All()
	if len(loans) == 0 {
		return c.explainBarePool(f, isClosing)
	}
	c.state(f, fmt.Sprintf(". The pool has lent %s, and has no other", english.Plural(len(loans), "item", "")))
	loan := loans[max(0, slices.IndexFunc(loans, func(l rt.Loan) bool { return l.Borrower != f && !l.Borrower.IsDone() }))]
	switch {
	case loan.Borrower != f && !loan.Borrower.IsDone():
		c.step(c.Span(loan.Site), "%s has one, borrowed here", nameOf(loan.Borrower))
		if other, _ := poolAwaited(loan.Borrower); other == pool && !isClosing {
			c.circleHints[f] = "each of these fibers keeps an item while it asks for another. Make the pool larger, or give one back before the next `get`."
		} else if other != nil && !isClosing {
			c.circleHints[f] = "have all fibers borrow from the pools in the same order."
		}
		return loan.Borrower
	case loan.Borrower == f:
		c.step(c.Span(loan.Site), "%s itself borrowed one here, in a scope that is still open", nameOf(f))
	default:
		c.step(c.Span(loan.Site), "%s borrowed one here and has ended, but the scope that it borrowed in is still open", nameOf(loan.Borrower))
	}
	if isClosing {
		c.suggest("a pool is closed before its items are given back", "close the scope of each `get` before that of the pool.")
	} else {
		c.suggest("a pool is exhausted", "an item goes back only when the scope of its `get` closes. Write `ZIO.scoped(pool.get.flatMap(use))`.")
	}
	return nil
}

// explainBarePool explains a wait for a pool that has lent nothing.
func (c *chain) explainBarePool(f *rt.Fiber, isClosing bool) *rt.Fiber {
	if isClosing {
		c.deadEnd(f, "a pool never finishes closing", "an item is still being acquired or released, or the last one was invalidated and given back while the pool was closing.")
	} else {
		c.deadEnd(f, "a pool has no item to lend", "its size is zero, or the effect that acquires an item does not end.")
	}
	c.isOpenEnded = true
	return nil
}
