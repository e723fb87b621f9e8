package runtime

import "iter"

// Semaphore hands out permits in order of asking, so a large request holds back the smaller ones behind it.
type Semaphore struct {
	site               Site
	permits, available int64
	// claims is the head of a ring in order of arrival. Those before unmet have all their permits.
	claims  Claim
	unmet   *Claim
	waiting int
	spare   *Claim // retired claims, kept for reuse and linked by next
}

// Claim is a request for permits. It collects them as they become free, and keeps them until it is released.
// It is the Blocker of a fiber that waits for the rest.
type Claim struct {
	Semaphore       *Semaphore
	Owner           *Fiber
	Site            Site
	Wanted, Missing int64

	previous, next *Claim
}

// NewSemaphore returns a semaphore, made where f is, with all its permits free.
func NewSemaphore(f *Fiber, permits int64) *Semaphore {
	s := Announce(f, &Semaphore{site: f.site, permits: permits, available: permits})
	s.claims.previous, s.claims.next, s.unmet = &s.claims, &s.claims, &s.claims
	return s
}

// Site returns where the semaphore was made.
func (s *Semaphore) Site() Site { return s.site }

// Permits returns how many permits the semaphore was made with.
func (s *Semaphore) Permits() int64 { return s.permits }

// Claims yields the claims that hold permits or wait for them, oldest first.
func (s *Semaphore) Claims() iter.Seq[*Claim] {
	return func(yield func(*Claim) bool) {
		for c := s.claims.next; c != &s.claims && yield(c); {
			c = c.next
		}
	}
}

// Available returns the number of free permits.
func (s *Semaphore) Available(f *Fiber) int64 {
	f.Touch(Read, s)
	return s.available
}

// Awaiting returns the number of claims that still miss permits.
func (s *Semaphore) Awaiting(f *Fiber) int {
	f.Touch(Read, s)
	return s.waiting
}

// Claim asks for a positive number of permits. The claim must be released exactly once.
func (s *Semaphore) Claim(f *Fiber, permits int64) *Claim {
	f.Touch(Wrote, s)
	c := s.spare
	if c == nil {
		c = &Claim{Semaphore: s}
	}
	s.spare = c.next
	granted := min(permits, s.available)
	s.available -= granted
	c.Owner, c.Site, c.Wanted, c.Missing = f, f.site, permits, permits-granted
	c.previous, c.next = s.claims.previous, &s.claims
	c.previous.next, s.claims.previous = c, c
	if c.Missing > 0 {
		if s.waiting++; s.waiting == 1 {
			s.unmet = c
		}
	}
	return c
}

// Await makes the owner wait until the claim has all its permits.
func (c *Claim) Await() Next {
	if c.Owner.Touch(Read, c.Semaphore); c.Missing == 0 {
		return Return(Unit())
	}
	return c.Owner.Park(c)
}

// Cancel has nothing to withdraw: as in ZIO, the claim keeps its place until a finalizer releases it.
func (c *Claim) Cancel(owner *Fiber) *Effect {
	owner.Touch(Read, c.Semaphore)
	return nil
}

// Release withdraws the claim, and passes the permits that it had collected to those that wait.
func (c *Claim) Release(f *Fiber) {
	s := c.Semaphore
	f.Touch(Wrote, s)
	if c.Missing > 0 {
		if s.waiting--; s.unmet == c {
			s.unmet = c.next
		}
	}
	c.previous.next, c.next.previous = c.next, c.previous
	s.available += c.Wanted - c.Missing
	s.distribute()
}

// retire releases a claim that nothing refers to any more.
func (c *Claim) retire(f *Fiber) {
	c.Release(f)
	c.Owner, c.next, c.Semaphore.spare = nil, c.Semaphore.spare, c
}

func (s *Semaphore) distribute() {
	for s.waiting > 0 && s.available > 0 {
		c := s.unmet
		granted := min(c.Missing, s.available)
		s.available -= granted
		if c.Missing -= granted; c.Missing > 0 {
			return
		}
		s.waiting--
		s.unmet = c.next
		if c.Owner.blocker == Blocker(c) {
			c.Owner.Resume(Return(Unit()))
		}
	}
}

// WithPermits runs body once it has the permits, and releases them however it ends. It has the frames of
// acquireReleaseWith, and the wait is part of the use.
func (s *Semaphore) WithPermits(f *Fiber, permits int64, body *Effect) Next {
	outer := f.Mask()
	c := s.Claim(f, permits)
	if f.Push(releaseClaim, Of(c)); !f.EnterRegion(outer.Interruptible) {
		return f.Deliver()
	}
	if c.Missing == 0 {
		return Run(body)
	}
	f.Push(runHeld, body.Value())
	return f.Park(c)
}

var releaseClaim = always(func(f *Fiber, claim Value, result Next) Next {
	claim.Ref().(*Claim).retire(f)
	return f.Repeat(result)
})
