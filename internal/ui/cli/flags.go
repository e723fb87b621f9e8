package cli

import (
	"errors"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"zrepl/internal/disk"
	"zrepl/internal/session"
	"zrepl/internal/ui/terminal"
	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	rt "zrepl/runtime"
)

// flags holds what the command line says about running a program.
type flags struct {
	color                  terminal.ColorMode
	instant, traces, watch bool
	withTests              bool // a folder stands for its tests too
	main, replay           string
	seed                   *int64
	maxDepth               int
	maxMemory              uint64
	args                   []string // the program's own
}

const (
	minMemory          = 16 * humanize.MByte
	maxMemory          = humanize.PByte
	deepestCallAllowed = 1_000_000
)

// addProgramFlags gives a subcommand the flags that apply wherever a program runs.
func (f *flags) addProgramFlags(command *cobra.Command) {
	f.maxDepth, f.maxMemory = vm.DefaultMaxDepth, vm.DefaultMaxMemory
	set := command.Flags()
	set.BoolVar(&f.instant, "instant", false, "skip the waiting in sleeps")
	set.BoolVar(&f.traces, "traces", false, "print script positions in causes and fiber ids")
	set.StringVar(&f.main, "main", "", "run the application object called `NAME`")
	set.StringVar(&f.replay, "replay", "", "follow the schedule of a `TOKEN` from explore or test, with instant sleeps")
	set.Func("seed", "take a random schedule, and Random's seed, from `N`", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		if f.seed = &seed; err != nil {
			return errors.New("it must be a whole number")
		}
		return nil
	})
	set.Func("max-depth", "stop when plain calls nest more than `N` deep (default "+strconv.Itoa(f.maxDepth)+")", func(text string) (err error) {
		if f.maxDepth, err = strconv.Atoi(text); err != nil || f.maxDepth < 100 || f.maxDepth > deepestCallAllowed {
			return errors.New("it must be a number from 100 to " + strconv.Itoa(deepestCallAllowed))
		}
		return nil
	})
	set.Func("max-memory", "stop when the program holds more than `SIZE` (default 2GB)", func(text string) (err error) {
		if f.maxMemory, err = humanize.ParseBytes(text); err != nil || f.maxMemory < minMemory || f.maxMemory > maxMemory {
			return errors.New("it must be a size of at least 16MB, such as 500MB or 4GB")
		}
		return nil
	})
}

// splitArgs keeps what follows -- for the program, and returns the rest.
func (f *flags) splitArgs(command *cobra.Command, args []string) []string {
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		args, f.args = args[:dash], args[dash:]
	}
	return args
}

// options returns the options of a run in the real world.
func (c *cli) options() session.Options {
	if c.replayed != nil {
		return c.replayed()
	}
	options := session.Options{
		World: &world.World{
			Resources: c.resources,
			Out:       c.output.Out, Err: c.output.Err, Input: c.input, Files: disk.Files{}, Zone: disk.LocalZone,
			Args: c.args, Env: os.Environ(), Seed: rand.Int64(), Traces: c.traces,
		},
		Paced: !c.instant, MaxDepth: c.maxDepth, MaxMemory: c.maxMemory, Notify: c.diagnose,
	}
	if c.seed != nil {
		options.World.Seed, options.Chooser = *c.seed, rt.RandomOrder(uint64(*c.seed))
	}
	return options
}

// addRepeatFlags is addProgramFlags for a subcommand that makes its own schedules.
func (c *cli) addRepeatFlags(command *cobra.Command) {
	c.addProgramFlags(command)
	command.Flags().Lookup("seed").Usage = "take Random's seed from `N`"
	command.Flags().Lookup("instant").Hidden = true
}
