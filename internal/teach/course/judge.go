package course

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/dustin/go-humanize"

	"zrepl/internal/explore"
	"zrepl/internal/session"
	"zrepl/internal/timeline"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

const (
	// ownObject is all that a learner's file defines, and checkObject is the application that tries it out.
	ownObject, checkObject = "Exercise", "Main"
	// passedMark starts the line that a check prints when a part of it has passed.
	passedMark = "ok:"

	// budget is how many steps one judgement may take, over all its runs.
	budget = 4_000_000
	// traceSteps is more than any one of those runs may take.
	traceSteps = budget / 8
	// MaxMemory is how many bytes an exercise may hold.
	MaxMemory = 500 * humanize.MByte
)

// Verdict is the judgement of an answer or a repair.
type Verdict struct {
	Passed bool
	// Summary says in a sentence or two how the attempt went. Backquotes enclose code.
	Summary string
	// Diagnostics says why a file was refused, or why the counterexample hangs or cannot go on.
	Diagnostics []*source.Diagnostic
	// Counterexample, if set, is the outcome that spoils a repair. The attempt's Subject can replay it.
	Counterexample *explore.Outcome
	// Lucky is set if the default order passes, and only the counterexample's schedule shows the fault.
	Lucky bool
}

// Pick returns the indexes of the choices in an answer such as "a c", "a) and c)" or "ac".
func (e *Exercise) Pick(answer string) (picked []int, err error) {
	for _, letter := range strings.ReplaceAll(strings.ToLower(answer), " and ", " ") {
		if index := int(letter - 'a'); index >= 0 && index < len(e.Choices) {
			picked = append(picked, index)
		} else if !unicode.IsPunct(letter) && !unicode.IsSpace(letter) {
			return nil, fmt.Errorf("the choices are a to %s", Letter(len(e.Choices)-1))
		}
	}
	return picked, nil
}

// JudgeAnswer judges the letters that a learner has picked. It is an error if they are not choices.
func (e *Exercise) JudgeAnswer(answer string) (Verdict, error) {
	picked, err := e.Pick(answer)
	if err != nil {
		return Verdict{}, err
	}
	missed := false
	for i, choice := range e.Choices {
		if slices.Contains(picked, i) && !choice.Possible {
			return Verdict{Summary: "Not yet: you picked something that no schedule gives."}, nil
		}
		missed = missed || choice.Possible && !slices.Contains(picked, i)
	}
	switch {
	case len(picked) == 0:
		return Verdict{Summary: "Pick at least one outcome."}, nil
	case missed:
		return Verdict{Summary: "Not yet: that can happen, but so can something else. Pick them all."}, nil
	}
	return Verdict{Passed: true, Summary: "Right."}, nil
}

// Attempt is an exercise's whole program, with a given file as the learner's part.
type Attempt struct {
	// Subject has no input, no environment, and files that exist only in memory.
	Subject *explore.Subject
	// Own is the learner's part.
	Own *source.File
	// Attend is called often while the attempt is judged or traced.
	Attend func()

	exercise *Exercise
}

// Attempt returns the program that the exercise makes with a file.
func (e *Exercise) Attempt(own *source.File) *Attempt {
	subject := &explore.Subject{Files: append(slices.Clone(e.Fixed), own), MaxMemory: MaxMemory}
	if e.Kind == Repair {
		subject.Load = session.LoadOptions{Main: e.mainObject()}
	}
	return &Attempt{Subject: subject, Own: own, Attend: func() {}, exercise: e}
}

// Explore lists the attempt's outcomes. The report is nil if any diagnostic is an error.
func (a *Attempt) Explore(ctx context.Context) (*explore.Report, []*source.Diagnostic) {
	return a.search(ctx, explore.Options{})
}

func (a *Attempt) search(ctx context.Context, options explore.Options) (*explore.Report, []*source.Diagnostic) {
	options.Budget, options.Progress = budget, func(explore.Progress) { a.Attend() }
	return explore.Explore(ctx, a.Subject, options)
}

// Trace records the run that a token stands for or, with no token, the default order. Of a repair's counterexample it
// keeps the part that goes wrong. The diagnostics explain a hang, or why there is no timeline.
func (a *Attempt) Trace(token string, out io.Writer) (*timeline.Timeline, []*source.Diagnostic) {
	recorded, diagnostics := timeline.Replay(a.Subject, token, func(options *session.Options) {
		options.World.Out, options.World.Err, options.MaxSteps = out, out, traceSteps
		options.Until = func() bool {
			a.Attend()
			return false
		}
	})
	if recorded == nil {
		return nil, diagnostics
	}
	if token != "" && a.exercise.Kind == Repair {
		recorded.Excerpt(passedMark, a.Own)
	}
	return recorded, recorded.Outcome.Diagnostics
}

// Judge passes a repair if its check runs to a successful end on every schedule. What it prints counts for nothing.
func (a *Attempt) Judge(ctx context.Context) Verdict {
	if verdict, isRefused := a.screen(); isRefused {
		return verdict
	}
	if a.exercise.IsSpec {
		return a.judgeSpec(ctx)
	}
	report, diagnostics := a.search(ctx, explore.Options{First: true})
	if report == nil {
		return Verdict{Summary: refused, Diagnostics: diagnostics}
	}
	for i, outcome := range report.Outcomes {
		if outcome.End != explore.Success || outcome.Exited {
			return spoiled(describe(outcome), outcome, i > 0)
		}
	}
	if ctx.Err() != nil {
		return Verdict{Summary: stopped}
	}
	if !report.Complete {
		return Verdict{Summary: "Not every schedule could be tried. Look for a repair with no loop and fewer fibers."}
	}
	if report.Runs == 1 {
		return Verdict{Passed: true, Summary: "It passes, and no other schedule could make a difference."}
	}
	return Verdict{Passed: true, Summary: fmt.Sprintf("It passes on each of the %s schedules that could make a difference.", humanize.Comma(int64(report.Runs)))}
}

const (
	refused = "The file has a mistake, so nothing was run."
	stopped = "The check was stopped before it had a verdict."
)

// screen refuses a repair that breaks the exercise's own rules.
func (a *Attempt) screen() (verdict Verdict, isRefused bool) {
	if mistake := misshapen(a.Own); mistake != nil {
		return Verdict{Summary: refused, Diagnostics: []*source.Diagnostic{mistake}}, true
	}
	if use := a.bannedUse(); use != nil {
		return Verdict{Summary: "This exercise needs another kind of repair.", Diagnostics: []*source.Diagnostic{use}}, true
	}
	return verdict, false
}

// Mistakes returns what can be said against a repair without running it.
func (a *Attempt) Mistakes() []*source.Diagnostic {
	if verdict, isRefused := a.screen(); isRefused {
		return verdict.Diagnostics
	}
	_, diagnostics := session.Load(a.Subject.Files, a.Subject.Load)
	return diagnostics
}

func spoiled(summary string, counterexample *explore.Outcome, lucky bool) Verdict {
	if lucky {
		summary = "It passes in the default order, but that is luck: another schedule breaks it. " + summary
	}
	return Verdict{Summary: summary, Diagnostics: counterexample.Diagnostics, Counterexample: counterexample, Lucky: lucky}
}

func describe(outcome *explore.Outcome) string {
	switch cause := outcome.Cause; {
	case outcome.Exited:
		return "The program ends the process before the check is over."
	case outcome.End == explore.Cut || outcome.Livelock:
		return "The program goes on and on, and was stopped."
	case outcome.End == explore.Hang:
		return "The program hangs."
	case cause == nil:
		return "The program cannot go on."
	case cause.IsInterruptedOnly():
		return "The check fails: an interrupt cause came out of your effect."
	}
	if complaint, complains := timeline.Complaint(outcome.Cause); complains {
		return "The check fails: " + complaint + "."
	}
	return "The check fails with an error that it did not expect."
}

// misshapen refuses a file that could stand in for a part of the check, or run before it.
func misshapen(own *source.File) *source.Diagnostic {
	tree, err := parser.Parse(own)
	if err != nil {
		return nil // Loading reports it.
	}
	if ownDefinition(tree) == nil {
		return source.Errorf(own.Span(0, 0), "the check needs `object %s`, which this file does not define", ownObject)
	}
	for _, statement := range tree.Stmts {
		if clause, isImport := statement.(*ast.Import); (!isImport || clause.Export) && statement != ownDefinition(tree) {
			return source.Errorf(statement.Pos(), "only imports may stand outside `object %s`", ownObject).WithHint("move this inside it")
		}
	}
	return nil
}

func (a *Attempt) bannedUse() *source.Diagnostic {
	for _, token := range parser.Tokens(a.Own.Text) {
		span := a.Own.Span(token.Start, token.End)
		for _, rule := range a.exercise.Banned {
			if _, names := splitCode(rule); slices.Contains(names, strings.Trim(span.Text(), "`")) {
				return source.Errorf(span, "`%s` is not allowed here", span.Text()).WithHint("%s", rule)
			}
		}
	}
	return nil
}

func ownDefinition(tree *ast.File) *ast.ClassDef {
	for _, statement := range tree.Stmts {
		if class, ok := statement.(*ast.ClassDef); ok && class.Kind == ast.Object && class.Name.Name == ownObject {
			return class
		}
	}
	return nil
}
