package search

import (
	"math"
	"slices"
	"time"

	"zrepl/internal/explore/replay"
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

// sampler is the state of the runs that are no part of the systematic search.
type sampler struct {
	follower
	spentAlongside int64
	// isAlone is set once that search has given up.
	isAlone bool
}

// follower records a whole run that it does not steer.
type follower struct {
	recorder
	onStep func()
}

func (f *follower) start() *follower {
	f.reset()
	f.delaysLeft, f.now = maxDelays, moment{}
	return f
}

func (f *follower) isFull() bool {
	return len(f.steps) >= maxDepth || len(f.clocks.nodes) > maxClockNodes
}

// Turn implements replay.Listener.
func (f *follower) Turn(fiber *rt.Fiber, choice rt.Choice) {
	if !f.isFull() {
		f.recorder.Turn(fiber, choice)
	}
}

// Delay implements replay.Listener.
func (f *follower) Delay(until time.Duration) {
	if !f.isFull() {
		f.recorder.Delay(until)
	}
}

// Idle implements replay.Listener.
func (f *follower) Idle() {
	if !f.isFull() {
		f.recorder.Idle()
	}
}

// Event implements replay.Listener.
func (f *follower) Event(event *rt.Event, plain *replay.PlainUse) {
	if f.isOpen || !f.isFull() {
		f.recorder.Event(event, plain)
	}
}

// EndStep implements replay.Listener.
func (f *follower) EndStep() {
	if f.isOpen {
		f.recorder.EndStep()
		f.onStep()
	}
}

// sampleAlongside makes the random runs that are due in the course of the systematic search.
func (s *search) sampleAlongside() {
	systematic := s.Runs - s.Coverage.Random - smallSearch
	due := min(systematic*earlyRatio, earlySamples+systematic/lateRatio)
	began := s.spent
	s.sampleRandom(due-s.Coverage.Random, began+s.options.Budget/samplesPerBudget-s.sampler.spentAlongside)
	s.sampler.spentAlongside += s.spent - began
}

// sample spends what is left of the budget on schedules that are likely to differ: first on all those that stay
// close to the default order, and then on random ones.
func (s *search) sample(budget int64) {
	s.sampler.isAlone = true
	end, before := s.spent+budget, s.Runs
	s.sampleBounded(s.spent + budget/2)
	s.Coverage.Bounded = s.Runs - before
	s.sampleRandom(math.MaxInt, end)
}

func (s *search) canSample(end int64) bool {
	return s.spent < end && len(s.Outcomes) > 0 && s.Limit != Stopped && s.Limit != Outcomes && s.Limit != First
}

// sampleOne makes a run and counts it. Once the systematic search has given up, it also looks for races on plain data.
func (s *search) sampleOne(schedule replay.Schedule, choose replay.Override) replay.Result {
	var listener replay.Listener
	if s.touchesPlain && s.sampler.isAlone {
		s.sampler.onStep, listener = s.sampler.examine, s.sampler.start()
	}
	result := s.runner.Run(schedule, choose, listener)
	if s.Runs++; listener != nil {
		s.spent += int64(len(s.sampler.steps)) * workPerStep / workPerBudget
	}
	s.count(&result)
	s.addOutcome(&result, false)
	return result
}

// lastInterrupt returns the greatest InterruptAfter to try.
func (s *search) lastInterrupt() int {
	if !s.options.InterruptAnywhere {
		return 0
	}
	return s.epochs
}

// maxDepartures bounds the memory for the choices of one run.
const maxDepartures = 1 << 16

// sampleBounded runs every schedule with one switch, then every one with two, and so on while a whole round is affordable.
func (s *search) sampleBounded(end int64) {
	var round []replay.Schedule
	for after := range s.lastInterrupt() + 1 {
		round = append(round, replay.Schedule{Splits: s.learnt.splits, InterruptAfter: after})
	}
	for switches := 0; len(round) > 0; switches++ {
		var next []replay.Schedule
		affordable := true
		for _, schedule := range round {
			if !s.canSample(end) {
				return
			}
			var departures []replay.Switch
			result := s.sampleOne(schedule, departing(&s.runner.Driver, &departures))
			affordable = affordable && len(departures) <= maxDepartures && int64(len(next)+len(departures))*result.Cost() < end-s.spent
			for i := 0; affordable && i < len(departures); i++ {
				further := schedule
				further.Switches = append(slices.Clip(further.Switches), departures[i])
				next = append(next, further)
			}
		}
		if s.Coverage.Switches = switches; !affordable {
			return
		}
		round = next
	}
}

// departing returns the Override that collects the choices which a run passes over after its last switch.
func departing(d *replay.Driver, departures *[]replay.Switch) replay.Override {
	return func(ready *rt.Ready, proposed rt.Choice) rt.Choice {
		if proposed == (rt.Choice{}) && !d.HasSwitchesLeft() && len(*departures) <= maxDepartures {
			for _, choice := range allChoices(ready)[1:] {
				*departures = append(*departures, replay.Switch{Turn: d.Turns, Choice: choice})
			}
		}
		return proposed
	}
}

func allChoices(ready *rt.Ready) (choices []rt.Choice) {
	for i := range ready.Len() {
		for variant := range ready.At(i).Variants() {
			choices = append(choices, rt.Choice{Index: i, Variant: variant})
		}
	}
	return choices
}

// sampleRandom makes at most so many runs, and stops when so much is spent.
func (s *search) sampleRandom(runs int, end int64) {
	for ; runs > 0 && s.canSample(end); runs-- {
		length := int(s.Outcomes[0].Witness.Steps)
		p := newPriorities(&s.runner.Driver, uint64(s.Coverage.Random), length)
		schedule := replay.Schedule{Splits: s.learnt.splits, InterruptAfter: p.random.IntN(s.lastInterrupt() + 1)}
		if s.has(setsTimer) && s.slack > 0 {
			p.planDelays(length, s.slack)
		}
		s.Coverage.Random++
		s.sampleOne(schedule, p.choose)
	}
}
