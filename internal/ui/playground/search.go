package playground

import (
	"fmt"
	"strings"

	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/teach/course"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

const (
	// budget is about ten seconds' worth of steps in a browser.
	budget = explore.DefaultBudget / 6
	// The page shows this many outcomes, and this many lines of each around those that set it apart.
	maxOutcomes = 100
	maxLines    = 60
)

func (j *Job) explore() Reply {
	if reply, isSpec := j.test(); isSpec {
		return reply
	}
	options := explore.Options{Budget: budget, Progress: func(progress explore.Progress) {
		if j.pauseIfDue() {
			j.console.reply(Reply{Progress: progress.String()})
		}
	}}
	if j.attempt == nil { // A course is written to the rule that work takes no time.
		options.Slack = explore.DefaultSlack
	}
	found, diagnostics := explore.Explore(j.context, j.subject, options)
	if found == nil {
		return j.refused(diagnostics...)
	}
	diagnostics, found.Races = append(diagnostics, slice.Map(found.Races, j.race)...), nil
	reply := Reply{End: "explored", Diagnostics: present(j.own, diagnostics), Conclusion: spans(found.Conclusion(explore.Style{Palette: paint}))}
	for i, outcome := range found.Outcomes[:min(len(found.Outcomes), maxOutcomes)] {
		reply.Outcomes = append(reply.Outcomes, j.outcome(found.Heading(i, paint), outcome, found.Outcomes[0].Stdout))
	}
	if len(found.Outcomes) > maxOutcomes {
		reply.Conclusion = append(reply.Conclusion, Span{Text: fmt.Sprintf("\nThe first %d are shown.", maxOutcomes)})
	}
	return reply
}

// race makes a warning of a data race, so that the editor marks its lines.
func (j *Job) race(race explore.DataRace) *source.Diagnostic {
	lineOf := func(at explore.Location) source.Span {
		for _, file := range j.subject.Files {
			if file.Name == at.File {
				line := file.Line(at.Line)
				line.Start = line.End - int32(len(strings.TrimLeft(line.Text(), " \t")))
				return line
			}
		}
		return source.Span{}
	}
	warning := source.Errorf(lineOf(race.Lines[0]), "a data race on %s: %s", race.Subject(), explore.RaceMeaning).WithHint(explore.RaceHint)
	if warning.Severity = source.Warning; race.Lines[0] == race.Lines[1] {
		return warning.WithNote(source.Span{}, "both fibers run this line")
	}
	return warning.WithNote(lineOf(race.Lines[1]), "the other fiber uses it here")
}

func (j *Job) judge() Reply {
	var verdict course.Verdict
	var err error
	if exercise := j.request.Exercise; exercise.Kind == course.Repair {
		verdict = j.attempt.Judge(j.context)
	} else if verdict, err = exercise.JudgeAnswer(j.request.Answer); err != nil {
		verdict.Summary = err.Error()
	}
	reply := Reply{End: "judged", Verdict: &Verdict{verdict.Passed, verdict.Summary}}
	if spoiler := verdict.Counterexample; spoiler != nil {
		spoiler.Stdout = course.Printed(spoiler)
		reply.Outcomes = []Outcome{j.outcome(paint(report.Strong, "A schedule that fails"), spoiler, spoiler.Stdout)}
	} else {
		reply.Diagnostics = present(j.own, verdict.Diagnostics)
	}
	return reply
}

func (j *Job) outcome(heading string, outcome *explore.Outcome, usual string) Outcome {
	return Outcome{
		Heading: spans(heading), Output: spans(compared(outcome.Stdout, usual)),
		Story: outcome.Story, Diagnostics: present(j.own, outcome.Diagnostics), Replay: outcome.Replay,
	}
}

// compared paints the lines in which an output differs from the usual one.
func compared(stdout, usual string) string {
	if stdout == "" {
		return paint(report.Faint, "prints nothing")
	}
	lines, start, end := explore.Difference(stdout, usual)
	from := 0
	if stdout != usual {
		from = max(min(start-maxLines/2, len(lines)-maxLines), 0)
	}
	to := min(from+maxLines, len(lines))
	var text strings.Builder
	omit := func(count int) {
		if count > 0 {
			text.WriteString(paint(report.Faint, fmt.Sprintf("⋮ %d more", count)) + "\n")
		}
	}
	omit(from)
	for i := from; i < to; i++ {
		line := report.Inert(fmt.Sprintf("%.1000s", lines[i]))
		if start <= i && i < end {
			line = paint(report.Strong, line)
		}
		text.WriteString(line + "\n")
	}
	omit(len(lines) - to)
	return text.String()
}
