package recorded

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Tally counts the runs that had each outcome.
type Tally map[Outcome]int

// Outcomes returns the outcomes, commonest first.
func (t Tally) Outcomes() []Outcome {
	return slices.SortedFunc(maps.Keys(t), func(a, b Outcome) int {
		return cmp.Or(cmp.Compare(t[b], t[a]), cmp.Compare(a.End, b.End), cmp.Compare(a.Stdout, b.Stdout))
	})
}

// String returns the text of a .out file.
func (t Tally) String() string {
	total := 0
	for _, runs := range t {
		total += runs
	}
	var text strings.Builder
	for _, outcome := range t.Outcomes() {
		fmt.Fprintf(&text, "== %s (%d of %d runs)\n", outcome.End, t[outcome], total)
		if outcome.Stdout != "" {
			text.WriteString(outcome.Stdout + "\n")
		}
	}
	return text.String()
}
