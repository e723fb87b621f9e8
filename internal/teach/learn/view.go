package learn

import (
	"fmt"
	"io"
	"strings"

	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/teach/course"
	"zrepl/internal/timeline"
	"zrepl/lang/source"
)

const howToAnswer = "Type one letter or several, such as `a` or `a c`, and press Enter."

func (l *learner) prompt() {
	if !l.Interactive {
		return
	}
	l.print(fmt.Sprintf("\n%s\n%s", l.Palette.Paint(report.Faint, "("+l.options()+")"), l.Palette.Paint(report.Accent, "learn> ")))
}

// options names what the learner is most likely to want next.
func (l *learner) options() string {
	switch _, more := l.nextToDo(l.index); {
	case l.reading:
		return "Enter for the exercise"
	case l.solved && !more:
		return "list, help, quit"
	case l.solved && l.exercise.Kind == course.Predict:
		return "Enter to go on; trace " + l.exercise.Answer()[:1] + ", run, list, help, quit"
	case l.solved:
		return "Enter to go on; solution, list, help, quit"
	case l.exercise.Kind == course.Predict:
		return "your letters, or: hint, solution, show, next, list, help, quit"
	}
	return "save the file, or: edit, hint, solution, tests, show, next, list, help, quit"
}

// rowsNeeded is about how much of the screen the whole exercise takes.
func (l *learner) rowsNeeded() int {
	const headingsAndPrompt, verdict = 8, 9
	var text strings.Builder
	e, draft := l.exercise, page{out: &text}
	draft.text(e.Lesson)
	draft.listing(e.Program)
	draft.text(e.Task)
	rows := strings.Count(text.String(), "\n") + len(e.Choices) + headingsAndPrompt
	if e.Kind == course.Repair {
		return rows + verdict
	}
	return rows
}

func (l *learner) endPrompt() {
	if l.Interactive {
		l.line("")
	}
}

func (l *learner) showLesson() {
	e := l.exercise
	label := fmt.Sprintf("%d of %d · %s", l.index+1, len(l.Course.Exercises), e.Chapter)
	if l.isDone(e) {
		label += " · done"
	}
	l.rule(label)
	l.heading(e.Title)
	l.text(e.Lesson)
}

func (l *learner) showPrediction() {
	l.listing(l.exercise.Program)
	l.text(l.exercise.Task)
	l.line("")
	for i, choice := range l.exercise.Choices {
		l.wrapped("  "+course.Letter(i)+") ", choice.String(), plain)
	}
	if len(l.Done) == 0 {
		l.remark(report.Faint, "Each choice lists the lines that are printed, in order. "+howToAnswer)
	}
}

func (l *learner) showRepair(attempt *course.Attempt) {
	if attempt != nil {
		l.listing(attempt.Own)
	}
	l.text(l.exercise.Task)
	l.paragraph("Change this file in another window, or type `edit`. Every save is checked.")
	l.line("  " + l.Palette.Paint(report.Strong, source.Visible(l.path(l.exercise))))
}

func (l *learner) showFixed() {
	for _, file := range l.exercise.Fixed {
		l.rule(file.Name)
		l.listing(file)
	}
}

// showFailure ends with the summary, which is what stays in view.
func (l *learner) showFailure(attempt *course.Attempt, verdict course.Verdict) {
	if bad := verdict.Counterexample; bad != nil && bad.End != explore.Cut {
		l.showTimeline(attempt, bad.Replay)
		if bad.Story != nil { // A timeline does not show what fibers read and write.
			l.remark(report.Faint, "How this differs from the default order: "+strings.Join(bad.Story, "; then ")+".")
		}
	}
	l.diagnose(verdict.Diagnostics)
	l.showSummary(verdict)
}

func (l *learner) showSummary(verdict course.Verdict) {
	l.remark(report.Bad, "✗ "+verdict.Summary)
}

// showTimeline returns what else there is to say about the run.
func (l *learner) showTimeline(attempt *course.Attempt, token string) []*source.Diagnostic {
	recorded, diagnostics := attempt.Trace(token, io.Discard)
	if recorded != nil {
		l.print("\n" + recorded.Text(timeline.View{}, l.Palette))
	}
	return diagnostics
}

func (l *learner) countDone() (done int) {
	for _, e := range l.Course.Exercises {
		if l.isDone(e) {
			done++
		}
	}
	return done
}

func (l *learner) doneCount() string {
	return fmt.Sprintf("%d of %d done", l.countDone(), len(l.Course.Exercises))
}

func (l *learner) showProgress() {
	const width = 40
	filled := width * l.countDone() / len(l.Course.Exercises)
	bar := l.Palette.Paint(report.Good, strings.Repeat("█", filled)) + l.Palette.Paint(report.Faint, strings.Repeat("░", width-filled))
	if l.line("\n" + bar + " " + l.doneCount()); filled == width {
		l.remark(report.Good, "That is the whole course. Try programs of your own with `zrepl explore FILE` and `zrepl trace FILE`.")
	}
}

func (l *learner) showList() {
	for i, e := range l.Course.Exercises {
		if i == 0 || e.Chapter != l.Course.Exercises[i-1].Chapter {
			l.heading(e.Chapter)
		}
		here, done := " ", " "
		if i == l.index {
			here = l.Palette.Paint(report.Accent, ">")
		}
		if l.isDone(e) {
			done = l.Palette.Paint(report.Good, "✓")
		}
		l.line(fmt.Sprintf("%s %s %2d  %s  %s", here, done, i+1, l.Palette.Paint(report.Faint, fmt.Sprintf("%-7s", e.Kind)), source.Visible(e.Title)))
	}
	l.showProgress()
	l.remark(report.Faint, "Type a number to go to that exercise.")
}
