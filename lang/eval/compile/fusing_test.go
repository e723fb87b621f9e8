package compile_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/check"
	"zrepl/lang/source"
)

var (
	programs  = flag.Int("programs", 100, "how many programs to generate")
	firstSeed = flag.Int("seed", 0, "the seed of the first")
)

// harness interrupts a body at every point. The marks that it has left by then tell those points apart.
const harness = `import zio._
import zio.stm._
object Main extends ZIOAppDefault {
  type E = IO[String, Int]
  var marks = List.empty[Int]
  def mark(n: Int): Int = { marks = n :: marks; n }
  def chance(n: Int): Boolean = (mark(n) + marks.size) %% 2 == 0
  def boom(n: Int): E = if (chance(n)) throw new IllegalStateException else ZIO.succeed(n)
  def twice(e: => E): E = e *> e
  def after(e: E, k: Int => E): E = e.flatMap(k)
  def guarded(e: => E): E = try e catch { case _: IllegalStateException => ZIO.succeed(mark(0)) }
  val ref = Unsafe.unsafe(implicit unsafe => Ref.unsafe.make(0))
  %s
  def run = for {
    fiber <- ZIO.suspendSucceed(%s).fork
    exit  <- fiber.interrupt
    _     <- Console.printLine((marks.reverse, exit.foldExit(c => (c.size, c.failures, c.defects.size, c.isInterrupted), n => n)))
  } yield ()
}
`

// In a form, $E stands for an effect, $M for a call that leaves a mark, $N for a fresh number and $F for a method.
var (
	leaves = []string{
		"ZIO.succeed($M)", "ZIO.succeed($M)", "ZIO.succeed($N)", "(Exit.succeed($M): E)", "$F(0)", "$F(1)", "$F(1)", "$F(2)",
		"{ $M; ZIO.unit }.as($N)", "ref.updateAndGet(_ + $M)", "ZIO.yieldNow.as($M)", "STM.succeed($M).commit",
		"{ $M; STM.succeed($M) }.flatMap(a => { $M; STM.succeed(a) }).commit",
	}
	failures = []string{"(ZIO.fail($M.toString): E)", "(Exit.fail($M.toString): E)", "boom($N)", "(ZIO.interrupt: E)"}
	forms    = []string{
		"{ $M; $E }", "{ $M; $E }", "(if (chance($N)) $E else $E)", "(Option($M).filter(chance) match { case Some(_) => $E; case None => $E })",
		"($E *> $E)", "($E *> $E)", "($E <* $E)", "$E.as($M)", "$E.unit.as($M)", "$E.map(_ + $M)", "$E.map(_ + $M)",
		"$E.flatMap(_ => $E)", "$E.flatMap { a => $M; $E.map(_ + a) }", "$E.tap(_ => $E)", "$E.zipWith($E)(_ + _ + $M)",
		"$E.zip($E).map(_._1)", "(for { a <- $E; b = a + $M; c <- $E } yield b + c)", "ZIO.suspendSucceed($E)",
		"{ val e: E = $E; $M; e *> e }", "twice($E)", "after($E, _ => $E)", "guarded($E)",
		"{ lazy val e: E = $E; $E *> e }", "{ val k: Int => E = _ => $E; $E.flatMap(k) }", "List[E]($E, $E).reduce(_ *> _)",
		"(($E: E).catchAll(_ => $E): E)", "$E.foldCauseZIO(_ => $E, _ => $E)", "$E.exit.flatMap(exit => { $M; exit })", "($E: E).either.map(_ => $M)",
		"$E.uninterruptible", "$E.interruptible", "ZIO.uninterruptibleMask(restore => $E *> restore($E))",
		"ZIO.uninterruptibleMask(restore => { $M; restore($E).map(_ + $M) })", "$E.ensuring($E.ignore)", "$E.onInterrupt($E.ignore)",
		"ZIO.acquireReleaseWith($E)(_ => $E.ignore)(_ => $E)", "$E.repeatN($M % 2)", "$E.when(chance($N)).as($M)",
		"ZIO.foreach(List($M, $N))(_ => $E).map(_.sum)", "ZIO.foreachDiscard(1 to 2)(_ => $E).as($M)",
		"ZIO.foldLeft(List(1, 2))($M)((_, _) => $E)", "ZIO.iterate($M * 0)(_ + $M * 0 < 2)(n => $E.as(n + 1))",
		"($E *> (ZIO.fail($M.toString): E)).forever.catchAll(_ => $E)",
	}
	// $R is a call of the method itself.
	recursions = []string{
		"$R", "{ $M; $R }", "$R.map(_ + $M)", "($R *> $E)", "($E *> $R)", "$R.flatMap(_ => $E).map(_ + $M)",
		"{ while (chance($N) && n > 1) return $E; $R }",
	}
	hole = regexp.MustCompile(`\$[EMNFR]`)
)

type generator struct {
	*rand.Rand
	numbers, methods int
}

func (g *generator) oneOf(forms []string) string { return forms[g.IntN(len(forms))] }

func (g *generator) effect(depth int) string {
	switch {
	case depth > 0 && g.IntN(4) > 0:
		return g.fill(g.oneOf(forms), depth-1)
	case g.IntN(12) == 0:
		return g.fill(g.oneOf(failures), 0)
	}
	leaf := g.oneOf(leaves)
	for g.methods == 0 && strings.Contains(leaf, "$F") {
		leaf = g.oneOf(leaves)
	}
	return g.fill(leaf, 0)
}

func (g *generator) fill(form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(hole string) string {
		switch g.numbers++; hole {
		case "$E":
			return g.effect(depth)
		case "$M":
			return fmt.Sprintf("mark(%d)", g.numbers)
		case "$F":
			return fmt.Sprint("f", g.IntN(g.methods))
		case "$R":
			return fmt.Sprintf("f%d(n - 1)", g.methods)
		}
		return strconv.Itoa(g.numbers)
	})
}

func generate(seed int) string {
	g := generator{Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	var methods []string
	for ; g.methods < 2; g.methods++ {
		methods = append(methods, fmt.Sprintf("def f%d(n: Int): E = if (n > 0) %s else %s", g.methods, g.fill(g.oneOf(recursions), 0), g.effect(1)))
	}
	return fmt.Sprintf(harness, strings.Join(methods, "\n  "), g.fill(g.oneOf(forms), 2))
}

// outcomes returns all that a program can print, and false if the search did not come to an end.
func outcomes(t *testing.T, text string, options session.LoadOptions) ([]string, bool) {
	t.Helper()
	subject := &explore.Subject{Files: []*source.File{source.NewFile("a.z", text)}, Load: options}
	found, diagnostics := explore.Explore(t.Context(), subject, explore.Options{Budget: 300_000})
	if found == nil {
		t.Fatalf("%s\n%s", text, report.Plain(diagnostics...))
	}
	var printed []string
	for _, outcome := range found.Outcomes {
		if outcome.End != explore.Success {
			t.Fatalf("%s\nends with %s: %s%s", text, outcome.End, outcome.Stdout, report.Plain(outcome.Diagnostics...))
		}
		printed = append(printed, outcome.Stdout)
	}
	slices.Sort(printed)
	return slices.Compact(printed), found.Complete
}

// compare reports whether it could compare the outcomes of a program with those that it has unfused.
func compare(t *testing.T, text string, cache *check.Cache) bool {
	t.Helper()
	fused, isWhole := outcomes(t, text, session.LoadOptions{Cache: cache})
	unfused, isWholeToo := outcomes(t, text, session.LoadOptions{Cache: cache, Unfused: true})
	if isWhole && isWholeToo && !slices.Equal(fused, unfused) {
		t.Errorf("%s\nonly fused:\n%sonly unfused:\n%s", text, without(fused, unfused), without(unfused, fused))
	}
	return isWhole && isWholeToo
}

func without(lines, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) }), "")
}

func TestFusingKeepsTheOutcomes(t *testing.T) {
	cache, compared := new(check.Cache), 0
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			if compare(t, generate(seed), cache) {
				compared++
			}
		})
	}
	if t.Logf("%d of %d programs were compared", compared, *programs); compared < *programs*3/4 {
		t.Error("too many searches were not complete")
	}
}

func TestBuildingIsPartOfTheStep(t *testing.T) {
	const ending = "def step(n: Int): E = if (n > 0) step(n - 1) else { mark(2); %s }"
	for _, last := range []string{"ZIO.succeed(0)", "Exit.succeed(0)", "{ Thread.sleep(1); Exit.succeed(0) }", "ZIO.suspendSucceed(Exit.succeed(0))"} {
		text := fmt.Sprintf(harness, fmt.Sprintf(ending, last), "{ mark(1); step(1).map(_ + mark(3)).flatMap(_ => ZIO.succeed(mark(4))) }")
		if !compare(t, text, nil) {
			t.Errorf("the search with %s is not complete", last)
		}
		printed, _ := outcomes(t, text, session.LoadOptions{})
		if all := strings.Join(printed, ""); strings.Contains(all, "List(1)") || !strings.Contains(all, "List(1, 2") {
			t.Errorf("with %s, an interrupt lands while the effect is built:\n%s", last, all)
		}
	}
}
