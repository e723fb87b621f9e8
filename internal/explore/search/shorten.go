package search

import (
	"slices"
	"time"

	"zrepl/internal/explore/replay"
	rt "zrepl/runtime"
)

// Shorten gives an outcome as simple a schedule as it can find in some steps.
func Shorten(runner *replay.Runner, o *Outcome, slack time.Duration, left int64) {
	best := &o.Witness
	if o.IsLivelock {
		return // No run shows by its end that it has come into the same cycle.
	}
	// A candidate that goes astray must not run to the search's own limit.
	defer func(maxSteps int64) { runner.MaxSteps = maxSteps }(runner.MaxSteps)
	runner.MaxSteps = min(runner.MaxSteps, left+1)
	improves := func(r replay.Result) bool {
		left -= r.Cost()
		better := r.Key == best.Key && r.Key.End != replay.Cut && r.Schedule.IsSimplerThan(best.Schedule)
		if better {
			*best = r
		}
		return better
	}
	for improved := !best.Schedule.IsDefault(); improved && left > 0; {
		improved = improves(straighten(runner, best.Schedule))
		for i := len(best.Schedule.Delays) - 1; i >= 0; i = min(i, len(best.Schedule.Delays)) - 1 {
			fewer := best.Schedule
			fewer.Delays = slices.Delete(slices.Clone(fewer.Delays), i, i+1)
			r := runner.Run(fewer, nil, nil)
			improved = (len(fewer.Delays) == 0 || runner.Driver.LongestDelay <= slack) && improves(r) || improved
		}
		for i := len(best.Schedule.Switches) - 1; i >= 0 && left > 0; i = min(i, len(best.Schedule.Switches)) - 1 {
			fewer := best.Schedule
			fewer.Switches = slices.Delete(slices.Clone(fewer.Switches), i, i+1)
			improved = improves(runner.Run(fewer, nil, nil)) || improved
		}
	}
	// A run that is no equivalent of it may still have the same outcome, and one switch makes the best story.
	if single := best.Schedule; len(single.Switches) > 1 && len(single.Delays) == 0 {
		var departures []replay.Switch
		single.Switches, left = nil, left/singlesPerBudget
		runner.Run(single, departing(&runner.Driver, &departures), nil)
		for i := 0; i < len(departures) && left > 0 && len(best.Schedule.Switches) > 1; i++ {
			single.Switches = departures[i : i+1]
			improves(runner.Run(single, nil, nil))
		}
	}
}

// singlesPerBudget bounds the part of the steps that goes to trying each single switch.
const singlesPerBudget = 10

// straighten runs a schedule that is equivalent to the given one, and that keeps to the default order wherever it can.
// No turn moves across a delay.
func straighten(runner *replay.Runner, schedule replay.Schedule) replay.Result {
	type turn struct {
		step, number int32
		causes       []int32
		isLate       bool
	}
	d := &runner.Driver
	f := &follower{recorder: recorder{knowledge: new(knowledge), driver: d}}
	todo, isLate := map[name][]turn{}, false // what each actor has yet to do
	var isDone []bool
	f.onStep = func() {
		own := f.actors[f.steps[f.last()].actor].name
		isDone = append(isDone, own == clockName)
		todo[own] = append(todo[own], turn{f.last(), int32(d.Turns - 1), slices.Clone(f.causes), isLate})
	}
	r := runner.Run(schedule, func(ready *rt.Ready, choice rt.Choice) rt.Choice {
		isLate = choice.Variant == rt.Late && ready.At(choice.Index).MayBeLate()
		return choice
	}, f.start())
	if f.EndStep(); f.isFull() {
		return r
	}
	canTake := func(t *turn) bool {
		return !slices.ContainsFunc(t.causes, func(cause int32) bool { return cause != none && !isDone[cause] }) &&
			!slices.ContainsFunc(schedule.Delays, func(delay replay.Delay) bool { return d.Turns < delay.Turn && delay.Turn <= int(t.number) })
	}
	schedule.Switches, f.onStep = nil, func() {}
	return runner.Run(schedule, func(ready *rt.Ready, _ rt.Choice) (chosen rt.Choice) {
		if f.isFull() {
			return chosen
		}
		var earliest *turn
		var whose name
		for choice, actor := range f.choices(ready) {
			own := f.actors[actor].name
			if turns := todo[own]; len(turns) > 0 && canTake(&turns[0]) && (earliest == nil || turns[0].step < earliest.step) {
				if chosen, earliest, whose = choice, &turns[0], own; choice == (rt.Choice{}) {
					break
				}
			}
		}
		if earliest == nil {
			return chosen
		}
		if isDone[earliest.step], todo[whose] = true, todo[whose][1:]; earliest.isLate && ready.At(chosen.Index).MayBeLate() {
			chosen.Variant = rt.Late
		}
		return chosen
	}, f.start())
}
