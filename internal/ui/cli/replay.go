package cli

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"zrepl/internal/disk"
	"zrepl/internal/explore"
	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
)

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
