package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"zrepl/internal/disk"
	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/internal/terminal"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

func (c *cli) exploreCommand() *cobra.Command {
	var options explore.Options
	var asJSON, all bool
	command := &cobra.Command{
		Use:   "explore FILE... [-- ARGS]",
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
			found.Write(c.output.Out, explore.Style{Palette: c.color.Palette(os.Stdout), All: all, Replay: func(_ int, token string) string {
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
	set.Func("budget", "search for about `N` steps (default "+humanize.SI(explore.DefaultBudget, "")+")", func(text string) error {
		steps, unit, err := humanize.ParseSI(text)
		if options.Budget = int64(steps); err != nil || unit != "" || steps < 1e4 || steps > 1e15 {
			return errors.New("it must be a number of at least 10k, such as 500M")
		}
		return nil
	})
	return command
}

// addRepeatFlags is addProgramFlags for a subcommand that makes its own schedules.
func (c *cli) addRepeatFlags(command *cobra.Command) {
	c.addProgramFlags(command)
	command.Flags().Lookup("seed").Usage = "take Random's seed from `N`"
	command.Flags().Lookup("instant").Hidden = true
}

// explore searches a program. If that is refused, it sets the status and returns nil.
func (c *cli) explore(names []string, options explore.Options) (*explore.Report, error) {
	files, err := disk.ReadSources(names)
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
	found, diagnostics := explore.Explore(ctx, subject, options)
	done()
	switch c.diagnose(diagnostics...); {
	case found == nil:
		c.status = session.StatusRefused
	case found.Limit == explore.Stopped:
		c.status = session.StatusInterrupted
	case !found.AllSucceed():
		c.status = session.StatusFailure
	}
	return found, nil
}

// subject returns a program as the tools that repeat it see it.
func (c *cli) subject(files []*source.File) *explore.Subject {
	subject := &explore.Subject{
		Files: files, Load: session.LoadOptions{Main: c.main}, MaxDepth: c.maxDepth, MaxMemory: c.maxMemory, Version: version(),
		World: world.World{Input: c.input, Files: disk.Files{}, Args: c.args, Env: os.Environ(), Traces: c.traces},
	}
	if c.seed != nil {
		subject.World.Seed = *c.seed
	}
	return subject
}

// schedule returns the one that --replay names, or else the default order.
func (c *cli) schedule(subject *explore.Subject) (explore.Schedule, error) {
	if c.replay != "" && c.seed != nil {
		return explore.Schedule{}, errors.New("give either --seed or --replay, not both")
	}
	return subject.Replay(c.replay)
}

// prepareReplay makes options follow the token of --replay, if there is one.
func (c *cli) prepareReplay(files []*source.File) error {
	if c.replay == "" {
		return nil
	}
	subject := c.subject(files)
	schedule, err := c.schedule(subject)
	c.replayed = func() session.Options {
		options := subject.Options(explore.NewConductor(schedule), c.output.Out, c.output.Err)
		options.World.Files, options.Notify = subject.World.Files, c.diagnose
		return options
	}
	return err
}

// replayCommand returns the command line that runs a token's schedule.
func (c *cli) replayCommand(token string, names []string) string {
	words := []string{"zrepl", "run", "--replay", token}
	if c.main != "" {
		words = append(words, "--main", c.main)
	}
	if words = append(words, names...); len(c.args) > 0 {
		words = append(append(words, "--"), c.args...)
	}
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " '\"\\$`!*?[]{}()<>|&;#~") || strconv.Quote(word) != `"`+word+`"` {
			words[i] = "'" + strings.ReplaceAll(source.Visible(word), "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// progressInterval is how long a search goes on before it says how far it is, and between two such remarks.
const progressInterval = 250 * time.Millisecond

// showProgress returns a function that keeps a line on the terminal up to date, and one that erases it.
func (c *cli) showProgress() (show func(explore.Progress), done func()) {
	if !terminal.IsTerminal(os.Stderr) {
		return nil, func() {}
	}
	last, width := time.Now(), 0
	replace := func(text string) {
		_, _ = fmt.Fprint(c.output.Err, "\r", strings.Repeat(" ", width), "\r", c.color.Palette(os.Stderr).Paint(report.Faint, text)) // Output keeps its own errors.
		width = len(text)
	}
	show = func(progress explore.Progress) {
		if time.Since(last) >= progressInterval {
			last = time.Now()
			replace(progress.String())
		}
	}
	return show, func() {
		if width > 0 {
			replace("")
		}
	}
}
