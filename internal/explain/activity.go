package explain

import (
	"fmt"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	rt "zrepl/runtime"
)

// Rest is the Blocker of a main fiber that lets others run between two top-level statements.
type Rest interface{ Resting() }

// Activity says what a live fiber is doing, as in "sleeps for 1s".
func (w Words) Activity(f *rt.Fiber) string {
	if pool, isClosing := poolAwaited(f); pool != nil {
		return w.awaitingPool(pool, isClosing)
	}
	if operator := w.streamAwaited(f); operator != 0 {
		return w.awaitingStream(f, operator)
	}
	operator := w.Quoted(f.Site())
	switch submission := f.Submission(); {
	case f.IsSpareThread():
		return "waits for a task"
	case submission != nil && submission.Rejected:
		return "was rejected by its executor"
	case submission != nil && f.HasUnreadSignal():
		return "needs a thread of its executor to see that it was interrupted"
	case submission != nil:
		return "waits for a thread of its executor"
	}
	switch blocker := f.Blocker().(type) {
	case *rt.Submission:
		return "runs " + nameOf(blocker.Fiber)
	case nil:
		if f.IsInPlainCode() {
			return "is busy in plain code"
		}
		return "is running"
	case *rt.Fiber:
		return w.awaiting(f, bodyOf(blocker))
	case *rt.Timer:
		left := roughly(blocker.Deadline() - f.Scheduler().LogicalTime())
		if f.IsInPlainCode() {
			return "blocks its thread for " + left
		}
		return "sleeps for " + left
	case rt.Quiet:
		return "waits in " + operator + " for the others to wait"
	case rt.Never:
		return "waits for ever in " + operator
	case *rt.Promise:
		switch thing := w.promised(blocker); {
		case blocker.Source != nil && blocker.Source.Role() == rt.RoleTest:
			return w.awaiting(f, blocker.Source)
		case blocker.Source != nil:
			return "waits for a memoized effect, which " + nameOf(blocker.Source) + " runs"
		case blocker.IsAlarm:
			return "sleeps on the TestClock"
		case thing != "":
			return "waits for " + w.made(thing, blocker.Site)
		}
	case *rt.Claim:
		if !w.isMadeBy("Semaphore", blocker.Semaphore.Site()) {
			return "waits for its turn in " + operator
		}
		return fmt.Sprintf("waits for %s of %s", english.Plural(int(blocker.Missing), "permit", ""), w.made("semaphore", blocker.Semaphore.Site()))
	case *rt.Lock:
		if blocker.Initialises {
			return "blocks its thread until an object or a lazy val is initialised"
		}
		return "blocks its thread in " + operator + " until a lock is free"
	case rt.EmptyQueue:
		return "waits for an item from " + w.queue(blocker.Queue)
	case rt.FullQueue:
		return "waits for room in " + w.queue(blocker.Queue)
	case rt.OpenQueue:
		return "waits for the shutdown of " + w.queue(blocker.Queue)
	case *rt.Callback:
		return "waits for the callback of " + operator
	case *rt.Retry:
		return "waits to retry a transaction"
	case *rt.Race:
		if blocker.Right.Role() == rt.RoleTimer {
			return "waits in " + operator + " for the effect or the timer"
		}
		return "waits in " + operator + " for a winner"
	case *rt.Contest:
		return "waits in " + operator + " for a winner"
	case *rt.Parallel:
		return "waits in " + operator + " for its branches"
	case Rest:
		return "lets other fibers run"
	case interface{ Service() string }:
		return "waits for a layer to provide " + blocker.Service()
	}
	if f.IsInPlainCode() {
		return "blocks its thread in " + operator
	}
	return "waits in " + operator
}

// bodyOf passes over the fiber that runs the aspects of a test, while that only waits for the test's body.
func bodyOf(f *rt.Fiber) *rt.Fiber {
	if outcome, ok := f.Blocker().(*rt.Promise); ok && f.Role() == rt.RoleTest && outcome.Source != nil && outcome.Source.Role() == rt.RoleTest {
		return outcome.Source
	}
	return f
}

func (w Words) awaiting(f, other *rt.Fiber) string {
	switch {
	case f.IsWindingDown() && other.Parent() == f:
		return "waits for its child, " + nameOf(other) + ", to stop"
	case f.IsWindingDown():
		return "waits for " + nameOf(other) + " to stop"
	case other.Role() == rt.RoleTest:
		return "waits for the test that " + nameOf(other) + " runs"
	case other.FirstSignal() != nil:
		return fmt.Sprintf("waits in %s for %s to stop", w.Quoted(f.Site()), nameOf(other))
	}
	return fmt.Sprintf("waits in %s for %s", w.Quoted(f.Site()), nameOf(other))
}

// promised names what the program made, when it made a promise. That is nothing for one that an operator keeps to itself.
func (w Words) promised(p *rt.Promise) string {
	switch {
	case w.isMadeBy("Promise", p.Site):
		return "promise"
	case w.isMadeBy("CountdownLatch", p.Site):
		return "latch"
	case w.isMadeBy("CyclicBarrier", p.Site):
		return "barrier"
	}
	return ""
}

// isMadeBy reports whether the program calls a companion's make at a site.
func (w Words) isMadeBy(companion string, site rt.Site) bool {
	span := w.Span(site)
	if span.File == nil || !hasPrefix(w.Operator(site), "make") {
		return false
	}
	receiver := strings.TrimRight(span.File.Text[:span.Start], ". \t\r\n")
	return strings.HasSuffix(strings.TrimSuffix(receiver, ".unsafe"), companion)
}

func (w Words) queue(q *rt.Queue) string {
	if q.Hub() != nil {
		return w.made("hub", q.Hub().Site())
	}
	return w.made("queue", q.Site())
}

func (w Words) made(thing string, site rt.Site) string {
	if line := w.OnLine(site); line != "" {
		return "the " + thing + " made" + line
	}
	return "a " + thing
}

// roughly leaves out the nanoseconds that the real clock adds to a long wait.
func roughly(d time.Duration) string {
	if d > time.Second {
		d = d.Round(time.Millisecond)
	}
	return Duration(d)
}
