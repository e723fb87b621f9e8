package search

import (
	"cmp"
	"slices"

	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	"zrepl/lang/eval/ir"
)

const (
	maxOutcomes     = 10_000
	maxOutcomeBytes = 64 << 20
)

// Outcome is an output and an end that some runs share.
type Outcome struct {
	// Witness is the run with the simplest schedule. That of a livelock stops where it has come into its cycle.
	Witness    replay.Result
	IsLivelock bool
	Runs       int
	// Exited is set if, in any of the runs, the program itself ended the process.
	Exited bool
	// InterruptedAt has the lines on which the main fiber was interrupted from outside.
	InterruptedAt []Moment
}

// Moment is a line on which the main fiber was when it was interrupted, with the operators that it was at.
type Moment struct {
	Location
	Operators []string `json:"operators,omitempty"`
}

type tally struct {
	byKey        map[replay.Key]*Outcome
	outcomeBytes int
}

func (s *search) addOutcome(r *replay.Result, isLivelock bool) {
	if r.Key.End == replay.Cut && s.Limit == Stopped {
		return
	}
	outcome := s.byKey[r.Key]
	if outcome == nil {
		if len(s.Outcomes) == maxOutcomes || s.outcomeBytes > maxOutcomeBytes {
			s.Limit = Outcomes
			return
		}
		outcome = &Outcome{Witness: *r, IsLivelock: isLivelock}
		s.byKey[r.Key], s.Outcomes, s.outcomeBytes = outcome, append(s.Outcomes, outcome), s.outcomeBytes+len(r.Stdout)
	}
	if s.options.First && (r.Key.End == replay.Failure || r.Key.End == replay.Hang) {
		s.Limit = First
	}
	outcome.Exited = outcome.Exited || r.Outcome.End == session.Exited
	if outcome.Runs++; r.Schedule.IsSimplerThan(outcome.Witness.Schedule) {
		outcome.Witness, outcome.IsLivelock = *r, isLivelock
	}
	if r.InterruptedAt.Span.File != nil {
		outcome.addMoment(r.InterruptedAt)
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

// conclude puts the outcomes in order. A run that was cut while it went round a cycle is no outcome of its own.
func (s *search) conclude() {
	hasLivelock := slices.ContainsFunc(s.Outcomes, func(o *Outcome) bool { return o.IsLivelock })
	if cut := slices.IndexFunc(s.Outcomes, isCut); cut >= 0 && len(s.Outcomes) > 1 && (s.Limit == "" || s.Limit == First && hasLivelock) {
		same := func(o *Outcome) bool { return o.IsLivelock && o.Witness.Stdout == s.Outcomes[0].Witness.Stdout }
		if at := slices.IndexFunc(s.Outcomes, same); cut == 0 && at >= 0 {
			s.Outcomes[0], s.Outcomes[at] = s.Outcomes[at], s.Outcomes[0]
		}
		s.Outcomes = slices.DeleteFunc(s.Outcomes, isCut)
	}
	if len(s.Outcomes) > 0 {
		slices.SortStableFunc(s.Outcomes[1:], compareOutcomes)
	}
}

func isCut(o *Outcome) bool { return o.Witness.Key.End == replay.Cut }

// compareOutcomes puts what went wrong before what did not, and the interrupted runs after all others.
func compareOutcomes(a, b *Outcome) int {
	rank := func(o *Outcome) int {
		rank := slices.Index([]replay.End{replay.Hang, replay.Failure, replay.Success, replay.Cut}, o.Witness.Key.End)
		if o.Witness.Key.Interrupted {
			rank += 4
		}
		return rank
	}
	x, y := a.Witness.Key.Stdout, b.Witness.Key.Stdout
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
}
