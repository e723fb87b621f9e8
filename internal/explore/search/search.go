// Package search finds the outcomes that a program can have. It is a depth-first search of the program's states, with
// dynamic partial-order reduction by source sets and sleep sets, that stops at any state which it has searched before.
// docs/explore.md says why that loses no outcome. Where there is too much to search, it samples.
//
//	search, outcomes         make the passes and keep to the budget
//	explorer, path, repeat   go down the path and back, one run at a time
//	record, names, trace     note what each step uses, and order the steps
//	reverse, sleep           decide which other moves a state needs, and which it does not
//	states, summary, cycles  remember states, and what follows them
//	timers, plain            let timers overtake work, and split plain code, once that could matter
//	sample, priorities       make random runs
//	shorten                  simplifies the schedule of an outcome
package search

import (
	"cmp"
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"

	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	"zrepl/lang/eval/vm"
)

// DefaultBudget is about ten seconds' worth of steps.
const DefaultBudget = 60_000_000

// Options adjusts a search.
type Options struct {
	// Budget is how many steps all runs and their analysis may cost together. Zero means DefaultBudget.
	Budget int64
	// InterruptAnywhere adds the runs in which the main fiber is interrupted, as by Ctrl-C, at any step.
	InterruptAnywhere bool
	// Slack is how long a fiber may be held up, so that timers overtake it. With none, work takes no time.
	Slack time.Duration
	// First ends the search at the first failure or hang.
	First bool
	// Progress, if set, is called often.
	Progress func(Progress)
}

// Progress is how far a search has come.
type Progress struct {
	Runs, States, Outcomes int
	// Spent is the part of the budget that is gone, from 0 to 1.
	Spent    float64
	Sampling bool
}

func (p Progress) String() string {
	verb := "exploring"
	if p.Sampling {
		verb = "sampling"
	}
	return fmt.Sprintf("%s: %s in %s, %s, %.0f%% of the budget; Ctrl-C stops",
		verb, english.Plural(p.Outcomes, "outcome", ""), english.Plural(p.Runs, "run", ""), english.Plural(p.States, "state", ""), 100*p.Spent)
}

// Limit is why a search is not complete.
type Limit string

// The limits.
const (
	Budget   Limit = "budget"
	Spinning Limit = "spinning" // a fiber goes on without ever waiting, and never comes back to the same state
	Endless  Limit = "endless"  // a run was cut
	Size     Limit = "size"     // one run has too many steps or fibers to analyse
	Outcomes Limit = "outcomes" // there are too many to list
	First    Limit = "first"    // it was to end at the first failure or hang
	Stopped  Limit = "stopped"  // from outside
	Diverged Limit = "diverged" // a run did not repeat the steps of an earlier one
)

// Coverage divides up the runs of a search.
type Coverage struct {
	Systematic int `json:"systematic"`
	// Every schedule with up to Switches departures from the default order was run, if that is more than zero.
	Switches int `json:"switches"`
	Bounded  int `json:"bounded"`
	Random   int `json:"random"`
}

// Result is what a search has found.
type Result struct {
	// Limit is empty if the program has no other outcomes, given the Assumptions.
	Limit       Limit
	Assumptions []string
	// The first of Outcomes is that of the default order.
	Outcomes []*Outcome
	Races    []DataRace
	Coverage Coverage
	Runs     int
	Steps    int64
	// States is how many it remembered, and IsFull is set if it had no room for more.
	States int
	IsFull bool
	// HasDelays is set if it let timers overtake work.
	HasDelays bool
}

const (
	// runsPerBudget is how many of the longest runs fit in the budget.
	runsPerBudget = 16
	// workPerBudget is how many units of analysis count as one step.
	workPerBudget = 100
	// tablesPerMemory leaves most of the memory limit to the program and to the collector.
	tablesPerMemory = 4
	// A spinner that counts makes runs far longer than the first: each longer than the last, or by a whole turn of its
	// own. The search gives up on it once it has used a share of the budget.
	spinnerTurn     = 10_000
	minChain        = 200
	chainsPerBudget = 20
	// The search has its own order for twice as many turns as the default one takes, and some more.
	minUnfair, maxUnfair = 500, 20_000
	progressGap          = 100_000
)

// search is the state of one Run.
type search struct {
	Result
	knowledge
	options  Options
	runner   *replay.Runner
	explorer explorer
	sampler  sampler
	tally

	spent, reportedAt int64 // of the budget
	contested         bool  // some run had a choice
	epochs            int   // the most in any run
	// earlierRaces are those of earlier passes. Finer steps may show that a lock orders them.
	earlierRaces []DataRace
}

// Run searches the schedules of the runner's program.
func Run(runner *replay.Runner, options Options) *Result {
	s := newSearch(runner, options)
	s.run()
	return &s.Result
}

func newSearch(runner *replay.Runner, options Options) *search {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	runner.MaxSteps = max(options.Budget/runsPerBudget, 1)
	s := &search{options: options, runner: runner}
	s.slack, s.byKey = options.Slack, map[replay.Key]*Outcome{}
	s.users, s.awaiting, s.raced = map[name]name{}, map[name][]replay.Place{}, map[name]bool{}
	s.sampler.knowledge, s.sampler.driver = &s.knowledge, &runner.Driver
	e := &s.explorer
	e.knowledge, e.driver, e.runner = &s.knowledge, &runner.Driver, runner
	e.maxTable = cmp.Or(runner.Subject.MaxMemory, vm.DefaultMaxMemory) / tablesPerMemory
	e.wakers = map[int32][]int32{}
	e.thrift = thrift{contested: map[position]bool{}, credit: 4 * burst, patience: minPatience}
	return s
}

func (s *search) run() {
	for !s.pass() && s.Limit == "" {
	}
	s.States, s.IsFull, s.HasDelays = len(s.explorer.table.states), s.explorer.isFull, s.mode.delays
	if s.explorer.table = (table{}); s.Limit != "" {
		for _, race := range s.earlierRaces {
			s.addDataRace(race)
		}
	}
	switch {
	case !s.contested:
	case s.Limit == Budget:
		s.sample(s.options.Budget - s.spent)
	case s.Limit != "":
		s.sample(min(s.options.Budget-s.spent, s.options.Budget/10))
	}
	s.Coverage.Systematic = s.Runs - s.Coverage.Bounded - s.Coverage.Random
	s.Races, s.Assumptions = s.dataRaces, s.assumptions()
	s.conclude()
}

// pass searches the program with the precautions that have been learnt, and reports whether they were enough.
func (s *search) pass() bool {
	s.mode, s.explorer.table, s.explorer.isFull = s.learnt, newTable(), false
	s.earlierRaces, s.dataRaces = append(s.earlierRaces, s.dataRaces...), nil
	clear(s.raced)
	for after := 0; after == 0 || s.options.InterruptAnywhere && after <= s.epochs+1; after++ {
		if !s.explore(replay.Schedule{Splits: s.mode.splits, InterruptAfter: after}) {
			return false
		}
	}
	return true
}

// explore searches the schedules that differ from one in their switches and delays. It reports whether it came to the end.
func (s *search) explore(base replay.Schedule) bool {
	e := &s.explorer
	e.begin(base)
	deepest, chain := 0, 0
	for {
		if len(s.Outcomes) > 0 { // The first run is that of the default order.
			e.fairFrom = min(2*s.Outcomes[0].Witness.Turns, maxUnfair) + minUnfair
		}
		result := e.run()
		s.takeInSystematic(&result)
		if len(e.path) > deepest && !e.mode.cyclic {
			deepest, chain = len(e.path), chain+1
		}
		grows := e.fairFrom > 0 && deepest > e.fairFrom && (chain > minChain || deepest > 2*e.fairFrom+spinnerTurn && e.fairFrom < maxUnfair)
		if grows && s.spent > s.options.Budget/chainsPerBudget {
			s.Limit = cmp.Or(s.Limit, Spinning)
		}
		if s.Limit != "" || e.phase != postponed && s.isOutdated(e.table.met > 0) {
			return false
		}
		if e.phase == overflowed || !e.backtrack() {
			return !s.isOutdated(e.table.met > 0)
		}
		if s.spent >= s.options.Budget/5*4 {
			s.Limit = Budget
			return false
		}
		if s.sampleAlongside(); s.Limit != "" {
			return false
		}
	}
}

// takeInSystematic counts the explorer's last run, and sees whether the search can go on.
func (s *search) takeInSystematic(result *replay.Result) {
	e, d := &s.explorer, &s.runner.Driver
	work := e.work + e.clocks.visited*workPerUse
	s.spent, e.work, e.clocks.visited = s.spent+work/workPerBudget, work%workPerBudget, 0
	if d.Interrupter == nil {
		s.epochs = max(s.epochs, d.Epochs)
	} else {
		s.epochs = max(s.epochs, e.base.InterruptAfter)
	}
	limit := e.limit
	hasEnded := e.phase != dropped && e.phase != postponed
	switch {
	case result.Outcome.End == session.Fault && result.Outcome.Fault == vm.Internal:
		limit = Diverged
	case d.Contested && d.Spun:
		limit = Spinning
	case hasEnded && result.Key.End == replay.Cut:
		limit = Endless
	case d.Contested && d.Drifted && s.has(setsTimer), e.phase == overflowed && (d.Contested || s.learnt.delays):
		limit = Size
	}
	if e.phase != postponed {
		s.Runs++
	}
	if s.count(result); e.phase == dropped && len(s.Outcomes) == 0 {
		s.runDefault()
	}
	if hasEnded {
		s.addOutcome(result, false)
	} else if e.livelock != nil {
		s.addOutcome(e.livelock, true)
	}
	s.Limit = cmp.Or(s.Limit, limit)
}

// runDefault runs the default order to its end, since the first run has stopped at a cycle.
func (s *search) runDefault() {
	result := s.runner.Run(replay.Schedule{}, nil, nil)
	s.Runs++
	s.count(&result)
	s.addOutcome(&result, false)
}

// count charges for a run.
func (s *search) count(result *replay.Result) {
	s.Steps, s.spent, s.contested = s.Steps+result.Steps, s.spent+result.Cost(), s.contested || s.runner.Driver.Contested
	if s.runner.IsStopped != nil && s.runner.IsStopped() {
		s.Limit = Stopped
	}
	if s.options.Progress != nil && (s.spent-s.reportedAt > progressGap || s.reportedAt == 0) {
		s.reportedAt = s.spent
		spent := min(float64(s.spent)/float64(s.options.Budget), 1)
		s.options.Progress(Progress{s.Runs, len(s.explorer.table.states), len(s.Outcomes), spent, s.sampler.isAlone})
	}
}
