package explore

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/explore/search"
	"zrepl/lang/eval/world"
)

// An example whose name ends in "anywhere" is interrupted anywhere. Counts of runs are left to TestSchedules.
func TestReports(t *testing.T) {
	t.Parallel()
	counts := regexp.MustCompile(`(?m)[\d,]+ (runs?[).]|(random )?schedules?|switch(es)?)|  replay .*\n`)
	golden.Check(t, "testdata/reports.txt", func(e golden.Example) string {
		subject := newSubject(e.Program)
		subject.World.Input = &lines{"one", "two"}
		report := searchFor(t, subject, Options{Budget: 400_000, InterruptAnywhere: strings.HasSuffix(e.Name, "anywhere")})
		checkTokens(t, subject, report)
		return counts.ReplaceAllStringFunc(render(report), func(match string) string {
			if strings.HasSuffix(match, "\n") {
				return ""
			}
			return "N" + strings.TrimLeft(match, "0123456789,")
		})
	})
}

// lines is an input that gives each line once.
type lines []string

func (l *lines) ReadLine(deliver func(string, error)) {
	if len(*l) == 0 {
		deliver("", io.EOF)
		return
	}
	deliver((*l)[0], nil)
	*l = (*l)[1:]
}

func TestFilesAreSharedStateAndStayUnwritten(t *testing.T) {
	t.Parallel()
	var files world.Scratch
	subject := newSubject(`writeFile("f", "a").zipPar(writeFile("f", "b")) *> readFile("f").debug`)
	subject.World.Files = &files
	report := searchFor(t, subject, Options{})
	if len(report.Outcomes) < 2 || !report.Complete || !report.AllSucceed() {
		t.Errorf("want several successes, got\n%s", render(report))
	}
	if _, err := files.Stat("f"); err == nil {
		t.Error("the file was written")
	}
}

func TestStoppingKeepsWhatWasFound(t *testing.T) {
	t.Parallel()
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	report, _ := Explore(ctx, newSubject(readFile(t, "testdata/schedules/last-zero-15.z")), Options{Progress: func(p Progress) {
		if p.Runs > 0 {
			stop()
		}
	}})
	if report.Complete || report.Limit != search.Stopped || len(report.Outcomes) == 0 {
		t.Errorf("got\n%s", render(report))
	}
}

func TestTokensAreRefusedClearly(t *testing.T) {
	t.Parallel()
	const text = "val a = debug(1)\na.zipPar(debug(2))\n"
	seeded := newSubject(text)
	seeded.World.Seed = -7
	token := searchFor(t, seeded, Options{}).Outcomes[1].Replay
	same := newSubject("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))
	if _, err := same.Replay(token); err != nil || same.World.Seed != -7 {
		t.Error("the token does not carry over to the same program with other line endings")
	}
	newer := newSubject(text)
	newer.Version = "newer"
	for _, c := range []struct {
		subject     *Subject
		token, want string
	}{
		{newSubject(text + "1"), token, "another program"},
		{newer, token, "another version"},
		{newSubject("debug(1)\n"), "z5ycy9k0-3", "another version"}, // made by 0.1.0
		{seeded, token[:len(token)-2], "not a replay token"},
		{seeded, "nonsense", "not a replay token"},
	} {
		if _, err := c.subject.Replay(c.token); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.token, err, c.want)
		}
	}
}
