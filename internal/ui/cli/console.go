package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"zrepl/internal/explain"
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

// progressLine is a line on the terminal that is written over. Anywhere else it is left out.
type progressLine struct {
	*cli
	isShown bool
	width   int
}

func (c *cli) newProgressLine() *progressLine {
	return &progressLine{cli: c, isShown: terminal.IsTerminal(os.Stderr)}
}

// maxProgressWidth keeps the line from wrapping, after which it could not be written over.
const maxProgressWidth = 76

func (p *progressLine) show(text string) {
	if text = explain.Clip(text, maxProgressWidth); p.isShown {
		write(p.output.Err, "\r"+strings.Repeat(" ", p.width)+"\r"+p.color.Palette(os.Stderr).Paint(report.Faint, text))
		p.width = source.Columns(text)
	}
}

func (p *progressLine) erase() {
	if p.width > 0 {
		p.show("")
	}
}

// showProgress returns a function that keeps a search's line up to date, and one that erases it.
func (c *cli) showProgress() (show func(explore.Progress), done func()) {
	line, last := c.newProgressLine(), time.Now()
	return func(progress explore.Progress) {
		if time.Since(last) >= progressInterval {
			last = time.Now()
			line.show(progress.String())
		}
	}, line.erase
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
