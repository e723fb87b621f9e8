// Package explore lists the outcomes that a program can have, by running it once for each class of equivalent
// schedules. Where those are too many it samples them, and says so. docs/explore.md gives the method.
//
// A search goes round this loop:
//
//	search, crew, worker             take the planned runs from the tree, and share them among the cores
//	conductor, rehearsal, seam       make a run follow its plan
//	events, recorder, objects, trace note what each of its steps uses
//	look, courier, slack             add the steps that are no turns: looks for signals, their relay, and delays
//	races, clock                     order the steps, and find the pairs that could have come the other way round
//	reverse, sleep, action, tree     plan a run for each such pair, unless the tree covers it already
//	finding, tally, mask             count the run's outcome
//
// Sample makes random runs alongside, and spends what budget is left. Then witness and story make each outcome's
// schedule short and tell it, and token, assumptions and text write the report.
package explore

import (
	"context"
	"time"

	"zrepl/internal/session"
	"zrepl/lang/source"
)

// DefaultBudget is about ten seconds' worth of steps.
const DefaultBudget = 60_000_000

// DefaultSlack is the Slack for a program that may be run on a real machine.
const DefaultSlack = 50 * time.Millisecond

// Options adjusts a search. The report does not depend on Workers.
type Options struct {
	// Budget is how many steps all runs and their analysis may cost together. Zero means DefaultBudget.
	Budget int64
	// InterruptAnywhere adds the runs in which the main fiber is interrupted, as by Ctrl-C, at any step.
	InterruptAnywhere bool
	// Slack is how long a fiber may be held up, so that timers overtake it. With none, work takes no time.
	Slack time.Duration
	// First ends the search at the first failure or hang.
	First bool
	// Workers is how many runs are made at once. Zero means one for each core.
	Workers int
	// Progress, if set, is called often.
	Progress func(Progress)
}

// Progress is how far a search has come.
type Progress struct {
	Runs, Outcomes int
	// Spent is the part of the budget that is gone, from 0 to 1.
	Spent    float64
	Sampling bool
}

// Explore searches the schedules of a program. If the context ends, it reports what it has found so far.
// The report is nil if any diagnostic is an error.
func Explore(ctx context.Context, subject *Subject, options Options) (*Report, []*source.Diagnostic) {
	program, diagnostics := session.Load(subject.Files, subject.Load)
	if program == nil {
		return nil, diagnostics
	}
	return Search(ctx, subject, program, options), diagnostics
}

// Search is Explore for a subject that is loaded already.
func Search(ctx context.Context, subject *Subject, program *session.Program, options Options) *Report {
	s := newSearch(subject, program, options)
	s.stopped.Store(ctx.Err() != nil)
	defer context.AfterFunc(ctx, func() { s.stopped.Store(true) })()
	s.run()
	return s.report()
}
