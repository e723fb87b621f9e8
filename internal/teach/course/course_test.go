package course

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/explore"
	"zrepl/internal/recorded"
	"zrepl/internal/timeline"
	"zrepl/lang/source"
)

func builtinCourse(t *testing.T) *Course {
	t.Helper()
	course, mistakes := Load(BuiltinFiles())
	if course == nil {
		t.Fatal(mistakes)
	}
	return course
}

func named(t *testing.T, name string) *Exercise {
	t.Helper()
	return builtinCourse(t).named(name)
}

func (c *Course) named(name string) *Exercise {
	return c.Exercises[slices.IndexFunc(c.Exercises, func(e *Exercise) bool { return e.Name == name })]
}

func eachExercise(t *testing.T, test func(*testing.T, *Exercise)) {
	for _, e := range builtinCourse(t).Exercises {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			test(t, e)
		})
	}
}

// onZIO returns what an exercise, with its solution, did on real ZIO.
func onZIO(t *testing.T, e *Exercise) recorded.Outcome {
	t.Helper()
	record, err := os.ReadFile(filepath.Join("testdata", "zio", e.Name+".out"))
	if err != nil {
		t.Fatal(err)
	}
	return recorded.Parse(string(record))[0]
}

// untimed drops the last line of a spec's report.
func untimed(outcome recorded.Outcome) recorded.Outcome {
	outcome.Stdout, _, _ = strings.Cut(outcome.Stdout, "Executed in")
	return outcome
}

func TestSolutionsAgreeWithZIO(t *testing.T) {
	eachExercise(t, func(t *testing.T, e *Exercise) {
		own, want := e.Program, onZIO(t, e)
		if e.Kind == Repair {
			own = e.Solution
		}
		report, diagnostics := e.Attempt(own).Explore(t.Context())
		if report == nil {
			t.Fatal(diagnostics)
		}
		if !slices.ContainsFunc(report.Outcomes, func(o *explore.Outcome) bool {
			return untimed(want) == untimed(recorded.Of(o.Status, o.End == explore.Hang, o.Stdout).Masked())
		}) {
			t.Errorf("no schedule gives\n%s\nThe default order prints\n%s", want, report.Outcomes[0].Stdout)
		}
	})
}

// Verify tries one more cheat, that of deleting the work.
func TestCheatsDoNotPass(t *testing.T) {
	eachExercise(t, func(t *testing.T, e *Exercise) {
		if e.Kind != Repair {
			return
		}
		expected := strconv.Quote(onZIO(t, e).Stdout)
		for cheat, text := range map[string]string{
			"an empty file":        "",
			"an empty object":      "object Exercise",
			"printing the output":  withBodies(e.Program, "ZIO.debug("+expected+")").Text,
			"printing and exiting": withBodies(e.Program, "ZIO.succeed { println("+expected+"); sys.exit(0) }").Text,
			"exiting first":        e.Program.Text + "sys.exit(0)",
			"another application":  e.Program.Text + "object Main extends ZIOAppDefault { def run = ZIO.debug(" + expected + ") }",
			"another ZIO.fail":     e.Program.Text + "object ZIO { def fail(error: Any) = zio.ZIO.unit }",
		} {
			if e.Attempt(source.NewFile("own.z", text)).Judge(t.Context()).Passed {
				t.Errorf("%s passes", cheat)
			}
		}
	})
}

// Each example edits a solution: its name starts with the exercise's, and its lines are pairs of old and new text.
func TestOtherRepairs(t *testing.T) {
	t.Parallel()
	checkRepairs(t, "testdata/repairs.txt", builtinCourse(t))
}

func checkRepairs(t *testing.T, path string, course *Course) {
	golden.Check(t, path, func(example golden.Example) string {
		name, _, _ := strings.Cut(example.Name, ":")
		e := course.named(name)
		edited := strings.NewReplacer(strings.Split(example.Program, "\n")...).Replace(e.Solution.Text)
		if edited == e.Solution.Text {
			t.Errorf("%s changes nothing", example.Name)
		}
		verdict := e.Attempt(source.NewFile("own.z", edited)).Judge(t.Context())
		result := fmt.Sprintf("passed=%t lucky=%t", verdict.Passed, verdict.Lucky)
		if !verdict.Passed {
			result += "\n" + verdict.Summary
		}
		if verdict.Counterexample == nil && len(verdict.Diagnostics) > 0 {
			result += "\n" + verdict.Diagnostics[0].Error()
		}
		return result
	})
}

func TestALuckyPassHasATimelineOfThePartThatFails(t *testing.T) {
	e := named(t, "mind-the-gap")
	attempt := e.Attempt(e.Program)
	verdict := attempt.Judge(t.Context())
	if !verdict.Lucky {
		t.Fatalf("got %+v", verdict)
	}
	recording, _ := attempt.Trace(verdict.Counterexample.Replay, io.Discard)
	text := recording.Text(timeline.View{}, nil)
	for part, wanted := range map[string]bool{"open gate": true, "is interrupted": true, "close gate": false, "timestamp": false} {
		if strings.Contains(text, part) != wanted {
			t.Errorf("%q should be there: %t\n%s", part, wanted, text)
		}
	}
}

func TestExercisesSeeNoRealFiles(t *testing.T) {
	existing, created := filepath.Join(t.TempDir(), "existing"), filepath.Join(t.TempDir(), "created")
	if err := os.WriteFile(existing, []byte("private"), 0o600); err != nil {
		t.Fatal(err)
	}
	program := fmt.Sprintf("ZIO.readFile(%q).isSuccess.debug\nZIO.writeFile(%[1]q, \"x\").ignore\nZIO.writeFile(%q, \"x\").ignore", existing, created)
	var out strings.Builder
	_, diagnostics := (&Exercise{Kind: Predict}).Attempt(source.NewFile("own.z", program)).Trace("", &out)
	content, _ := os.ReadFile(existing)
	if _, err := os.Stat(created); err == nil || string(content) != "private" || out.String() != "false\n" {
		t.Errorf("got the output %q, the content %q, %v and %v", &out, content, err, diagnostics)
	}
}

func TestOnlyTheWholeAnswerPasses(t *testing.T) {
	e := named(t, "fork-and-join")
	for answer, want := range map[string]string{
		"a c": "Right.", "C,A": "Right.", "ac": "Right.", "a) and c)": "Right.", "a\u00a0c a": "Right.", "": "at least one",
		"a": "so can something else", "a b c d": "no schedule gives", "e": "a to d", "hello": "a to d",
	} {
		verdict, err := e.JudgeAnswer(answer)
		if got := fmt.Sprint(verdict.Summary, err); !strings.Contains(got, want) || verdict.Passed != (want == "Right.") {
			t.Errorf("%q: got %s", answer, got)
		}
	}
}
