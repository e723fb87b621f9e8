package explore

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"zrepl/internal/explore/search"
)

// Each line of the file has a program that polls, and then its outcomes or the limit that its search meets.
func TestLoopsThatPoll(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(readFile(t, "testdata/loops.txt")) {
		text, want, _ := strings.Cut(strings.TrimSpace(line), " ==> ")
		subject := newSubject(text)
		report := searchFor(t, subject, Options{Slack: DefaultSlack, Budget: 4_000_000})
		var got []string
		for _, o := range report.Outcomes {
			end := string(o.End)
			if o.Livelock {
				end = "livelock"
			}
			got = append(got, strings.Join(append(strings.Fields(o.Stdout), end), " "))
		}
		if slices.Sort(got); !report.Complete {
			got = []string{"limit " + string(report.Limit)}
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s\ngives %s\nwant %s", text, strings.Join(got, ", "), want)
		}
		if report.Complete {
			checkTokens(t, subject, report)
		}
	}
}

var reachBudget = flag.Int64("reach", 600_000, "the budget for each component; with 0, each must complete within the default one")

// Each has far too many schedules for a search that forgets states.
func TestComponents(t *testing.T) {
	t.Parallel()
	for _, path := range programsIn(t, "reach") {
		report := searchFor(t, newSubject(readFile(t, path)), Options{Slack: DefaultSlack, Budget: *reachBudget})
		if !report.AllSucceed() || report.States == 0 || !report.Complete && (report.Limit != search.Budget || *reachBudget == 0) {
			t.Errorf("%s gives\n%s", path, render(report))
		}
	}
}

func TestSearchGoesOnWhenItsTableIsFull(t *testing.T) {
	t.Parallel()
	subject := newSubject("Ref.make(0).flatMap(r => foreachParDiscard(1 to 3)(n => r.update(_ + n).repeatN(1)) *> r.get).debug")
	subject.MaxMemory = 10_000
	report := searchFor(t, subject, Options{})
	if !report.Full || !report.Complete || len(report.Outcomes) != 1 || !strings.Contains(render(report), "There was memory for only") {
		t.Errorf("got\n%s", render(report))
	}
}
