package explore

import (
	"fmt"
	"slices"

	"zrepl/internal/explain"
)

// assumptions returns the ways in which ZIO on real threads can do more than the search has tried. It leaves out
// those that the program gave no occasion for.
func (s *search) assumptions() (clauses []string) {
	assume := func(isUsed bool, clause string) {
		if isUsed {
			clauses = append(clauses, clause)
		}
	}
	slack := s.options.Slack
	assume(s.usesTime && slack == 0, "work takes no time, so a timer fires only when no fiber can run")
	assume(s.usesTime && slack > 0, fmt.Sprintf("the clock gets ahead of ready work by at most %s, and at most twice in a run", explain.Duration(slack)))
	assume(slices.ContainsFunc(s.races, func(r DataRace) bool { return r.Variable != "" }), "a write to a racing var is seen at once, and in order")
	assume(slices.ContainsFunc(s.races, func(r DataRace) bool { return r.Variable == "" }), "a racing collection is not damaged inside")
	return clauses
}
