package explore

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"zrepl/internal/explore/replay"
	"zrepl/internal/recorded"
	"zrepl/internal/session"
	"zrepl/lang/source"
)

func newSubject(text string) *Subject {
	return &Subject{Files: []*source.File{source.NewFile("app.z", text)}, Version: "test"}
}

func searchFor(t *testing.T, subject *Subject, options Options) *Report {
	t.Helper()
	report, diagnostics := Explore(t.Context(), subject, options)
	if report == nil {
		t.Fatalf("%v\n%s", diagnostics, subject.Files[0].Text)
	}
	return report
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
		options := subject.Options(replay.NewDriver(schedule), &out, io.Discard)
		options.MaxSteps = 250_000
		if end := replay.EndOf(program.Run(options)); end != o.End && (end != Cut || !o.Livelock) || o.End != Cut && out.String() != o.Stdout {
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
			report := searchFor(t, subject, Options{})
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
		{"foreachPar(1 to 20)(i => sleep((5 * i).millis)).timeout(1s).unit", 0, 1, 1},
		// Each run reverses a race of the last, as with a spinner.
		{"for { r <- Ref.make(0); f <- r.update(_ + 1).repeatN(399).fork; n <- r.get; _ <- f.join; _ <- debug(n) } yield ()", 2_000_000, 401, 401},
	} {
		if s := searchFor(t, newSubject(c.text), Options{Budget: c.budget, Slack: DefaultSlack}); s.Limit != "" || s.Runs-s.Sampled > c.runs || len(s.Outcomes) != c.outcomes {
			t.Errorf("%s\ngives %d outcomes in %d runs with the limit %q, want %d in %d", c.text, len(s.Outcomes), s.Runs-s.Sampled, s.Limit, c.outcomes, c.runs)
		}
	}
}

func TestReportIsAlwaysTheSame(t *testing.T) {
	t.Parallel()
	text := readFile(t, "testdata/reach/connection-pool.z")
	for _, budget := range []int64{0, 100_000} {
		first, second := searchFor(t, newSubject(text), Options{Budget: budget}), searchFor(t, newSubject(text), Options{Budget: budget})
		if first.Complete != (budget == 0) || render(first) != render(second) || first.States != second.States {
			t.Errorf("with a budget of %d, one search reports\n%s\nand the next\n%s", budget, render(first), render(second))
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
