// Package cli is the zrepl command. Each subcommand has a file, and a line in subcommands.
package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"zrepl/internal/session"
	"zrepl/internal/ui/terminal"
	"zrepl/lang/check/advice"
)

func (c *cli) subcommands() []*cobra.Command {
	return []*cobra.Command{
		c.runCommand(),
		c.testCommand(),
		c.checkCommand(),
		c.docCommand(),
		c.traceCommand(),
		c.exploreCommand(),
		c.stepCommand(),
		c.learnCommand(),
	}
}

// cli is what the subcommands share. One that returns an error exits with status 2; any other sets status.
type cli struct {
	flags
	input  *terminal.Input
	output *terminal.Output
	status int
	// replayed, once a program is loaded with --replay, gives the options of a run.
	replayed  func() session.Options
	resources []string // the folders of the latest program that was loaded
}

// Main runs the command with the given arguments, on the standard streams, and returns its exit status.
func Main(args []string) int {
	session.Prepare()
	c := &cli{input: terminal.NewInput(os.Stdin), output: terminal.NewOutput(os.Stdout, os.Stderr)}
	c.exitOnQuit()
	root := c.rootCommand()
	root.SetArgs(args)
	if err := root.Execute(); err != nil {
		c.complain(err)
		c.status = session.StatusRefused
	}
	if err := c.output.Flush(); err != nil {
		fmt.Fprintln(os.Stderr, "zrepl:", err)
		return max(c.status, session.StatusFailure)
	}
	return c.status
}

func (c *cli) rootCommand() *cobra.Command {
	var entries []string
	root := &cobra.Command{
		Use:   "zrepl [PATH...] [-- ARGS]",
		Short: "A prompt and script interpreter for Scala with ZIO built in",
		Long: `zrepl runs Scala programs that use ZIO, without a JVM. With no file it is a prompt.

Exit status: 0 success, 1 failure, 2 wrong usage or refused source, 3 hang, 130 Ctrl-C.`,
		Example: `  zrepl                          open the prompt
  zrepl app.z                    run a file
  zrepl test                     search the tests of the project in this folder
  zrepl -e 'never.timeout(1s)'   evaluate as the prompt would
  echo '1 + 1' | zrepl           the same, from a pipe`,
		Version:           version(),
		Args:              cobra.ArbitraryArgs,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{HiddenDefaultCmd: true},
		RunE: func(command *cobra.Command, args []string) error {
			return c.runOrPrompt(command, c.splitArgs(command, args), entries)
		},
	}
	root.Flags().StringArrayVarP(&entries, "eval", "e", nil, "evaluate `CODE` as the prompt would; may be repeated")
	c.addRunFlags(root)
	c.color = terminal.Auto
	root.PersistentFlags().Var(&c.color, "color", "use colour: auto, always or never")
	root.SetOut(c.output.Out)
	root.SetErr(c.output.Err)
	root.SetVersionTemplate("zrepl {{.Version}}\n")
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	})
	root.AddCommand(c.subcommands()...)
	return root
}

func (c *cli) runOrPrompt(command *cobra.Command, files, entries []string) error {
	switch {
	case len(files) > 0 && len(entries) > 0:
		return errors.New("give either -e or files, not both")
	case len(files) > 0:
		if err := misspeltCommand(command, files[0]); err != nil {
			return err
		}
		return c.runFiles(files)
	case c.watch || c.main != "" || c.replay != "":
		return errors.New("--watch, --main and --replay need a file")
	}
	return c.prompt(entries)
}

// misspeltCommand refuses a first argument that is no file, but is close to the name of a subcommand.
func misspeltCommand(root *cobra.Command, word string) error {
	if _, err := os.Stat(word); err == nil {
		return nil
	}
	var names []string
	for _, command := range root.Commands() {
		names = append(names, command.Name())
	}
	if nearest, ok := advice.Nearest(word, names); ok && filepath.Ext(word) == "" {
		return fmt.Errorf("there is no file or command %s; did you mean zrepl %s?", word, nearest)
	}
	return nil
}

// needsFiles is the Args of a subcommand that takes a program.
func needsFiles(command *cobra.Command, args []string) error {
	if len(args) == 0 || command.ArgsLenAtDash() == 0 {
		return fmt.Errorf("%s needs a file or a folder (see %s --help)", command.Name(), command.CommandPath())
	}
	return nil
}
