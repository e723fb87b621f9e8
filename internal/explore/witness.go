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
	report := &Report{Complete: s.limit == "", Limit: s.limit, Runs: s.runs, Sampled: s.coverage.Bounded + s.coverage.Random, Steps: s.steps}
	report.Outcomes, report.Races, report.Assumptions = []*Outcome{}, s.races, s.assumptions()
	if report.hasDelays = s.hasDelays; !report.Complete {
		s.coverage.Systematic = report.Runs - report.Sampled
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
	for improved := !best.schedule.IsDefault(); improved && left > 0; {
		improved = improves(w.straighten(best.schedule))
		for i := len(best.schedule.delays) - 1; i >= 0; i = min(i, len(best.schedule.delays)) - 1 {
			fewer := best.schedule
			fewer.delays = slices.Delete(slices.Clone(fewer.delays), i, i+1)
			r := w.run(fewer, nil)
			improved = w.conductor.longest <= w.slack && improves(r) || improved
		}
		for i := len(best.schedule.switches) - 1; i >= 0 && left > 0; i = min(i, len(best.schedule.switches)) - 1 {
			fewer := best.schedule
			fewer.switches = slices.Delete(slices.Clone(fewer.switches), i, i+1)
			improved = improves(w.run(fewer, nil)) || improved
		}
	}
	o.Story = w.tell(best.schedule)
}

// straighten runs a schedule that is equivalent to the given one, and that keeps to the default order wherever it can.
// No turn moves across a delay.
func (w *worker) straighten(schedule Schedule) result {
	c := &w.conductor
	var isLate []bool // by step, since each is one turn here
	r := w.run(schedule, func(ready *rt.Ready, choice rt.Choice) rt.Choice {
		isLate = append(isLate, choice.Variant == rt.Late && ready.At(choice.Index).MayBeLate())
		return choice
	})
	if !c.isRecording() {
		return r
	}
	// What each fiber has yet to do: the indexes of its steps, and their causes.
	todo, causes := map[identity][]int{}, make([][]int32, len(c.steps))
	for i := range c.steps {
		id := c.fibers[c.steps[i].fiber].id
		todo[id], causes[i] = append(todo[id], i), slices.Clone(c.causesOf(&c.steps[i]))
	}
	done := make([]bool, len(causes))
	canTake := func(step int) bool {
		return !slices.ContainsFunc(causes[step], func(cause int32) bool { return !done[cause] }) &&
			!slices.ContainsFunc(schedule.delays, func(d delay) bool { return c.count < d.step && d.step <= step })
	}
	schedule.switches = nil
	return w.run(schedule, func(ready *rt.Ready, _ rt.Choice) (chosen rt.Choice) {
		if !c.isRecording() {
			return chosen
		}
		earliest, whose := none, identity(0)
		for choice, actor := range c.choices(ready) {
			if steps := todo[actor.id]; len(steps) > 0 && canTake(steps[0]) && (earliest == none || steps[0] < earliest) {
				if chosen, earliest, whose = choice, steps[0], actor.id; choice == (rt.Choice{}) {
					break
				}
			}
		}
		if earliest == none {
			return chosen
		}
		if done[earliest], todo[whose] = true, todo[whose][1:]; isLate[earliest] && ready.At(chosen.Index).MayBeLate() {
			chosen.Variant = rt.Late
		}
		return chosen
	})
}
