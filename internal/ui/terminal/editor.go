package terminal

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/chzyer/readline"

	"zrepl/internal/report"
)

// indentStep is one level of indentation.
const indentStep = "  "

// EditorConfig is what an Editor needs to know of the language.
type EditorConfig struct {
	Palette report.Palette
	// Complete returns the sorted words that could replace the end of a text, and that end.
	// It is called on another goroutine than Next.
	Complete func(text string) (words []string, partial string)
	// Continuation is the prompt of an entry's further lines.
	Continuation string
	History      *History
}

// Editor reads lines from a terminal, with editing, colour, completion and history.
// Whatever is printed meanwhile appears above the line.
type Editor struct {
	EditorConfig
	input    *Input
	output   *Output
	keyboard *keyboard
	lines    *readline.Instance

	// screen is held from Begin to End, except while waiting for a key: only then can a line be redrawn safely.
	screen sync.Mutex
	// indentation is what Next filled in, until something else is typed.
	indentation atomic.Int32
}

// NewEditor returns an editor for the terminal that standard input and output are.
func NewEditor(input *Input, output *Output, config EditorConfig) (*Editor, error) {
	e := &Editor{EditorConfig: config, input: input, output: output}
	e.keyboard = &keyboard{Editor: e, insertion: make(chan string, 1)}
	var err error
	e.lines, err = readline.NewEx(&readline.Config{
		Stdin:                  e.keyboard,
		AutoComplete:           e,
		Painter:                e,
		Listener:               e,
		HistoryLimit:           historyLimit,
		HistorySearchFold:      true,
		DisableAutoSaveHistory: true,
		EOFPrompt:              "\n",
		FuncGetWidth:           func() int { width, _ := Size(); return width },
		FuncIsTerminal:         func() bool { return true },
		FuncMakeRaw:            e.enterRaw,
		FuncExitRaw:            e.suspendRaw,
	})
	if err != nil {
		return nil, err
	}
	for _, entry := range config.History.load() {
		e.recall(entry)
	}
	return e, nil
}

// Begin takes the terminal for the lines of one entry.
func (e *Editor) Begin() {
	e.screen.Lock()
	e.input.Begin()
	e.output.divert(func(lines []byte) bool {
		if !e.screen.TryLock() {
			return false
		}
		defer e.screen.Unlock()
		_, _ = e.lines.Stdout().Write(lines) // A terminal that is gone also ends the input.
		return true
	})
}

// End gives the terminal back.
func (e *Editor) End() {
	_ = e.leaveRaw() // as above
	e.output.divert(nil)
	e.input.End()
	e.screen.Unlock()
}

func (e *Editor) enterRaw() error { return e.input.mode.enterRaw(e.input.file) }

// suspendRaw leaves raw mode for Ctrl-Z alone. Between two lines the terminal would echo the rest of a paste.
func (e *Editor) suspendRaw() error {
	if e.keyboard.last != readline.CharCtrlZ {
		return nil
	}
	return e.leaveRaw()
}

func (e *Editor) leaveRaw() error { return e.input.mode.leaveRaw(e.input.file) }

func (e *Editor) show(text string) { _, _ = os.Stdout.WriteString(text) }

// Next reads a line that starts out as indent. A paste or a recalled entry gives several lines at once.
// The error is io.EOF at the end, and another after Ctrl-C.
func (e *Editor) Next(prompt, indent string) (string, error) {
	if e.input.isWaiting() {
		indent = ""
	}
	e.indentation.Store(int32(len(indent)))
	var lines []string
	for start := indent; ; prompt = e.Continuation {
		line, err := e.edit(prompt, start)
		pasted := e.keyboard.pasted
		if e.keyboard.pasted = nil; err != nil {
			return "", err
		}
		if len(pasted) == 0 {
			return strings.Join(append(lines, decodeBreaks(line)), "\n"), nil
		}
		last := len(pasted) - 1
		lines, start = append(append(lines, line), pasted[:last]...), report.Inert(pasted[last])
		for _, line := range pasted[:last] {
			e.show(e.Palette.Paint(report.Accent, e.Continuation) + e.Palette.Code(report.Inert(line)) + "\n")
		}
		if start == "" {
			return strings.Join(lines, "\n") + "\n", nil
		}
	}
}

func (e *Editor) edit(prompt, start string) (string, error) {
	e.lines.SetPrompt(e.Palette.Paint(report.Accent, prompt))
	for {
		// Readline draws the prompt before it asks for raw mode, and the terminal would act on a key typed in between.
		if err := e.enterRaw(); err != nil {
			return "", io.EOF
		}
		line, err := e.lines.ReadlineWithDefault(start)
		switch {
		case e.keyboard.exhausted:
			return "", io.EOF
		case errors.Is(err, io.EOF) && e.keyboard.last != readline.CharDelete:
			e.show("\x1b[A") // It was the Delete key on an empty line, and not Ctrl-D.
		default:
			return line, err
		}
	}
}

// Ahead is Input.Ahead, for terminals that do not mark pastes. It does not wait after a line that was typed.
func (e *Editor) Ahead(wanted func(line string) bool) (string, bool) {
	if !e.input.isWaiting() {
		return "", false
	}
	return e.input.Ahead(wanted)
}

// Remember adds an entry to the history.
func (e *Editor) Remember(entry string) error {
	entry = encodeBreaks(entry)
	e.recall(entry)
	return e.History.add(entry)
}

func (e *Editor) recall(entry string) {
	// Readline keeps no file, so it cannot fail. Saving nothing first makes it forget a line that was recalled,
	// which it would save in place of the entry.
	_ = e.lines.SaveHistory("")
	_ = e.lines.SaveHistory(entry)
}

// Paint implements readline.Painter.
func (e *Editor) Paint(line []rune, _ int) []rune { return []rune(e.Palette.Code(string(line))) }

// OnChange implements readline.Listener. It inserts pasted text, and moves a closing bracket out by one level.
func (e *Editor) OnChange(line []rune, cursor int, key rune) ([]rune, int, bool) {
	if key == 0 {
		return nil, 0, false
	}
	indentation := int(e.indentation.Swap(0))
	switch {
	case key == readline.CharBell && len(e.keyboard.insertion) > 0:
		text := []rune(report.Inert(<-e.keyboard.insertion))
		if len(line) == indentation {
			return text, len(text), true
		}
		return slices.Insert(line, cursor, text...), cursor + len(text), true
	case strings.ContainsRune(")]}", key) && indentation >= len(indentStep) && len(line) == indentation+1:
		return line[len(indentStep):], cursor - len(indentStep), true
	}
	return nil, 0, false
}

// Do implements readline.AutoCompleter. At the start of a line, Tab indents.
func (e *Editor) Do(line []rune, cursor int) (endings [][]rune, length int) {
	before := string(line[:cursor])
	if strings.TrimSpace(before) == "" {
		return [][]rune{[]rune(indentStep)}, 0
	}
	if e.Complete == nil {
		return nil, 0
	}
	words, partial := e.Complete(decodeBreaks(before))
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
