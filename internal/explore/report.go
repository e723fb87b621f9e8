package explore

import (
	"slices"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// End is the way in which a run ended.
type End string

// The ends.
const (
	Success End = "success"
	Failure End = "failure"
	Hang    End = "hang"
	Cut     End = "cut" // it was still going at the limit on one run
)

// Limit is why a search is not complete.
type Limit string

// The limits.
const (
	Budget   Limit = "budget"
	Spinning Limit = "spinning" // a fiber seems to go on without ever waiting
	Endless  Limit = "endless"  // a run was cut
	Size     Limit = "size"     // one run has too many steps or fibers to analyse
	Outcomes Limit = "outcomes" // there are too many to list
	First    Limit = "first"    // it was to end at the first failure or hang
	Stopped  Limit = "stopped"  // by the context
	Diverged Limit = "diverged" // a run did not repeat the steps of an earlier one
)

// Report is the result of a search.
type Report struct {
	// Complete says that the program has no other outcomes, given the Assumptions. Otherwise Limit and Coverage say how far the search came.
	Complete bool      `json:"complete"`
	Limit    Limit     `json:"limit,omitempty"`
	Coverage *Coverage `json:"coverage,omitempty"`
	// Runs counts the runs of the search, and not those that shortened the tokens afterwards.
	Runs int `json:"runs"`
	// Sampled is how many of those were no part of the systematic search.
	Sampled  int        `json:"sampled"`
	Steps    int64      `json:"steps"`
	Outcomes []*Outcome `json:"outcomes"`
	Races    []DataRace `json:"races,omitempty"`
	// Assumptions are what the search took for granted about this program, each as a clause.
	Assumptions []string `json:"assumptions,omitempty"`

	hasDelays bool // some run of the systematic search had one
}

// Coverage divides up the runs of a search that is not complete.
type Coverage struct {
	// Systematic runs were each of a different class of schedules.
	Systematic int `json:"systematic"`
	// Every schedule with up to Switches departures from the default order was run, if that is more than zero.
	Switches int `json:"switches"`
	Bounded  int `json:"bounded"`
	Random   int `json:"random"`
}

// Outcome is an output and an end that some runs share. The first of a Report is that of the default order.
type Outcome struct {
	End    End    `json:"end"`
	Status int    `json:"status"`
	Stdout string `json:"stdout"`
	Replay string `json:"replay"`
	Runs   int    `json:"runs"`
	// Interrupted is set if the main fiber was interrupted from outside, which InterruptedAt then gives the lines of.
	Interrupted   bool     `json:"interrupted,omitempty"`
	InterruptedAt []Moment `json:"interruptedAt,omitempty"`
	// Story is what sets the replayed run apart from the default order.
	Story []string `json:"story,omitempty"`
	// Diagnostics explains a hang or a fault.
	Diagnostics []*source.Diagnostic `json:"-"`
	Explanation string               `json:"explanation,omitempty"`
	// Cause is that of the replayed run, if it fails.
	Cause *rt.Cause `json:"-"`
	// Exited is set if, in any of the runs, the program itself ended the process.
	Exited bool `json:"-"`

	witness result
}

// Location is a line of the program.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Moment is a line on which the main fiber was when it was interrupted, with the operators that it was at.
type Moment struct {
	Location
	Operators []string `json:"operators,omitempty"`
}

// DataRace is two uses of a variable or a mutable collection, at least one a write, that nothing keeps in order.
type DataRace struct {
	// Variable is empty for a collection.
	Variable string      `json:"variable,omitempty"`
	Lines    [2]Location `json:"lines"`
}

// AllSucceed reports whether no outcome is a failure or a hang.
func (r *Report) AllSucceed() bool {
	return !slices.ContainsFunc(r.Outcomes, func(o *Outcome) bool { return o.End == Failure || o.End == Hang })
}
