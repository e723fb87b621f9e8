package runtime

// history is the little that a scheduler remembers of its past, so that a hang can be explained.
// It grows with the number of sites, and not with the length of the run.
type history struct {
	failures []Failed
	made     []uint8 // by site, the promises, queues and hubs, up to two
}

// Failed is a fiber that has ended without a success.
type Failed struct {
	*Fiber
	// Side is 0 for the first fiber that an operator starts, and 1 for any other.
	Side int
}

// Failures returns the latest fiber to fail or be interrupted, of those from each site and side.
func (s *Scheduler) Failures() []Failed { return s.history.failures }

// MadeOnce reports whether just one promise, queue or hub was made at a site.
func (s *Scheduler) MadeOnce(site Site) bool {
	return int(site) < len(s.history.made) && s.history.made[site] == 1
}

func (h *history) noteFailure(f *Fiber) {
	failed := Failed{Fiber: f}
	if f.listener != nil && f.index > 0 { // With no listener, the index is that of an earlier fiber.
		failed.Side = 1
	}
	for i := len(h.failures) - 1; i >= 0; i-- {
		if old := &h.failures[i]; old.Side == failed.Side && old.id.Site == f.id.Site {
			old.Fiber = f
			return
		}
	}
	h.failures = append(h.failures, failed)
}

func (h *history) noteMade(site Site) {
	if missing := int(site) + 1 - len(h.made); missing > 0 {
		h.made = append(h.made, make([]uint8, missing)...)
	}
	h.made[site] = min(h.made[site]+1, 2)
}
