// Package spectest runs a project's zio-test specs, and searches the schedules of each test.
//
// A spec is first run whole, as ZIO's runner would (baseline.go). That lists its tests, and gives each a first verdict.
// Each test is then run alone under many schedules (examine.go), and one that fails gets a token (replay.go).
package spectest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"zrepl/internal/explore"
	"zrepl/internal/session"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

// DefaultBudget is how many steps the search of one small test may cost.
const DefaultBudget = 300_000

// stepsPerBudget is the usual StepLimit, as a multiple of the budget.
const stepsPerBudget = 1000

// Options adjusts a run of the tests. The results do not depend on Workers.
type Options struct {
	// Once leaves out the search.
	Once bool
	// Main, if set, names the one spec to run. Labels, if any, keep the tests that have a label which contains one.
	Main   string
	Labels []string
	// Shard, counted from 1, is the part to run of so many Shards. Zero is the whole.
	Shard, Shards int
	// Budget and Slack are those of each test's search. A Budget of zero means DefaultBudget.
	Budget int64
	Slack  time.Duration
	// StepLimit is how many steps a test may take in one run, before it counts as endless. Zero lets the Budget decide.
	StepLimit int64
	// Workers is how many tests are run at once. Zero means one for each core.
	Workers int
	// Attend, if set, is called often, by the goroutine of the run that it is given.
	Attend func(*session.Session)
}

// Project is a loaded program with its specs.
type Project struct {
	base    *explore.Subject
	options Options
	specs   []session.Spec
	// unread stands for the tests in files that could not be parsed.
	unread []*Result
	pool   *pool
}

// Load reads the specs of a program. Its errors cost only the tests that reach them, so the Project is nil only if
// zrepl itself has failed.
func Load(subject *explore.Subject, options Options) (*Project, []*source.Diagnostic) {
	load := subject.Load
	load.Tests = true
	program, diagnostics := session.Load(subject.Files, load)
	if program == nil {
		return nil, diagnostics
	}
	if options.Attend == nil {
		options.Attend = func(*session.Session) {}
	}
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	options.StepLimit = cmp.Or(options.StepLimit, max(options.Budget, DefaultBudget)*stepsPerBudget)
	p := &Project{base: subject, options: options, specs: program.Specs, unread: unreadSpecs(program.Unparsed, diagnostics)}
	load.Cache = nil
	p.pool = newPool(program, cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), func() *session.Program {
		again, _ := session.Load(subject.Files, load)
		return again
	})
	return p, diagnostics
}

func unreadSpecs(files []*source.File, diagnostics []*source.Diagnostic) (results []*Result) {
	for _, file := range files {
		first := slices.IndexFunc(diagnostics, func(d *source.Diagnostic) bool { return d.Span.File == file })
		if first >= 0 && (strings.Contains(file.Text, "test(") || strings.Contains(file.Text, "suite(")) {
			results = append(results, (&Result{Spec: file.Name, File: file.Name}).unsupported(diagnostics[first]))
		}
	}
	return results
}

// Events hears how a run goes, on the goroutine that called Run. Only Concluded is required.
type Events struct {
	// Printed is given what a spec printed when it was run whole, before its results.
	Printed   func(output string)
	Concluded func(*Result)
	// Waiting is called now and then while the next result is not there.
	Waiting func(Progress)
}

// Progress is how far a run has come.
type Progress struct {
	Spec, Specs int
	Name        string
	Tests       int // that are done
}

func (p Progress) String() string {
	return fmt.Sprintf("%s done; spec %d of %d: %s", english.Plural(p.Tests, "test", ""), p.Spec, p.Specs, source.Visible(p.Name))
}

// Run runs the tests, and hands over their results in the order in which they are written.
// If the context ends, the rest are left out.
func (p *Project) Run(ctx context.Context, events Events) error {
	chosen, err := p.chosenSpecs()
	if err != nil {
		return err
	}
	if p.options.Shard <= 1 && (p.options.Main == "" || chosen == nil) {
		for _, result := range p.unread {
			events.Concluded(result)
		}
	}
	specs := slice.Map(chosen, func(index int) <-chan *baseline {
		return submit(p.pool, func(w *worker) *baseline { return p.baseline(ctx, w, index) })
	})
	examined := make([]chan []<-chan *Result, len(specs))
	outputs := make([]string, len(specs))
	for i, spec := range specs {
		examined[i] = make(chan []<-chan *Result, 1)
		go func() {
			found := <-spec
			outputs[i] = found.output.String()
			examined[i] <- p.examineAll(ctx, chosen[i], found.sorted())
		}()
	}
	progress := Progress{Specs: len(chosen)}
	for i := range specs {
		progress.Spec, progress.Name = i+1, nameOf(p.specs[chosen[i]])
		results := await(examined[i], events, progress)
		if events.Printed != nil {
			events.Printed(outputs[i])
		}
		for _, pending := range results {
			if result := await(pending, events, progress); ctx.Err() == nil {
				events.Concluded(result)
				progress.Tests++
			}
		}
	}
	return nil
}

// waitingInterval is the time between two calls of Events.Waiting.
const waitingInterval = 250 * time.Millisecond

func await[T any](pending <-chan T, events Events, progress Progress) T {
	for {
		select {
		case value := <-pending:
			return value
		case <-time.After(waitingInterval):
			if events.Waiting != nil {
				events.Waiting(progress)
			}
		}
	}
}

// chosenSpecs returns the indexes of the specs to run. With no search, a shard is made of whole specs.
func (p *Project) chosenSpecs() (chosen []int, err error) {
	var names []string
	for i, spec := range p.specs {
		names = append(names, nameOf(spec))
		if name := p.options.Main; name == "" || nameOf(spec) == name || strings.HasSuffix(spec.Name, "."+name) {
			chosen = append(chosen, i)
		}
	}
	switch {
	case chosen != nil || p.unread != nil:
	case names == nil:
		return nil, errors.New("there are no tests: no object extends ZIOSpecDefault, and no test stands alone")
	default:
		return nil, fmt.Errorf("there is no spec called %s; choose among %s", p.options.Main, strings.Join(names, ", "))
	}
	return slices.DeleteFunc(chosen, func(index int) bool { return p.options.Once && !p.isInShard(index) }), nil
}

func (p *Project) isInShard(ordinal int) bool {
	return p.options.Shards == 0 || ordinal%p.options.Shards == p.options.Shard-1
}

func (p *Project) examineAll(ctx context.Context, spec int, tests []*test) (results []<-chan *Result) {
	for i, t := range tests {
		if p.options.Once || p.isInShard(spec+i) {
			results = append(results, submit(p.pool, func(w *worker) *Result { return p.examine(ctx, w, spec, t, tests) }))
		}
	}
	return results
}

// Exhaust stops the running tests for want of memory. The result reports whether any has yet to stop.
func (p *Project) Exhaust() (pending func() bool) { return p.pool.exhaust() }
