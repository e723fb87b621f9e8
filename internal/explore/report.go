package explore

import (
	"slices"

	"zrepl/internal/explore/replay"
	"zrepl/internal/explore/search"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// The parts of a report that are as the search has them.
type (
	// End is the way in which a run ended.
	End = replay.End
	// Limit is why a search is not complete.
	Limit = search.Limit
	// Location is a line of the program.
	Location = search.Location
	// DataRace is two uses of mutable data that nothing keeps in order.
	DataRace = search.DataRace
)

// The ends.
const (
	Success = replay.Success
	Failure = replay.Failure
	Hang    = replay.Hang
	Cut     = replay.Cut
)

// Report is the result of a search.
type Report struct {
	// Complete says that the program has no other outcomes, given the Assumptions. Otherwise Limit and Coverage say how far the search came.
	Complete bool             `json:"complete"`
	Limit    Limit            `json:"limit,omitempty"`
	Coverage *search.Coverage `json:"coverage,omitempty"`
	// Runs counts the runs of the search, and not those that shortened the tokens afterwards.
	Runs int `json:"runs"`
	// Sampled is how many of those were no part of the systematic search.
	Sampled  int        `json:"sampled"`
	Steps    int64      `json:"steps"`
	Outcomes []*Outcome `json:"outcomes"`
	Races    []DataRace `json:"races,omitempty"`
	// States is how many the search remembered. Full is set if it had no memory for more, and went on without.
	States int  `json:"states"`
	Full   bool `json:"full,omitempty"`
	// Assumptions are what the search took for granted about this program, each as a clause.
	Assumptions []string `json:"assumptions,omitempty"`

	hasDelays bool // the search let timers overtake work
}

// Outcome is an output and an end that some runs share. The first of a Report is that of the default order.
type Outcome struct {
	End    End    `json:"end"`
	Status int    `json:"status"`
	Stdout string `json:"stdout"`
	Replay string `json:"replay"`
	Runs   int    `json:"runs"`
	// Livelock is set for a hang in which fibers keep running.
	Livelock bool `json:"livelock,omitempty"`
	// Interrupted is set if the main fiber was interrupted from outside, which InterruptedAt then gives the lines of.
	Interrupted   bool            `json:"interrupted,omitempty"`
	InterruptedAt []search.Moment `json:"interruptedAt,omitempty"`
	// Story is what sets the replayed run apart from the default order.
	Story []string `json:"story,omitempty"`
	// Diagnostics explains a hang or a fault.
	Diagnostics []*source.Diagnostic `json:"-"`
	Explanation string               `json:"explanation,omitempty"`
	// Cause is that of the replayed run, if it fails.
	Cause *rt.Cause `json:"-"`
	// Exited is set if, in any of the runs, the program itself ended the process.
	Exited bool `json:"-"`
}

// AllSucceed reports whether no outcome is a failure or a hang.
func (r *Report) AllSucceed() bool {
	return !slices.ContainsFunc(r.Outcomes, func(o *Outcome) bool { return o.End == Failure || o.End == Hang })
}
