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
	watched  bool // there is a chooser or an observer
	events   int64

	unwanted    uint32 // a bit for each kind of event that is neither heard nor counted
	wantedEvent int64  // the first that the observer hears
	extraSteps  int16  // that the chooser has added to the turn that it chose
	variant     int    // of the current turn
	// acted is set if the current turn has made a shared action, the last of them when Steps was actedAt,
	// and actedPlainly if one of them was on plain data or the console.
	acted, actedPlainly bool
	splitsPlainCode     bool
	actedAt             int64
	relays              map[*Fiber]*relay

	ready      Ready
	roots      ring
	current    *Fiber
	lastNumber int32
	scopes     Scopes
	shutDown   bool
	watchdog   *Effect
	recent     recentCauses
	history    history
	dispatch   *dispatch // nil until a fiber may need a thread of an executor

	steps    int64  // including the current fiber's unused budget
	granted  int16  // the budget that the current turn began with
	leader   *Fiber // the fiber whose last turn was cut short, if no other has run since
	streak   int16  // the steps it has taken without a pause
	forks    int32  // and the forks
	shareEnd int64  // the step count at which the fibers that were set aside come back

	until func() bool
	err   error
	// routineEnd is the step count up to which the next turn is simply that of the first ready fiber.
	routineEnd int64

	awaitingQuiet WaitList

	clock
	outside
	workers
	spares       spares
	noActivity   activity
	lastBorrower *Fiber // of registers
}

// New returns a scheduler with no fibers. Close it when done.
func New(config Config) *Scheduler {
	s := &Scheduler{
		host:       config.Host,
		observer:   config.Observer,
		lastNumber: MainFiber,
	}
	s.configure(config)
	if s.SetChooser(config.Chooser); s.host == nil {
		s.host = goHost{}
	}
	s.arrived = make(chan struct{}, 1)
	return s
}

// SetObserver replaces the observer, which may be nil.
func (s *Scheduler) SetObserver(observer Observer) {
	s.observer, s.watched = observer, observer != nil || s.chooser != nil
}

// Chooser returns the chooser, or nil.
func (s *Scheduler) Chooser() Chooser { return s.chooser }

// SetChooser replaces the chooser, which may be nil.
func (s *Scheduler) SetChooser(chooser Chooser) {
	s.chooser, s.routineEnd, s.variant = chooser, 0, 0
	s.watched = chooser != nil || s.observer != nil
	s.ready.recall()
	s.searcher, _ = chooser.(Searcher)
	s.splitsPlainCode = chooser != nil && s.searcher == nil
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

// SkipCondition is for the condition of Run, which may call it to be spared until the fibers have taken so many steps.
// It is still tested when no fiber is ready, when a main fiber has ended, and after a Post.
// Any step may call SkipCondition(0) to have it tested after the turn.
func (s *Scheduler) SkipCondition(untilSteps int64) { s.routineEnd = untilSteps }

// abort makes Run return an error after the current turn.
func (s *Scheduler) abort(err error) { s.err, s.routineEnd = err, 0 }

// giveTurns runs fibers until Run should return, which gives nil, or until a turn has begun for one that is in plain code.
func (s *Scheduler) giveTurns() *Fiber {
	for {
		var f *Fiber
		if s.steps < s.routineEnd && s.ready.count > 0 && !s.anyPosted.Load() {
			f = s.ready.takeFirst()
		} else if f = s.pick(); f == nil {
			return nil
		} else if s.dispatch != nil {
			s.dispatch.beforeTurn(s, f)
		}
		f.queued = false
		if s.beginTurn(f); f.inPlainCode {
			return f
		}
		f.takeTurn()
		s.endTurn()
	}
}

// pick returns the fiber that gets the next turn, letting time pass if it must, or nil if Run should return.
func (s *Scheduler) pick() *Fiber {
	if s.headStartTurns > 0 {
		s.spendHeadStart()
	}
	if s.dispatch != nil {
		s.dispatch.afterTurn(s)
	}
	for {
		if s.runPosted(); s.searcher != nil && s.ready.Len() == 0 {
			s.searcher.Idle()
		}
		if s.routineEnd = 0; s.err != nil || s.until() {
			return nil
		}
		if s.ready.Len() > 0 {
			break
		}
		if !s.idle() {
			s.err = ErrStuck
		}
	}
	// A search waits for an idle moment, which orders all that came before, unless a fiber spins so that none comes.
	if spins := s.passBusyTime(); spins || s.searcher == nil {
		s.wakeQuiet()
	}
	if s.ready.count == 0 || s.steps >= s.shareEnd {
		s.ready.recall()
	}
	if s.chooser == nil {
		s.routineEnd = min(s.routineEnd, s.stretchEnd)
		if s.headStartTurns > 0 {
			s.routineEnd = 0
		} else if len(s.ready.aside) > 0 {
			s.routineEnd = min(s.routineEnd, s.shareEnd)
		}
		return s.ready.takeFirst()
	}
	choice := s.chooser.Choose(&s.ready)
	s.routineEnd, s.variant, s.acted, s.actedPlainly = 0, choice.Variant, false, false
	return s.ready.take(choice.Index)
}

func (s *Scheduler) beginTurn(f *Fiber) {
	if f != s.leader {
		s.streak, s.forks = 0, 0
	}
	granted := stepsPerTurn - s.streak
	if s.chooser != nil {
		granted, s.extraSteps = 1+s.extraSteps, 0
	}
	s.current, s.leader = f, nil
	s.granted, f.budget = granted, granted
	s.steps += int64(granted)
}

// endBudget makes the current fiber come back to the scheduler before its next step.
func (s *Scheduler) endBudget() { s.limitBudget(0) }

func (s *Scheduler) limitBudget(steps int16) {
	unused := s.current.budget - steps
	s.current.budget = steps
	s.steps -= int64(unused)
	s.granted -= unused
}

func (s *Scheduler) endTurn() {
	f := s.current
	s.steps -= int64(f.budget)
	s.current, f.budget = nil, 0
}

// preempt requeues a fiber that is out of budget: in first place, unless it has had its full share of steps.
func (s *Scheduler) preempt(f *Fiber) {
	if s.streak += s.granted; s.streak >= stepsPerTurn {
		f.keepRoom()
		f.giveWay(f.next)
		return
	}
	s.leader = f
	s.enqueueFirst(f)
}

func (s *Scheduler) enqueue(f *Fiber) {
	if !f.queued {
		f.queued = true
		s.ready.makeRoom()
		s.ready.putLast(f)
	}
}

func (s *Scheduler) enqueueFirst(f *Fiber) {
	f.queued = true
	s.ready.addFirst(f)
}
