package cli

import (
	"os"
	"sync/atomic"
	"syscall"

	"zrepl/internal/session"
	"zrepl/internal/ui/repl"
	"zrepl/internal/ui/terminal"
)

// prompt evaluates the given entries or, if there are none, those on standard input.
func (c *cli) prompt(entries []string) error {
	interactive := len(entries) == 0 && isAtTerminal()
	config := repl.Config{
		Options:      c.options(),
		OutPalette:   c.color.Palette(os.Stdout),
		ErrPalette:   c.color.Palette(os.Stderr),
		Interactive:  interactive,
		ShowTypes:    interactive,
		ShowProgress: c.showProgress,
		Edit:         c.edit,
	}
	prompt := repl.New(config)
	var terminated, leaving atomic.Bool
	c.limitMemory(prompt.Running)
	c.onSignal(func(received os.Signal) {
		// A terminal that closes ends the input first, and its SIGHUP must not abandon the finalizers that this has started.
		if received != syscall.SIGHUP || !leaving.Load() {
			prompt.Interrupt()
		}
		// Where nobody is typing, Ctrl-C also drops the entries that are still to come.
		if interactive && received == os.Interrupt {
			c.input.Discard()
		} else {
			terminated.Store(true)
			c.input.Close()
		}
	})
	if len(entries) == 0 {
		lines, err := c.lines(terminal.EditorConfig{
			Palette: config.OutPalette, Complete: prompt.Complete, Signatures: prompt.Signatures,
			Continuation: repl.Continuation, History: terminal.UserHistory(),
		})
		if err != nil {
			return err
		}
		if interactive {
			prompt.Greet()
		}
		prompt.Read(lines)
	}
	for _, entry := range entries {
		if !terminated.Load() {
			prompt.Enter(entry)
		}
	}
	leaving.Store(true)
	if c.status = prompt.Close(); terminated.Load() {
		c.status = session.StatusInterrupted
	}
	return nil
}

// lines returns standard input as a prompt reads it, with as much editing as the terminal allows.
func (c *cli) lines(config terminal.EditorConfig) (repl.Lines, error) {
	switch {
	case !isAtTerminal():
		c.input.ExpectSource()
		return c.input, nil
	case terminal.IsDumb():
		return terminal.Plain{Input: c.input, Out: c.output.Out, History: config.History}, nil
	}
	return terminal.NewEditor(c.input, c.output, config)
}
