package playground

import (
	"encoding/json"
	"io/fs"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"zrepl/internal/report"
	"zrepl/internal/teach/course"
	"zrepl/lang/check"
	"zrepl/scripts"
)

// serve sends a request through JSON, as the page does, and returns all that was printed and the last reply.
// Each reply is shown to react, unless that is nil, on a goroutine of its own.
func serve(t *testing.T, request Request, react func(*Job, Reply)) (printed string, last Reply) {
	t.Helper()
	var received Request
	if encoded, err := json.Marshal(request); err != nil || json.Unmarshal(encoded, &received) != nil {
		t.Fatalf("the request does not survive JSON: %v", err)
	}
	var job *Job
	job = NewJob(received, nil, func(reply Reply) {
		printed, last = printed+plain(reply.Output), reply
		if react != nil {
			go react(job, reply)
		}
	})
	job.Do()
	return printed, last
}

func plain(spans []Span) (text string) {
	for _, span := range spans {
		text += span.Text
	}
	return text
}

func TestRunPrintsAndEnds(t *testing.T) {
	for _, c := range []struct{ text, printed, end string }{
		{`debug("<b>\u001b[2J")`, "<b>␛[2J\n", "success"},
		{`sleep(1h) *> debug("late")`, "late\n", "success"},
		{`debug("before") *> never`, "before\n", "hang"},
		{"def deep(n: Int): Int = 1 + deep(n + 1)\ndeep(0)", "", "fault"},
		{`debug(missing)`, "", "refused"},
	} {
		if printed, last := serve(t, Request{Action: Run, Text: c.text}, nil); printed != c.printed || last.End != c.end {
			t.Errorf("%s printed %q and ended in %s; want %q and %s", c.text, printed, last.End, c.printed, c.end)
		}
	}
}

func TestACacheChangesNothing(t *testing.T) {
	shared := &check.Cache{}
	for _, name := range scripts.Names() {
		text, err := fs.ReadFile(scripts.Files(), name)
		if err != nil {
			t.Fatal(err)
		}
		trace := func(cache *check.Cache) (page string) {
			NewJob(Request{Action: Trace, Text: string(text)}, cache, func(reply Reply) { page = reply.Timeline }).Do()
			return page
		}
		if fresh := trace(nil); fresh == "" || trace(shared) != fresh {
			t.Errorf("%s has another timeline with a cache", name)
		}
	}
}

func TestPlacesCountAsTheEditorDoes(t *testing.T) {
	_, last := serve(t, Request{Action: Run, Text: "// 🍎é\ndebug(missing)"}, nil)
	want := &Place{Label: "line 2", Excerpt: [3]string{"debug(", "missing", ")"}, Range: &[2]int{13, 20}}
	if got := last.Diagnostics[0].Place; !reflect.DeepEqual(got, want) {
		t.Errorf("the place is %+v", got)
	}
}

func TestInterruptRunsFinalizers(t *testing.T) {
	text := `(debug("spinning") *> unit.forever).ensuring(debug("cleaned"))`
	printed, last := serve(t, Request{Action: Run, Text: text}, func(job *Job, reply Reply) {
		if plain(reply.Output) == "spinning\n" {
			job.Interrupt()
		}
	})
	if !strings.HasPrefix(printed, "spinning\ncleaned\n") || last.End != "interrupted" {
		t.Errorf("printed %q and ended in %s", printed, last.End)
	}
}

func TestInputComesFromThePage(t *testing.T) {
	lines := make(chan string, 1)
	lines <- "Ada"
	close(lines)
	text := `Console.readLine.debug *> Console.readLine.isFailure.debug`
	printed, _ := serve(t, Request{Action: Run, Text: text}, func(job *Job, reply Reply) {
		if !reply.WantsInput {
			return
		}
		if line, ok := <-lines; ok {
			job.Input(line)
		} else {
			job.EndInput()
		}
	})
	if printed != "Ada\ntrue\n" {
		t.Errorf("printed %q", printed)
	}
}

func TestEachOutcomeHasItsTimeline(t *testing.T) {
	text := `debug("a").fork.flatMap(f => debug("b") *> f.join)`
	_, explored := serve(t, Request{Action: Explore, Text: text}, nil)
	if len(explored.Outcomes) != 2 || !strings.HasPrefix(plain(explored.Conclusion), "Complete") {
		t.Fatalf("explored %+v", explored)
	}
	for _, outcome := range explored.Outcomes {
		printed, traced := serve(t, Request{Action: Trace, Text: text, Replay: outcome.Replay}, nil)
		if printed != plain(outcome.Output)+"\n" || !strings.HasPrefix(traced.Timeline, "<!doctype html>") {
			t.Errorf("the replay of %q printed %q", plain(outcome.Output), printed)
		}
	}
}

func TestExercisesAreJudged(t *testing.T) {
	tried := map[course.Kind]bool{}
	for _, e := range course.Builtin().Exercises {
		if tried[e.Kind] {
			continue
		}
		tried[e.Kind] = true
		request := Request{Action: Judge, Exercise: e, Text: e.Program.Text}
		_, wrong := serve(t, request, nil)
		if request.Answer = e.Answer(); e.Kind == course.Repair {
			request.Text = e.Solution.Text
		}
		_, right := serve(t, request, nil)
		if wrong.Verdict.Passed || !right.Verdict.Passed || (len(wrong.Outcomes) == 1) != (e.Kind == course.Repair) {
			t.Errorf("%s: as handed out %+v; solved %+v", e.Name, wrong, right)
		}
	}
}

func TestConsoleKeepsTheEndOfAFlood(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var all strings.Builder
		var latest Reply
		c := &console{send: func(reply Reply) {
			if size := len(plain(reply.Output)); size > 2*maxBytes {
				t.Errorf("one reply has %d bytes", size)
			}
			if !reply.Dropped {
				reply.Output = append(latest.Output, reply.Output...)
			}
			latest = reply
		}}
		longest := 1 << random.IntN(17)
		for range random.IntN(1_000_000/(longest+1000)) + 1 {
			text := strings.Repeat(string('a'+random.Int32N(26)), random.IntN(longest)) + "\n"
			all.WriteString(text)
			_, _ = stream{c, []string{"", "bad"}[random.IntN(2)]}.Write([]byte(text))
		}
		c.flush()
		if kept := plain(latest.Output); kept == "" || !strings.HasSuffix(all.String(), kept) || len(kept) < min(all.Len(), maxBytes) {
			t.Fatalf("of %d bytes, kept %d in %d pieces", all.Len(), len(kept), len(latest.Output))
		}
	}
}

func TestSpansFollowNestedRoles(t *testing.T) {
	got := spans("a" + paint(report.Bad, "b"+paint(report.Strong, "c")+"d") + "e\n")
	if want := []Span{{"", "a"}, {"bad", "b"}, {"strong", "c"}, {"bad", "d"}, {"", "e"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
}

// The page sends an exercise back with each request, so what is not in its JSON would not count in a verdict.
func TestAllOfAnExerciseReachesThePage(t *testing.T) {
	for field := range reflect.TypeFor[course.Exercise]().Fields() {
		if !field.IsExported() || field.Tag.Get("json") == "-" {
			t.Errorf("%s is left out", field.Name)
		}
	}
}

func TestTheEditorsQuestionsCountAsItDoes(t *testing.T) {
	const text = "// 🍎é\nunit.forkDae"
	_, completed := serve(t, Request{Action: Complete, Text: text, Offset: 19}, nil)
	if word := completed.Word; word == nil || word.Range != [2]int{12, 19} || word.Declarations[0].Name != "forkDaemon" {
		t.Errorf("completed %+v", word)
	}
	_, described := serve(t, Request{Action: Describe, Text: text, Offset: 7}, nil)
	if word := described.Word; word == nil || word.Range != [2]int{7, 11} || word.Type != "UIO[Unit]" {
		t.Errorf("described %+v", word)
	}
}
