package spectest

import (
	"context"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"zrepl/internal/explore"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// epoch is where the live clock starts in a run that a token repeats. It is recent, since tests take the present to be.
var epoch = time.Date(2027, time.January, 1, 0, 0, 0, 0, time.UTC)

// subject has a worker take up a spec.
func (p *Project) subject(w *worker, spec int, testing *world.Testing) *explore.Subject {
	subject := subjectFor(p.base, spec, testing)
	w.program.ForSpec(spec)
	w.subject.Store(subject)
	return subject
}

func subjectFor(base *explore.Subject, spec int, testing *world.Testing) *explore.Subject {
	subject := &explore.Subject{Files: base.Files, World: base.World, MaxDepth: base.MaxDepth, MaxMemory: base.MaxMemory, Version: base.Version}
	subject.Epoch = epoch
	subject.Load = session.LoadOptions{Tests: true, Spec: spec}
	subject.World.Testing, subject.World.Input = testing, nil
	return subject
}

// plainOptions returns those of a run in the default order, on the instant clock, that leaves no mark on the world.
func plainOptions(subject *explore.Subject, output io.Writer) session.Options {
	outside := subject.World
	outside.Out, outside.Err, outside.Files = output, output, &world.Scratch{Base: outside.Files}
	return session.Options{World: &outside, Start: epoch, MaxDepth: subject.MaxDepth, MaxMemory: subject.MaxMemory}
}

// runLimited runs a program, and cuts it once it has taken so many steps with no change in progress.
func (p *Project) runLimited(ctx context.Context, program *session.Program, subject *explore.Subject, options session.Options, limit int64, progress *int) session.Outcome {
	var run *session.Session
	seen, horizon, until := *progress, limit, options.Until
	options.Until = func() bool {
		p.options.Attend(run)
		steps := run.Scheduler().Steps()
		if seen != *progress {
			seen, horizon = *progress, steps+limit
		}
		return steps >= horizon || ctx.Err() != nil || until != nil && until()
	}
	run = subject.Start(program, options)
	defer run.Close()
	outcome := run.Wait()
	if outcome.End == session.Failure {
		outcome.Diagnostics = append(outcome.Diagnostics, source.Errorf(source.Span{}, "outside its tests, the spec %s", run.Fate(outcome.Cause)))
	}
	if outcome.End == session.Cut {
		outcome.Diagnostics = run.Waiting("it is still running after " + humanize.Comma(limit) + " steps; --budget raises that limit")
		outcome.Diagnostics[0].Severity = source.Error
	}
	return outcome
}

// maxCaptured is how many bytes of a spec's output are kept.
const maxCaptured = 1 << 20

// capture keeps the start of what a run prints.
type capture struct{ strings.Builder }

func (c *capture) Write(text []byte) (int, error) {
	if room := maxCaptured - c.Len(); room >= len(text) {
		c.Builder.Write(text)
	} else if room >= 0 {
		c.Builder.Write(text[:room])
		c.Builder.WriteString("\n(the rest of the output is left out)\n")
	}
	return len(text), nil
}

// WriteString keeps io.WriteString from going round Write.
func (c *capture) WriteString(text string) (int, error) { return c.Write([]byte(text)) }
