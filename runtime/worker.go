package runtime

import (
	"errors"
	"iter"
	"slices"
)

// ErrStuck is what Run returns when no fiber can ever run again.
var ErrStuck = errors.New("no fiber can run")

// A worker is a coroutine that gives fibers their turns. One is enough until plain code blocks in the middle of
// a step. That worker then keeps its Go stack for the blocked fiber, and another takes over.
type worker struct {
	scheduler *Scheduler
	resume    func() (struct{}, bool)
	stop      func()
	yield     func(struct{}) bool
}

type workers struct {
	active     *worker // who should be running; nil when Run should return
	all, spare []*worker
	holding    map[*Fiber]*worker // of each fiber that is in plain code
}

// closed unwinds the plain code of a fiber that was still blocked when its scheduler was closed.
type closed struct{}

// Run gives fibers turns until the condition holds, which it tests between turns. It returns ErrStuck if that
// can never be, or the Host's error if a fiber met one. It can be called again after either.
func (s *Scheduler) Run(until func() bool) error {
	s.until, s.err, s.routineEnd = until, nil, 0
	s.startTicking()
	defer s.stopTicking()
	for s.active = s.hire(); s.active != nil; {
		s.active.resume()
	}
	return s.err
}

// IsAborted reports whether an error or a Halt has ended the run. What the current turn still does is only unwinding.
func (s *Scheduler) IsAborted() bool { return s.err != nil }

// Close releases the scheduler's goroutines. Fibers that are still live take no further step.
func (s *Scheduler) Close() {
	for _, w := range slices.Backward(s.all) {
		w.stop()
	}
	s.workers = workers{}
	s.closeTicker()
}

func (s *Scheduler) hire() *worker {
	if last := len(s.spare) - 1; last >= 0 {
		w := s.spare[last]
		s.spare = s.spare[:last]
		return w
	}
	w := &worker{scheduler: s}
	w.resume, w.stop = iter.Pull(func(yield func(struct{}) bool) {
		w.yield = yield
		for w.scheduler.work(w) {
		}
	})
	s.all = append(s.all, w)
	return w
}

// work gives turns until a step panics or the worker changes hands, and reports whether the worker is still wanted.
// It first completes the turn that the last panic cut short.
func (s *Scheduler) work(w *worker) (wanted bool) {
	defer func() {
		switch thrown := recover(); {
		case thrown == nil || thrown == closed{}:
		case s.current == nil:
			panic(thrown)
		default:
			s.recoverStep(s.current, thrown)
			wanted = true
		}
	}()
	if f := s.current; f != nil {
		f.run(f.next)
		s.endTurn()
	}
	for {
		f := s.giveTurns()
		if s.active = nil; f != nil {
			s.active = s.holding[f]
		}
		s.spare = append(s.spare, w)
		if resumed := w.yield(struct{}{}); !resumed || w.scheduler != s {
			return resumed
		}
	}
}

// recoverStep arranges for f to carry on its turn with a cause. After an error it drops its frames,
// so that it ends without running any more of the program.
func (s *Scheduler) recoverStep(f *Fiber, thrown any) {
	cause, err := s.host.Recover(f, thrown)
	if err != nil {
		s.abort(err)
		f.frames, f.top = f.frames[:0], 0
	}
	f.next = Raise(cause)
}

// Abandon is for the Host's Recover. It drops all that the fiber had left to do, finalizers included, and has it
// go on with something else, masked.
func (f *Fiber) Abandon(instead func(f *Fiber) Next) {
	f.frames, f.top = f.frames[:0], 0
	f.setStatus(false, f.site)
	f.Push(always(func(f *Fiber, _ Value, _ Next) Next { return instead(f) }), Value{})
}

// Block is Park for plain code, in the middle of a step: it returns the Next given to Resume.
// Other fibers run meanwhile. Signals stay in the inbox until the step is over.
func (f *Fiber) Block(blocker Blocker) Next {
	f.inPlainCode = true // so that the observer sees what kind of wait this is
	f.waitOn(blocker)
	return f.switchAway()
}

// IsInPlainCode reports whether the fiber is in the middle of a step, in Block, Pause or Spin.
func (f *Fiber) IsInPlainCode() bool { return f.inPlainCode }

// Unblock ends the Block that f is in, if any, making it return next. It reports whether there was one.
func (f *Fiber) Unblock(next Next) bool {
	if !f.inPlainCode {
		return false
	}
	if f.blocker != nil {
		f.blocker.Cancel(f)
	}
	f.Resume(next)
	return true
}

// Pause lets other fibers run in the middle of a step. It returns unit, or the Next given to Unblock.
func (f *Fiber) Pause() Next {
	f.scheduler.ready.recall()
	f.Resume(Return(Unit()))
	return f.switchAway()
}

// Spin is Pause for plain code that has computed for about as long as a full turn takes.
func (f *Fiber) Spin() Next {
	old := f.stamp()
	f.scheduler.steps += stepsPerTurn
	f.restamp(old)
	f.giveWay(Return(Unit()))
	return f.switchAway()
}

func (f *Fiber) switchAway() Next {
	s, own, old := f.scheduler, f.scheduler.active, f.stamp()
	if s.holding == nil {
		s.holding = map[*Fiber]*worker{}
	}
	f.inPlainCode, s.holding[f] = true, own
	s.endTurn()
	s.active = s.hire()
	if !own.yield(struct{}{}) {
		panic(closed{})
	}
	delete(s.holding, f)
	f.inPlainCode = false
	f.marks &^= waking
	// The step that goes on is not a new one, and a signal that came meanwhile is read right after it.
	if s.chooser != nil || f.inbox != nil {
		s.endBudget()
	}
	f.restamp(old)
	return f.next
}

// BlockOn is WaitFor for plain code, in the middle of a step.
func (f *Fiber) BlockOn(other *Fiber) Next {
	other.awaiters.Add(f)
	return f.Block(other)
}

// BreakStep lets an unread interrupt land in the middle of plain code that spins or blocks, which ZIO cannot do.
// Masked code is left alone. Call it between turns.
func (f *Fiber) BreakStep() {
	if f.inPlainCode && f.isOpen() && f.inbox != nil {
		f.Unblock(Next{})
		f.readSignals()
		f.next = f.Deliver()
	}
}
