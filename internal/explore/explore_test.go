package explore

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"zrepl/internal/recorded"
	"zrepl/internal/session"
	"zrepl/lang/source"
)

func newSubject(text string) *Subject {
	return &Subject{Files: []*source.File{source.NewFile("app.z", text)}, Version: "test"}
}

func prepareSearch(t *testing.T, subject *Subject, options Options) *search {
	t.Helper()
	program, diagnostics := session.Load(subject.Files, subject.Load)
	if program == nil {
		t.Fatalf("%v\n%s", diagnostics, subject.Files[0].Text)
	}
	return newSearch(subject, program, options)
}

func searchFor(t *testing.T, subject *Subject, options Options) *search {
	t.Helper()
	s := prepareSearch(t, subject, options)
	s.run()
	return s
}

// checkTokens replays each outcome on a program that is loaded afresh.
func checkTokens(t *testing.T, subject *Subject, report *Report) {
	t.Helper()
	program, _ := session.Load(subject.Files, subject.Load)
	for _, o := range slices.Backward(report.Outcomes) {
		schedule, err := subject.Replay(o.Replay)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		options := subject.Options(NewConductor(schedule), &out, io.Discard)
		options.MaxSteps = o.witness.steps + 1
		if end := endOf(program.Run(options)); end != o.End || end != Cut && out.String() != o.Stdout {
			t.Errorf("%s gives %s %q, not %s %q\n%s", o.Replay, end, out.String(), o.End, o.Stdout, subject.Files[0].Text)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Each NAME.all starts with how many runs are enough, and lists the outcomes of NAME.z.
func TestSchedules(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/schedules/*.all")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range paths {
		var enough int
		all := readFile(t, path)
		if _, err := fmt.Sscanf(all, "at most %d runs", &enough); err != nil {
			t.Fatal(path, err)
		}
		for _, unfused := range []bool{false, true} {
			if enough > 10_000 {
				continue // It is for BenchmarkLastZero.
			}
			subject := newSubject(readFile(t, strings.TrimSuffix(path, "all")+"z"))
			subject.Load.Unfused = unfused
			report := searchFor(t, subject, Options{}).report()
			var got []recorded.Outcome
			for _, o := range report.Outcomes {
				got = append(got, recorded.Of(o.Status, o.End == Hang, o.Stdout).Masked())
			}
			want := recorded.Parse(all)
			missed := slices.ContainsFunc(want, func(o recorded.Outcome) bool { return !slices.Contains(got, o) })
			if missed || len(got) != len(want) || !report.Complete || report.Runs-report.Sampled > enough {
				t.Errorf("%s, unfused %v: got %q in %d runs, limit %q\nwant %s", path, unfused, got, report.Runs, report.Limit, all)
			}
			checkTokens(t, subject, report)
		}
	}
}

func TestLargeProgramsWithFewRacesAreComplete(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text           string
		budget         int64
		runs, outcomes int
	}{
		{"foreach(1 to 8000)(i => succeed(i).fork).flatMap(foreachDiscard(_)(_.join)) *> debug(1).zipPar(debug(2))", 0, 2, 2},
		{"def go(n: Int): UIO[Int] = if (n == 0) succeed(0) else go(n - 1).fork.flatMap(_.join)\ngo(8000)", 0, 1, 1},
		// Each run reverses a race of the last, as with a spinner.
		{"for { r <- Ref.make(0); f <- r.update(_ + 1).repeatN(399).fork; n <- r.get; _ <- f.join; _ <- debug(n) } yield ()", 2_000_000, 401, 401},
	} {
		if s := searchFor(t, newSubject(c.text), Options{Budget: c.budget}); s.limit != "" || s.runs-s.coverage.Random != c.runs || len(s.outcomes) != c.outcomes {
			t.Errorf("%s\ngives %d outcomes in %d runs with the limit %q, want %d in %d", c.text, len(s.outcomes), s.runs, s.limit, c.outcomes, c.runs)
		}
	}
}

func TestReportDoesNotDependOnWorkers(t *testing.T) {
	t.Parallel()
	text := readFile(t, "testdata/schedules/last-zero-10.z")
	for _, budget := range []int64{0, 200_000} {
		var texts []string
		for _, workers := range []int{1, 3} {
			report, _ := Explore(context.Background(), newSubject(text), Options{Workers: workers, Budget: budget})
			if report.Complete != (budget == 0) {
				t.Errorf("with a budget of %d, complete is %v", budget, report.Complete)
			}
			texts = append(texts, render(report))
		}
		if !reflect.DeepEqual(texts[0], texts[1]) {
			t.Errorf("one worker reports\n%s\nand three\n%s", texts[0], texts[1])
		}
	}
}

func render(report *Report) string {
	var out strings.Builder
	report.Write(&out, Style{CanRaiseBudget: true, Replay: func(_ int, token string) string { return token }})
	return out.String()
}

func BenchmarkLastZero(b *testing.B) {
	data, _ := os.ReadFile("testdata/schedules/last-zero-15.z")
	runs := 0
	for b.Loop() {
		report, _ := Explore(context.Background(), newSubject(string(data)), Options{})
		runs += report.Runs
	}
	b.ReportMetric(float64(runs)/b.Elapsed().Seconds(), "runs/s")
}
