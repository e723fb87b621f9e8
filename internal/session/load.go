package session

import (
	"slices"
	"strings"

	"zrepl/internal/explain"
	"zrepl/internal/explain/outline"
	"zrepl/lang/check"
	"zrepl/lang/eval"
	"zrepl/lang/eval/lower"
	"zrepl/lang/library"
	"zrepl/lang/source"
)

// LoadOptions adjusts Load.
type LoadOptions struct {
	// Main names the application to run, if there are several.
	Main string
	// Tests keeps a program that has errors, whose code stops where it meets one. Spec is the index, in Specs, of what it runs.
	Tests bool
	Spec  int
	// CheckOnly also warns of short forms, and picks no application.
	CheckOnly bool
	// Unfused builds every effect as a node. The steps are the same, only slower.
	Unfused bool
	// Reached, if set, hears of the library's members as the program comes to need them.
	Reached func(path string)
	// Echo prints the result of the last statement, and any failure, as the prompt would.
	Echo bool
	// Cache, if set, saves work for a caller that loads many programs and runs one at a time.
	Cache *check.Cache
}

// Program is a script that has been parsed and checked. It can be run any number of times, but by only one
// goroutine at a time.
type Program struct {
	// Under LoadOptions.Tests, these list its specs, and the files that were left out.
	Specs    []Spec
	Unparsed []*source.File

	code       *eval.Program
	unit       *lower.Unit
	statements []lower.Statement // those of the unit that are run
	app        *lower.App
	echo       bool
	hasRun     bool
	outline    *outline.Outline // read once, for all the runs that hang
}

// Load makes one program of some files. It is nil if any diagnostic is an error, unless options say Tests.
func Load(files []*source.File, options LoadOptions) (*Program, []*source.Diagnostic) {
	parsed := parseAside(files...)
	code := newCode(options)
	syntax, checking := <-parsed, check.Options{ShortForms: options.CheckOnly}
	syntax.isRefused = syntax.isRefused && (!options.Tests || syntax.unparsed == nil)
	unit, diagnostics := syntax.addTo(code, checking)
	// Confining an error can hide why a trial failed, so it is kept from the programs that have none.
	checking.Confine = unit == nil && !syntax.isRefused && (options.Tests || areAllExcused(diagnostics))
	if checking.Confine {
		code = newCode(options)
		unit, diagnostics = syntax.addTo(code, checking)
	}
	if unit == nil {
		return nil, diagnostics
	}
	program := &Program{Unparsed: syntax.unparsed, code: code, unit: unit, statements: unit.Statements, echo: options.Echo && len(unit.Apps) == 0, outline: &outline.Outline{}}
	if options.Tests {
		unit.Statements = slices.DeleteFunc(unit.Statements, func(s lower.Statement) bool { return s.Value == nil })
		program.Specs, program.statements = specsOf(unit), nil
		return program.ForSpec(options.Spec), diagnostics
	}
	if !options.CheckOnly {
		var refusal *source.Diagnostic
		if program.app, refusal = pickApp(unit.Apps, options.Main); refusal != nil {
			return nil, append(diagnostics, refusal)
		}
		if program.onlyDefines() && !checking.Confine {
			diagnostics = append(diagnostics, explain.Remark("there is nothing to run").
				WithHint("add a statement at top level, or an object that extends `ZIOAppDefault`"))
		}
	}
	if checking.Confine {
		return program.ifUnreached(diagnostics, options.CheckOnly)
	}
	return program, diagnostics
}

func newCode(options LoadOptions) *eval.Program {
	code := eval.New(library.Modules(), options.Cache)
	if code.Fusing = !options.Unfused; options.Reached != nil {
		code.Watch(options.Reached)
	}
	return code
}

// onlyDefines reports whether a program has definitions, but no application and nothing to evaluate.
func (p *Program) onlyDefines() bool {
	return p.app == nil && len(p.unit.Statements) > 0 && !slices.ContainsFunc(p.unit.Statements, func(s lower.Statement) bool { return s.Value != nil })
}

// pickApp returns the only application, or the one with a name, which need not include its package.
func pickApp(apps []lower.App, name string) (*lower.App, *source.Diagnostic) {
	named := slices.DeleteFunc(slices.Clone(apps), func(app lower.App) bool {
		return name != "" && app.Name != name && !strings.HasSuffix(app.Name, "."+name)
	})
	switch {
	case len(named) == 1:
		return &named[0], nil
	case len(apps) == 0 && name == "":
		return nil, nil
	case len(apps) == 0:
		return nil, source.Errorf(source.Span{}, "there is no application called `%s`, nor any other", name)
	case len(named) == 0:
		return nil, source.Errorf(source.Span{}, "there is no application called `%s`", name).WithHint("choose among %s", appNames(apps))
	}
	return nil, source.Errorf(named[1].Span, "there are several applications: %s", appNames(named)).
		WithHint("pick one, as in `--main %s`", named[0].Name)
}

func appNames(apps []lower.App) string {
	names := make([]string, len(apps))
	for i, app := range apps {
		names[i] = app.Name
	}
	return strings.Join(names, ", ")
}

// Listing returns the instructions that the runs so far have compiled for the functions with a name.
func (p *Program) Listing(name string) string { return p.code.Listing(name) }
