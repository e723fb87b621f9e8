package explore

import (
	"cmp"
	"runtime"
	"slices"
	"sync/atomic"

	"zrepl/internal/session"
	"zrepl/lang/eval/ir"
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

	maxOutcomes     = 10_000
	maxOutcomeBytes = 64 << 20
)

// search is the state of one Explore.
type search struct {
	options Options
	stopped atomic.Bool
	crew    crew

	limit     Limit
	coverage  Coverage
	runs      int
	steps     int64
	spent     int64 // of the budget
	costliest int64 // of the runs in the last batch
	sampling  bool
	contested bool // some run had a choice

	// outdated makes the search start over. A new seam changes what the steps are. And a step that touches more than
	// was planned may have been taken to cover runs that it does not, so that the search must be cautious.
	outdated, cautious bool
	seams              []place
	epochs             int // the most in any run that was not interrupted

	outcomes     []*Outcome
	byKey        map[key]*Outcome
	outcomeBytes int
	races        []DataRace
}

func newSearch(subject *Subject, program *session.Program, options Options) *search {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	s := &search{options: options, byKey: map[key]*Outcome{}}
	s.crew.size = cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	s.crew.hire(program, &worker{subject: subject, maxSteps: max(options.Budget/runsPerBudget, 1), stopped: &s.stopped})
	return s
}

func (s *search) run() {
	for s.outdated = true; s.outdated && s.limit == ""; {
		s.outdated = false
		for after := 0; after <= s.lastInterrupt() && !s.outdated && s.limit == ""; after++ {
			s.reduce(Schedule{seams: s.seams, interruptAfter: after})
		}
	}
	s.coverage.Systematic = s.runs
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

// finding is what a worker makes of one run.
type finding struct {
	result
	limit Limit
	growth
	seams []place
	races []DataRace
	work  int64
}

func (f *finding) cost() int64 { return f.result.cost() + f.work/comparisonsPerStep }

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
		leaves := root.takePlanned(batch[:0:s.batchSize()])
		s.each(len(leaves), func(w *worker, i int) { findings[i] = w.investigate(base, leaves[i], s.cautious) })
		for i, leaf := range leaves {
			found := &findings[i]
			usualSteps = cmp.Or(usualSteps, found.steps)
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

// takeIn adds a run to the report.
func (s *search) takeIn(found *finding) {
	s.runs++
	s.steps += found.steps
	s.contested = s.contested || found.contested
	s.spent += found.cost()
	s.costliest = max(s.costliest, found.cost())
	if found.schedule.interruptAfter == 0 {
		s.epochs = max(s.epochs, found.epochs)
	}
	for _, seam := range found.seams {
		if at, known := slices.BinarySearch(s.seams, seam); !known {
			s.seams, s.outdated = slices.Insert(slices.Clip(s.seams), at, seam), true
		}
	}
	for _, race := range found.races {
		if !slices.Contains(s.races, race) {
			s.races = append(s.races, race)
		}
	}
	if found.key.end != Cut || s.limit != Stopped {
		s.addOutcome(&found.result)
	}
}

func (s *search) addOutcome(r *result) {
	outcome := s.byKey[r.key]
	if outcome == nil {
		if len(s.outcomes) == maxOutcomes || s.outcomeBytes > maxOutcomeBytes {
			s.limit = Outcomes
			return
		}
		outcome = &Outcome{witness: *r}
		s.byKey[r.key], s.outcomes, s.outcomeBytes = outcome, append(s.outcomes, outcome), s.outcomeBytes+len(r.stdout)
	}
	outcome.Exited = outcome.Exited || r.outcome.End == session.Exited
	if outcome.Runs++; r.schedule.isSimplerThan(outcome.witness.schedule) {
		outcome.witness = *r
	}
	if r.interruptedAt.Span.File != nil {
		outcome.addMoment(r.interruptedAt)
	}
}

func (o *Outcome) addMoment(origin ir.Origin) {
	line := locate(origin.Span)
	at, known := slices.BinarySearchFunc(o.InterruptedAt, line, func(m Moment, l Location) int { return compareLocations(m.Location, l) })
	if !known {
		o.InterruptedAt = slices.Insert(o.InterruptedAt, at, Moment{Location: line})
	}
	isGlue := origin.Operator == "" || origin.Operator == "flatMap" || origin.Operator == "map"
	if m := &o.InterruptedAt[at]; !isGlue && !slices.Contains(m.Operators, origin.Operator) {
		m.Operators = append(m.Operators, origin.Operator)
	}
}

func (s Schedule) isSimplerThan(other Schedule) bool {
	return cmp.Or(cmp.Compare(len(s.seams), len(other.seams)), cmp.Compare(len(s.switches), len(other.switches))) < 0
}

// investigate makes the run that ends at a leaf of the tree and goes on in the default order, and analyses it.
func (w *worker) investigate(base Schedule, leaf *node, cautious bool) finding {
	c, r := &w.conductor, &w.reverser
	r.path, r.work, r.cautious = r.path.to(leaf), 0, cautious
	found := finding{result: w.follow(base, r.path)}
	switch {
	case c.contested && c.spun:
		found.limit = Spinning
	case found.key.end == Cut:
		found.limit = Endless
	case c.diverged || c.count < len(c.plan):
		found.limit = Diverged
	case !c.contested:
	case !c.isExact() || !w.analyse(&found):
		found.limit = Size
	default:
		if r.fibers = c.fibers; c.hasPrivate {
			c.described = 0
		}
		growth, grown := r.grow(w.cutShort, w.maxWork())
		if found.growth, found.work = growth, found.work+r.work; !grown {
			found.limit = Size
		}
	}
	return found
}
