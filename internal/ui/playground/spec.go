package playground

import (
	"strings"

	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/internal/spectest"
	"zrepl/lang/source"
)

// test runs the program's specs, if it has any: once for Run, and under many schedules for Explore.
func (j *Job) test() (last Reply, isSpec bool) {
	// Looking for specs takes a second loading, which most programs can be spared.
	if exercise := j.request.Exercise; !strings.Contains(j.own.Text, "test") && (exercise == nil || !exercise.IsSpec) {
		return last, false
	}
	options := spectest.Options{Once: j.request.Action == Run, Attend: func(run *session.Session) {
		j.subject.Follow(run)
		j.pauseIfDue()
	}}
	if j.attempt == nil {
		options.Slack = explore.DefaultSlack
	}
	project, diagnostics := spectest.Load(j.subject, options)
	if project == nil || source.HasErrors(diagnostics) {
		return last, false
	}
	var summary strings.Builder
	var results []*spectest.Result
	printer := &spectest.Printer{Out: &summary, Palette: paint, Searched: !options.Once}
	if project.Run(j.context, spectest.Events{
		Printed: func(output string) { _, _ = j.stdout().Write([]byte(output)) },
		Concluded: func(result *spectest.Result) {
			results = append(results, result)
			j.console.reply(Reply{Outcomes: []Outcome{j.verdictOn(result, printer)}})
		},
	}) != nil {
		return last, false
	}
	if printer.Summarise(results); options.Once {
		summary.WriteString(paint(report.Faint, "That was the default order. Explore tries each test on many schedules."))
	}
	last = Reply{End: "tests failed", Conclusion: spans(strings.TrimSpace(summary.String())), Diagnostics: present(j.own, diagnostics)}
	if j.context.Err() != nil {
		last.End = session.Interrupted.String()
	} else if spectest.Count(results).ExitStatus() == session.StatusSuccess {
		last.End = "tests passed"
	}
	return last, true
}

func (j *Job) verdictOn(result *spectest.Result, printer *spectest.Printer) Outcome {
	heading := paint(report.Strong, source.Visible(strings.Join(append([]string{result.Spec}, result.Labels...), " / "))) + " " + paint(result.Status.Role(), string(result.Status))
	lines, diagnostics := result.Failure()
	switch remarks := printer.Remarks(result); {
	case result.Status == spectest.Unsupported:
		lines = []string{result.Reason}
	case remarks != nil && result.Status != spectest.Ignored:
		heading += paint(report.Faint, " ("+source.Visible(strings.Join(remarks, ", "))+")")
	}
	text := strings.Join(lines, "\n")
	if result.Story != nil { // Its output under the default order is on the page already.
		text = result.Output + text
	}
	return Outcome{
		Heading: spans(heading), Output: spans(report.Inert(text)), Story: result.Story,
		Diagnostics: present(j.own, diagnostics), Replay: result.Replay,
	}
}
