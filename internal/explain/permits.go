package explain

import (
	"fmt"

	"github.com/dustin/go-humanize/english"

	rt "zrepl/runtime"
)

func (c *chain) explainLock(f *rt.Fiber, lock *rt.Lock) {
	c.state(f, "")
	if lock.Initialises {
		c.step(c.Span(lock.Site), "%s is initialising it", nameOf(lock.Holder))
		c.circleHints[f] = "an initialiser must not wait for a fiber that uses what it initialises. Move that work into a method."
		return
	}
	c.step(c.Span(lock.Site), "%s holds that lock, taken here", nameOf(lock.Holder))
	if other, ok := lock.Holder.Blocker().(*rt.Lock); ok && other.Holder == f {
		c.circleHints[f] = "have all fibers take their locks in the same order."
	}
}

func (c *chain) explainClaim(f *rt.Fiber, claim *rt.Claim) *rt.Fiber {
	if total := claim.Semaphore.Permits(); claim.Wanted > total {
		c.state(f, fmt.Sprintf(". It has asked for %d, and there are only %d in all", claim.Wanted, total))
		c.suggest("a semaphore has too few permits", "ask for no more permits than the semaphore was made with.")
		return nil
	}
	c.state(f, "")
	held := obstacleTo(claim)
	if held == nil {
		return nil
	}
	switch owner, permits := held.Owner, english.Plural(int(held.Wanted-held.Missing), "permit", ""); {
	case owner.IsDone():
		c.step(c.Span(held.Site), "%s took permits here, and has ended without giving them back", nameOf(owner))
		c.suggest("a permit is never given back", "close the scope that holds the permit, or use `withPermit`.")
		return nil
	case owner == f:
		c.step(c.Span(held.Site), "%s itself holds what it waits for, since it came through here", nameOf(f))
		c.circleHints[f] = "permits are not re-entrant, and neither is `Ref.Synchronized`. Do the inner work without asking again."
	case !c.isMadeBy("Semaphore", claim.Semaphore.Site()):
		c.step(c.Span(held.Site), "it is the turn of %s, which came through here", nameOf(owner))
	case held.Missing > 0:
		c.step(c.Span(held.Site), "%s asked first, and keeps %s of that semaphore while it waits for more", nameOf(owner), permits)
	default:
		c.step(c.Span(held.Site), "%s holds %s of that semaphore, taken here", nameOf(owner), permits)
		if other, ok := owner.Blocker().(*rt.Claim); ok && other.Semaphore != claim.Semaphore {
			c.circleHints[f] = "have all fibers take their permits in the same order."
		} else if ok {
			c.circleHints[f] = "each of these fibers holds permits while it asks for more. Ask for all of them at once, with `withPermits`."
		}
	}
	return held.Owner
}

// obstacleTo returns a claim whose permits another needs. That is one of the same fiber's only if no others would do.
func obstacleTo(claim *rt.Claim) *rt.Claim {
	var own, others *rt.Claim
	left := claim.Semaphore.Permits()
	for held := range claim.Semaphore.Claims() {
		switch {
		case held == claim || held.Missing == held.Wanted:
		case held.Owner == claim.Owner:
			own, left = held, left-held.Wanted
		case others == nil:
			others = held
		}
	}
	if own != nil && (left < claim.Wanted || others == nil) {
		return own
	}
	return others
}
