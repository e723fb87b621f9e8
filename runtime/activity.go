package runtime

import "sync"

// activity is the part of a fiber that it needs only while it lives. Most fibers are short-lived and fresh memory
// is what a fork costs, so this part is reused. Fibers that are done share an empty one, which never changes.
//
// It fills an allocation of 256 bytes exactly, as a Fiber fills one of 96.
type activity struct {
	stack
	firstFrames [3]frame // enough for many fibers, and so worth sparing them an allocation

	inbox  *Cause // the signals that the fiber has not read, joined by Then
	unread int32  // how many they are, since one may be a Then itself

	index    int32 // among the fibers that its listener started
	listener exitListener
	blocker  Blocker
	awaiters WaitList

	parent   *Fiber
	links    [2]links // by membership
	children ring
}

// spares are the activities that are kept for reuse. Beyond two batches they go onto a shelf, where the next wave
// of fibers finds them unless the collector comes first.
type spares struct {
	atHand  []*activity
	shelf   *sync.Pool // of *spareBatch
	shelved int        // the most batches that it can still hold
}

const (
	batchSize      = 512
	maxSpareFrames = 32
)

type spareBatch [batchSize]*activity

func (s *spares) take() *activity {
	if len(s.atHand) == 0 {
		s.restock()
	}
	last := len(s.atHand) - 1
	spare := s.atHand[last]
	s.atHand = s.atHand[:last]
	return spare
}

func (s *spares) restock() {
	if s.shelved > 0 {
		if batch, ok := s.shelf.Get().(*spareBatch); ok {
			s.shelved--
			s.atHand = append(s.atHand, batch[:]...)
			return
		}
		s.shelved = 0
	}
	fresh := new(activity)
	fresh.frames = fresh.firstFrames[:0]
	s.atHand = append(s.atHand, fresh)
}

func (s *spares) shelve() {
	if s.shelf == nil {
		s.shelf = new(sync.Pool)
	}
	rest := len(s.atHand) - batchSize
	s.shelf.Put(new(spareBatch(s.atHand[rest:])))
	s.shelved++
	s.atHand = s.atHand[:rest]
}

// borrowRegisters gives a fiber that has no registers some that are not in use, if any are close by: those of the
// last fiber that lacked them, or of the last that ended. So fibers that only wait, however many, hold none.
func (f *Fiber) borrowRegisters() {
	s := f.scheduler
	var lender *activity
	if last := s.lastBorrower; last != nil && last.state == stateWaiting && last.top == 0 && !last.inPlainCode {
		lender = last.activity
	} else if spares := s.spares.atHand; len(spares) > 0 {
		lender = spares[len(spares)-1]
	}
	if s.lastBorrower = f; lender != nil {
		f.registers, lender.registers = lender.registers, nil
	}
}

// retire takes the activity of a fiber that is done, and that is therefore in no list and has no frames.
// One with a large stack is not kept.
func (f *Fiber) retire() {
	s, used := f.scheduler, f.activity
	f.activity = &s.noActivity
	if cap(used.frames) > maxSpareFrames || len(used.registers) > 2*maxSpareFrames {
		return
	}
	used.inbox, used.unread, used.index = nil, 0, 0
	if s.spares.atHand = append(s.spares.atHand, used); len(s.spares.atHand) >= 2*batchSize {
		s.spares.shelve()
	}
}
