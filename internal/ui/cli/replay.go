package cli

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"zrepl/internal/disk"
	"zrepl/internal/explore"
	"zrepl/internal/project"
	"zrepl/internal/session"
	"zrepl/internal/spectest"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

// subject returns a program as the tools that repeat it see it.
func (c *cli) subject(files []*source.File) *explore.Subject {
	subject := &explore.Subject{
		Files: files, Load: session.LoadOptions{Main: c.main}, MaxDepth: c.maxDepth, MaxMemory: c.maxMemory, Version: version(),
		World: world.World{Input: c.input, Files: disk.Files{}, Resources: project.Resources(files), Args: c.args, Env: os.Environ(), Traces: c.traces},
	}
	if c.seed != nil {
		subject.World.Seed = *c.seed
	}
	return subject
}

// readToken returns the run that --replay names, or else the one in the default order.
func (c *cli) readToken(files []*source.File) (*spectest.Replay, error) {
	if c.replay != "" && c.seed != nil {
		return nil, errors.New("give either --seed or --replay, not both")
	}
	return spectest.NewReplay(c.subject(files), c.replay)
}

// prepareReplay makes options follow the token of --replay, if there is one.
func (c *cli) prepareReplay(files []*source.File, load *session.LoadOptions) error {
	if c.replay == "" {
		return nil
	}
	replay, err := c.readToken(files)
	if err != nil {
		return err
	}
	*load = replay.Subject.Load
	c.replayed = func() session.Options {
		options := replay.Options(c.output.Out, c.output.Err)
		if options.Notify = c.diagnose; !load.Tests {
			options.World.Files = replay.Subject.World.Files
		}
		return options
	}
	return nil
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
	return commandLine(words)
}

// commandLine joins words as a shell would read them.
func commandLine(words []string) string {
	for i, word := range words {
		if word == "" || strings.ContainsAny(word, " '\"\\$`!*?[]{}()<>|&;#~") || strconv.Quote(word) != `"`+word+`"` {
			words[i] = "'" + strings.ReplaceAll(source.Visible(word), "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
