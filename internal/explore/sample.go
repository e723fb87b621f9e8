package explore

import (
	"math"
	"slices"

	rt "zrepl/runtime"
)

// Bugs that a systematic search meets late are often common among random schedules. So once it has made smallSearch
// runs, it makes earlyRatio random ones for each further run until there are earlySamples, and then one in lateRatio.
const (
	smallSearch  = 128
	earlyRatio   = 4
	earlySamples = 2000
	lateRatio    = 64
	// samplesPerBudget keeps them to a part of what is spent, if runs are long.
	samplesPerBudget = 16
)

// sampleAlongside makes the random runs that are due in the course of the systematic search.
func (s *search) sampleAlongside() {
	systematic := s.runs - s.coverage.Random - smallSearch
	due := min(systematic*earlyRatio, earlySamples+systematic/lateRatio)
	began := s.spent
	s.sampleRandom(due-s.coverage.Random, began+s.options.Budget/samplesPerBudget-s.spentAlongside)
	s.spentAlongside += s.spent - began
}

// sample spends what is left of the budget on schedules that are likely to differ: first on all those that stay
// close to the default order, and then on random ones.
func (s *search) sample(budget int64) {
	s.sampling = true
	end, before := s.spent+budget, s.runs
	s.sampleBounded(s.spent + budget/2)
	s.coverage.Bounded = s.runs - before
	s.sampleRandom(math.MaxInt, end)
}

func (s *search) canSample(end int64) bool {
	return s.spent < end && s.limit != Stopped && s.limit != Outcomes && s.limit != First
}

// sampleBatch makes some runs and adds them to the report.
func (s *search) sampleBatch(count int, run func(w *worker, index int) result) {
	findings := make([]finding, count)
	s.each(count, func(w *worker, i int) {
		if findings[i].result = run(w, i); w.conductor.touchedPlain {
			w.analyse(&findings[i])
		}
	})
	for i := range findings {
		s.takeIn(&findings[i])
	}
}

// departure is a run, with the choices that it passed over after its last switch.
type departure struct {
	schedule Schedule
	choices  []turn
}

// maxDepartures bounds the memory for the choices of one run.
const maxDepartures = 1 << 16

// sampleBounded runs every schedule with one switch, then every one with two, and so on while a whole round is affordable.
func (s *search) sampleBounded(end int64) {
	var round []Schedule
	for after := range s.lastInterrupt() + 1 {
		round = append(round, Schedule{seams: s.seams, interruptAfter: after})
	}
	for switches := 0; len(round) > 0; switches++ {
		var next []Schedule
		affordable := true
		for len(round) > 0 {
			if !s.canSample(end) {
				return
			}
			departures := make([]departure, min(len(round), s.batchSize()))
			s.sampleBatch(len(departures), func(w *worker, i int) result { return departures[i].run(w, round[i]) })
			round = round[len(departures):]
			for _, d := range departures {
				if affordable = affordable && len(d.choices) <= maxDepartures && int64(len(next)+len(d.choices))*s.costliest < end-s.spent; affordable {
					next = d.appendFurther(next)
				}
			}
		}
		if s.coverage.Switches = switches; !affordable {
			return
		}
		round = next
	}
}

func (d *departure) run(w *worker, schedule Schedule) result {
	d.schedule = schedule
	return w.run(schedule, func(ready *rt.Ready, proposed rt.Choice) rt.Choice {
		c := &w.conductor
		if proposed != (rt.Choice{}) || c.followed < len(schedule.switches) || len(d.choices) > maxDepartures {
			return proposed
		}
		for _, choice := range allChoices(ready)[1:] {
			d.choices = append(d.choices, turn{c.count, choice})
		}
		return proposed
	})
}

func allChoices(ready *rt.Ready) (choices []rt.Choice) {
	for i := range ready.Len() {
		for variant := range ready.At(i).Variants() {
			choices = append(choices, rt.Choice{Index: i, Variant: variant})
		}
	}
	return choices
}

// appendFurther appends the schedules that have one more switch, after the last.
func (d *departure) appendFurther(schedules []Schedule) []Schedule {
	for _, choice := range d.choices {
		further := d.schedule
		further.switches = append(slices.Clip(further.switches), choice)
		schedules = append(schedules, further)
	}
	return schedules
}

// sampleRandom makes at most so many runs, and stops when so much is spent.
func (s *search) sampleRandom(runs int, end int64) {
	for runs > 0 && s.canSample(end) {
		first, base, length, interrupts := s.coverage.Random, Schedule{seams: s.seams}, int(s.outcomes[0].witness.steps), s.lastInterrupt()
		count := min(runs, s.batchSize(), int((end-s.spent)/max(s.costliest, 1))+1)
		s.sampleBatch(count, func(w *worker, i int) result {
			p := newPriorities(&w.conductor, uint64(first+i), length)
			schedule := base
			if schedule.interruptAfter = p.random.IntN(interrupts + 1); s.has(setsTimer) && w.slack > 0 {
				p.planDelays(length)
			}
			return w.run(schedule, p.choose)
		})
		s.coverage.Random += count
		runs -= count
	}
}
