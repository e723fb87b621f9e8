package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"zrepl/internal/session"
	"zrepl/internal/ui/step"
	"zrepl/internal/ui/terminal"
)

func (c *cli) stepCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "step PATH... [-- ARGS]",
		Short: "Be the scheduler: choose which fiber runs, interrupt it, go back",
		Long: `Shows each fiber's next line, its region and its finalizers, and asks who goes next. Commands come from
standard input, and ? lists them. Sleeps take no time, and no file is written.`,
		Example: `  zrepl step app.z                  start from the default order
  zrepl step --replay TOKEN app.z   walk through an outcome that explore found`,
		Args: needsFiles,
		RunE: func(command *cobra.Command, args []string) error { return c.step(c.splitArgs(command, args)) },
	}
	c.addRepeatFlags(command)
	return command
}

func (c *cli) step(names []string) error {
	if slices.Contains(names, "-") {
		return errors.New("step reads its commands from standard input, so the program must be in a file")
	}
	files, err := c.read(names)
	if err != nil {
		return err
	}
	replay, err := c.readToken(files)
	if err != nil {
		return err
	}
	if !replay.IsStepwise() {
		return errors.New("this token comes from no search, and does not hold each step; use it with test or trace")
	}
	config := step.Config{Subject: replay.Subject, Schedule: replay.Schedule, Out: c.output.Out, Palette: c.color.Palette(os.Stdout)}
	stepper, diagnostics := step.New(config)
	if stepper == nil || !replay.Subject.Load.Tests {
		c.diagnose(diagnostics...)
	}
	if stepper == nil {
		c.status = session.StatusRefused
		return nil
	}
	lines, err := c.lines(terminal.EditorConfig{History: new(terminal.History)})
	if err != nil {
		return err
	}
	interactive := isAtTerminal()
	c.limitMemory(config.Subject.Session)
	c.onSignal(func(received os.Signal) {
		if stepper.Pause(); !interactive || received != os.Interrupt {
			c.input.Close()
		}
	})
	stepper.Read(lines)
	return nil
}
