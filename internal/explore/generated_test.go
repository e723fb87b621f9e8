package explore

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"zrepl/lang/eval/resolve"
	rt "zrepl/runtime"
)

var (
	programs  = flag.Int("programs", 40, "how many programs to compare")
	firstSeed = flag.Int("first", 0, "the seed of the first program")
	effort    = flag.Int("effort", 300, "the most runs of each unreduced enumeration")
)

// generator writes small concurrent programs. Whatever they learn, they print.
type generator struct {
	*rand.Rand
	labels int
	fibers []string
}

func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

// generatedState is what programs share: for each thing, its definition, its uses, and how its last state is shown.
var generatedState = []struct {
	definition, shown string
	uses              []string
}{
	{"r <- Ref.make(0)", "r.get", []string{"r.set(#)", "r.update(_ * 10 + #)", "r.get.map(v => println(s\"#:$v\"))", "r.get", "r.get.flatMap(v => if (v == 0) debug(#) else unit)"}},
	{"p <- Promise.make[String, Int]", "p.isDone", []string{"p.succeed(#)", "p.await", "p.await", "p.fail(\"#\")", "p.isDone"}},
	{"q <- Queue.bounded[Int](1)", "q.takeAll", []string{"q.offer(#)", "q.offer(#)", "q.take", "q.take", "q.poll", "q.size", "q.shutdown"}},
	{"s <- Semaphore.make(1)", "s.available", []string{"s.withPermit(debug(#))", "s.withPermit(never)", "s.available"}},
	{"t <- TRef.make(0).commit", "t.get.commit", []string{"t.set(#).commit", "t.get.flatMap(v => STM.check(v > 0)).commit", "t.get.commit"}},
	{"c <- Scope.make", "c.close(Exit.unit)", []string{"c.addFinalizer(debug(#))", "c.close(Exit.unit)", "debug(#).forkIn(c).unit"}},
	{"a <- succeed(new java.util.concurrent.atomic.AtomicInteger())", "succeed(a.get)", []string{"succeed(a.set(#))", "succeed(a.set(a.get + #))", "succeed(a.addAndGet(#))", "succeed(println(a.get))"}},
	{"m <- debug(0).memoize", "unit", []string{"m"}},
	{"_ <- unit", "succeed(n)", []string{"succeed { n = # }", "succeed(n)", "succeed { if (n == 0) println(#) }", "succeed { n += # }"}},
	{"_ <- unit", "unit", []string{"debug(#)", "sleep(1s)", "never", "yieldNow", "fail(\"#\")", "succeed(Thread.sleep(1000))", "allowInterrupt", "async[Any, Nothing, Int](k => waker = () => k(succeed(#)))", "succeed(waker())"}},
}

func (g *generator) effect(uses []string, size int) string {
	if size <= 1 {
		if len(g.fibers) > 0 && g.IntN(3) == 0 {
			return g.pick(g.fibers...) + g.pick(".interrupt.map(_.isSuccess)", ".interruptFork", ".interruptFork", ".join", ".poll.map(_.isDefined)")
		}
		g.labels++
		return strings.ReplaceAll(g.pick(uses...), "#", fmt.Sprint(g.labels))
	}
	if g.IntN(2) == 0 {
		form := g.pick("%s.uninterruptible", "%s.uninterruptible", "%s.interruptible", "%s.fork.unit", "%s.forkDaemon.unit", "%s.disconnect", "%s.timeout(1s)", "%s.exit.map(_.isSuccess)")
		return fmt.Sprintf(form, g.effect(uses, size-1))
	}
	left := 1 + g.IntN(size-1)
	form := g.pick("(%s *> %s)", "(%s *> %s)", "(%s <* %s)", "%s.ensuring(%s.ignore)", "%s.onInterrupt(%s.ignore)", "%s.race(%s)", "%s.zipPar(%s)",
		"uninterruptibleMask(restore => %s *> restore(%s))", "acquireReleaseWith(%s)(_ => debug(\"released\"))(_ => %s)", "%s.raceAll(List(%s))")
	return fmt.Sprintf(form, g.effect(uses, left), g.effect(uses, size-left))
}

// share picks some things to share, and returns the lines that define them, their uses, and the lines that show them.
func (g *generator) share(count int) (lines, uses, shown []string) {
	for _, i := range g.Perm(len(generatedState))[:count] {
		state := generatedState[i]
		lines, uses, shown = append(lines, state.definition), append(uses, state.uses...), append(shown, "_ <- "+state.shown+".debug")
	}
	return lines, uses, shown
}

// fork returns the line that starts one more fiber.
func (g *generator) fork(effect string) string {
	name := fmt.Sprint("f", len(g.fibers))
	g.fibers = append(g.fibers, name)
	return fmt.Sprintf("%s <- %s.%s", name, effect, g.pick("fork", "fork", "forkDaemon"))
}

func application(lines []string) string {
	return "import zio.stm._\nobject App extends ZIOAppDefault {\n  var n = 0\n  var waker: () => Unit = () => ()\n  def run = for {\n    " + strings.Join(lines, "\n    ") + "\n  } yield ()\n}\n"
}

// generate writes a program of up to three forks, which mostly has too many schedules to enumerate.
func generate(seed int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	lines, uses, shown := g.share(1 + g.IntN(2))
	scale := []int{1, 1, 2, 1, 2, 3}[seed%6]
	for range 1 + g.IntN(min(scale+1, 3)) {
		lines = append(lines, g.fork(g.effect(uses, 1+g.IntN(scale+1))))
	}
	lines = append(lines, "_ <- "+g.effect(uses, 1+g.IntN(scale))+g.pick("", ".debug"))
	if g.IntN(2) == 0 {
		lines = append(lines, "_ <- "+g.pick(g.fibers...)+g.pick(".interrupt", ".await")+".map(_.foldExit(_.isInterrupted, identity)).debug")
	}
	return application(append(lines, shown...))
}

// generateSmall writes a program whose main fiber does little but interrupt another, which is often masked.
// The state is shown after a sleep, when there is nothing left to interleave with.
func generateSmall(seed int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 2))}
	lines, uses, shown := g.share(1)
	uses = append(uses, "debug(#)")
	mask := g.pick("%[1]s", "%[1]s.uninterruptible", "%[1]s.ensuring(%[2]s.ignore)", "uninterruptibleMask(restore => %[2]s *> restore(%[1]s))")
	lines = append(lines, g.fork(fmt.Sprintf(mask, g.effect(uses, 1+g.IntN(2)), g.effect(uses, 1))))
	if g.IntN(4) == 0 {
		lines = append(lines, g.fork(g.effect(uses, 1)))
	}
	racing := []string{"_ <- " + g.effect(uses, 1), "_ <- f0" + g.pick(".interrupt", ".interrupt", ".interruptFork")}
	g.Shuffle(len(racing), func(i, j int) { racing[i], racing[j] = racing[j], racing[i] })
	lines = append(append(lines, racing...), "_ <- sleep(5s)", "_ <- f0.poll.map(_.map(_.foldExit(_.isInterrupted, identity))).debug")
	return application(append(lines, shown...))
}

// odometer is a plain Chooser that goes through every sequence of choices.
type odometer struct {
	choices []turn // each with the number of ready fibers as its step
	at      int
}

func (o *odometer) Choose(ready *rt.Ready) int {
	if o.at == len(o.choices) {
		o.choices = append(o.choices, turn{step: ready.Len()})
	}
	o.at++
	return o.choices[o.at-1].index
}

func (o *odometer) advance() bool {
	for o.at = 0; len(o.choices) > 0; o.choices = o.choices[:len(o.choices)-1] {
		if last := &o.choices[len(o.choices)-1]; last.index+1 < last.step {
			last.index++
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
		found[w.run(base, func(ready *rt.Ready, _ int) int { return o.Choose(ready) }).key] = true
		if !o.advance() {
			return found, true
		}
	}
	for seed := range uint64(*effort / 4) {
		random := rt.RandomOrder(seed)
		found[w.run(base, func(ready *rt.Ready, _ int) int { return random.Choose(ready) }).key] = true
		found[w.run(base, newPriorities(&w.conductor, seed, 40).choose).key] = true
	}
	return found, false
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
		w.run(Schedule{}, func(ready *rt.Ready, _ int) int {
			product *= float64(ready.Len())
			return random.Choose(ready)
		})
		schedules += product / probes
	}
	return schedules
}

// compare checks the search of a program against unreduced enumeration, and reports whether that was whole.
// If onlySmall is set, it passes over a program that seems too large for that.
func compare(t *testing.T, cache *resolve.Cache, seed int, text string, onlySmall bool) (whole bool) {
	t.Helper()
	subject := newSubject(text)
	subject.Load.Unfused, subject.Load.Cache = seed%5 == 0, cache
	s := prepareSearch(t, subject, Options{Budget: int64(*effort) * 300, InterruptAnywhere: seed%7 == 0, Workers: 1})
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
	cache := new(resolve.Cache)
	for tried, whole := 0, 0; whole < *programs; tried++ {
		if tried > 20**programs {
			t.Fatalf("only %d of %d programs were enumerated in full", whole, tried)
		}
		if seed := *firstSeed + tried; compare(t, cache, seed, generateSmall(seed), true) {
			if whole++; whole%100 == 0 || whole == *programs {
				t.Logf("%d of %d programs were enumerated in full", whole, tried+1)
			}
		}
	}
}

func TestGeneratedLargerProgramsAgainstPartialEnumeration(t *testing.T) {
	t.Parallel()
	cache := new(resolve.Cache)
	for tried := 1; tried <= *programs; tried++ {
		seed := *firstSeed + tried - 1
		if compare(t, cache, seed, generate(seed), false); tried%100 == 0 {
			t.Logf("%d programs were tried", tried)
		}
	}
}
