package explore

import (
	"cmp"
	"slices"
	"strings"

	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Only the first outcomes have their schedules shortened and told, each within some steps.
const (
	maxPolished    = 200
	stepsPerPolish = 300_000
	polishBudget   = 5_000_000
)

func (s *search) report() *Report {
	report := &Report{Complete: s.limit == "", Limit: s.limit, Runs: s.runs, Steps: s.steps, Outcomes: []*Outcome{}, Races: s.races}
	if !report.Complete {
		report.Coverage = &s.coverage
	}
	if len(s.outcomes) == 0 {
		return report
	}
	report.Outcomes = s.outcomes
	slices.SortStableFunc(s.outcomes[1:], compareOutcomes)
	slices.SortFunc(s.races, func(a, b DataRace) int {
		return cmp.Or(slices.CompareFunc(a.Lines[:], b.Lines[:], compareLocations), cmp.Compare(a.Variable, b.Variable))
	})
	s.stopped.Store(false)
	polished := min(len(s.outcomes), maxPolished)
	s.crew.each(polished, func(w *worker, i int) { w.polish(s.outcomes[i], min(stepsPerPolish, polishBudget/int64(polished))) })
	subject := s.crew.workers[0].subject
	header := subject.header()
	for _, o := range s.outcomes {
		r := &o.witness
		o.End, o.Status, o.Interrupted, o.Stdout = r.key.end, r.key.status, r.key.interrupted, r.stdout
		o.Replay, o.Diagnostics, o.Cause = encodeToken(header, subject.World.Seed, r.schedule), r.outcome.Diagnostics, r.outcome.Cause
		var explanation strings.Builder
		for _, d := range o.Diagnostics {
			explanation.WriteString(d.Render(source.Style{}))
		}
		o.Explanation = explanation.String()
	}
	return report
}

// compareOutcomes puts what went wrong before what did not, and the interrupted runs after all others.
func compareOutcomes(a, b *Outcome) int {
	rank := func(o *Outcome) int {
		rank := slices.Index([]End{Hang, Failure, Success, Cut}, o.witness.key.end)
		if o.witness.key.interrupted {
			rank += 4
		}
		return rank
	}
	x, y := a.witness.key.stdout, b.witness.key.stdout
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
}

// polish gives an outcome as simple a schedule as it can find in some steps, and the story of that.
func (w *worker) polish(o *Outcome, left int64) {
	best := &o.witness
	if best.cost() > left {
		return
	}
	// A candidate that goes astray must not run to the search's own limit.
	defer func(maxSteps int64) { w.maxSteps = maxSteps }(w.maxSteps)
	w.maxSteps = min(w.maxSteps, left+1)
	improves := func(r result) bool {
		left -= r.cost()
		better := r.key == best.key && r.key.end != Cut && r.schedule.isSimplerThan(best.schedule)
		if better {
			*best = r
		}
		return better
	}
	for improved := len(best.schedule.switches) > 0; improved && left > 0; {
		improved = improves(w.straighten(best.schedule))
		for i := len(best.schedule.switches) - 1; i >= 0 && left > 0; i = min(i, len(best.schedule.switches)) - 1 {
			fewer := best.schedule
			fewer.switches = slices.Delete(slices.Clone(fewer.switches), i, i+1)
			improved = improves(w.run(fewer, nil)) || improved
		}
	}
	o.Story = w.tell(best.schedule)
}

// straighten runs a schedule that is equivalent to the given one, and that keeps to the default order wherever it can.
func (w *worker) straighten(schedule Schedule) result {
	c := &w.conductor
	if r := w.run(schedule, nil); !c.isRecording() {
		return r
	}
	// What each fiber has yet to do: the indexes of its steps, and their causes.
	todo, causes := map[identity][]int{}, make([][]int32, len(c.steps))
	for i := range c.steps {
		id := c.fibers[c.steps[i].fiber].id
		todo[id], causes[i] = append(todo[id], i), slices.Clone(c.causesOf(&c.steps[i]))
	}
	done := make([]bool, len(causes))
	schedule.switches = nil
	return w.run(schedule, func(ready *rt.Ready, _ int) int {
		chosen, earliest := 0, none
		for i := range ready.Len() {
			steps := todo[c.identityOf(ready.At(i))]
			if len(steps) == 0 || slices.ContainsFunc(causes[steps[0]], func(cause int32) bool { return !done[cause] }) {
				continue
			}
			if earliest == none || steps[0] < earliest {
				chosen, earliest = i, steps[0]
			}
			if i == 0 {
				break
			}
		}
		if id := c.identityOf(ready.At(chosen)); earliest != none {
			done[earliest], todo[id] = true, todo[id][1:]
		}
		return chosen
	})
}
