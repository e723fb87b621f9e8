package spectest

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"zrepl/internal/session"
	"zrepl/lang/eval/world"
)

// test is a test, with its verdict in the run of the whole spec.
type test struct {
	world.TestPart
	result *Result
	// stop is how it ended that run, if it did. The runs after that one leave it out.
	stop *session.Outcome
}

// baseline runs a whole spec as ZIO's runner would. A test that stops the run costs only itself: the spec is run again without it.
type baseline struct {
	spec    session.Spec
	labels  []string
	tests   map[string]*test
	running map[string]begun
	output  capture
	news    int // counts what the listener has heard
}

type begun struct {
	world.TestPart
	at time.Time
}

func (p *Project) baseline(ctx context.Context, w *worker, spec int) *baseline {
	b := &baseline{spec: p.specs[spec], labels: p.options.Labels, tests: map[string]*test{}}
	testing := &world.Testing{Within: b.spec.Position(), Listener: b}
	subject := p.subject(w, spec, testing)
	for {
		b.running = map[string]begun{}
		options := plainOptions(subject, &b.output)
		if options.Start = time.Now(); p.options.Once {
			options.World.Files = p.base.World.Files
		}
		outcome := p.runLimited(ctx, w.program, subject, options, p.options.StepLimit, &b.news)
		suspects := b.suspects()
		switch {
		case ctx.Err() != nil, suspects == nil && outcome.Status == session.StatusSuccess:
			return b
		case suspects == nil:
			b.blame(begun{world.TestPart{Position: b.spec.Position()}, time.Now()}, outcome)
			return b
		case len(suspects) > 1 && outcome.End != session.Hang:
			testing.Serial = true
		default:
			testing.Serial = false
			for _, part := range suspects {
				b.blame(part, outcome)
			}
		}
	}
}

// suspects returns the parts that have begun and not ended, other than setups whose tests are running.
func (b *baseline) suspects() (parts []begun) {
	positions := slices.Sorted(maps.Keys(b.running))
	for i, position := range positions {
		if i+1 == len(positions) || !strings.HasPrefix(positions[i+1], position) {
			parts = append(parts, b.running[position])
		}
	}
	return parts
}

func (b *baseline) blame(part begun, outcome session.Outcome) {
	if part.IsSetup {
		part.Labels = append(slices.Clip(part.Labels), "shared setup")
	}
	t := b.add(part)
	t.stop = &outcome
	t.result.stopped(outcome)
}

func (b *baseline) add(part begun) *test {
	t := &test{TestPart: part.TestPart, result: newResult(b.spec, part.Labels)}
	t.result.elapsed, b.tests[part.Position] = time.Since(part.at), t
	return t
}

func nameOf(spec session.Spec) string { return cmp.Or(spec.Name, spec.Span.File.Name) }

func newResult(spec session.Spec, labels []string) *Result {
	return &Result{Spec: nameOf(spec), File: spec.Span.File.Name, Labels: append([]string{}, labels...), Runs: 1}
}

// Admit implements world.TestListener. A test that has its verdict is run again only if later ones may count on it.
func (b *baseline) Admit(part world.TestPart) bool {
	if known := b.tests[part.Position]; known != nil && (known.stop != nil || !part.IsOrdered) || !part.IsSetup && !b.isChosen(part) {
		return false
	}
	b.running[part.Position] = begun{part, time.Now()}
	b.news++
	return true
}

func (b *baseline) isChosen(part world.TestPart) bool {
	path := strings.Join(part.Labels, labelSeparator)
	return b.labels == nil || slices.ContainsFunc(b.labels, func(text string) bool { return strings.Contains(path, text) })
}

// Conclude implements world.TestListener.
func (b *baseline) Conclude(outcome world.TestOutcome) {
	if part := b.running[outcome.Position]; b.tests[outcome.Position] == nil {
		part.Labels = outcome.Labels
		b.add(part).result.concluded(outcome)
	}
	b.Close(outcome.Position)
}

// Close implements world.TestListener.
func (b *baseline) Close(position string) {
	delete(b.running, position)
	b.news++
}

// MayFail implements world.TestListener.
func (*baseline) MayFail() {}

// Overdue implements world.TestListener.
func (*baseline) Overdue() {}

// sorted returns the tests in the order in which they are written.
func (b *baseline) sorted() []*test {
	byNumber := func(x, y string) int { return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y)) }
	return slices.SortedFunc(maps.Values(b.tests), func(x, y *test) int {
		return slices.CompareFunc(strings.Split(x.Position, "."), strings.Split(y.Position, "."), byNumber)
	})
}
