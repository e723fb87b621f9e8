package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/terminal"
	"zrepl/lang/source"
)

// isAtTerminal reports whether a person is both typing and reading.
func isAtTerminal() bool { return terminal.IsTerminal(os.Stdin) && terminal.IsTerminal(os.Stdout) }

func (c *cli) complain(err error) {
	_, _ = fmt.Fprintln(c.output.Err, "zrepl:", report.Inert(err.Error())) // Output keeps its own errors.
}

func (c *cli) diagnose(diagnostics ...*source.Diagnostic) {
	c.color.Palette(os.Stderr).Write(c.output.Err, diagnostics...)
}

func (c *cli) remark(text string) {
	_, _ = fmt.Fprintln(c.output.Err, c.color.Palette(os.Stderr).Paint(report.Faint, text)) // Output keeps its own errors.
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

// edit opens a file in the user's editor, and waits for it.
func (c *cli) edit(path string) error {
	words := strings.Fields(cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi"))
	editor := exec.Command(words[0], append(words[1:], path)...)
	editor.Stdin, editor.Stdout, editor.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := c.output.Flush(); err != nil {
		return err
	}
	return c.input.Lend(editor.Run)
}
