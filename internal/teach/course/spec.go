package course

import (
	"context"
	"slices"
	"strings"

	"zrepl/internal/explore"
	"zrepl/internal/session"
	"zrepl/internal/spectest"
	"zrepl/lang/parser"
	"zrepl/lang/source"
)

// definesSpec reports whether a file, which may be nil, extends one of zio-test's classes for specs.
func definesSpec(file *source.File) bool {
	if file == nil {
		return false
	}
	previous := ""
	return slices.ContainsFunc(parser.Tokens(file.Text), func(token parser.Token) bool {
		word := file.Text[token.Start:token.End]
		isParent := previous == "extends"
		previous = word
		return isParent && strings.HasPrefix(word, "ZIOSpec")
	})
}

// mainObject names what a repair runs.
func (e *Exercise) mainObject() string {
	if e.Broken != nil {
		return ownObject
	}
	return checkObject
}

// judgeSpec passes a repair if every test passes on every schedule. A spec of the learner's must also fail for broken
// code, or it could pass by testing nothing.
func (a *Attempt) judgeSpec(ctx context.Context) Verdict {
	if mistakes := a.Mistakes(); source.HasErrors(mistakes) {
		return Verdict{Summary: refused, Diagnostics: mistakes}
	}
	results := a.test(ctx, a.Subject)
	if at := slices.IndexFunc(results, hasFailed); at >= 0 {
		failure := results[at]
		lines, diagnostics := failure.Failure()
		return spoiled(testName(failure)+" fails"+firstComplaint(lines), &explore.Outcome{
			End: explore.Failure, Stdout: failure.Output + strings.Join(lines, "\n"),
			Replay: failure.Replay, Story: failure.Story, Diagnostics: diagnostics,
		}, failure.Story != nil)
	}
	for _, result := range results {
		if result.Status != spectest.Passed {
			return Verdict{Summary: strings.TrimSpace(testName(result) + " is " + string(result.Status) + ". " + result.Reason)}
		} else if !result.Complete {
			return Verdict{Summary: testName(result) + " could not be tried on every schedule. Look for a repair with no loop and no retry."}
		}
	}
	switch exposes := a.exercise.Broken == nil || slices.ContainsFunc(a.test(ctx, a.withBrokenCode()), hasFailed); {
	case ctx.Err() != nil:
		return Verdict{Summary: stopped}
	case len(results) == 0:
		return Verdict{Summary: "The spec has no tests."}
	case !exposes:
		return Verdict{Summary: "The spec passes, but it also passes for code with a fault. It must still test what it did."}
	}
	return Verdict{Passed: true, Summary: "Every test passes on every schedule."}
}

func (a *Attempt) withBrokenCode() *explore.Subject {
	files := slices.Clone(a.Subject.Files)
	files[len(a.exercise.Fixed)-1] = a.exercise.Broken
	return &explore.Subject{Files: files, Load: a.Subject.Load, MaxMemory: MaxMemory}
}

func (a *Attempt) test(ctx context.Context, subject *explore.Subject) (results []*spectest.Result) {
	project, _ := spectest.Load(subject, spectest.Options{
		Main: a.exercise.mainObject(), Budget: budget, StepLimit: traceSteps,
		Attend: func(run *session.Session) {
			a.Subject.Follow(run)
			a.Attend()
		},
	})
	if project != nil {
		// It fails only if there is no such spec, and then there are no results.
		_ = project.Run(ctx, spectest.Events{Concluded: func(result *spectest.Result) { results = append(results, result) }})
	}
	return results
}

func hasFailed(result *spectest.Result) bool { return result.Status == spectest.Failed }

func testName(result *spectest.Result) string {
	if len(result.Labels) == 0 {
		return "The spec"
	}
	return `The test "` + result.Labels[len(result.Labels)-1] + `"`
}

// firstComplaint ends a sentence with what the first assertion of a test says, if there is one.
func firstComplaint(lines []string) string {
	if len(lines) == 0 {
		return "."
	}
	return ": " + strings.TrimSpace(strings.TrimLeft(lines[0], " ✗")) + "."
}
