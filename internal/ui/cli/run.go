package cli

import (
	"github.com/spf13/cobra"

	"zrepl/internal/project"
	"zrepl/internal/session"
	"zrepl/internal/spectest"
	"zrepl/lang/source"
)

func (c *cli) runCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run PATH... [-- ARGS]",
		Short: "Run files as one program",
		Long:  "Runs the files' top-level statements in order, and then their application, if there is one.\nA folder stands for the main sources of its project. The file - is standard input.",
		Example: `  zrepl run app.z -- one two        pass arguments
  zrepl run --instant app.z         skip the waiting in sleeps
  zrepl run --seed 7 app.z          try another schedule
  zrepl run --main Demo a.z b.z     pick one of several applications
  zrepl run --watch app.z           run again on every save`,
		Args: needsFiles,
		RunE: func(command *cobra.Command, args []string) error { return c.runFiles(c.splitArgs(command, args)) },
	}
	c.addRunFlags(command)
	return command
}

func (c *cli) addRunFlags(command *cobra.Command) {
	c.addProgramFlags(command)
	command.Flags().BoolVar(&c.watch, "watch", false, "run again whenever a file changes")
}

// read reads the files that some paths stand for. A folder's tests are left out, unless a flag may name one.
func (c *cli) read(paths []string) ([]*source.File, error) {
	return project.Read(paths, c.withTests || c.main != "" || spectest.IsToken(c.replay))
}

// load reads and resolves a program, and reports what is wrong with it. If it is refused, load sets the status
// and returns nil.
func (c *cli) load(names []string, options session.LoadOptions) *session.Program {
	c.status = session.StatusRefused
	files, err := c.read(names)
	if options.Main = c.main; err == nil {
		err = c.prepareReplay(files, &options)
	}
	if err != nil {
		c.complain(err)
		return nil
	}
	c.resources = project.Resources(files)
	program, diagnostics := session.Load(files, options)
	if program == nil || !options.Tests {
		c.diagnose(diagnostics...)
	}
	if program != nil {
		c.status = session.StatusSuccess
	}
	return program
}

func (c *cli) runFiles(names []string) error {
	if c.watch {
		return c.watchFiles(names)
	}
	c.runOnce(names, c.guardOnly)
	return nil
}

// runOnce runs a program, having shown its session to started.
func (c *cli) runOnce(names []string, started func(*session.Session)) {
	program := c.load(names, session.LoadOptions{})
	if program == nil {
		return
	}
	options := c.options()
	options.AwaitInterrupt = options.Paced && !c.watch && isAtTerminal()
	s := program.Start(options)
	defer s.Close()
	started(s)
	outcome := s.Wait()
	c.diagnose(outcome.Diagnostics...)
	c.status = outcome.Status
}
