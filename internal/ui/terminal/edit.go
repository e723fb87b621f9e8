package terminal

import (
	"strings"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"zrepl/internal/report"
)

// browse gives a key to the menu of completions or to the search, if one is open. If the key is not theirs, it closes them.
func (e *Editor) browse(next key) (taken bool) {
	if e.hint != nil {
		e.hint, e.isCurrent = nil, false
	}
	if e.field.IsNormalMode() {
		return false
	}
	searches, selects := e.field.IsSearchMode(), e.field.IsInCompleteSelectMode()
	switch next.code {
	case keyText, keyPaste:
		taken = len(next.text) < longLine && !strings.ContainsAny(next.text, "\t\n") && (searches || next.code == keyText)
	case readline.CharBell, readline.CharBackspace:
		taken = searches || e.column > 0
	case readline.CharBckSearch, readline.CharFwdSearch:
		taken = searches
	case readline.CharTab:
		taken = !searches
	case readline.CharEnter, readline.CharPrev, readline.CharNext, readline.CharBackward, readline.CharForward:
		taken = selects
	}
	switch {
	case !taken:
		e.closeMenu()
	case next.text == "":
		e.press(next.code)
	default:
		for _, character := range report.Inert(next.text) {
			e.press(character)
		}
	}
	return taken
}

func (e *Editor) closeMenu() {
	if e.field.IsInCompleteMode() {
		e.press(readline.CharBell)
	} else if e.field.IsSearchMode() {
		e.press(readline.CharLineEnd) // This keeps what was found.
	}
}

// press lets readline act on a key, and takes over its line unless a search is still choosing that.
func (e *Editor) press(code rune) {
	e.drawLine()
	searched := e.field.IsSearchMode()
	switch e.field.press(code); {
	case e.field.IsSearchMode():
	case searched:
		e.field.rewind()
		e.setLine(strings.ReplaceAll(e.field.before+e.field.after, foldedBreak, "\n"), "")
		e.recall.resumeAt(e.text())
		e.isCurrent = false
	default:
		e.setLine(e.field.before, e.field.after)
	}
}

// edit acts on a key that does not end the line.
func (e *Editor) edit(next key) {
	indented := e.indented
	e.indented = false
	if e.move(next.code) {
		e.revised = e.revised || e.row < e.given
		e.redraw()
		return
	}
	switch next.code {
	case keyText:
		if indented && strings.ContainsAny(next.text[:1], ")]}") {
			e.setLine(strings.TrimSuffix(e.before(), indentStep), "")
		}
		e.write(next.text)
	case keyPaste:
		if indented {
			e.setLine("", "")
		}
		e.write(next.text)
	case keyLineBreak:
		line := e.before()
		e.write("\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))])
	case readline.CharTab:
		e.tab()
	case keyDelete, readline.CharDelete:
		if e.after() != "" {
			e.press(readline.CharDelete)
		}
	case readline.CharTranspose:
		if utf8.RuneCountInString(e.lines[e.row]) > 1 { // Otherwise readline would move the cursor out of the line.
			e.press(next.code)
		}
	case readline.CharCtrlL, readline.CharCtrlZ:
		e.press(next.code)
		e.rows = 0 // What is above the cursor is no longer the entry.
		e.redraw()
	case readline.CharBackward, readline.CharForward, readline.CharLineStart, readline.CharLineEnd, readline.MetaBackward, readline.MetaForward,
		readline.CharBackspace, readline.MetaBackspace, readline.MetaDelete, readline.CharCtrlW, readline.CharCtrlU, readline.CharKill,
		readline.CharCtrlY, readline.CharBckSearch, readline.CharFwdSearch:
		e.press(next.code)
	}
}

func (e *Editor) write(text string) {
	e.insert(text)
	e.isCurrent = false
}

// move acts on a key that leads out of the cursor's line, and reports whether this was one.
func (e *Editor) move(code rune) bool {
	hasPrevious, hasNext := e.row > 0, !e.isInLast()
	atStart, atEnd := hasPrevious && e.column == 0, hasNext && e.after() == ""
	switch {
	case code == readline.CharPrev && hasPrevious:
		e.moveTo(e.row - 1)
	case code == readline.CharNext && hasNext:
		e.moveTo(e.row + 1)
	case code == readline.CharPrev || code == keyPageUp:
		return e.recallBy(-1)
	case code == readline.CharNext || code == keyPageDown:
		return e.recallBy(1)
	case atStart && (code == readline.CharBackward || code == readline.MetaBackward):
		e.moveToEndOf(e.row - 1)
	case atEnd && (code == readline.CharForward || code == readline.MetaForward):
		e.row, e.column = e.row+1, 0
	case atStart && code == readline.CharBackspace:
		e.join(e.row - 1)
	case atEnd && (code == keyDelete || code == readline.CharDelete || code == readline.CharKill):
		e.join(e.row)
	default:
		return false
	}
	return true
}

func (e *Editor) recallBy(step int) bool {
	entry, ok := e.recall.move(step, e.text())
	if ok {
		e.setText(entry)
		e.given, e.revised = 0, true
	}
	return ok
}

// tab indents at the start of a line, shows signatures where an argument is due, and completes elsewhere.
func (e *Editor) tab() {
	switch {
	case strings.TrimSpace(e.before()) == "":
		e.write(indentStep)
	case e.input.isAmidLines():
		e.write("\t")
	case e.Complete != nil:
		if e.hint = e.Signatures(e.around(e.before(), e.after())); e.hint == nil {
			e.press(readline.CharTab)
		}
	}
}
