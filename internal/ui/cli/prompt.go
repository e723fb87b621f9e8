package cli

import (
	"os"
	"sync/atomic"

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
		ShowProgress: c.showProgress,
		Edit:         c.edit,
	}
	prompt := repl.New(config)
	var terminated atomic.Bool
	c.limitMemory(prompt.Running)
	c.onSignal(func(received os.Signal) {
		prompt.Interrupt()
		// Where nobody is typing, Ctrl-C also drops the entries that are still to come.
		if !interactive || received != os.Interrupt {
			terminated.Store(true)
			c.input.Close()
		}
	})
	switch {
	case interactive:
		editor, err := terminal.NewEditor(c.input, c.output, terminal.EditorConfig{
			Palette: config.OutPalette, Complete: prompt.Complete, Continuation: repl.Continuation, History: terminal.UserHistory(),
		})
		if err != nil {
			return err
		}
		prompt.Greet()
		prompt.Read(editor)
	case len(entries) == 0:
		prompt.Read(c.input)
	}
	for _, entry := range entries {
		if !terminated.Load() {
			prompt.Enter(entry)
		}
	}
	if c.status = prompt.Close(); terminated.Load() {
		c.status = session.StatusInterrupted
	}
	return nil
}
