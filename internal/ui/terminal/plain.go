package terminal

import (
	"errors"
	"io"
	"os"
)

// IsDumb reports whether the terminal says that it understands no escape sequences.
func IsDumb() bool { return os.Getenv("TERM") == "dumb" }

// Plain takes the place of an Editor on a dumb terminal. It shows the prompts, and leaves editing to the terminal.
type Plain struct {
	*Input
	Out     io.Writer
	History *History
}

// Next shows a prompt, and waits for a line.
func (p Plain) Next(prompt, indent string) (string, error) {
	_, _ = io.WriteString(p.Out, prompt) // A terminal that is gone also ends the input.
	line, err := p.Input.Next(prompt, indent)
	if errors.Is(err, io.EOF) {
		_, _ = io.WriteString(p.Out, "\n")
	}
	return line, err
}

// Remember adds an entry to the history.
func (p Plain) Remember(entry string) error { return p.History.add(entry) }
