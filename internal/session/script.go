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
	log := vm.Function1(func(t *vm.Thread, cause vm.Value) vm.Value {
		if s.failure = cause.Ref().(*rt.Cause); s.echo {
			t.Print(vm.Stdout, "Failure("+s.show(t, cause)+")\n")
			return rt.UnitEffect.Value()
		}
		return t.Static("zio.ZIO.logErrorCause", cause)
	})
	return s.Scheduler().Start(rt.OpApplication.Of(rt.Do(body).Value(), log))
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

// runScript goes through the statements, with a rest after each, and then runs the application, if there is one.
func (s *Session) runScript(f *rt.Fiber, statements []lower.Statement, app *lower.App) rt.Next {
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

func (s *Session) runAndEcho(f *rt.Fiber, statement *lower.Statement) rt.Next {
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
func (s *Session) runStatement(f *rt.Fiber, statement *lower.Statement, ranEffect func()) rt.Next {
	f.MoveTo(statement.Site)
	if statement.Kind == typed.Bind {
		f.Then(func(result vm.Value) rt.Next { return rt.Run(s.program.Evaluate(statement.Store, result)) })
	}
	f.Then(func(value vm.Value) rt.Next {
		if statement.Kind == typed.Definition || statement.Kind == typed.Expression && value.Effect() == nil {
			return rt.Return(value)
		}
		if ranEffect != nil {
			ranEffect()
		}
		return vm.ThreadOf(f).Run(value)
	})
	return rt.Run(s.program.Evaluate(statement.Value))
}

func (s *Session) runApp(f *rt.Fiber, app *lower.App) rt.Next {
	if app == nil {
		return rt.Return(rt.Unit())
	}
	if app.Main != nil {
		f.Then(func(vm.Value) rt.Next { return rt.Return(vm.ThreadOf(f).Static("java.lang.Thread.joinAll")) })
		return rt.Run(s.program.Evaluate(app.Main, s.thread.Args()))
	}
	f.Then(func(object vm.Value) rt.Next {
		t := vm.ThreadOf(f)
		return t.Run(t.Invoke(object, "main"))
	})
	return rt.Run(s.program.Evaluate(app.Object))
}
