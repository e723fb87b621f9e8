package search

import (
	"math/rand/v2"
	"slices"
	"time"

	"zrepl/internal/explore/replay"
	rt "zrepl/runtime"
)

// priorities is the probabilistic concurrency testing of Burckhardt, Kothari, Musuvathi and Nagarakatte: the ready
// fiber with the highest random priority runs, and at a few random turns the running one drops below all others.
type priorities struct {
	driver *replay.Driver
	random *rand.Rand
	of     map[*rt.Fiber]int
	// drops and delays are the turns at which those happen.
	drops, delays []int
	slack         time.Duration
	lowest        int
	// last has had a streak of turns while others were ready. A spinner would keep them waiting for ever.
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

// newPriorities is for a run of about so many turns.
func newPriorities(driver *replay.Driver, seed uint64, length int) *priorities {
	p := &priorities{driver: driver, random: rand.New(rand.NewPCG(seed, 0)), of: map[*rt.Fiber]int{}}
	for range p.random.IntN(maxDrops + 1) {
		p.drops = append(p.drops, p.anyTurn(length))
	}
	return p
}

// anyTurn favours early ones, since a spinner makes the length say little about where the races are.
func (p *priorities) anyTurn(length int) int {
	return p.random.IntN(max(length>>(p.random.IntN(2)*p.random.IntN(10)), 64))
}

func (p *priorities) planDelays(length int, slack time.Duration) {
	p.slack = slack
	for range p.random.IntN(maxDelays + 1) {
		p.delays = append(p.delays, p.anyTurn(length))
	}
}

func (p *priorities) choose(ready *rt.Ready, _ rt.Choice) rt.Choice {
	turn := p.driver.Turns
	if turn > maxRandomSteps {
		return rt.Choice{}
	}
	if slices.Contains(p.delays, turn) {
		p.delay()
	}
	if p.streak > maxStreak || slices.Contains(p.drops, turn) {
		p.lowest--
		p.of[p.last], p.streak = p.lowest, 0
	}
	best, highest := 0, p.priority(ready.At(0))
	for i := 1; i < min(ready.Len(), maxConsidered); i++ {
		if priority := p.priority(ready.At(i)); priority > highest {
			best, highest = i, priority
		}
	}
	if p.streak++; ready.At(best) != p.last || ready.Len() == 1 {
		p.last, p.streak = ready.At(best), 0
	}
	return rt.Choice{Index: best, Variant: p.random.IntN(p.last.Variants())}
}

// delay lets the next timer fire now, if it is due within the slack.
func (p *priorities) delay() {
	s := p.driver.Scheduler()
	if deadline, hasTimer := s.NextDeadline(); hasTimer && deadline-s.LogicalTime() <= p.slack {
		p.driver.Delay(deadline)
	}
}

func (p *priorities) priority(f *rt.Fiber) int {
	priority, known := p.of[f]
	if !known {
		priority = int(p.random.Int32())
		p.of[f] = priority
	}
	return priority
}
