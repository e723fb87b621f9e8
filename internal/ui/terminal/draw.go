package terminal

import (
	"fmt"
	"os"
	"strings"

	"github.com/chzyer/readline"
	"github.com/mitchellh/go-wordwrap"

	"zrepl/internal/report"
)

// view is what the screen shows of an entry. Readline draws the cursor's line, and the editor those around it.
type view struct {
	// The lines from top up to bottom stand above the cursor's, and take up so many rows of the screen.
	top, bottom, rows int
	// isCurrent says that the cursor's line is in the field.
	isCurrent bool
	// hint is shown below the entry until the next key.
	hint []string
}

func show(text string) { _, _ = os.Stdout.WriteString(text) } // A terminal that is gone also ends the input.

func cells(text string) int { return readline.Runes{}.WidthAll([]rune(report.Inert(text))) }

func (e *Editor) promptOf(row int) string {
	if row == 0 {
		return e.prompt
	}
	return e.Continuation
}

func (e *Editor) painted(row int) string {
	return e.Palette.Paint(report.Accent, e.promptOf(row)) + e.Palette.Code(report.Inert(e.lines[row]))
}

// rowsOf returns how many rows a line takes on a screen of some width.
func (e *Editor) rowsOf(row, width int) int {
	return (cells(e.promptOf(row)+e.lines[row]) + width - 1) / width
}

// erase takes the entry off the screen. Of one that is too tall for it, the terminal keeps what has scrolled away.
func (e *Editor) erase() {
	e.clearField()
	show(cursorUp(e.rows) + "\r\x1b[J")
	e.top, e.bottom, e.rows = 0, 0, 0
}

func (e *Editor) clearField() {
	e.field.Clean()
	e.isCurrent = false
}

// drawUpTo draws the lines before a row that are not yet on the screen.
func (e *Editor) drawUpTo(row int) {
	e.clearField()
	width, _ := Size()
	var text strings.Builder
	for ; e.bottom < row; e.bottom++ {
		text.WriteString(e.painted(e.bottom) + "\n")
		e.rows += e.rowsOf(e.bottom, width)
	}
	show(text.String())
}

// redraw draws the entry afresh, with as many lines above the cursor as there is room for.
func (e *Editor) redraw() {
	e.erase()
	width, height := Size()
	room := height - 1 - e.rowsOf(e.row, width) - min(len(e.lines)-1-e.row, height/2)
	for e.top = e.row; e.top > 0 && e.rowsOf(e.top-1, width) <= room; e.top-- {
		room -= e.rowsOf(e.top-1, width)
	}
	e.bottom = e.top
	e.drawLine()
}

// drawLine brings the screen up to date as far as the cursor's line.
func (e *Editor) drawLine() {
	if !e.isCurrent {
		e.drawUpTo(e.row)
		e.field.set(e.Palette.Paint(report.Accent, e.promptOf(e.row)), report.Inert(e.before()), report.Inert(e.after()))
		e.isCurrent = true
	}
}

// draw brings the screen up to date. Whenever readline draws, it erases all that is below its line.
func (e *Editor) draw() {
	e.drawLine()
	width, height := Size()
	cursor := cells(e.promptOf(e.row) + e.field.before)
	text := ""
	if e.field.IsNormalMode() {
		down := (cursor+cells(e.field.after))/width - cursor/width
		if below, rows := e.below(width, height-1-down-cursor/width, height-1-e.rows-e.rowsOf(e.row, width)); rows > 0 {
			text = strings.Repeat("\n", down+1) + "\x1b[J" + strings.Join(below, "\n") + cursorUp(down+rows)
		}
	}
	show(fmt.Sprintf("%s\x1b[%dG", text, cursor%width+1)) // Readline takes each character for one cell.
}

// below returns the hint and the later lines, and how many rows they take. The hint may push earlier lines off the screen.
func (e *Editor) below(width, hintRoom, room int) (lines []string, rows int) {
	for _, hint := range e.hint {
		for line := range strings.SplitSeq(wordwrap.WrapString(report.Inert(hint), uint(max(width-1-len(indentStep), 1))), "\n") {
			if !strings.HasPrefix(hint, line) {
				line = indentStep + line
			}
			if rows+cells(line)/width < hintRoom {
				lines, rows = append(lines, e.Palette.Paint(report.Faint, line)), rows+(cells(line)+width-1)/width
			}
		}
	}
	for row := e.row + 1; row < len(e.lines) && rows+e.rowsOf(row, width) <= room; row++ {
		lines, rows = append(lines, e.painted(row)), rows+e.rowsOf(row, width)
	}
	return lines, rows
}

// finish draws the rest of the entry with a mark at its end, and leaves the cursor below it.
func (e *Editor) finish(mark string) {
	last := len(e.lines) - 1
	if e.top > 0 || e.bottom > last {
		e.erase()
	}
	e.lines[last] += mark
	e.drawUpTo(last + 1)
}

// printAbove puts whole lines of output above the entry, unless the editor is busy with a key.
func (e *Editor) printAbove(lines []byte) bool {
	if !e.screen.TryLock() {
		return false
	}
	defer e.screen.Unlock()
	top, isBrowsing := e.top, !e.field.IsNormalMode()
	e.erase()
	show(string(lines))
	if isBrowsing {
		e.top, e.bottom = top, top
		e.drawUpTo(e.row)
		_, _ = e.field.Stdout().Write(nil) // This redraws the menu or the search too.
		e.isCurrent = true
	} else {
		e.redraw()
	}
	e.draw()
	return true
}

func cursorUp(rows int) string {
	if rows == 0 {
		return ""
	}
	return fmt.Sprintf("\x1b[%dA", rows)
}
