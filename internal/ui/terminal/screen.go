package terminal

import (
	"os"

	"github.com/chzyer/readline"
)

// IsTerminal reports whether a file is a terminal.
func IsTerminal(file *os.File) bool { return readline.IsTerminal(int(file.Fd())) }

// Size returns the columns and rows of the terminal on standard output.
func Size() (width, height int) {
	width, height, err := readline.GetSize(int(os.Stdout.Fd()))
	if err != nil || width <= 0 || height <= 0 {
		return 80, 24
	}
	return width, height
}
