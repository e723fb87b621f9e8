package course

import (
	"context"
	"slices"
	"strings"

	"zrepl/internal/explore"
	"zrepl/internal/recorded"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// Verify returns what is wrong with an exercise. A repair must fail as it is handed out, in the way that it says,
// pass with its
// solution, and fail with the solution's work deleted. A prediction must mark just the outcomes that its program has.
// Each attempt is shown to started before it runs.
func (e *Exercise) Verify(ctx context.Context, started func(*Attempt)) []*source.Diagnostic {
	attempt := func(own *source.File) *Attempt {
		a := e.Attempt(own)
		started(a)
		return a
	}
	if e.Kind == Predict {
		return e.verifyChoices(attempt(e.Program).Explore(ctx))
	}
	if verdict := attempt(e.Solution).Judge(ctx); !verdict.Passed {
		return verdict.against(e.Solution.Name + " does not pass")
	}
	switch start := attempt(e.Program); {
	case e.IllTyped && !start.isIllTyped():
		return []*source.Diagnostic{source.Errorf(source.Span{}, "%s must be refused for its types, and for nothing else", e.Program.Name).
			WithHint("a repair that runs has `## Task` in place of `## Mend`")}
	case !e.IllTyped:
		if verdict := start.Judge(ctx); verdict.Counterexample == nil {
			return verdict.against(e.Program.Name + " must run and fail its check")
		}
	}
	if verdict := attempt(withBodies(e.Solution, "zio.ZIO.unit")).Judge(ctx); verdict.Passed {
		return []*source.Diagnostic{source.Errorf(source.Span{}, "the check of `%s` passes when every method is just `ZIO.unit`", e.Name).
			WithHint("hand the work to the learner's method as an effect, and check that it was done")}
	}
	return nil
}

func (a *Attempt) isIllTyped() bool {
	_, syntaxError := parser.Parse(a.Own)
	_, breaksRules := a.screen()
	return syntaxError == nil && !breaksRules && source.HasErrors(a.Mistakes())
}

func (v Verdict) against(message string) []*source.Diagnostic {
	return append([]*source.Diagnostic{source.Errorf(source.Span{}, "%s", message).WithNote(source.Span{}, "%s", v.Summary)}, v.Diagnostics...)
}

// withBodies gives every method of a well-formed learner's file the same body.
func withBodies(own *source.File, body string) *source.File {
	tree, _ := parser.Parse(own)
	text := own.Text
	for _, member := range slices.Backward(ownDefinition(tree).Template.Body) {
		if method, ok := member.(*ast.DefDef); ok && method.Body != nil {
			text = text[:method.Body.Pos().Start] + body + text[method.Body.Pos().End:]
		}
	}
	return source.NewFile(own.Name, text)
}

func (e *Exercise) verifyChoices(report *explore.Report, diagnostics []*source.Diagnostic) (mistakes []*source.Diagnostic) {
	if report == nil {
		return diagnostics
	}
	if !report.Complete {
		return []*source.Diagnostic{source.Errorf(source.Span{}, "%s has too many schedules to try them all, or never ends", e.Program.Name)}
	}
	for _, outcome := range report.Outcomes {
		if outcome.End != explore.Hang {
			mistakes = append(mistakes, outcome.Diagnostics...)
		}
		if !slices.ContainsFunc(e.Choices, func(c Choice) bool { return c.Matches(outcome) }) {
			mistakes = append(mistakes, source.Errorf(e.Choices[0].span, "the program has an outcome that is not among the choices").
				WithHint("add %s", choiceFor(outcome)))
		}
	}
	for _, choice := range e.Choices {
		switch happens := slices.ContainsFunc(report.Outcomes, choice.Matches); {
		case happens && !choice.Possible:
			mistakes = append(mistakes, source.Errorf(choice.span, "this can happen, but is not marked `[x]`"))
		case !happens && choice.Possible:
			mistakes = append(mistakes, source.Errorf(choice.span, "this is marked `[x]`, but no schedule gives it"))
		}
	}
	return mistakes
}

// Matches reports whether the choice describes an outcome.
func (c Choice) Matches(outcome *explore.Outcome) bool {
	return c.End == outcome.End && recorded.Mask(strings.Join(c.Lines, "\n")) == recorded.Mask(Printed(outcome))
}

// Printed leaves out the log of a failure, which a choice stands for by `fails`.
func Printed(outcome *explore.Outcome) string {
	if log := strings.LastIndex(outcome.Stdout, "timestamp="); log >= 0 && outcome.Cause != nil {
		return outcome.Stdout[:log]
	}
	return outcome.Stdout
}

func choiceFor(outcome *explore.Outcome) string {
	words := []string{"- [x]"}
	for line := range strings.Lines(Printed(outcome)) {
		words = append(words, "`"+strings.TrimSuffix(line, "\n")+"`")
	}
	return strings.TrimSpace(strings.Join(append(words, endWord(outcome.End)), " "))
}

// endWord is how a choice says that the program ends in a way.
func endWord(end explore.End) string {
	return map[explore.End]string{explore.Hang: "hangs", explore.Failure: "fails"}[end]
}
