package runtime

import (
	"math"
	"slices"
)

// A search makes very many short runs, most of whose steps repeat those of the run before.

// Events returns how many events there have been since an observer was set.
func (s *Scheduler) Events() int64 { return s.events }

// KeepEvents drops all events but those of some kinds.
func (s *Scheduler) KeepEvents(kinds ...EventKind) {
	s.unwanted = math.MaxUint32
	for _, kind := range kinds {
		s.unwanted &^= 1 << kind
	}
}

// SkipEvents keeps events from the observer until the one that brings Events to a count.
func (s *Scheduler) SkipEvents(until int64) { s.wantedEvent = until }

// GoesOn reports whether a ready fiber only had its last turn cut short, so that a longer one would have done the same.
func (s *Scheduler) GoesOn(f *Fiber) bool { return f == s.leader && f.inbox == nil }

// Lengthen is for Choose. It adds steps and switch points to the turn of the fiber that is chosen, for as long as it GoesOn.
func (s *Scheduler) Lengthen(steps int) { s.extraSteps = int16(steps) }

// Leftovers is what one scheduler leaves to the next: spare memory, and a goroutine whose stack has grown.
type Leftovers struct {
	activities []*activity
	worker     *worker
}

// Leave takes the leftovers of a scheduler that is about to be closed.
func (s *Scheduler) Leave() Leftovers {
	if len(s.holding) == 0 { // Plain code has yet to unwind, and may look at its fiber.
		s.spareLiveFibers()
	}
	for _, spare := range s.spares.atHand {
		clear(spare.registers) // A fingerprint may read one before it is set, and must not find this run's objects.
	}
	left := Leftovers{activities: s.spares.atHand}
	if s.spares.atHand = nil; len(s.spare) > 0 {
		left.worker = s.hire()
		s.all = slices.DeleteFunc(s.all, func(w *worker) bool { return w == left.worker })
	}
	return left
}

// spareLiveFibers takes the memory of the fibers of a run that was dropped before its end.
func (s *Scheduler) spareLiveFibers() {
	var room [16]*Fiber
	live := slices.AppendSeq(room[:0], s.Roots())
	for i := 0; i < len(live); i++ {
		live = slices.AppendSeq(live, live[i].Children())
	}
	for _, f := range live {
		*f.activity = activity{stack: stack{frames: f.frames[:0], registers: f.registers}}
		f.retire()
	}
	s.roots = ring{}
}

// Reuse hands leftovers to a scheduler that has not run yet.
func (s *Scheduler) Reuse(left Leftovers) {
	s.spares.atHand = append(left.activities, s.spares.atHand...)
	if w := left.worker; w != nil {
		w.scheduler, s.all, s.spare = s, append(s.all, w), append(s.spare, w)
	}
}

// Discard releases leftovers that no scheduler will use.
func (l *Leftovers) Discard() {
	if l.worker != nil {
		l.worker.stop()
	}
	*l = Leftovers{}
}
