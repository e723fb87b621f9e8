package explore

import (
	"cmp"
	"runtime"
	"sync/atomic"

	"zrepl/internal/session"
)

const (
	// runsPerBudget is how many of the longest runs fit in the budget.
	runsPerBudget = 16
	// A batch of runs is made at once. Its size depends on nothing but the runs before it, and so neither does the report.
	maxBatch      = 256
	stepsPerBatch = 500_000
	// stepsAlone is how much is done before further workers are worth loading the program for.
	stepsAlone = 50_000
	// runOverhead is what starting a run costs, in steps, and comparisonsPerStep what analysing one does.
	runOverhead        = 30
	comparisonsPerStep = 32
	// With a spinning fiber, a chain of runs that each reverse a race of the last has no end. One is taken to be
	// such once it is longer than minChain and has used its share of the budget, if its runs keep changing in length.
	minChain        = 200
	chainsPerBudget = 20
	// budgetPerTreeStep bounds the memory for the tree. One that outgrows that has more runs waiting than the budget would pay for.
	budgetPerTreeStep = 3
)

// mode holds the precautions that a search takes once it has seen a need for them.
type mode struct {
	// cautious assumes that a step may touch anything once it has lost its race, until it has been run so. A step that
	// touched more than was planned may have been taken to cover runs that it does not.
	cautious bool
	// splitsLooks follows a race with a signal; see look.go.
	splitsLooks bool
}

// search is the state of one Explore.
type search struct {
	options Options
	stopped atomic.Bool
	crew    crew

	limit          Limit
	coverage       Coverage
	runs           int
	steps          int64
	spent          int64 // of the budget
	spentAlongside int64 // on random runs in the course of the systematic ones
	costliest      int64 // of the runs in the last batch
	sampling       bool
	contested      bool // some run had a choice

	// outdated makes the search start over, with a new seam or in a new mode.
	outdated bool
	mode
	occasions
	hasDelays bool
	assumed   []string
	seams     []place
	epochs    int // the most in any run that was not interrupted

	outcomes     []*Outcome
	byKey        map[outcomeKey]*Outcome
	outcomeBytes int
	// races holds those of the current pass. Finer steps may show that a lock orders those of earlier passes.
	races, earlierRaces []DataRace
}

func newSearch(subject *Subject, program *session.Program, options Options) *search {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	s := &search{options: options, byKey: map[outcomeKey]*Outcome{}}
	s.crew.size = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	s.crew.hire(program, &worker{subject: subject, maxSteps: max(options.Budget/runsPerBudget, 1), slack: options.Slack, stopped: &s.stopped})
	return s
}

func (s *search) run() {
	for s.outdated = true; s.outdated && s.limit == ""; {
		s.outdated, s.races, s.earlierRaces = false, nil, append(s.earlierRaces, s.races...)
		for after := 0; after <= s.lastInterrupt() && !s.outdated && s.limit == ""; after++ {
			s.reduce(Schedule{seams: s.seams, interruptAfter: after})
		}
	}
	if s.limit != "" {
		s.addRaces(s.earlierRaces)
	}
	switch {
	case !s.contested:
	case s.limit == Budget:
		s.sample(s.options.Budget - s.spent)
	case s.limit != "":
		s.sample(min(s.options.Budget-s.spent, s.options.Budget/10))
	}
}

// lastInterrupt returns the greatest interruptAfter to try.
func (s *search) lastInterrupt() int {
	if !s.options.InterruptAnywhere {
		return 0
	}
	return s.epochs
}

// reduce runs one schedule of each class, until it meets a limit or is outdated.
func (s *search) reduce(base Schedule) {
	root := &node{planned: true, open: true}
	batch, findings := make([]*node, maxBatch), make([]finding, maxBatch)
	var size, usualSteps int64 // The size includes what was forgotten since the tree was last measured.
	room := max(s.options.Budget, DefaultBudget) / budgetPerTreeStep
	for s.limit == "" && !s.outdated && root.open {
		isFull := false
		if size > room {
			size = root.size()
			isFull = size > room/4*3
		}
		if s.spent >= s.options.Budget/5*4 || isFull {
			s.limit = Budget
			return
		}
		if s.sampleAlongside(); s.limit != "" || s.outdated {
			return
		}
		leaves := root.takePlanned(batch[:0:min(s.batchSize(), max(s.runs/4, smallSearch/4))])
		s.each(len(leaves), func(w *worker, i int) { findings[i] = w.investigate(base, leaves[i], s.mode) })
		for i, leaf := range leaves {
			found := &findings[i]
			usualSteps, s.hasDelays = cmp.Or(usualSteps, found.steps), s.hasDelays || len(found.schedule.delays) > 0
			if !s.cautious && found.last != nil && !leaf.actions[len(leaf.actions)-1].includes(found.last) {
				s.cautious, s.outdated = true, true
			}
			if s.takeIn(found); found.limit == "" {
				size += found.graft(leaf)
			}
			if s.limit = cmp.Or(s.limit, found.limit); s.isEndlessChain(int64(leaf.generation), found, usualSteps) {
				s.limit = cmp.Or(s.limit, Spinning)
			}
		}
	}
}

func (s *search) isEndlessChain(length int64, last *finding, usualSteps int64) bool {
	drift := max(last.steps-usualSteps, usualSteps-last.steps)
	return length > minChain && length*last.cost() > s.options.Budget/chainsPerBudget && drift > length/4
}

func (s *search) batchSize() int {
	return int(min(max(stepsPerBatch/max(s.costliest, 1), 1), maxBatch))
}

// each shares a batch among the workers.
func (s *search) each(count int, job func(w *worker, index int)) {
	for s.spent > stepsAlone && len(s.crew.workers) < min(s.crew.size, count) {
		s.crew.hire(nil, s.crew.workers[0])
	}
	if s.options.Progress != nil {
		s.options.Progress(Progress{s.runs, len(s.outcomes), min(float64(s.spent)/float64(s.options.Budget), 1), s.sampling})
	}
	s.costliest = 0
	s.crew.each(count, job)
	if s.stopped.Load() {
		s.limit = Stopped
	}
}
