package session

import (
	"cmp"

	"zrepl/lang/eval/lower"
	"zrepl/lang/eval/vm"
	"zrepl/lang/typed"
	rt "zrepl/runtime"
)

// Run runs the program once, from a fresh start.
func (p *Program) Run(options Options) Outcome {
	s := p.Start(options)
	defer s.Close()
	return s.Wait()
}

// Start returns a run of the program that has taken no step yet. Close it when done.
func (p *Program) Start(options Options) *Session {
	s := newSession(p.code, p.outline, options)
	s.echo = p.echo
	s.main = s.startApplication(func(f *rt.Fiber) rt.Next {
		if !p.hasRun { // The first run does the compiling.
			p.hasRun = true
			reserveStack()
		}
		return s.runScript(f, p.statements, p.app)
	})
	return s
}

// Wait runs a started program to its end.
func (s *Session) Wait() Outcome { return s.finishApplication(s.newDrive(s.main)) }

// startApplication starts the main fiber of a whole program, which winds down when body has ended.
func (s *Session) startApplication(body func(*rt.Fiber) rt.Next) *rt.Fiber {
	s.failure = nil
	return s.Scheduler().Start(rt.OpApplication.Of(rt.Do(body).Value(), rt.Of(failureLog{s})))
}

// failureLog is the function that makes an effect of an application's failure, which reports it.
type failureLog struct{ session *Session }

// Apply implements vm.Applier.
func (l failureLog) Apply(t *vm.Thread, cause vm.Value) vm.Value {
	if l.session.failure = cause.Ref().(*rt.Cause); l.session.echo {
		t.Print(vm.Stdout, "Failure("+l.session.show(t, cause)+")\n")
		return rt.UnitEffect.Value()
	}
	return t.Static("zio.ZIO.logErrorCause", cause)
}

func (s *Session) finishApplication(d *drive) Outcome {
	outcome := d.run()
	s.failure = cmp.Or(s.failure, s.Scheduler().Scopes().Bootstrap.Failure())
	if outcome.End == Success && s.failure != nil {
		outcome = ended(Failure)
	}
	outcome.Cause = s.failure
	return outcome
}

// script is what is left of one to run. Like all else that a fiber's frames hold, it is data and no closure, so that
// a search can fingerprint it.
type script struct {
	session    *Session
	statements []lower.Statement
	app        *lower.App
}

// runScript goes through the statements, with a rest after each, and then runs the application, if there is one.
func (s *Session) runScript(f *rt.Fiber, statements []lower.Statement, app *lower.App) rt.Next {
	for len(statements) > 0 && statements[0].Value == nil {
		statements = statements[1:]
	}
	if len(statements) == 0 {
		return s.runApp(f, app)
	}
	rt.ThenWith(f, script{s, statements[1:], app}, func(f *rt.Fiber, left script, _ vm.Value) rt.Next {
		return left.session.runScript(f, left.statements, left.app)
	})
	rt.ThenWith(f, s, func(f *rt.Fiber, s *Session, _ vm.Value) rt.Next { return s.rest.begin(f) })
	run := &statementRun{session: s, statement: &statements[0], wasEffect: new(bool)}
	if s.echo && len(statements) == 1 {
		rt.ThenWith(f, run, echo)
	}
	return run.start(f)
}

// statementRun is a statement that is being run.
type statementRun struct {
	session   *Session
	statement *lower.Statement
	// wasEffect is set if its value turns out to be an effect to run.
	wasEffect *bool
}

func echo(f *rt.Fiber, run *statementRun, value vm.Value) rt.Next {
	result := Result{WasEffect: *run.wasEffect}
	next := run.session.showResult(f, run.statement, value, &result, true)
	for _, shown := range result.Shown {
		vm.ThreadOf(f).Print(vm.Stdout, shown.Text+"\n")
	}
	return next
}

// start goes on with the statement's value or, if that is an effect to be run, with its result.
func (run *statementRun) start(f *rt.Fiber) rt.Next {
	f.MoveTo(run.statement.Site)
	if run.statement.Kind == typed.Bind {
		rt.ThenWith(f, run, func(_ *rt.Fiber, run *statementRun, result vm.Value) rt.Next {
			return rt.Run(run.session.program.Evaluate(run.statement.Store, result))
		})
	}
	rt.ThenWith(f, run, func(f *rt.Fiber, run *statementRun, value vm.Value) rt.Next {
		if kind := run.statement.Kind; kind == typed.Definition || kind == typed.Expression && value.Effect() == nil {
			return rt.Return(value)
		}
		*run.wasEffect = true
		return vm.ThreadOf(f).Run(value)
	})
	return rt.Run(run.session.program.Evaluate(run.statement.Value))
}

func (s *Session) runApp(f *rt.Fiber, app *lower.App) rt.Next {
	if app == nil {
		return rt.Return(rt.Unit())
	}
	if app.Main != nil {
		rt.ThenWith(f, s.thread, func(f *rt.Fiber, _ *vm.Thread, _ vm.Value) rt.Next {
			return rt.Return(vm.ThreadOf(f).Static("java.lang.Thread.joinAll"))
		})
		return rt.Run(s.program.Evaluate(app.Main, s.thread.Args()))
	}
	rt.ThenWith(f, s.thread, func(f *rt.Fiber, _ *vm.Thread, object vm.Value) rt.Next {
		t := vm.ThreadOf(f)
		return t.Run(t.Invoke(object, "main"))
	})
	return rt.Run(s.program.Evaluate(app.Object))
}
