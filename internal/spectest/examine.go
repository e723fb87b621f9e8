package spectest

import (
	"context"
	"slices"
	"strings"
	"time"

	"zrepl/internal/explore"
	"zrepl/internal/explore/replay"
	"zrepl/internal/session"
	rt "zrepl/runtime"
)

const (
	// A longer test gets a larger budget, that of so many of its runs, up to so many times the usual one.
	leastRuns     = 40
	mostBudgets   = 10
	sampledOrders = 3 // are tried for a test that is too long to search
	// A run that a search has cut is taken to be endless if it outlasts the usual one so many times, and by so many steps.
	endlessFactor = 20
	endlessSteps  = 2_000_000
)

// keepApart is what the search of a test on its own assumes, if the test has something in common with others.
const keepApart = "tests that share a layer do not disturb each other"

const onRealClock = "on the real clock"

// examination is the search for a schedule under which one test fails.
type examination struct {
	*Project
	ctx    context.Context
	worker *worker
	spec   int
	test   *test
	all    []*test // of its spec
	result *Result
}

func (p *Project) examine(ctx context.Context, w *worker, spec int, t *test, all []*test) *Result {
	result, began := *t.result, time.Now()
	e := &examination{p, ctx, w, spec, t, all, &result}
	switch {
	case ctx.Err() != nil, len(t.Labels) == 0:
	case result.Status == Failed && t.stop != nil && t.stop.End != session.Hang: // It would take as long again.
		result.Replay = e.plain(alone, 0).String()
	case result.Status == Failed && t.stop == nil && e.needsRealTime():
		result = *newResult(p.specs[spec], result.Labels)
		result.Status, result.Remarks = Passed, []string{onRealClock}
	case result.Status == Failed:
		e.reproduce()
	case result.Status == Passed && !p.options.Once:
		e.challenge()
	}
	result.elapsed += time.Since(began)
	return &result
}

// challenge searches a test that has passed. It does so alone, unless the test then fails at once, and so needs the others.
func (e *examination) challenge() {
	for _, company := range []company{alone, withOthers} {
		switch first := e.try(e.token(company, searched), e.options.Budget*mostBudgets); {
		case first.result.Status == Passed && !first.mayFail:
			if e.search(company, first.steps); e.result.Complete && company == alone && first.shares && len(e.all) > 1 {
				e.result.Assumptions = append(slices.Clip(e.result.Assumptions), keepApart)
			}
			return
		case first.mayFail, first.end == session.Cut:
			return
		}
	}
}

// needsRealTime reports whether a test fails only because work takes no time on the instant clock, as one does
// that measures how long some code takes.
func (e *examination) needsRealTime() bool {
	token, clock := e.plain(alone, 0), new(clockWatcher)
	paced := e.follow(e.ctx, e.worker, token, e.options.StepLimit, func(options *session.Options, subject *explore.Subject) {
		options.Paced, options.Observer = true, clock
		options.Until = func() bool { return subject.Session().Scheduler().Ready().Len() == 0 } // It would really sleep.
	})
	return clock.wasRead && paced.result.Status == Passed && e.try(token, e.options.StepLimit).result.Status == Failed
}

type clockWatcher struct{ wasRead bool }

// Observe implements rt.Observer.
func (w *clockWatcher) Observe(event rt.Event) {
	if _, isTime := event.Object.(rt.Time); isTime && event.Kind == rt.Read {
		w.wasRead = true
	}
}

// reproduce looks for the simplest way to show the failure of a test that failed in the run of its spec.
func (e *examination) reproduce() {
	for _, company := range []company{alone, withOthers} {
		first := e.try(e.token(company, searched), e.options.Budget*mostBudgets)
		if company == alone && first.result.Status == Failed && e.isForWantOfOthers(first.result) {
			continue
		}
		if !first.mayFail && first.end != session.Cut && e.search(company, first.steps) || e.adopt(e.plain(company, 0), e.options.StepLimit) {
			return
		}
	}
}

// isForWantOfOthers reports whether a test of a sequential suite fails in another way when it is alone.
func (e *examination) isForWantOfOthers(alone *Result) bool {
	known := e.test.result.lines
	return e.test.IsOrdered && len(known) > 0 && len(alone.lines) > 0 && known[0] != alone.lines[0]
}

// search tries many schedules of a test whose default one takes so many steps, and reports whether it found a failure.
func (e *examination) search(company company, steps int64) bool {
	if steps*leastRuns > e.options.Budget*mostBudgets {
		return e.sample(company, steps)
	}
	token := e.token(company, searched)
	options := explore.Options{Budget: max(e.options.Budget, steps*leastRuns), Slack: e.options.Slack, First: true}
	subject := e.subjectOf(e.worker, token)
	options.Progress = func(explore.Progress) { e.options.Attend(subject.Session()) }
	found := explore.Search(e.ctx, subject, e.worker.program, options)
	if e.result.Runs = found.Runs; e.result.Status == Passed {
		e.result.Complete = found.Complete && found.AllSucceed()
		if e.result.Complete {
			e.result.Assumptions = found.Assumptions
		}
	}
	for _, outcome := range found.Outcomes {
		if token.schedule = outcome.Replay; outcome.End != explore.Success && e.adopt(token, steps*endlessFactor+endlessSteps) {
			e.result.Story = outcome.Story
			return true
		}
	}
	return false
}

func (e *examination) sample(company company, steps int64) bool {
	for order := 1; order <= sampledOrders; order++ {
		if e.result.Runs++; e.adopt(e.plain(company, order), steps*endlessFactor+endlessSteps) {
			return true
		}
	}
	return false
}

// adopt follows a token. If the test then fails, that becomes the result. So does refused code, unless it has failed before.
func (e *examination) adopt(token token, limit int64) bool {
	run := e.try(token, limit)
	isWorse := run.result.Status == Failed || run.result.Status == Unsupported && e.result.Status != Failed
	if !isWorse || e.ctx.Err() != nil {
		return false
	}
	run.result.Labels, run.result.Runs, run.result.elapsed, run.result.Replay = e.result.Labels, e.result.Runs, e.result.elapsed, token.String()
	*e.result = *run.result
	return true
}

func (e *examination) try(token token, limit int64) *trial {
	return e.follow(e.ctx, e.worker, token, limit)
}

func (e *examination) token(company company, order int) token {
	token := token{spec: e.spec, position: e.test.Position, company: company, order: order}
	if company == withOthers {
		for _, other := range e.all {
			if other.stop != nil && !strings.HasPrefix(e.test.Position, other.Position) {
				token.without = append(token.without, other.Position)
			}
		}
	}
	return token
}

// plain returns the token of a run with no search, in the default order or a random one.
func (e *examination) plain(company company, order int) token {
	token := e.token(company, order)
	token.schedule = token.subject(e.base).Token(replay.Schedule{})
	return token
}
