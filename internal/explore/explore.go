// Package explore lists the outcomes that a program can have, and says whether the list is complete. It makes the
// report, from the work of three packages:
//
//	search       decides which schedules to run
//	replay       runs one, and gives it a token
//	fingerprint  tells whether two runs have come to the same state
//
// docs/explore.md gives the method, and the reasons why it is sound.
package explore

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"zrepl/internal/explore/replay"
	"zrepl/internal/explore/search"
	"zrepl/internal/session"
	"zrepl/lang/source"
)

// DefaultBudget is about ten seconds' worth of steps.
const DefaultBudget = search.DefaultBudget

// DefaultSlack is the Slack for a program that may be run on a real machine.
const DefaultSlack = 50 * time.Millisecond

// The types that callers share with the search.
type (
	// Subject is a program to be run again and again.
	Subject = replay.Subject
	// Options adjusts a search.
	Options = search.Options
	// Progress is how far one has come.
	Progress = search.Progress
)

// Only the first outcomes have their schedules shortened and told, each within some steps.
const (
	maxPolished    = 200
	stepsPerPolish = 300_000
	polishBudget   = 5_000_000
)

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
	var stopped atomic.Bool
	stopped.Store(ctx.Err() != nil)
	defer context.AfterFunc(ctx, func() { stopped.Store(true) })()
	runner := &replay.Runner{Subject: subject, Program: program, IsStopped: stopped.Load}
	defer runner.Close()
	found := search.Run(runner, options)
	runner.IsStopped = nil

	report := &Report{
		Complete: found.Limit == "", Limit: found.Limit, Assumptions: found.Assumptions, Races: found.Races, Outcomes: []*Outcome{},
		Runs: found.Runs, Sampled: found.Runs - found.Coverage.Systematic, Steps: found.Steps,
		States: found.States, Full: found.IsFull, hasDelays: found.HasDelays,
	}
	if !report.Complete {
		report.Coverage = &found.Coverage
	}
	for i, o := range found.Outcomes {
		var story []string
		if left := min(stepsPerPolish, polishBudget/int64(min(len(found.Outcomes), maxPolished))); i < maxPolished && o.Witness.Cost() <= left {
			search.Shorten(runner, o, options.Slack, left)
			story = tell(runner, &o.Witness)
		}
		if o.IsLivelock {
			o.Witness.Outcome.Diagnostics = explainLivelock(runner, &o.Witness)
		}
		report.Outcomes = append(report.Outcomes, describe(o, subject.Token(o.Witness.Schedule), story))
	}
	return report
}

func describe(found *search.Outcome, token string, story []string) *Outcome {
	r := &found.Witness
	o := &Outcome{
		End: r.Key.End, Status: r.Key.Status, Stdout: r.Stdout, Replay: token, Runs: found.Runs, Story: story, Livelock: found.IsLivelock,
		Interrupted: r.Key.Interrupted, InterruptedAt: found.InterruptedAt,
		Diagnostics: r.Outcome.Diagnostics, Cause: r.Outcome.Cause, Exited: found.Exited,
	}
	var explanation strings.Builder
	for _, d := range o.Diagnostics {
		explanation.WriteString(d.Render(source.Style{}))
	}
	o.Explanation = explanation.String()
	return o
}
