package explore

import (
	"flag"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	generator "zrepl/internal/dev/judge/sketch"
	"zrepl/lang/check"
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

// enumerate returns the outcomes of all schedules with no reduction or, if those are too many, of some and of random ones.
func enumerate(w *worker, base Schedule) (found map[outcomeKey]bool, whole bool) {
	found = map[outcomeKey]bool{}
	var o odometer
	for range *effort {
		found[w.run(base, o.choose).key] = true
		if !o.advance() {
			return found, true
		}
	}
	for seed := range uint64(*effort / 4) {
		random := rt.RandomOrder(seed)
		found[w.run(base, func(ready *rt.Ready, _ rt.Choice) rt.Choice { return random.Choose(ready) }).key] = true
		found[w.run(base, newPriorities(&w.conductor, seed, 40).choose).key] = true
	}
	return found, false
}

// delayed returns the outcomes of some random runs in which timers fire early.
func delayed(w *worker, base Schedule) map[outcomeKey]bool {
	found, length := map[outcomeKey]bool{}, w.run(base, nil).steps
	for seed := range uint64(*effort / 2) {
		p := newPriorities(&w.conductor, seed, int(length))
		p.planDelays(int(length))
		found[w.run(base, p.choose).key] = true
	}
	return found
}

// ordinary returns the outcomes of some runs under an ordinary Chooser, whose steps are not a search's.
func ordinary(w *worker) map[outcomeKey]bool {
	found := map[outcomeKey]bool{}
	for seed := range uint64(*effort / 20) {
		var out strings.Builder
		options := w.subject.Options(new(Conductor), &out, io.Discard)
		options.Chooser = rt.RandomOrder(seed)
		outcome := w.program.Run(options)
		found[outcomeKey{end: endOf(outcome), status: outcome.Status, stdout: w.masks.of(out.String())}] = true
	}
	return found
}

// estimate guesses how many schedules there are from the choices that some random runs meet, by Knuth's method.
func estimate(w *worker) (schedules float64) {
	const probes = 4
	for seed := range uint64(probes) {
		random, product := rt.RandomOrder(seed), 1.0
		w.run(Schedule{}, func(ready *rt.Ready, _ rt.Choice) rt.Choice {
			product *= float64(len(allChoices(ready)))
			return random.Choose(ready)
		})
		schedules += product / probes
	}
	return schedules
}

// compare checks the search of a program against unreduced enumeration, and reports whether that was whole.
// If onlySmall is set, it passes over a program that seems too large for that.
func compare(t *testing.T, cache *check.Cache, seed int, text string, onlySmall bool) (whole bool) {
	t.Helper()
	subject := newSubject(text)
	subject.Load.Unfused, subject.Load.Cache = seed%5 == 0, cache
	slack := time.Duration(seed%2) * DefaultSlack
	s := prepareSearch(t, subject, Options{Budget: int64(*effort) * 300, InterruptAnywhere: seed%7 == 0, Slack: slack, Workers: 1})
	s.spentAlongside = s.options.Budget // Samples would hide what the systematic search misses.
	w := s.crew.workers[0]
	defer w.leftovers.Discard()
	if onlySmall && estimate(w) > float64(*effort)/2 {
		return false
	}
	if s.run(); s.limit != "" {
		if s.limit != Budget {
			t.Errorf("seed %d: not complete: %s\n%s", seed, s.limit, text)
		}
		return false
	}
	if w.lapses > 0 {
		t.Errorf("seed %d: %d runs did not repeat the steps that they shared with the run before\n%s", seed, w.lapses, text)
	}
	wanted, whole := ordinary(w), true
	for after := range s.lastInterrupt() + 1 {
		found, all := enumerate(w, Schedule{seams: s.seams, interruptAfter: after})
		maps.Copy(wanted, found)
		whole = whole && all
	}
	if slack > 0 && s.has(setsTimer) {
		maps.Copy(wanted, delayed(w, Schedule{seams: s.seams}))
		whole = false
	}
	for outcome := range wanted {
		if s.byKey[outcome] == nil {
			t.Errorf("seed %d: missed %+v\n%s", seed, outcome, text)
			break
		}
	}
	if whole && len(wanted) < len(s.byKey) {
		t.Errorf("seed %d: found %+v, but only %+v are possible\n%s", seed, slices.Collect(maps.Keys(s.byKey)), wanted, text)
	}
	checkTokens(t, subject, s.report())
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
