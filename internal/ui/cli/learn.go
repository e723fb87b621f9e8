package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/internal/teach/course"
	"zrepl/internal/teach/learn"
	"zrepl/internal/ui/terminal"
)

func (c *cli) learnCommand() *cobra.Command {
	var courseDir, dir string
	command := &cobra.Command{
		Use:   "learn",
		Short: "Take a course on interruption",
		Long: `Goes through exercises in which you predict what a program does, or repair it. A repair is checked on every
schedule, whenever you save it. Your files and progress are kept below zrepl-learn in the current directory.`,
		Example: `  zrepl learn                          start, or go on where you left off
  zrepl learn --course week1           take a teacher's course
  zrepl learn export week1             start a course of your own from this one
  zrepl learn verify --course week1    check its exercises`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return c.learn(courseDir, dir) },
	}
	command.Flags().StringVar(&dir, "dir", "", "keep your files and progress in `DIR`")
	verify := &cobra.Command{
		Use:     "verify",
		Short:   "Check that each exercise fails as handed out and passes with its solution",
		Example: "  zrepl learn verify --course week1",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return c.verifyCourse(courseDir) },
	}
	for _, taker := range []*cobra.Command{command, verify} {
		taker.Flags().StringVar(&courseDir, "course", "", "use the course in `DIR`, in place of the built-in one")
	}
	command.AddCommand(verify, &cobra.Command{
		Use:     "export DIR",
		Short:   "Copy the built-in course's files into a new directory",
		Example: "  zrepl learn export week1",
		Args:    cobra.ExactArgs(1),
		RunE:    func(_ *cobra.Command, args []string) error { return c.exportCourse(args[0]) },
	})
	return command
}

// loadCourse returns a course and its name. The course in no directory is the built-in one.
func (c *cli) loadCourse(dir string) (*course.Course, string, error) {
	if dir == "" {
		return course.Builtin(), course.BuiltinName, nil
	}
	absolute, err := filepath.Abs(dir)
	if info, missing := os.Stat(dir); err != nil || missing != nil || !info.IsDir() {
		return nil, "", fmt.Errorf("--course takes a directory, and %s is not one", dir)
	}
	loaded, mistakes := course.Load(os.DirFS(dir))
	if c.diagnose(mistakes...); loaded == nil {
		return nil, "", fmt.Errorf("the course in %s has %s", dir, english.Plural(len(mistakes), "mistake", ""))
	}
	return loaded, filepath.Base(absolute), nil
}

// guardAttempts returns a context that Ctrl-C ends, and a function that puts an attempt under the memory limit.
func (c *cli) guardAttempts() (context.Context, func(*course.Attempt)) {
	ctx, stop := context.WithCancel(context.Background())
	var latest atomic.Pointer[course.Attempt]
	c.maxMemory = course.MaxMemory
	c.guard(func() *session.Session {
		if attempt := latest.Load(); attempt != nil {
			return attempt.Subject.Session()
		}
		return nil
	}, func(os.Signal) { stop() })
	return ctx, latest.Store
}

func (c *cli) learn(courseDir, dir string) error {
	loaded, name, err := c.loadCourse(courseDir)
	if err != nil {
		return err
	}
	if dir == "" {
		dir = learn.DefaultDir(name)
	}
	ctx, started := c.guardAttempts()
	c.input.ExpectSource()
	err = learn.Run(ctx, learn.Config{
		Course: loaded, Dir: dir, Input: c.input, Out: c.output.Out, Palette: c.color.Palette(os.Stdout),
		Interactive: terminal.IsTerminal(os.Stdin), Rows: func() int { _, rows := terminal.Size(); return rows },
		UntilChanged: untilChanged, Edit: c.edit, Started: started,
	})
	if ctx.Err() != nil {
		c.status = session.StatusInterrupted
	}
	return err
}

func (c *cli) verifyCourse(dir string) error {
	loaded, _, err := c.loadCourse(dir)
	if err != nil {
		return err
	}
	ctx, started := c.guardAttempts()
	palette, failed := c.color.Palette(os.Stdout), 0
	for _, exercise := range loaded.Exercises {
		mistakes := exercise.Verify(ctx, started)
		if ctx.Err() != nil {
			c.status = session.StatusInterrupted
			return nil
		}
		result := palette.Paint(report.Good, "ok  ")
		if len(mistakes) > 0 {
			result, failed = palette.Paint(report.Bad, "FAIL"), failed+1
		}
		c.say(result, report.Inert(exercise.Name))
		c.diagnose(mistakes...)
	}
	all := english.Plural(len(loaded.Exercises), "exercise", "")
	if failed > 0 {
		c.status = session.StatusFailure
		c.say(failed, "of", all, "failed")
		return nil
	}
	c.say(all, "verified")
	return nil
}

func (c *cli) exportCourse(dir string) error {
	target := filepath.Clean(dir)
	if entries, err := os.ReadDir(target); len(entries) > 0 || dir == "" || err != nil && !errors.Is(err, fs.ErrNotExist) {
		return errors.New("export needs a new or empty directory")
	}
	switch err := os.CopyFS(target, course.BuiltinFiles()); {
	case errors.Is(err, fs.ErrExist): // Someone else is writing there too.
		return err
	case err != nil:
		// Part of a course is of no use, and would make the next export refuse the directory.
		copied, _ := fs.ReadDir(course.BuiltinFiles(), ".")
		for _, entry := range copied {
			_ = os.RemoveAll(filepath.Join(target, entry.Name()))
		}
		return err
	}
	c.remark("wrote " + report.Inert(dir) + "; start with course.md")
	return nil
}
