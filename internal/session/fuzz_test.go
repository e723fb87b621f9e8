package session_test

import (
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"time"

	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// FuzzRun feeds the evaluator damaged programs. The fuzzing engine itself reports a Go panic or a stuck run.
func FuzzRun(f *testing.F) {
	const seedSize, seedsPerArea = 1100, 3
	data, taken := os.DirFS("../../lang/eval/testdata"), map[string]int{}
	names, err := fs.Glob(data, "*/*.z")
	if err != nil {
		f.Fatal(err)
	}
	for _, name := range names {
		text, err := fs.ReadFile(data, name)
		if err != nil {
			f.Fatal(err)
		}
		if area := path.Dir(name); len(text) <= seedSize && taken[area] < seedsPerArea {
			taken[area]++
			f.Add(string(text))
		}
	}
	for _, text := range []string{
		`List(3, 1, 2).sorted.map(_ * 2).foldLeft("")(_ + _).reverse`,
		`Map(1 -> "a").updated(2, "b").toList.collect { case (k, v) if k > 1 => v * k }`,
		`case class P(x: Int, y: Long = 2); P(1).copy(y = 3) match { case P(a, b) => f"$a%3d ${b / 2.0}%.2f" }`,
		`enum E { case A, B }; trait T { def f(e: E) = e.ordinal }; new T {}.f(E.B)`,
		`def f(n: Int): Int = try { if (n < 1) throw new Error("x") else f(n - 1) } catch { case _: Error => n } finally print(n); f(3)`,
		`var i = 0; lazy val a = Array.fill(4)(i); while (i < 4) { a(i) += i << 2; i += 1 }; a.mkString("[", ",", "]")`,
		`fail("a").retry(Schedule.recurs(2) && Schedule.spaced(1.second)).timeout(9.seconds).either`,
		`for { r <- TRef.makeCommit(0); f <- r.get.retryUntil(_ > 0).commit.fork; _ <- r.set(1).commit; n <- f.join } yield n`,
		`service[Int].provide(ZLayer.succeed("ab"), ZLayer.fromFunction((s: String) => s.length))`,
		`Queue.bounded[Int](1).flatMap(q => q.offerAll(1 to 3) &> q.takeN(3)).race(never)`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		fused, unfused := runBounded(text, false), runBounded(text, true)
		for _, run := range []boundedRun{fused, unfused} {
			if blamesZrepl(run.report) {
				t.Fatal(run.report)
			}
		}
		if fused.isShort() && unfused.isShort() && (fused.end != unfused.end || fused.stdout != unfused.stdout) {
			t.Errorf("fused, zrepl gives\n%+v\nbut unfused\n%+v", fused, unfused)
		}
	})
}

// traceLine is left out of comparisons. A failure that the library makes takes whichever position its fiber was
// last at, and fusing moves that.
var traceLine = regexp.MustCompile(`(?m)^\s*at .*\(a\.z:\d+\)\n`)

type boundedRun struct {
	end            session.End
	stdout, report string
}

// isShort is false for a run that met a bound, since inlining moves the point at which it does.
func (r boundedRun) isShort() bool {
	return r.end != session.Cut && !strings.Contains(r.report, "stack overflow")
}

// bounds returns options under which any program ends soon, with no input and with scratch files.
func bounds(out *strings.Builder) session.Options {
	start := time.Now()
	return session.Options{
		World: &world.World{Out: out, Err: io.Discard, Files: new(world.Scratch)}, Start: time.Unix(1_800_000_000, 0),
		MaxSteps: 20_000, MaxDepth: 500, MaxMemory: 8_000_000,
		// One step of a loop in plain code is long, so steps alone are too loose a bound.
		Until: func() bool { return time.Since(start) > time.Second },
	}
}

func runBounded(text string, unfused bool) boundedRun {
	var stdout strings.Builder
	program, diagnostics := session.Load([]*source.File{source.NewFile("a.z", text)}, session.LoadOptions{Unfused: unfused, Echo: true})
	outcome := session.Outcome{End: session.Refused, Diagnostics: diagnostics}
	if program != nil {
		outcome = program.Run(bounds(&stdout))
	}
	return boundedRun{outcome.End, traceLine.ReplaceAllString(stdout.String(), ""), report.Plain(outcome.Diagnostics...)}
}

func blamesZrepl(report string) bool { return strings.Contains(report, "zrepl itself has failed") }
