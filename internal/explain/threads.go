package explain

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	rt "zrepl/runtime"
)

// starvedPools returns the pools that have tasks waiting, and the busy threads of each.
func (c *chain) starvedPools() (pools []*rt.ThreadPool, busy map[*rt.ThreadPool][]*rt.Fiber) {
	busy = map[*rt.ThreadPool][]*rt.Fiber{}
	for f := range c.scheduler.Fibers() {
		if pool, isBusy := f.ThreadPool(); isBusy && pool.Backlog > 0 {
			if busy[pool] = append(busy[pool], f); len(busy[pool]) == 1 {
				pools = append(pools, pool)
			}
		}
	}
	return pools, busy
}

// explainSubmission is for a fiber that has yet to get a thread from its executor.
func (c *chain) explainSubmission(f *rt.Fiber) *rt.Fiber {
	if f.Submission().Rejected {
		c.deadEnd(f, "an executor has rejected a fiber",
			"a fiber that is rejected never runs again, and cannot be interrupted. Shut a pool down only after its fibers have ended, and give its queue room for them all.")
		return nil
	}
	c.state(f, "")
	if !c.explainStarvation(f.Submission()) {
		c.suggest("an executor never runs a fiber", "an executor must run each task that it accepts. `shutdownNow` drops those that wait.")
	}
	return nil
}

// explainStarvation ends the chain at a pool whose threads are all stuck while tasks wait, and reports whether there
// is one. Nothing ties a plain task to those who wait for it, so the pool is a likely cause and not a certain one,
// unless it carries a fiber from the same executor as a submission, which may be nil.
func (c *chain) explainStarvation(submission *rt.Submission) bool {
	pools, busy := c.starvedPools()
	if len(pools) == 0 {
		return false
	}
	pool := pools[0]
	for _, other := range pools {
		if carried, ok := busy[other][0].Blocker().(*rt.Submission); ok && submission != nil && carried.Executor == submission.Executor {
			pool = other
		}
	}
	taken := "its only thread is taken"
	if count := len(busy[pool]); count == 2 {
		taken = "both of its threads are taken"
	} else if count > 2 {
		taken = fmt.Sprintf("all %d of its threads are taken", count)
	}
	c.step(c.Span(pool.Site), "%s %s for %s, but %s", english.Plural(pool.Backlog, "task", ""),
		english.PluralWord(pool.Backlog, "waits", "wait"), c.made("pool", pool.Site), taken)
	for _, thread := range busy[pool][:min(len(busy[pool]), maxHoldersOfThreads)] {
		holder := thread.Guest()
		c.visited[holder] = true
		c.step(c.Span(holder.Site()), "%s holds a thread, and %s", c.Introduce(holder), c.Activity(holder))
	}
	c.suggest("a pool of threads is starved",
		"plain code that blocks keeps its thread. Wait with an effect, move the call to `ZIO.attemptBlocking`, or give the work that it waits for another pool.")
	c.isStarved = true
	return true
}

const maxHoldersOfThreads = 3

// keepsAlive returns a pool whose idle threads are all that f, the fiber of a main method that has returned, waits for.
func (c *chain) keepsAlive(f *rt.Fiber) *rt.ThreadPool {
	if f.ID().Number != rt.MainFiber || !f.IsInPlainCode() || c.Operator(f.Site()) != "" {
		return nil
	}
	for thread := range c.scheduler.Fibers() {
		if pool, isBusy := thread.ThreadPool(); pool != nil && !isBusy {
			return pool
		}
	}
	return nil
}
