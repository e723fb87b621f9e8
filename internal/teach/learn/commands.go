package learn

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"zrepl/internal/report"
	"zrepl/internal/teach/course"
)

type command struct {
	name, short, does string
	// only, if set, is the kind of exercise that has the command.
	only course.Kind
	do   func()
}

// commands has no short name that could be a choice's letter.
func (l *learner) commands() []command {
	return []command{
		{"hint", "h", "show the next hint", "", l.hint},
		{"solution", "s", "show the solution", "", l.solution},
		{"run", "r", "run the program in the default order", "", l.run},
		{"trace", "t", "draw the timeline of that run", "", l.trace},
		{"trace a", "", "draw how choice a comes about, and so on", course.Predict, func() { l.traceChoice("a") }},
		{"edit", "", "open your file in $EDITOR", course.Repair, l.edit},
		{"check", "", "check your file now", course.Repair, l.check},
		{"tests", "", "show the code that checks it", course.Repair, l.showFixed},
		{"reset", "", "start the file afresh, keeping a copy of yours", course.Repair, l.startAfresh},
		{"show", "", "show the exercise again", "", func() { l.open(l.index) }},
		{"next", "n", "go to the following exercise, done or not", "", func() { l.goTo(l.index + 2) }},
		{"prev", "p", "go to the one before", "", func() { l.goTo(l.index) }},
		{"list", "l", "list the exercises; type a number to go to one", "", l.showList},
		{"help", "?", "show this", "", l.help},
		{"quit", "q", "leave; your progress is kept", "", l.quit},
	}
}

func (l *learner) obey(line string) {
	word, commands := strings.ToLower(strings.TrimPrefix(line, ":")), l.commands()
	if word == "exit" {
		word = "quit"
	}
	letter, tracesChoice := strings.CutPrefix(word, "trace ")
	found := slices.IndexFunc(commands, func(c command) bool { return word == c.name || word == c.short })
	switch number, err := strconv.Atoi(word); {
	case word == "":
		l.goOn()
	case err == nil:
		l.goTo(number)
	case tracesChoice && l.exercise.Kind == course.Predict:
		l.traceChoice(strings.TrimSpace(letter))
	case found >= 0 && l.has(commands[found]):
		commands[found].do()
	case found >= 0 && l.exercise.Kind == course.Predict:
		l.remark(report.Doubtful, "This exercise has no file. Type the letters of your answer.")
	case l.exercise.Kind == course.Predict:
		l.answer(line)
	default:
		l.remark(report.Doubtful, "There is no command "+code(line)+". To answer, change "+code(l.path(l.exercise))+" and save it. Type `help` for the commands.")
	}
}

func (l *learner) has(c command) bool { return c.only == "" || c.only == l.exercise.Kind }

// goOn is Enter alone.
func (l *learner) goOn() {
	switch next, ok := l.nextToDo(l.index); {
	case l.reading:
		l.setTask()
	case l.solved && ok:
		l.open(next)
	case l.solved:
		l.showProgress()
	case l.exercise.Kind == course.Repair:
		l.check()
	default:
		l.remark(report.Faint, howToAnswer)
	}
}

func (l *learner) goTo(number int) {
	if count := len(l.Course.Exercises); number < 1 || number > count {
		l.remark(report.Doubtful, fmt.Sprintf("The exercises go from 1 to %d.", count))
		return
	}
	l.open(number - 1)
}

func (l *learner) help() {
	l.line("")
	for _, c := range l.commands() {
		if l.has(c) {
			l.line(fmt.Sprintf("  %s %-2s %s", l.Palette.Paint(report.Accent, fmt.Sprintf("%-9s", c.name)), c.short, c.does))
		}
	}
}

func (l *learner) hint() {
	e := l.exercise
	shown := l.hints[e.Name]
	l.hints[e.Name] = (shown + 1) % len(e.Hints)
	l.rule(fmt.Sprintf("hint %d of %d", shown+1, len(e.Hints)))
	l.text(e.Hints[shown])
	if shown+1 == len(e.Hints) {
		l.remark(report.Faint, "That was the last hint. Type `solution` if you are still stuck.")
	}
}

func (l *learner) solution() {
	l.rule("solution")
	if l.exercise.Kind == course.Predict {
		l.paragraph("The answer is " + code(l.exercise.Answer()) + ". Type it to go on, and to read why.")
		return
	}
	l.listing(l.exercise.Solution)
	l.remark(report.Faint, "Your file is as you left it. Make the change there to go on.")
}

func (l *learner) run() {
	l.rule("the default order")
	if attempt := l.attempt(); attempt != nil {
		var output strings.Builder
		_, diagnostics := attempt.Trace("", &output)
		l.output(output.String())
		l.diagnose(diagnostics)
	}
}

func (l *learner) trace() {
	l.rule("the default order")
	if attempt := l.attempt(); attempt != nil {
		l.diagnose(l.showTimeline(attempt, ""))
	}
}

func (l *learner) traceChoice(letter string) {
	picked, err := l.exercise.Pick(letter)
	if err != nil || len(picked) != 1 {
		l.remark(report.Doubtful, "Give the letter of one choice, as in `trace a`.")
		return
	}
	attempt, choice := l.attempt(), l.exercise.Choices[picked[0]]
	found, diagnostics := attempt.Explore(l.ctx)
	if l.diagnose(diagnostics); found == nil {
		return
	}
	if i := slices.IndexFunc(found.Outcomes, choice.Matches); i < 0 {
		l.paragraph("No schedule gives that outcome.")
	} else {
		l.rule("a schedule that gives " + course.Letter(picked[0]))
		l.diagnose(l.showTimeline(attempt, found.Outcomes[i].Replay))
	}
}

func (l *learner) edit() {
	if err := l.Edit(l.path(l.exercise)); err != nil {
		l.remark(report.Doubtful, "The editor failed: "+err.Error()+". Set `EDITOR`, or open "+code(l.path(l.exercise))+" in another window.")
		return
	}
	l.check()
}

func (l *learner) startAfresh() {
	kept, err := l.reset(l.exercise)
	if err != nil {
		l.problem(err)
	} else {
		l.open(l.index)
	}
	if kept != "" {
		l.paragraph("What you had is now in " + code(kept) + ".")
	}
}
