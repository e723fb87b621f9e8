package runtime

import "time"

// Config sets up a Scheduler. The zero Config runs Go functions in the default order, without waiting.
type Config struct {
	Host     Host
	Chooser  Chooser
	Observer Observer
	// Paced makes sleeps take real time. Otherwise the clock jumps from one deadline to the next.
	Paced bool
	// Start is the date at which an unpaced clock starts.
	Start time.Time
}

// Scheduler runs fibers, one at a time. Only Post may be called from another goroutine.
type Scheduler struct {
	host     Host
	chooser  Chooser
	searcher Searcher // the chooser, if it is one
	observer Observer
	events   int64

	ready      Ready
	roots      ring
	current    *Fiber
	lastNumber int32
	rootScope  Scope
	shutDown   bool
	joined     joinedSignals

	steps   int64  // including the current fiber's unused budget
	granted int32  // the budget that the current turn began with
	leader  *Fiber // the fiber whose last turn was cut short, if no other has run since
	streak  int32  // the steps it has taken without a pause
	forks   int32  // and the forks

	until func() bool
	err   error

	clock
	outside
	workers
	spareActivities []*activity
	noActivity      activity
}

// New returns a scheduler with no fibers. Close it when done.
func New(config Config) *Scheduler {
	s := &Scheduler{
		host:       config.Host,
		observer:   config.Observer,
		lastNumber: MainFiber,
		clock:      newClock(config),
	}
	if s.SetChooser(config.Chooser); s.host == nil {
		s.host = goHost{}
	}
	s.arrived = make(chan struct{}, 1)
	return s
}

// SetObserver replaces the observer, which may be nil.
func (s *Scheduler) SetObserver(observer Observer) { s.observer = observer }

// SetChooser replaces the chooser, which may be nil.
func (s *Scheduler) SetChooser(chooser Chooser) {
	s.chooser = chooser
	s.searcher, _ = chooser.(Searcher)
}

// Ready returns the fibers that can take a step.
func (s *Scheduler) Ready() *Ready { return &s.ready }

// Steps returns how many steps all fibers have taken.
func (s *Scheduler) Steps() int64 {
	if s.current != nil {
		return s.steps - int64(s.current.budget)
	}
	return s.steps
}

// pick returns the fiber that gets the next turn, letting time pass if it must, or nil if Run should return.
func (s *Scheduler) pick() *Fiber {
	for {
		s.runPosted()
		if s.err != nil || s.until() {
			return nil
		}
		if s.ready.Len() > 0 {
			break
		}
		if !s.idle() {
			s.err = ErrStuck
		}
	}
	s.passBusyTime()
	index := 0
	if s.chooser != nil {
		index = s.chooser.Choose(&s.ready)
	}
	f := s.ready.take(index)
	f.queued = false
	return f
}

func (s *Scheduler) beginTurn(f *Fiber) {
	if f != s.leader {
		s.streak, s.forks = 0, 0
	}
	s.current, s.leader = f, nil
	s.granted = stepsPerTurn - s.streak
	if s.chooser != nil {
		s.granted = 1
	}
	f.budget = s.granted
	s.steps += int64(s.granted)
}

// endBudget makes the current fiber come back to the scheduler before its next step.
func (s *Scheduler) endBudget() {
	s.steps -= int64(s.current.budget)
	s.granted -= s.current.budget
	s.current.budget = 0
}

func (s *Scheduler) endTurn() {
	s.endBudget()
	s.current = nil
}

// preempt requeues a fiber that is out of budget: in first place, unless it has had its full share of steps.
func (s *Scheduler) preempt(f *Fiber) {
	if s.streak += s.granted; s.streak >= stepsPerTurn {
		f.keepRoom()
		f.Resume(f.next)
		return
	}
	s.leader = f
	s.enqueueFirst(f)
}

func (s *Scheduler) enqueue(f *Fiber) {
	if !f.queued {
		f.queued = true
		s.ready.addLast(f)
	}
}

func (s *Scheduler) enqueueFirst(f *Fiber) {
	f.queued = true
	s.ready.addFirst(f)
}
