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

	rt "zrepl/runtime"
)

var (
	programs  = flag.Int("programs", 60, "how many programs to generate")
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

func generate(seed int) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(seed), 1))}
	var lines, uses, shown []string
	for _, i := range g.Perm(len(generatedState))[:1+g.IntN(2)] {
		state := generatedState[i]
		lines, uses, shown = append(lines, state.definition), append(uses, state.uses...), append(shown, "_ <- "+state.shown+".debug")
	}
	scale := []int{1, 1, 2, 1, 2, 3}[seed%6]
	for i := range 1 + g.IntN(min(scale+1, 3)) {
		lines = append(lines, fmt.Sprintf("f%d <- %s.%s", i, g.effect(uses, 1+g.IntN(scale+1)), g.pick("fork", "fork", "forkDaemon")))
		g.fibers = append(g.fibers, fmt.Sprint("f", i))
	}
	lines = append(lines, "_ <- "+g.effect(uses, 1+g.IntN(scale))+g.pick("", ".debug"))
	if g.IntN(2) == 0 {
		lines = append(lines, "_ <- "+g.pick(g.fibers...)+g.pick(".interrupt", ".await")+".map(_.foldExit(_.isInterrupted, identity)).debug")
	}
	return "import zio.stm._\nobject App extends ZIOAppDefault {\n  var n = 0\n  var waker: () => Unit = () => ()\n  def run = for {\n    " + strings.Join(append(lines, shown...), "\n    ") + "\n  } yield ()\n}\n"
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
func enumerate(w *worker, base Schedule) (found map[key]bool, whole bool) {
	found = map[key]bool{}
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
func ordinary(w *worker) map[key]bool {
	found := map[key]bool{}
	for seed := range uint64(*effort / 20) {
		var out strings.Builder
		options := w.subject.Options(new(Conductor), &out, io.Discard)
		options.Chooser = rt.RandomOrder(seed)
		outcome := w.program.Run(options)
		found[key{end: endOf(outcome), status: outcome.Status, stdout: w.mask(out.String())}] = true
	}
	return found
}

func TestGeneratedProgramsAgainstUnreducedEnumeration(t *testing.T) {
	t.Parallel()
	var exact, sampled int
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		text := generate(seed)
		subject := newSubject(text)
		subject.Load.Unfused = seed%5 == 0
		s := searchFor(t, subject, Options{Budget: int64(*effort) * 300, InterruptAnywhere: seed%7 == 0, Workers: 1})
		if s.limit == Budget { // It is not small after all.
			continue
		} else if s.limit != "" {
			t.Errorf("seed %d: not complete: %s\n%s", seed, s.limit, text)
			continue
		}
		w := s.crew.workers[0]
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
		if whole {
			exact++
		} else {
			sampled++
		}
		checkTokens(t, subject, s.report())
	}
	if t.Logf("%d programs were enumerated in full, and %d in part", exact, sampled); exact < *programs/10 {
		t.Error("too few were enumerated in full")
	}
}
