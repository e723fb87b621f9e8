package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/ui/terminal"
	"zrepl/lang/source"
)

// isAtTerminal reports whether a person is both typing and reading.
func isAtTerminal() bool { return terminal.IsTerminal(os.Stdin) && terminal.IsTerminal(os.Stdout) }

// write drops the error, which a terminal.Output keeps until it is flushed.
func write(to io.Writer, text string) { _, _ = io.WriteString(to, text) }

func (c *cli) say(words ...any) { write(c.output.Out, fmt.Sprintln(words...)) }

func (c *cli) complain(err error) { write(c.output.Err, "zrepl: "+report.Inert(err.Error())+"\n") }

func (c *cli) diagnose(diagnostics ...*source.Diagnostic) {
	c.color.Palette(os.Stderr).Write(c.output.Err, diagnostics...)
}

func (c *cli) remark(text string) {
	write(c.output.Err, c.color.Palette(os.Stderr).Paint(report.Faint, text)+"\n")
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
		write(c.output.Err, "\r"+strings.Repeat(" ", width)+"\r"+c.color.Palette(os.Stderr).Paint(report.Faint, text))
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
