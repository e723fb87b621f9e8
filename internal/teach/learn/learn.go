// Package learn takes a learner through a course in the terminal, and keeps their files and progress.
package learn

import (
	"context"
	"io"
	"slices"
	"strings"

	"zrepl/internal/disk"
	"zrepl/internal/report"
	"zrepl/internal/teach/course"
	"zrepl/lang/eval/world"
)

// Config is a course and its surroundings.
type Config struct {
	Course *course.Course
	// Dir holds the learner's files and progress. It is made if need be.
	Dir     string
	Input   world.Input
	Out     io.Writer
	Palette report.Palette
	// Interactive says that a person is typing, and so needs a prompt. Rows is then the height of the screen.
	Interactive bool
	Rows        func() int
	// UntilChanged returns a context that ends when any of the files has been saved.
	UntilChanged func(parent context.Context, names []string) context.Context
	// Edit opens a file in the learner's editor, and waits for it.
	Edit func(path string) error
	// Started is shown each attempt before it runs.
	Started func(*course.Attempt)
}

// learner is the state of one sitting.
type learner struct {
	Config
	page
	*workspace
	ctx  context.Context
	quit context.CancelFunc

	index    int
	exercise *course.Exercise
	// reading is set while the lesson is on the screen, and the task that would push it off is held back.
	reading bool
	// solved is set if the latest answer to the exercise, or the latest check of it, passed.
	solved bool
	hints  map[string]int // how many have been shown, by exercise

	// saved is closed when the exercise's file has changed since it was read. It is nil if there is none.
	saved        <-chan struct{}
	stopWatching context.CancelFunc
}

// Run goes on from where the learner left off, until they quit, the input ends or the context does.
func Run(ctx context.Context, config Config) error {
	files, err := openWorkspace(config.Dir)
	if err != nil {
		return err
	}
	l := &learner{Config: config, page: page{config.Out, config.Palette}, workspace: files, hints: map[string]int{}, stopWatching: func() {}}
	l.ctx, l.quit = context.WithCancel(ctx)
	defer l.quit()
	l.resume()
	for l.ctx.Err() == nil {
		l.keepProgress()
		if line, typed := l.await(); typed {
			l.obey(strings.TrimSpace(line))
		}
	}
	if err := l.save(); err != nil {
		return err
	}
	l.paragraph(l.doneCount() + ". Your progress is saved in " + code(l.dir) + ".")
	return nil
}

func (l *learner) resume() {
	if l.Current == "" {
		l.heading(l.Course.Title)
		l.text(l.Course.Intro)
		l.paragraph("Your files and progress are kept in " + code(l.dir) + ". Start zrepl in the same place to go on where you left off.")
	}
	index := max(0, slices.IndexFunc(l.Course.Exercises, func(e *course.Exercise) bool { return e.Name == l.Current }))
	if next, ok := l.nextToDo(index); ok {
		index = next
	}
	l.open(index)
}

// nextToDo returns the first exercise that is not done, from an index on and then from the start.
func (l *learner) nextToDo(from int) (index int, ok bool) {
	all := l.Course.Exercises
	for i := range all {
		if index = (from + i) % len(all); !l.isDone(all[index]) {
			return index, true
		}
	}
	return 0, false
}

// keepProgress is called before every wait, so a save that has failed is tried again.
func (l *learner) keepProgress() {
	if err := l.save(); err != nil {
		l.remark(report.Doubtful, "Your latest progress is not saved yet: "+err.Error()+". zrepl will keep trying.")
	}
}

// await returns the next line that is typed. Meanwhile it checks the exercise whenever that is saved.
func (l *learner) await() (line string, typed bool) {
	lines := make(chan string, 1)
	l.Input.ReadLine(func(line string, err error) {
		if err == nil {
			lines <- line
		}
		close(lines)
	})
	for l.ctx.Err() == nil {
		l.prompt()
		select {
		case line, typed = <-lines:
			if !typed {
				l.endPrompt()
				l.quit()
			}
			return line, typed
		case <-l.saved:
			if l.ctx.Err() == nil {
				l.endPrompt()
				l.check()
				l.keepProgress()
			}
		case <-l.ctx.Done():
		}
	}
	return "", false
}

func (l *learner) open(index int) {
	l.index, l.exercise, l.solved = index, l.Course.Exercises[index], false
	l.moveTo(l.exercise)
	l.showLesson()
	if err := l.handOut(l.exercise); err != nil {
		l.problem(err)
	}
	l.watch()
	if l.reading = l.Interactive && l.rowsNeeded() > l.Rows(); !l.reading {
		l.setTask()
	}
}

func (l *learner) setTask() {
	if l.reading = false; l.exercise.Kind == course.Predict {
		l.showPrediction()
		return
	}
	attempt := l.attempt()
	l.showRepair(attempt)
	if verdict, judged := l.judge(attempt); judged && !verdict.Passed {
		l.showSummary(verdict)
		l.remark(report.Faint, "Press Enter to see how that comes about.")
	}
}

// watch waits for the next change to the exercise's file, if it has one.
func (l *learner) watch() {
	l.stopWatching()
	if l.saved = nil; l.exercise.Kind == course.Repair {
		var watching context.Context
		watching, l.stopWatching = context.WithCancel(l.ctx)
		l.saved = l.UntilChanged(watching, []string{l.path(l.exercise)}).Done()
	}
}

// attempt returns the exercise as it now stands, and watches for its next change. It is nil if it cannot be read.
func (l *learner) attempt() *course.Attempt {
	own := l.exercise.Program
	if l.exercise.Kind == course.Repair {
		l.watch()
		var err error
		if own, err = disk.ReadSource(l.path(l.exercise)); err != nil {
			l.problem(err)
			l.remark(report.Faint, "Type `reset` for a fresh copy.")
			return nil
		}
	}
	attempt := l.exercise.Attempt(own)
	l.Started(attempt)
	return attempt
}

// judge deals with a repair that passes, and leaves any other verdict to be shown.
func (l *learner) judge(attempt *course.Attempt) (verdict course.Verdict, judged bool) {
	if l.solved = false; attempt == nil {
		return verdict, false
	}
	if verdict = attempt.Judge(l.ctx); verdict.Passed {
		l.pass(verdict)
	}
	return verdict, l.ctx.Err() == nil
}

func (l *learner) check() {
	l.rule("checking " + l.exercise.Name + ".z")
	attempt := l.attempt()
	if verdict, judged := l.judge(attempt); judged && !verdict.Passed {
		l.showFailure(attempt, verdict)
	}
}

func (l *learner) answer(letters string) {
	switch verdict, err := l.exercise.JudgeAnswer(letters); {
	case err != nil:
		l.remark(report.Doubtful, "There is no command "+code(letters)+", and "+err.Error()+". Type `help` for the commands.")
	case verdict.Passed:
		l.pass(verdict)
	default:
		l.remark(report.Bad, verdict.Summary)
	}
}

// pass saves before it says so.
func (l *learner) pass(verdict course.Verdict) {
	l.solved, l.reading = true, false
	l.markDone(l.exercise)
	_ = l.save() // keepProgress tries again, and reports it.
	l.remark(report.Good, "✓ "+verdict.Summary)
	l.text(l.exercise.Why)
	l.showProgress()
}
