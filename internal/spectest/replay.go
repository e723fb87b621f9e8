package spectest

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"zrepl/internal/explore"
	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	rt "zrepl/runtime"
)

// company says whether a test runs with the others of its spec.
type company string

const (
	alone      company = "a"
	withOthers company = "w"
)

// searched is the order of a run that a search leads. Any other is 0 for the default one, or the seed of a random one.
const searched = -1

// token names a test and a schedule for it. It reads t SPEC POSITION COMPANY ORDER WITHOUT - SCHEDULE, as in t0s.2.a-z1c8…
type token struct {
	spec     int
	position string
	company  company
	order    int
	without  []string // the positions of the others that would stop the run
	schedule string   // the explorer's token, which ties this one to the program and to zrepl's version
}

const positionSyntax = `[sb]\.(?:\d{1,9}\.)*`

var tokenSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^t(\d{1,6})(` + positionSyntax + `)([aw])(\d{0,6})((?:x` + positionSyntax + `)*)-(.+)$`)
})

// IsToken reports whether a replay token is a test's, and not a whole program's.
func IsToken(text string) bool { return strings.HasPrefix(text, "t") }

func parseToken(text string) (token, error) {
	parts := tokenSyntax().FindStringSubmatch(text)
	if parts == nil {
		return token{}, fmt.Errorf("%q is not the replay token of a test; copy one whole from `zrepl test`", text)
	}
	t := token{position: parts[2], company: company(parts[3]), order: searched, without: strings.Split(parts[5], "x")[1:], schedule: parts[6]}
	if t.spec, _ = strconv.Atoi(parts[1]); parts[4] != "" {
		t.order, _ = strconv.Atoi(parts[4])
	}
	return t, nil
}

func (t token) name() string {
	name := fmt.Sprint("t", t.spec, t.position, t.company)
	if t.order != searched {
		name += strconv.Itoa(t.order)
	}
	return strings.Join(append([]string{name}, t.without...), "x")
}

func (t token) String() string { return t.name() + "-" + t.schedule }

func (t token) subject(base *explore.Subject) *explore.Subject {
	testing := &world.Testing{Within: t.position, Target: t.position, Without: t.without, Searched: t.order != 0}
	if t.company == withOthers {
		testing.Within = t.position[:len("s.")]
	}
	subject := subjectFor(base, t.spec, testing)
	subject.Load.Main = t.name() // so that the explorer's token is for this test alone
	return subject
}

// Replay is one run of a test or a program, for any command to make.
type Replay struct {
	Subject  *explore.Subject
	Schedule replay.Schedule
	order    int
}

// NewReplay reads the token of a test in the files of a subject, or that of the whole subject.
func NewReplay(base *explore.Subject, text string) (*Replay, error) {
	if !IsToken(text) {
		return token{order: searched, schedule: text}.replay(base)
	}
	t, err := parseToken(text)
	if err != nil {
		return nil, err
	}
	return t.replay(t.subject(base))
}

func (t token) replay(subject *explore.Subject) (*Replay, error) {
	schedule, err := subject.Replay(t.schedule)
	return &Replay{subject, schedule, t.order}, err
}

// IsStepwise reports whether Schedule holds every step of the run. If not, only Options can repeat it.
func (r *Replay) IsStepwise() bool { return r.order == searched }

// Options returns the options of the run.
func (r *Replay) Options(out, err io.Writer) session.Options {
	if r.IsStepwise() {
		return r.Subject.Options(replay.NewDriver(r.Schedule), out, err)
	}
	options := plainOptions(r.Subject, out)
	if r.order > 0 {
		options.Chooser = rt.RandomOrder(uint64(r.order))
	}
	return options
}

// Replay runs the one test that a token names, under the token's schedule.
func (p *Project) Replay(ctx context.Context, text string) (*Result, error) {
	t, err := parseToken(text)
	if err == nil {
		_, err = t.replay(t.subject(p.base))
	}
	if err != nil {
		return nil, err
	}
	result := (<-submit(p.pool, func(w *worker) *trial { return p.follow(ctx, w, t, p.options.StepLimit) })).result
	result.Replay = text
	return result, nil
}

// trial is a run for the sake of one test, and its listener.
type trial struct {
	subject *explore.Subject
	result  *Result
	end     session.End
	steps   int64
	mayFail bool
	shares  bool // it has a setup around it
	news    int
}

func (p *Project) subjectOf(w *worker, t token) *explore.Subject {
	subject := t.subject(p.base)
	w.program.ForSpec(t.spec)
	w.subject.Store(subject)
	return subject
}

// follow makes the run of a token that is known to be valid, or has no schedule yet.
func (p *Project) follow(ctx context.Context, w *worker, t token, limit int64, adjustments ...func(*session.Options, *explore.Subject)) *trial {
	run := &trial{subject: p.subjectOf(w, t), result: newResult(p.specs[t.spec], nil)}
	run.subject.World.Testing.Listener = run
	replay, _ := t.replay(run.subject)
	if t.schedule == "" {
		replay.order = 0 // The default order needs no driver.
	}
	var output capture
	options := replay.Options(&output, &output)
	for _, adjust := range adjustments {
		adjust(&options, run.subject)
	}
	outcome := p.runLimited(ctx, w.program, run.subject, options, limit, &run.news)
	if hasEnded := outcome.End == session.Exited || outcome.End == session.Success; !hasEnded || run.result.Status == "" {
		run.result.stopped(outcome)
	}
	run.end, run.steps, run.result.Output = outcome.End, run.subject.Session().Scheduler().Steps(), output.String()
	return run
}

func (r *trial) isAbout(position string) bool {
	return strings.HasPrefix(r.subject.World.Testing.Target, position)
}

// Admit implements world.TestListener.
func (r *trial) Admit(part world.TestPart) bool {
	if r.isAbout(part.Position) {
		r.result.Labels, r.shares = part.Labels, r.shares || part.IsSetup
	}
	return true
}

// Conclude implements world.TestListener.
func (r *trial) Conclude(outcome world.TestOutcome) {
	if r.isAbout(outcome.Position) {
		r.result.concluded(outcome)
	}
}

// Close implements world.TestListener.
func (*trial) Close(string) {}

// MayFail implements world.TestListener.
func (r *trial) MayFail() { r.mayFail = true }

// Overdue implements world.TestListener.
func (r *trial) Overdue() {
	r.result.diagnostics = r.subject.Session().Waiting("this is what the test was waiting for")
}
