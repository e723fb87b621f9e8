package terminal

import (
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"zrepl/internal/report"
)

// foldedBreak stands for a line break while readline searches the history, since it can draw only one line.
// Unicode keeps this code point for a program's own use, so no text holds it.
const foldedBreak = "\ufdd0"

// field is readline, which edits and draws the line that the cursor is in, with its menu of completions and its search.
// Left to read for itself, it would take keys that are meant for the program or for another line. So it is handed
// one key at a time, and stands still in between.
type field struct {
	*readline.Operation
	palette  report.Palette
	complete func(before, after string) (words []string, partial string)

	keys chan rune
	idle chan struct{}
	// before and after are the line on either side of the cursor, as it was last drawn.
	before, after string
	replaced      bool // by set, and not yet drawn
}

func newField(palette report.Palette, complete func(before, after string) ([]string, string), enterRaw, leaveRaw func() error) (*field, error) {
	f := &field{palette: palette, complete: complete, keys: make(chan rune), idle: make(chan struct{})}
	instance, err := readline.NewEx(&readline.Config{
		Stdin:                  io.NopCloser(spaces{}),
		FuncFilterInputRune:    f.awaitKey,
		AutoComplete:           f,
		Painter:                f,
		Listener:               f,
		HistoryLimit:           historyLimit,
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true,
		FuncGetWidth:           func() int { width, _ := Size(); return width },
		FuncIsTerminal:         func() bool { return true },
		FuncMakeRaw:            enterRaw,
		FuncExitRaw:            leaveRaw,
	})
	if err != nil {
		return nil, err
	}
	f.Operation = instance.Operation
	instance.Terminal.KickRead()
	<-f.idle
	return f, nil
}

// spaces is readline's input. Each only makes it call awaitKey, which puts a real key in its place.
type spaces struct{}

func (spaces) Read(into []byte) (int, error) { return copy(into, " "), nil }

func (f *field) awaitKey(rune) (rune, bool) {
	f.idle <- struct{}{}
	return <-f.keys, true
}

// press returns when readline has acted on a key. That must not be one with which it would end the line.
func (f *field) press(key rune) {
	f.keys <- key
	<-f.idle
}

// set draws another line. No menu or search may be open.
func (f *field) set(prompt, before, after string) {
	f.Clean()
	f.SetPrompt(prompt)
	f.before, f.after, f.replaced = before, after, true
	f.press(readline.CharBell)
}

// remember offers an entry to the search.
func (f *field) remember(entry string) {
	f.rewind()
	_ = f.SaveHistory(strings.ReplaceAll(entry, "\n", foldedBreak)) // Readline keeps no file, so it cannot fail.
}

// rewind makes readline forget the entry that it has found, which it would overwrite with the line.
func (f *field) rewind() { _ = f.SaveHistory("") }

// Paint implements readline.Painter.
func (f *field) Paint(line []rune, cursor int) []rune {
	f.before, f.after = string(line[:cursor]), string(line[cursor:])
	return []rune(f.palette.Code(strings.ReplaceAll(string(line), foldedBreak, lineBreak)))
}

// OnChange implements readline.Listener, which is the only way to place the cursor.
func (f *field) OnChange([]rune, int, rune) (line []rune, cursor int, changed bool) {
	if !f.replaced {
		return nil, 0, false
	}
	f.replaced = false
	return []rune(f.before + f.after), utf8.RuneCountInString(f.before), true
}

// Do implements readline.AutoCompleter.
func (f *field) Do(line []rune, cursor int) (endings [][]rune, length int) {
	words, partial := f.complete(string(line[:cursor]), string(line[cursor:]))
	for _, word := range fitting(words) {
		endings = append(endings, []rune(report.Inert(word[len(partial):])))
	}
	return endings, utf8.RuneCountInString(partial)
}

// fitting returns as many words as the screen can list, since readline cannot scroll. It keeps the first and
// the last, and so what all have in common.
func fitting(words []string) []string {
	if len(words) < 2 {
		return words
	}
	width, height := Size()
	columns := (width - 1) / (len(slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })) + 1)
	if columns == 0 {
		return nil
	}
	if room := columns * max(height-3, 2); len(words) > room {
		return append(words[:room-1:room-1], words[len(words)-1])
	}
	return words
}
