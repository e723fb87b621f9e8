package step

import (
	"context"
	"io"
	"regexp"
	"strings"
	"testing"

	"zrepl/internal/dev/golden"
	"zrepl/internal/explore"
	"zrepl/lang/source"
)

// typist enters commands, and echoes them as a terminal would.
type typist struct {
	commands []string
	out      *strings.Builder
}

func (*typist) Begin() {}
func (*typist) End()   {}

func (t *typist) Next(prompt, _ string) (string, error) {
	if len(t.commands) == 0 {
		return "", io.EOF
	}
	command := strings.TrimSpace(t.commands[0])
	t.commands = t.commands[1:]
	t.out.WriteString(strings.TrimSpace(prompt+command) + "\n")
	return command, nil
}

func subjectOf(text string) *explore.Subject {
	return &explore.Subject{Files: []*source.File{source.NewFile("app.z", text)}}
}

func converse(t *testing.T, config Config, commands []string) string {
	t.Helper()
	var out strings.Builder
	config.Out = &out
	stepper, diagnostics := New(config)
	if stepper == nil {
		t.Fatal(diagnostics)
	}
	stepper.Read(&typist{commands, &out})
	return out.String()
}

// An example's commands follow the colon in its name.
func TestSessions(t *testing.T) {
	golden.Check(t, "testdata/sessions.txt", func(e golden.Example) string {
		_, commands, _ := strings.Cut(e.Name, ":")
		said := converse(t, Config{Subject: subjectOf(e.Program)}, strings.Split(commands, ","))
		return regexp.MustCompile(`(?m)^step \d+,`).ReplaceAllString(said, "step N,")
	})
}

func TestEnterAloneFollowsAToken(t *testing.T) {
	subject := subjectOf(`debug("a").race(debug("b").ensuring(debug("c"))) *> debug("d").delay(1s).timeout(1s)`)
	report, _ := explore.Explore(context.Background(), subject, explore.Options{Budget: 200_000})
	if len(report.Outcomes) < 5 {
		t.Fatalf("only %d outcomes", len(report.Outcomes))
	}
	for _, outcome := range report.Outcomes {
		schedule, err := subject.Replay(outcome.Replay)
		if err != nil {
			t.Fatal(err)
		}
		printed := ""
		for line := range strings.Lines(converse(t, Config{Subject: subject, Schedule: schedule}, make([]string, 200))) {
			if text, isOutput := strings.CutPrefix(line, "┃ "); isOutput {
				printed += text
			}
		}
		if printed != outcome.Stdout {
			t.Errorf("%s printed %q, not %q", outcome.Replay, printed, outcome.Stdout)
		}
	}
}
