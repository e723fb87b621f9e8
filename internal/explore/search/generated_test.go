package search

import (
	"flag"
	"io"
	"maps"
	"strings"
	"testing"
	"time"

	generator "zrepl/internal/dev/judge/sketch"
	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	"zrepl/lang/check"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

var (
	programs  = flag.Int("programs", 40, "how many programs to compare")
	firstSeed = flag.Int("first", 0, "the seed of the first program")
	effort    = flag.Int("effort", 300, "the most runs of each unreduced enumeration")
)

// Many of the small programs have few enough schedules to enumerate, and most of the larger ones do not.
var small, larger = generator.Series{Seed: 1, Size: 4, Fibers: 1}, generator.Series{Seed: 2, Size: 8, Fibers: 3}

// odometer goes through every sequence of choices.
type odometer struct {
	digits [][]rt.Choice // for each turn, the choices that are left
	at     int
}

func (o *odometer) choose(ready *rt.Ready, _ rt.Choice) rt.Choice {
	if o.at == len(o.digits) {
		o.digits = append(o.digits, allChoices(ready))
	}
	o.at++
	return o.digits[o.at-1][0]
}

func (o *odometer) advance() bool {
	for o.at = 0; len(o.digits) > 0; o.digits = o.digits[:len(o.digits)-1] {
		if last := &o.digits[len(o.digits)-1]; len(*last) > 1 {
			*last = (*last)[1:]
			return true
		}
	}
	return false
}

type outcomes = map[replay.Key]bool

// enumerate returns the outcomes of all schedules with no reduction or, if those are too many, of some and of random ones.
func enumerate(r *replay.Runner, base replay.Schedule) (found outcomes, whole bool) {
	found = outcomes{}
	var o odometer
	for range *effort {
		found[r.Run(base, o.choose, nil).Key] = true
		if !o.advance() {
			return found, true
		}
	}
	for seed := range uint64(*effort / 4) {
		random := rt.RandomOrder(seed)
		found[r.Run(base, func(ready *rt.Ready, _ rt.Choice) rt.Choice { return random.Choose(ready) }, nil).Key] = true
		found[r.Run(base, newPriorities(&r.Driver, seed, 40).choose, nil).Key] = true
	}
	return found, false
}

// delayed returns the outcomes of some random runs in which timers fire early.
func delayed(r *replay.Runner, base replay.Schedule, slack time.Duration) outcomes {
	found, length := outcomes{}, r.Run(base, nil, nil).Steps
	for seed := range uint64(*effort / 2) {
		p := newPriorities(&r.Driver, seed, int(length))
		p.planDelays(int(length), slack)
		found[r.Run(base, p.choose, nil).Key] = true
	}
	return found
}

// ordinary returns the outcomes of some runs under an ordinary Chooser, whose steps are not a search's.
func ordinary(r *replay.Runner) outcomes {
	found := outcomes{}
	for seed := range uint64(*effort / 20) {
		var out strings.Builder
		options := r.Subject.Options(new(replay.Driver), &out, io.Discard)
		options.Chooser = rt.RandomOrder(seed)
		outcome := r.Program.Run(options)
		found[replay.Key{End: replay.EndOf(outcome), Status: outcome.Status, Stdout: r.Mask(out.String())}] = true
	}
	return found
}

// estimate guesses how many schedules there are from the choices that some random runs meet, by Knuth's method.
func estimate(r *replay.Runner) (schedules float64) {
	const probes = 4
	for seed := range uint64(probes) {
		random, product := rt.RandomOrder(seed), 1.0
		r.Run(replay.Schedule{}, func(ready *rt.Ready, _ rt.Choice) rt.Choice {
			product *= float64(len(allChoices(ready)))
			return random.Choose(ready)
		}, nil)
		schedules += product / probes
	}
	return schedules
}

// compare checks the search of a program against unreduced enumeration, and reports whether that was whole.
// If onlySmall is set, it passes over a program that seems too large for that.
func compare(t *testing.T, cache *check.Cache, seed int, text string, onlySmall bool) (whole bool) {
	t.Helper()
	runner := load(t, text, session.LoadOptions{Unfused: seed%5 == 0, Cache: cache})
	defer runner.Close()
	options := Options{Budget: int64(*effort) * 1000, InterruptAnywhere: seed%7 == 0, Slack: time.Duration(seed%2) * 50 * time.Millisecond}
	if runner.MaxSteps = options.Budget; onlySmall && estimate(runner) > float64(*effort)/2 {
		return false
	}
	s := systematic(runner, options, probe{})
	if s.Limit != "" {
		if s.Limit != Budget {
			t.Errorf("seed %d: not complete: %s\n%s", seed, s.Limit, text)
		}
		return false
	}
	if s.explorer.hasDiverged {
		t.Errorf("seed %d: a run did not repeat the steps that it shared with the run before\n%s", seed, text)
	}
	wanted, whole := ordinary(runner), true
	for after := range s.lastInterrupt() + 1 {
		found, all := enumerate(runner, replay.Schedule{Splits: s.mode.splits, InterruptAfter: after})
		maps.Copy(wanted, found)
		whole = whole && all
	}
	if options.Slack > 0 && s.has(setsTimer) {
		maps.Copy(wanted, delayed(runner, replay.Schedule{Splits: s.mode.splits}, options.Slack))
		whole = false
	}
	for _, o := range s.Outcomes {
		if o.Witness.Outcome.End == session.Fault {
			t.Errorf("seed %d: %s", seed, o.Witness.Outcome.Diagnostics[0].Render(source.Style{}))
		}
	}
	found := keysOf(s)
	for outcome := range wanted {
		if !found[outcome] {
			t.Errorf("seed %d: missed %+v\n%s", seed, outcome, text)
			break
		}
	}
	if whole && len(wanted) < len(found) {
		t.Errorf("seed %d: found %+v, but only %+v are possible\n%s", seed, found, wanted, text)
	}
	for _, p := range []probe{{everyState: true}, {noStates: true}, {everyState: true, noReduction: true}} {
		if other := systematic(runner, options, p); other.Limit == "" && !maps.Equal(keysOf(other), found) {
			t.Errorf("seed %d: found %+v, but %+v with %+v\n%s", seed, found, keysOf(other), p, text)
		}
	}
	for _, o := range s.Outcomes {
		if Shorten(runner, o, options.Slack, options.Budget); runner.Run(o.Witness.Schedule, nil, nil).Key != o.Witness.Key {
			t.Errorf("seed %d: the schedule of %+v gives another outcome\n%s", seed, o.Witness.Key, text)
		}
	}
	return whole
}

func TestGeneratedSmallProgramsAgainstWholeEnumeration(t *testing.T) {
	t.Parallel()
	cache := new(check.Cache)
	for tried, whole := 0, 0; whole < *programs; tried++ {
		if tried > 20**programs {
			t.Fatalf("only %d of %d programs were enumerated in full", whole, tried)
		}
		if seed := *firstSeed + tried; compare(t, cache, seed, small.Term(uint64(seed)).Source(), true) {
			if whole++; whole%100 == 0 || whole == *programs {
				t.Logf("%d of %d programs were enumerated in full", whole, tried+1)
			}
		}
	}
}

func TestGeneratedLargerProgramsAgainstPartialEnumeration(t *testing.T) {
	t.Parallel()
	cache := new(check.Cache)
	for tried := 1; tried <= *programs; tried++ {
		seed := *firstSeed + tried - 1
		if compare(t, cache, seed, larger.Term(uint64(seed)).Source(), false); tried%100 == 0 {
			t.Logf("%d programs were tried", tried)
		}
	}
}
