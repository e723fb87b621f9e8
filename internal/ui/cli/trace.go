package cli

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/internal/timeline"
)

func (c *cli) traceCommand() *cobra.Command {
	var page string
	view := timeline.View{Unfolder: "`--all`"}
	command := &cobra.Command{
		Use:   "trace PATH... [-- ARGS]",
		Short: "Draw a timeline of a program's fibers and interrupts",
		Long: `Runs the program on the instant clock, and draws a lane for each fiber: where it was uninterruptible, and where
each interrupt was requested, deferred and delivered. What the program prints is part of the drawing.`,
		Example: `  zrepl trace app.z
  zrepl trace --html app.html app.z   save a page that shows the source too
  zrepl trace --seed 7 app.z          draw another schedule
  zrepl trace --all app.z             fold nothing`,
		Args: needsFiles,
		RunE: func(command *cobra.Command, args []string) error {
			return c.trace(c.splitArgs(command, args), page, view)
		},
	}
	c.addProgramFlags(command)
	command.Flags().StringVar(&page, "html", "", "save the timeline as a web page in `FILE`")
	command.Flags().BoolVar(&view.All, "all", false, "unfold operators' internals, crowds of fibers and long runs")
	return command
}

func (c *cli) trace(names []string, page string, view timeline.View) error {
	if err := checkPage(page, names); err != nil {
		return err
	}
	program := c.load(names, session.LoadOptions{})
	if program == nil {
		return nil
	}
	options := c.options()
	options.World.Out, options.World.Err = io.Discard, io.Discard
	if c.seed == nil && c.replay == "" {
		options.World.Seed = 0
	}
	t := timeline.Record(program, options, c.guardOnly)
	if err := c.present(t, page, names, view); err != nil {
		return err
	}
	if len(t.Outcome.Diagnostics) > 0 {
		c.remark("")
	}
	c.diagnose(t.Outcome.Diagnostics...)
	c.status = t.Outcome.Status
	return nil
}

// present prints a timeline, or saves it if a page is named.
func (c *cli) present(t *timeline.Timeline, page string, sources []string, view timeline.View) error {
	if page == "" {
		write(c.output.Out, t.Text(view, c.color.Palette(os.Stdout)))
		return nil
	}
	if err := savePage(page, sources, t.HTML(view)); err != nil {
		return err
	}
	c.remark("wrote " + report.Inert(page))
	return nil
}
