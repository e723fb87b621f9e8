package session

import (
	"slices"

	"zrepl/internal/explain"
	"zrepl/lang/eval/lower"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	rt "zrepl/runtime"
)

// areAllExcused reports whether each error is in a file that uses something which zrepl lacks, and so may follow from that.
func areAllExcused(diagnostics []*source.Diagnostic) bool {
	lacks := map[*source.File]bool{}
	for _, d := range diagnostics {
		lacks[d.Span.File] = lacks[d.Span.File] || d.Unsupported
	}
	return !slices.ContainsFunc(diagnostics, func(d *source.Diagnostic) bool { return d.Severity == source.Error && !lacks[d.Span.File] })
}

// ifUnreached returns a program whose errors are confined, unless its application reaches one. A check asks that of
// every application, and warns of the other errors.
func (p *Program) ifUnreached(diagnostics []*source.Diagnostic, isCheck bool) (*Program, []*source.Diagnostic) {
	apps := p.unit.Apps
	if p.app != nil {
		apps = []lower.App{*p.app}
	}
	if len(apps) == 0 {
		return nil, diagnostics
	}
	reached, isRefused := map[source.Span]bool{}, false
	for _, app := range apps {
		for _, d := range p.code.Checker.Reaches(app.Sym) {
			reached[d.Span], isRefused = true, true
		}
	}
	var kept []*source.Diagnostic
	for _, d := range diagnostics {
		switch {
		case reached[d.Span], d.Severity != source.Error && (isCheck || isRefused || !d.Unsupported):
			kept = append(kept, d)
		case isCheck:
			warning := d.WithNote(source.Span{}, "no application reaches this")
			warning.Severity = source.Warning
			kept = append(kept, warning)
		}
	}
	if isRefused {
		return nil, kept
	}
	return p, kept
}

// Spec is an object that holds tests, or all the tests that stand alone in one script.
type Spec struct {
	// Name is empty for those that stand alone.
	Name string
	Span source.Span
	app  *lower.App
}

// Position returns what the positions of its tests start with. See world.Testing.
func (s Spec) Position() string {
	if s.app == nil {
		return "b."
	}
	return "s."
}

func specsOf(unit *lower.Unit) (specs []Spec) {
	for _, at := range slices.CompactFunc(slices.Clone(unit.BareSpecs), func(a, b source.Span) bool { return a.File == b.File }) {
		specs = append(specs, Spec{Span: at})
	}
	for i := range unit.Apps {
		if app := &unit.Apps[i]; app.IsSpec {
			specs = append(specs, Spec{app.Name, app.Span, app})
		}
	}
	return specs
}

// ForSpec makes the program run one of its Specs, if it has so many, and returns it. Of the scripts in other files,
// only the definitions are run.
func (p *Program) ForSpec(index int) *Program {
	if index < len(p.Specs) {
		spec := p.Specs[index]
		p.app, p.statements = spec.app, slices.DeleteFunc(slices.Clone(p.unit.Statements), func(s lower.Statement) bool {
			return s.Kind == typed.Expression && s.Span.File != spec.Span.File
		})
	}
	return p
}

// Fate says how a cause ends a fiber, as in `failed with "boom"`.
func (s *Session) Fate(cause *rt.Cause) string {
	return explain.Words{Sites: s.Sites()}.Fate(s.thread, cause)
}

// Waiting says under a headline what a script's main fiber is waiting for.
func (s *Session) Waiting(headline string) []*source.Diagnostic {
	return explain.Waiting(s.Scheduler(), s.main, s.Sites(), headline)
}
