package repl

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"zrepl/internal/explore"
	"zrepl/internal/session"
	"zrepl/internal/ui/step"
	"zrepl/lang/source"
)

// exploration is the last :explore, whose outcomes :step can walk through.
type exploration struct {
	subject *explore.Subject
	report  *explore.Report
}

// tool is an :explore or a :step. Its runs are sessions of their own, and the prompt's stands still meanwhile.
type tool struct {
	subject *explore.Subject
	stop    func()
}

// Interrupt is Ctrl-C: it ends an :explore, pauses a :step, or else interrupts the entry. Any goroutine may call it.
func (r *REPL) Interrupt() {
	r.interrupted.Store(true)
	if running := r.tool.Load(); running != nil {
		running.stop()
		return
	}
	r.Session().Interrupt()
}

// Running returns the session whose fibers are taking steps, or nil. Any goroutine may call it.
func (r *REPL) Running() *session.Session {
	if running := r.tool.Load(); running != nil {
		return running.subject.Session()
	}
	return r.Session()
}

// subject makes a program of some code, and of the earlier entries that it draws on.
func (r *REPL) subject(code string) *explore.Subject {
	outside := *r.World
	outside.Seed = 0
	return &explore.Subject{
		Files: []*source.File{source.NewFile("<session>", r.neededBy(code)), r.newEntry(code)},
		Load:  session.LoadOptions{Echo: true}, World: outside, MaxDepth: r.MaxDepth, MaxMemory: r.MaxMemory,
	}
}

func (r *REPL) explore(code string) error {
	options := explore.Options{Slack: explore.DefaultSlack}
	code, options.InterruptAnywhere = strings.CutPrefix(code, "--interrupt-anywhere")
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	done := func() {}
	if r.ShowProgress != nil {
		options.Progress, done = r.ShowProgress()
	}
	subject := r.subject(strings.TrimSpace(code))
	r.tool.Store(&tool{subject, stop})
	defer r.tool.Store(nil)
	found, diagnostics := explore.Explore(ctx, subject, options)
	done()
	if r.diagnose(diagnostics...); found == nil {
		r.failWith(session.StatusRefused)
		return nil
	}
	r.explored = exploration{subject, found}
	r.out.finishLine()
	found.Write(r.out, explore.Style{Palette: r.OutPalette, Replay: func(number int, _ string) string { return fmt.Sprint(":step ", number) }})
	if !found.AllSucceed() {
		r.failWith(session.StatusFailure)
	}
	return nil
}

func (r *REPL) step(code string) (err error) {
	if r.lines == nil {
		return errors.New("`:step` reads commands, so it needs the prompt or a pipe")
	}
	config := step.Config{Out: r.out, Palette: r.OutPalette}
	switch number, notNumber := strconv.Atoi(code); {
	case notNumber != nil:
		config.Subject = r.subject(code)
	case r.explored.report == nil || number < 1 || number > len(r.explored.report.Outcomes):
		return fmt.Errorf("no `:explore` has listed an outcome %d", number)
	default:
		config.Subject = r.explored.subject
		if config.Schedule, err = config.Subject.Replay(r.explored.report.Outcomes[number-1].Replay); err != nil {
			return err
		}
	}
	stepper, diagnostics := step.New(config)
	if r.diagnose(diagnostics...); stepper == nil {
		r.failWith(session.StatusRefused)
		return nil
	}
	r.tool.Store(&tool{config.Subject, stepper.Pause})
	defer r.tool.Store(nil)
	r.out.finishLine()
	stepper.Read(r.lines)
	return nil
}
