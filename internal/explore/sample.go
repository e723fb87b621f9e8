package explore

import (
	"math/rand/v2"
	"slices"

	rt "zrepl/runtime"
)

// sample spends what is left of the budget on schedules that are likely to differ: first on all those that stay
// close to the default order, and then on random ones.
func (s *search) sample(budget int64) {
	s.sampling = true
	end := s.spent + budget
	s.sampleBounded(s.spent + budget/2)
	s.coverage.Bounded = s.runs - s.coverage.Systematic
	s.sampleRandom(end)
	s.coverage.Random = s.runs - s.coverage.Systematic - s.coverage.Bounded
}

func (s *search) canSample(end int64) bool {
	return s.spent < end && s.limit != Stopped && s.limit != Outcomes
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
	choices  []turn // each with the number of ready fibers as its index
}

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
				if affordable = affordable && int64(len(next)+d.count())*s.costliest < end-s.spent; affordable {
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
	return w.run(schedule, func(ready *rt.Ready, proposed int) int {
		if c := &w.conductor; proposed == 0 && c.followed == len(schedule.switches) && ready.Len() > 1 {
			d.choices = append(d.choices, turn{c.count, ready.Len()})
		}
		return proposed
	})
}

func (d *departure) count() (count int) {
	for _, choice := range d.choices {
		count += choice.index - 1
	}
	return count
}

// appendFurther appends the schedules that have one more switch, after the last.
func (d *departure) appendFurther(schedules []Schedule) []Schedule {
	for _, choice := range d.choices {
		for index := 1; index < choice.index; index++ {
			further := d.schedule
			further.switches = append(slices.Clip(further.switches), turn{choice.step, index})
			schedules = append(schedules, further)
		}
	}
	return schedules
}

func (s *search) sampleRandom(end int64) {
	for s.canSample(end) {
		first, base, length, interrupts := s.runs, Schedule{seams: s.seams}, int(s.outcomes[0].witness.steps), s.lastInterrupt()
		s.sampleBatch(min(s.batchSize(), int((end-s.spent)/max(s.costliest, 1))+1), func(w *worker, i int) result {
			p := newPriorities(&w.conductor, uint64(first+i), length)
			schedule := base
			schedule.interruptAfter = p.random.IntN(interrupts + 1)
			return w.run(schedule, p.choose)
		})
	}
}

// priorities is the probabilistic concurrency testing of Burckhardt, Kothari, Musuvathi and Nagarakatte: the ready
// fiber with the highest random priority runs, and at a few random steps the running one drops below all others.
type priorities struct {
	conductor *Conductor
	random    *rand.Rand
	of        map[*rt.Fiber]int
	drops     []int
	lowest    int
	// last has had a streak of steps while others were ready. A spinner would keep them waiting for ever.
	last   *rt.Fiber
	streak int
}

const (
	maxDrops  = 4
	maxStreak = 500
	// Only so many of the ready fibers are considered, and after maxRandomSteps the default order takes over.
	maxConsidered  = 32
	maxRandomSteps = 20_000
)

func newPriorities(conductor *Conductor, seed uint64, length int) *priorities {
	p := &priorities{conductor: conductor, random: rand.New(rand.NewPCG(seed, 0)), of: map[*rt.Fiber]int{}}
	for range p.random.IntN(maxDrops + 1) {
		// Early steps are favoured, since a spinner makes the length say little about where the races are.
		p.drops = append(p.drops, p.random.IntN(max(length>>(p.random.IntN(2)*p.random.IntN(10)), 64)))
	}
	return p
}

func (p *priorities) choose(ready *rt.Ready, _ int) int {
	if ready.Len() == 1 || p.conductor.count > maxRandomSteps {
		return 0
	}
	if p.streak > maxStreak || slices.Contains(p.drops, p.conductor.count) {
		p.lowest--
		p.of[p.last], p.streak = p.lowest, 0
	}
	best, highest := 0, p.priority(ready.At(0))
	for i := 1; i < min(ready.Len(), maxConsidered); i++ {
		if priority := p.priority(ready.At(i)); priority > highest {
			best, highest = i, priority
		}
	}
	if p.streak++; ready.At(best) != p.last {
		p.last, p.streak = ready.At(best), 0
	}
	return best
}

func (p *priorities) priority(f *rt.Fiber) int {
	priority, known := p.of[f]
	if !known {
		priority = int(p.random.Int32())
		p.of[f] = priority
	}
	return priority
}
