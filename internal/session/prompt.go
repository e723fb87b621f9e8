package session

import (
	"slices"
	"sync/atomic"

	"zrepl/internal/explain"
	"zrepl/internal/explain/outline"
	"zrepl/lang/check"
	"zrepl/lang/eval"
	"zrepl/lang/eval/lower"
	"zrepl/lang/eval/vm"
	"zrepl/lang/library"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	rt "zrepl/runtime"
)

// prompt is what a session keeps from one entry to the next.
type prompt struct {
	bindings *rt.Bindings // the main fiber's FiberRefs
	exited   bool
	// leftBehind is set once an entry that cannot stop has been explained.
	leftBehind bool
	visitor    atomic.Pointer[func()] // see Between
	definitions
}

// Result is what became of one statement of an entry.
type Result struct {
	Span      source.Span
	Succeeded bool
	Shown     []Shown
	Defined   []string
	// KeptAs is the name under which an expression's result is kept, if it is.
	KeptAs                   string
	WasEffect, IsApplication bool
}

// Shown is a value to print.
type Shown struct {
	Name string   // if it was bound to one
	Exit *rt.Exit // if Text is that of an exit
	Text string
	Type string // of the name or the expression; empty for a failure
}

// New returns a session for a prompt, with nothing defined. End it with Leave.
func New(options Options) *Session {
	return newSession(eval.New(library.Modules(), nil), new(outline.Outline), options)
}

// Enter runs files as one entry, and reports each statement as soon as it has run. The first that does not
// succeed ends the entry, and takes back the definitions from there on. An application then runs as in a script.
func (s *Session) Enter(files []*source.File, report func(Result)) Outcome {
	s.interrupts.Store(0)
	unit, diagnostics := parse(files).addTo(s.program, check.Options{Prompt: true})
	if unit == nil {
		return ended(Refused, diagnostics...)
	}
	s.notify(diagnostics...)
	// Results get their names last, since only the latest unit can be taken back.
	defer s.nameResults()
	for i := range unit.Statements {
		statement := &unit.Statements[i]
		result, outcome := s.enterStatement(statement, len(unit.Apps) > 0)
		result.IsApplication = slices.ContainsFunc(unit.Apps, func(app lower.App) bool { return statement.Span.Contains(app.Span) })
		if report(result); outcome.End != Success {
			s.program.Checker.Retract(i)
			return s.settle(outcome)
		}
		if outcome = s.settle(outcome); outcome.End != Success {
			s.program.Checker.Retract(i + 1)
			return outcome
		}
	}
	switch len(unit.Apps) {
	case 0:
	case 1:
		return s.enterApplication(&unit.Apps[0])
	default:
		s.notify(explain.Remark("none was run, since there are several applications: " + appNames(unit.Apps)))
	}
	return ended(Success)
}

// enterStatement runs a statement on a main fiber of its own, so that no interrupt is left pending afterwards.
// If quiet, it shows no definitions.
func (s *Session) enterStatement(statement *lower.Statement, quiet bool) (Result, Outcome) {
	result := Result{Span: statement.Span}
	var value vm.Value
	if statement.Value != nil {
		exit, outcome := s.perform(func(f *rt.Fiber) rt.Next {
			f.Then(func(v vm.Value) rt.Next {
				value = v
				return rt.Run(rt.Do(func(f *rt.Fiber) rt.Next { return s.showResult(f, statement, v, &result, quiet) }))
			})
			return (&statementRun{s, statement, &result.WasEffect}).start(f)
		})
		if outcome.End == Failure {
			result.Shown = []Shown{{Exit: exit, Text: s.Show(rt.Of(exit))}}
		}
		if outcome.End != Success {
			return result, outcome
		}
	}
	result.Succeeded, result.Defined = true, s.define(statement.Defines)
	if statement.Kind == typed.Expression && !value.Is(rt.KindUnit) {
		result.KeptAs = s.keep(value, s.resultType(statement, result.WasEffect))
	}
	return result, ended(Success)
}

func (s *Session) showResult(f *rt.Fiber, statement *lower.Statement, value vm.Value, result *Result, quiet bool) rt.Next {
	t := vm.ThreadOf(f)
	switch {
	case statement.Kind != typed.Expression:
		for _, sym := range statement.Defines {
			if sym.IsStrict() && !quiet {
				result.Shown = append(result.Shown, Shown{Name: sym.Name, Text: s.show(t, s.read(t, sym)), Type: s.format(sym.Type())})
			}
		}
	case result.WasEffect:
		exit := rt.Success(value)
		result.Shown = []Shown{{Exit: exit, Text: "Success(" + s.show(t, value) + ")", Type: s.format(statement.Type)}}
	case !value.Is(rt.KindUnit):
		result.Shown = []Shown{{Text: s.show(t, value), Type: s.format(statement.Type)}}
	}
	return rt.Return(rt.Unit())
}

// outlive is the frame that keeps a main fiber's children and FiberRefs for the entries to come.
// Like any fold it is skipped by an interrupt, which so reaches the children too.
var outlive = &rt.Handler{
	OnValue: func(f *rt.Fiber, session, value vm.Value) rt.Next { return bequeath(f, session, rt.Return(value)) },
	OnCause: func(f *rt.Fiber, session vm.Value, cause *rt.Cause) rt.Next {
		return bequeath(f, session, rt.Raise(cause))
	},
}

func bequeath(f *rt.Fiber, session vm.Value, result rt.Next) rt.Next {
	session.Ref().(*Session).bindings = f.Bindings()
	f.ReleaseChildren()
	return result
}

// perform runs body on a new main fiber. If that hangs or another fiber meets a fault, it is interrupted.
// The exit is that of a Success or Failure.
func (s *Session) perform(body func(*rt.Fiber) rt.Next) (*rt.Exit, Outcome) {
	main := s.Scheduler().Start(rt.Do(func(f *rt.Fiber) rt.Next {
		f.SetBindings(s.bindings)
		f.Push(outlive, rt.Of(s))
		return body(f)
	}))
	d := s.newDrive(main)
	outcome := d.run()
	switch exit := main.Exit(); {
	case outcome.End == Success && exit.Cause() != nil:
		outcome = ended(Failure)
		outcome.Cause = exit.Cause()
	case outcome.End == Interrupted && exit != nil:
		outcome.Cause, outcome.Diagnostics = exit.Cause(), []*source.Diagnostic{explain.Remark("interrupted")}
	case (outcome.End == Hang || outcome.End == Fault) && exit == nil && d.scheduler == s.Scheduler():
		s.notify(outcome.Diagnostics...)
		outcome.Diagnostics = nil
		d.interrupt()
		if after := d.run(); after.End != Interrupted {
			return nil, after
		}
		if !main.IsDone() && d.scheduler == s.Scheduler() {
			s.leftBehind = true
			outcome.Diagnostics = []*source.Diagnostic{explain.Remark("the entry cannot be interrupted and is left behind; :fibers shows it")}
		}
	}
	return main.Exit(), outcome
}

// compute runs plain code on a main fiber.
func (s *Session) compute(code func(*vm.Thread)) {
	_, outcome := s.perform(func(f *rt.Fiber) rt.Next {
		code(vm.ThreadOf(f))
		return rt.Return(rt.Unit())
	})
	s.notify(outcome.Diagnostics...)
}

// enterApplication runs an application among fibers of its own, so that it prints what it would as a script.
func (s *Session) enterApplication(app *lower.App) Outcome {
	own := s.replaceScheduler()
	defer func() { s.scheduler.Swap(own).Close() }()
	outcome := s.finishApplication(s.newDrive(s.startApplication(func(f *rt.Fiber) rt.Next { return s.runApp(f, app) })))
	// An application that exits has ended its own process, not the prompt's.
	switch {
	case outcome.End == Exited && outcome.Status == StatusSuccess:
		outcome.End = Success
	case outcome.End == Exited:
		outcome.End = Failure
	}
	return outcome
}

// Leave ends a prompt's session as a script ends: it closes the scope, and interrupts and awaits all fibers.
func (s *Session) Leave() Outcome {
	defer s.Close()
	if s.exited {
		return ended(Success)
	}
	s.interrupts.Store(0)
	d := s.newDrive(s.startApplication(func(f *rt.Fiber) rt.Next {
		f.SetBindings(s.bindings)
		return rt.Return(rt.Unit())
	}))
	d.leaving = true
	d.explainWait()
	outcome := s.finishApplication(d)
	if outcome.End == Hang && s.leftBehind {
		outcome.Diagnostics = []*source.Diagnostic{explain.Remark("the session ends without the fibers that cannot stop")}
	}
	return outcome
}
