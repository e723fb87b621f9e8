package terminal

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// buffer is the lines of the entry that is being edited, and the cursor.
type buffer struct {
	lines  []string
	row    int
	column int // in bytes
}

func (b *buffer) before() string { return b.lines[b.row][:b.column] }
func (b *buffer) after() string  { return b.lines[b.row][b.column:] }
func (b *buffer) text() string   { return strings.Join(b.lines, "\n") }
func (b *buffer) isInLast() bool { return b.row == len(b.lines)-1 }

// around returns the whole entry on either side of the cursor, given that its line is so.
func (b *buffer) around(before, after string) (string, string) {
	return strings.Join(append(b.lines[:b.row:b.row], before), "\n"), strings.Join(append([]string{after}, b.lines[b.row+1:]...), "\n")
}

// setLine replaces the cursor's line. What comes before the cursor may hold line breaks.
func (b *buffer) setLine(before, after string) {
	lines := strings.Split(before, "\n")
	last := len(lines) - 1
	b.column = len(lines[last])
	lines[last] += after
	b.lines = slices.Replace(b.lines, b.row, b.row+1, lines...)
	b.row += last
}

func (b *buffer) insert(text string) { b.setLine(b.before()+text, b.after()) }

// setText replaces everything, and puts the cursor at the end.
func (b *buffer) setText(text string) {
	*b = buffer{lines: []string{""}}
	b.insert(text)
}

// moveTo goes to a line, and stays as many characters from its start as it can.
func (b *buffer) moveTo(row int) {
	line := []rune(b.lines[row])
	b.row, b.column = row, len(string(line[:min(utf8.RuneCountInString(b.before()), len(line))]))
}

func (b *buffer) moveToEndOf(row int) { b.row, b.column = row, len(b.lines[row]) }

// join appends the next line to a line, and puts the cursor between them.
func (b *buffer) join(row int) {
	b.moveToEndOf(row)
	b.lines = slices.Replace(b.lines, row, row+2, b.lines[row]+b.lines[row+1])
}
