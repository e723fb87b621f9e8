package timeline_test

import (
	"io"
	"io/fs"
	"strings"
	"testing"
	"time"

	"zrepl/internal/dev/golden"
	"zrepl/internal/explore"
	"zrepl/internal/session"
	"zrepl/internal/timeline"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
	rt "zrepl/runtime"
	"zrepl/scripts"
)

func load(t *testing.T, text string, options session.LoadOptions) *session.Program {
	program, diagnostics := session.Load([]*source.File{source.NewFile("app.z", text)}, options)
	if program == nil {
		t.Fatal(diagnostics)
	}
	return program
}

func record(t *testing.T, text string) *timeline.Timeline {
	options := session.Options{World: &world.World{Out: io.Discard, Err: io.Discard}, MaxSteps: 1_000_000}
	return timeline.Record(load(t, text, session.LoadOptions{}), options, func(*session.Session) {})
}

func checkWidth(t *testing.T, text string) {
	t.Helper()
	for line := range strings.SplitSeq(text, "\n") {
		if source.Columns(line) > source.PageWidth {
			t.Errorf("this line is too wide:\n%s", line)
		}
	}
}

func TestDrawings(t *testing.T) {
	t.Parallel()
	golden.Check(t, "testdata/drawings.txt", func(e golden.Example) string {
		text := record(t, e.Program).Text(timeline.View{All: strings.HasSuffix(e.Name, "unfolded")}, nil)
		checkWidth(t, text)
		return text
	})
}

func TestEndlessProgramsAreCut(t *testing.T) {
	t.Parallel()
	for program, want := range map[string]string{
		"debug(1).delay(1s).forever":                 "when the trace stopped, after 100,000 events",
		"foreachParDiscard(1 to 120000)(_ => never)": "after 100,000 events",
		"unit.forever":                "when the trace stopped, after 1,0",
		"succeed { while (true) {} }": "when the trace stopped, after 1,0",
	} {
		recorded := record(t, program)
		text := recorded.Text(timeline.View{}, nil)
		checkWidth(t, text)
		if recorded.Outcome.End != session.Cut || !strings.Contains(strings.Join(strings.Fields(text), " "), want) || strings.Count(text, "\n") > 400 {
			t.Errorf("%s ends with %v, and is drawn as\n%s", program, recorded.Outcome.End, text)
		}
	}
}

// TestTracingChangesNothing runs every example under several schedules, with and without a recorder.
func TestTracingChangesNothing(t *testing.T) {
	t.Parallel()
	for _, name := range scripts.Names() {
		text, err := fs.ReadFile(scripts.Files(), name)
		if err != nil {
			t.Fatal(err)
		}
		program := load(t, string(text), session.LoadOptions{})
		for seed := range uint64(4) {
			var plain, traced strings.Builder
			options := func(out io.Writer) session.Options {
				o := session.Options{World: &world.World{Out: out, Err: out}, Start: time.Unix(0, 0)}
				if seed > 0 {
					o.Chooser = rt.RandomOrder(seed)
				}
				return o
			}
			outcome, recorded := program.Run(options(&plain)), timeline.Record(program, options(&traced), func(*session.Session) {})
			if outcome.End != recorded.Outcome.End || plain.String() != traced.String() {
				t.Errorf("%s, seed %d: traced, it prints\n%sand not\n%s", name, seed, &traced, &plain)
			}
			checkWidth(t, recorded.Text(timeline.View{}, nil)+recorded.Text(timeline.View{All: true}, nil))
		}
	}
}

func TestOutcomesHaveTimelinesOfTheirOwn(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"foreachParDiscard(1 to 5)(debug(_))",
		"foreachParDiscard(1 to 30)(n => sleep((n min 29).seconds) *> debug(n))",
		"foreachDiscard(1 to 300)(debug(_)) *> foreachDiscard(1 to 5)(n => foreachParDiscard(List(n, -n))(m => sleep(if (n == 5 || m > 0) 1s else 2s) *> debug(m))) *> foreachDiscard(1 to 300)(debug(_))",
	} {
		subject := &explore.Subject{Files: []*source.File{source.NewFile("app.z", text)}}
		found, _ := explore.Explore(t.Context(), subject, explore.Options{Budget: 1_000_000})
		if len(found.Outcomes) < 2 {
			t.Errorf("%s has one outcome", text)
		}
		seen := map[string]bool{}
		for _, outcome := range found.Outcomes {
			recorded, refusal := timeline.Replay(subject, outcome.Replay, func(*session.Options) {})
			if recorded == nil {
				t.Fatal(refusal)
			}
			drawing := recorded.Text(timeline.View{}, nil)
			if seen[drawing] {
				t.Fatalf("two outcomes of %s are drawn as\n%s", text, drawing)
			}
			seen[drawing] = true
		}
	}
}

func TestTheOnlyInterruptIsNeverFolded(t *testing.T) {
	t.Parallel()
	for _, program := range []string{
		"val many = foreachDiscard(1 to 2000)(debug(_))\nmany *> never.timeout(1s) *> many",
		"foreachParDiscard(1 to 40)(n => sleep(if (n == 25) 2s else 0s).fork.flatMap(_.join).timeout(1s).fork.flatMap(_.join))",
	} {
		if text := record(t, program).Text(timeline.View{}, nil); !strings.Contains(text, "is interrupted") || !strings.Contains(text, "⋮") {
			t.Errorf("%s is drawn as\n%s", program, text)
		}
	}
}
