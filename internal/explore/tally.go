package explore

import (
	"slices"

	"zrepl/internal/session"
	"zrepl/lang/eval/ir"
)

const (
	maxOutcomes     = 10_000
	maxOutcomeBytes = 64 << 20
)

// takeIn adds a run to the report.
func (s *search) takeIn(found *finding) {
	s.runs++
	s.steps += found.steps
	s.contested = s.contested || found.contested
	s.occasions, s.assumed = s.occasions|found.occasions, withClauses(s.assumed, found.assumed...)
	if found.racesWithSignal && !s.splitsLooks {
		s.splitsLooks, s.outdated = true, true
	}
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
	if s.addRaces(found.races); found.key.end != Cut || s.limit != Stopped {
		s.addOutcome(&found.result)
	}
}

func (s *search) addRaces(races []DataRace) {
	for _, race := range races {
		if !slices.Contains(s.races, race) {
			s.races = append(s.races, race)
		}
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
	if s.options.First && (r.key.end == Failure || r.key.end == Hang) {
		s.limit = First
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
