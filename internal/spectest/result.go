package spectest

import (
	"strings"
	"time"

	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// Status is the verdict on a test.
type Status string

// The verdicts.
const (
	Passed      Status = "passed"
	Failed      Status = "failed"
	Ignored     Status = "ignored"
	Unsupported Status = "unsupported" // it reaches code that zrepl refuses
)

// Result is what became of one test.
type Result struct {
	Spec string `json:"spec"`
	File string `json:"file"`
	// Labels are those of its suites, outermost first, and then its own. There are none if the spec itself went wrong.
	Labels []string `json:"labels"`
	Status Status   `json:"status"`
	// Complete says that it passes on every schedule, given the Assumptions, and not only on so many Runs.
	Complete    bool     `json:"complete"`
	Assumptions []string `json:"assumptions,omitempty"`
	Runs        int      `json:"runs"`
	// Remarks are its annotations, such as "repeated: 100".
	Remarks []string `json:"remarks,omitempty"`
	// Reason says why it failed or is unsupported.
	Reason string `json:"reason,omitempty"`
	// Story is what sets the schedule of Replay apart from the default order, and Output what the test printed under it.
	Story  []string `json:"story,omitempty"`
	Output string   `json:"output,omitempty"`
	Replay string   `json:"replay,omitempty"`

	// Reason is made of these two.
	lines       []string
	diagnostics []*source.Diagnostic
	elapsed     time.Duration
}

// Failure returns the parts of a failed test's Reason: what its assertions say, and what stopped its run.
func (r *Result) Failure() (lines []string, diagnostics []*source.Diagnostic) {
	return r.lines, r.diagnostics
}

// concluded takes over the outcome that the test came to by itself.
func (r *Result) concluded(outcome world.TestOutcome) *Result {
	r.Status, r.Remarks = Passed, outcome.Remarks
	if outcome.Ignored {
		r.Status = Ignored
	}
	if outcome.Failed {
		r.failed(outcome.Lines, r.diagnostics...)
	}
	return r
}

// stopped takes over the outcome of a run that ended before the test did.
func (r *Result) stopped(outcome session.Outcome) *Result {
	switch {
	case outcome.End == session.Fault && (outcome.Fault == vm.Mistake || outcome.Fault == vm.Unsupported):
		return r.unsupported(outcome.Diagnostics[0])
	case outcome.Diagnostics != nil:
		return r.failed(nil, outcome.Diagnostics...)
	case outcome.End == session.Exited:
		return r.failed([]string{"the process was ended before the test was"})
	}
	return r.failed([]string{"the spec ended before its tests could run"})
}

func (r *Result) failed(lines []string, diagnostics ...*source.Diagnostic) *Result {
	r.Status, r.Complete, r.Assumptions, r.lines, r.diagnostics = Failed, false, nil, lines, diagnostics
	r.Reason = strings.TrimSpace(strings.Join(lines, "\n") + "\n" + report.Plain(diagnostics...))
	return r
}

func (r *Result) unsupported(problem *source.Diagnostic) *Result {
	r.Status, r.Complete, r.Reason = Unsupported, false, problem.Message
	if problem.Span.File != nil {
		r.Reason = problem.Span.String() + ": " + r.Reason
	}
	if problem.Hint != "" {
		r.Reason += "; " + problem.Hint
	}
	return r
}

// Tally counts results by their status.
type Tally struct {
	Count    map[Status]int
	Complete int
	Runs     int
}

// Count adds up some results.
func Count(results []*Result) Tally {
	tally := Tally{Count: map[Status]int{}}
	for _, r := range results {
		tally.Count[r.Status]++
		if tally.Runs += r.Runs; r.Complete {
			tally.Complete++
		}
	}
	return tally
}

// ExitStatus returns 1 if a test failed, else 2 if one was unsupported or there was none, else 0.
func (t Tally) ExitStatus() int {
	switch {
	case t.Count[Failed] > 0:
		return session.StatusFailure
	case t.Count[Unsupported] > 0 || len(t.Count) == 0:
		return session.StatusRefused
	}
	return session.StatusSuccess
}
