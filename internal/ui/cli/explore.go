package cli

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"zrepl/internal/explore"
	"zrepl/internal/explore/search"
	"zrepl/internal/memory"
	"zrepl/internal/session"
)

const maxSlack = 24 * time.Hour

func (c *cli) exploreCommand() *cobra.Command {
	options := explore.Options{Slack: explore.DefaultSlack}
	var asJSON, all bool
	command := &cobra.Command{
		Use:   "explore PATH... [-- ARGS]",
		Short: "List every outcome that a program can have",
		Long: `Runs the program under every schedule that can make a difference, and lists the distinct outputs and ends,
each with a token that replays it. Sleeps take no time, and no file is written.

The exit status is 1 if some outcome is a failure or a hang.`,
		Example: `  zrepl explore app.z                        list the outcomes
  zrepl explore --interrupt-anywhere app.z   also try Ctrl-C at every step
  zrepl trace --replay TOKEN app.z           see how one of them comes about`,
		Args: needsFiles,
		RunE: func(command *cobra.Command, args []string) error {
			if c.replay != "" {
				return errors.New("--replay follows one schedule; use it with run, trace or step")
			}
			names := c.splitArgs(command, args)
			found, err := c.explore(names, options)
			switch {
			case found == nil:
				return err
			case asJSON:
				return json.NewEncoder(c.output.Out).Encode(found)
			}
			found.Write(c.output.Out, explore.Style{Palette: c.color.Palette(os.Stdout), All: all, CanRaiseBudget: true, Replay: func(_ int, token string) string {
				return c.replayCommand(token, names)
			}})
			return nil
		},
	}
	c.addRepeatFlags(command)
	set := command.Flags()
	set.Lookup("replay").Hidden = true
	set.BoolVar(&asJSON, "json", false, "print one JSON object")
	set.BoolVar(&all, "all", false, "show every outcome, and all of its output")
	set.BoolVar(&options.InterruptAnywhere, "interrupt-anywhere", false, "also interrupt the main fiber at every step")
	set.BoolVar(&options.First, "first", false, "stop at the first failure or hang")
	addSearchFlags(command, &options.Slack, &options.Budget, explore.DefaultBudget)
	return command
}

func addSearchFlags(command *cobra.Command, slack *time.Duration, budget *int64, usualBudget float64) {
	set := command.Flags()
	set.Func("slack", "let timers overtake work by up to `TIME` (default "+slack.String()+")", func(text string) (err error) {
		if *slack, err = time.ParseDuration(text); err != nil || *slack < 0 || *slack > maxSlack {
			return errors.New("it must be 0, or a time of at most 24h, such as 200ms")
		}
		return nil
	})
	set.Func("budget", "search for about `N` steps (default "+humanize.SI(usualBudget, "")+")", func(text string) error {
		steps, unit, err := humanize.ParseSI(text)
		if *budget = int64(steps); err != nil || unit != "" || steps < 1e4 || steps > 1e15 {
			return errors.New("it must be a number of at least 10k, such as 500M")
		}
		return nil
	})
}

// explore searches a program. If that is refused, it sets the status and returns nil.
func (c *cli) explore(names []string, options explore.Options) (*explore.Report, error) {
	files, err := c.read(names)
	if err != nil {
		return nil, err
	}
	subject := c.subject(files)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	c.limitMemory(subject.Session)
	c.onSignal(func(os.Signal) {
		stop()
		c.input.Close()
	})
	var done func()
	options.Progress, done = c.showProgress()
	memory.Relax()
	found, diagnostics := explore.Explore(ctx, subject, options)
	done()
	switch c.diagnose(diagnostics...); {
	case found == nil:
		c.status = session.StatusRefused
	case found.Limit == search.Stopped:
		c.status = session.StatusInterrupted
	case !found.AllSucceed():
		c.status = session.StatusFailure
	}
	return found, nil
}
