package session

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"zrepl/lang/eval"
	"zrepl/lang/eval/resolve"
	"zrepl/lang/eval/vm"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// LoadOptions adjusts Load.
type LoadOptions struct {
	// Main names the application to run, if there are several.
	Main string
	// CheckOnly asks for warnings, and picks no application.
	CheckOnly bool
	// Unfused builds every effect as a node. The steps are the same, only slower.
	Unfused bool
	// Reached, if set, hears of the library's members as the program comes to need them. See resolve.Resolver.
	Reached func(path string)
	// Echo prints the result of the last statement, and any failure, as the prompt would.
	Echo bool
	// Cache, if set, saves work for a caller that loads many programs and runs one at a time.
	Cache *resolve.Cache
}

// Program is a script that has been parsed and resolved. It can be run any number of times, but by only one
// goroutine at a time.
type Program struct {
	code       *eval.Program
	statements []resolve.Statement
	app        *resolve.App
	echo       bool
}

// Load makes one program of some files. It is nil if any diagnostic is an error.
func Load(files []*source.File, options LoadOptions) (*Program, []*source.Diagnostic) {
	code := newCode(options.Cache)
	code.Fusing, code.Resolver.Reached = !options.Unfused, options.Reached
	unit, diagnostics := resolveFiles(code, files, resolve.Options{Warnings: options.CheckOnly})
	if unit == nil {
		return nil, diagnostics
	}
	program := &Program{code: code, statements: unit.Statements, echo: options.Echo && len(unit.Apps) == 0}
	if !options.CheckOnly {
		var refusal *source.Diagnostic
		if program.app, refusal = pickApp(unit.Apps, options.Main); refusal != nil {
			return nil, append(diagnostics, refusal)
		}
	}
	return program, diagnostics
}

// newCode indexes the library while another core builds the parser's grammar. The two are most of start-up.
func newCode(cache *resolve.Cache) *eval.Program {
	go func() { _, _ = parser.Parse(source.NewFile("", "0")) }()
	return eval.NewWith(cmp.Or(cache, &resolve.Cache{}))
}

func resolveFiles(code *eval.Program, files []*source.File, options resolve.Options) (unit *resolve.Unit, diagnostics []*source.Diagnostic) {
	defer recovered(func(d *source.Diagnostic) { unit, diagnostics = nil, append(diagnostics, d) })
	var trees []*ast.File
	for _, file := range files {
		tree, err := parser.Parse(file)
		if d, refused := errors.AsType[*source.Diagnostic](err); refused {
			diagnostics = append(diagnostics, d)
		}
		trees = append(trees, tree)
	}
	if len(diagnostics) > 0 {
		return nil, diagnostics
	}
	return code.Resolver.Resolve(trees, options)
}

// pickApp returns the only application, or the one with a name, which need not include its package.
func pickApp(apps []resolve.App, name string) (*resolve.App, *source.Diagnostic) {
	named := slices.DeleteFunc(slices.Clone(apps), func(app resolve.App) bool {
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

func appNames(apps []resolve.App) string {
	names := make([]string, len(apps))
	for i, app := range apps {
		names[i] = app.Name
	}
	return strings.Join(names, ", ")
}

// Run runs the program once, from a fresh start.
func (p *Program) Run(options Options) Outcome {
	s := p.Start(options)
	defer s.Close()
	return s.Wait()
}

// Start returns a run of the program that has taken no step yet. Close it when done.
func (p *Program) Start(options Options) *Session {
	s := newSession(p.code, options)
	s.echo = p.echo
	s.main = s.startApplication(func(f *rt.Fiber) rt.Next { return s.runScript(f, p.statements, p.app) })
	return s
}

// Wait runs a started program to its end.
func (s *Session) Wait() Outcome { return s.finishApplication(s.newDrive(s.main)) }

// startApplication starts the main fiber of a whole program, which winds down when body has ended.
func (s *Session) startApplication(body func(*rt.Fiber) rt.Next) *rt.Fiber {
	s.failure = nil
	log := vm.Function1(func(t *vm.Thread, cause vm.Value) vm.Value {
		if s.failure = cause.Ref().(*rt.Cause); s.echo {
			t.Print(vm.Stdout, "Failure("+show(t, cause)+")\n")
			return rt.UnitEffect.Value()
		}
		return t.Static("zio.ZIO.logErrorCause", cause)
	})
	return s.Scheduler().Start(rt.OpApplication.Of(rt.Do(body).Value(), log))
}

func (s *Session) finishApplication(d *drive) Outcome {
	outcome := d.run()
	if outcome.End == Success && s.failure != nil {
		outcome = ended(Failure)
	}
	outcome.Cause = s.failure
	return outcome
}

// runScript goes through the statements, with a rest after each, and then runs the application, if there is one.
func (s *Session) runScript(f *rt.Fiber, statements []resolve.Statement, app *resolve.App) rt.Next {
	for len(statements) > 0 && statements[0].Value == nil {
		statements = statements[1:]
	}
	if len(statements) == 0 {
		return s.runApp(f, app)
	}
	f.Then(func(vm.Value) rt.Next { return s.runScript(f, statements[1:], app) })
	f.Then(func(vm.Value) rt.Next { return s.rest.begin(f) })
	if s.echo && len(statements) == 1 {
		return s.runAndEcho(f, &statements[0])
	}
	return s.runStatement(f, &statements[0], nil)
}

func (s *Session) runAndEcho(f *rt.Fiber, statement *resolve.Statement) rt.Next {
	var result Result
	f.Then(func(value vm.Value) rt.Next {
		next := s.showResult(f, statement, value, &result, true)
		for _, shown := range result.Shown {
			vm.ThreadOf(f).Print(vm.Stdout, shown.Text+"\n")
		}
		return next
	})
	return s.runStatement(f, statement, func() { result.WasEffect = true })
}

// runStatement goes on with a statement's value or, if that is an effect to be run, with its result.
// It then calls ranEffect first, unless that is nil.
func (s *Session) runStatement(f *rt.Fiber, statement *resolve.Statement, ranEffect func()) rt.Next {
	f.MoveTo(statement.Site)
	if statement.Kind == resolve.Bind {
		f.Then(func(result vm.Value) rt.Next { return rt.Run(s.program.Evaluate(statement.Bind, result)) })
	}
	f.Then(func(value vm.Value) rt.Next {
		if statement.Kind == resolve.Definition || statement.Kind == resolve.Expression && value.Effect() == nil {
			return rt.Return(value)
		}
		if ranEffect != nil {
			ranEffect()
		}
		return vm.ThreadOf(f).Run(value)
	})
	return rt.Run(s.program.Evaluate(statement.Value))
}

func (s *Session) runApp(f *rt.Fiber, app *resolve.App) rt.Next {
	if app == nil {
		return rt.Return(rt.Unit())
	}
	if app.Kind == resolve.Main {
		f.Then(func(vm.Value) rt.Next { return rt.Return(vm.ThreadOf(f).Static("java.lang.Thread.joinAll")) })
		return rt.Run(s.program.Evaluate(app.Main, s.thread.Args()))
	}
	f.Then(func(object vm.Value) rt.Next {
		t := vm.ThreadOf(f)
		return t.Run(t.Invoke(object, "main"))
	})
	return rt.Run(s.program.Evaluate(app.Object))
}
