package terminal

import (
	"io"
	"strings"
	"sync"
	"time"

	"github.com/chzyer/readline"

	"zrepl/internal/report"
)

const (
	// indentStep is one level of indentation.
	indentStep = "  "
	// longLine is the length from which it costs too much to draw a line for each piece of it that arrives.
	longLine = 200
)

// EditorConfig is what an Editor needs to know of the language. Its functions are given the entry on either side of
// the cursor, and may be called on another goroutine than Next.
type EditorConfig struct {
	Palette report.Palette
	// Complete returns the sorted words that could replace the end of what is before the cursor, and that end.
	Complete func(before, after string) (words []string, partial string)
	// Signatures returns those of the method whose argument is due at the cursor, if one is.
	Signatures func(before, after string) []string
	// Continuation is the prompt of an entry's further lines.
	Continuation string
	History      *History
}

// Editor reads an entry's lines from a terminal, with editing, colour, completion and history.
// Whatever is printed meanwhile appears above the entry.
type Editor struct {
	EditorConfig
	input  *Input
	output *Output
	field  *field
	recall recall

	// screen is held from Begin to End, except while waiting for a key: only then can the entry be redrawn safely.
	screen sync.Mutex
	prompt string // of the first line
	buffer
	view
	given   int  // lines that Next has returned
	revised bool // those may have changed since
	// indented says that the line holds only the indentation that Next filled in.
	indented bool
}

// NewEditor returns an editor for the terminal that standard input and output are.
func NewEditor(input *Input, output *Output, config EditorConfig) (e *Editor, err error) {
	e = &Editor{EditorConfig: config, input: input, output: output}
	complete := func(before, after string) ([]string, string) { return e.Complete(e.around(before, after)) }
	if e.field, err = newField(config.Palette, complete, e.enterRaw, e.leaveRaw); err != nil {
		return nil, err
	}
	for _, entry := range config.History.load() {
		e.offer(entry)
	}
	return e, nil
}

// Begin takes the terminal for the lines of one entry.
func (e *Editor) Begin() {
	e.screen.Lock()
	e.input.Begin()
	e.output.divert(e.printAbove)
	e.buffer, e.view = buffer{}, view{}
	e.recall.rewind()
}

// End gives the terminal back. Between two lines it would echo the rest of a paste.
func (e *Editor) End() {
	_ = e.leaveRaw() // A terminal that is gone also ends the input.
	e.output.divert(nil)
	e.input.End()
	e.screen.Unlock()
}

func (e *Editor) enterRaw() error { return e.input.mode.enterRaw(e.input.file) }
func (e *Editor) leaveRaw() error { return e.input.mode.leaveRaw(e.input.file) }

// Next reads a line that starts out as indent. A paste or a recalled entry gives several lines at once.
// The error is io.EOF at the end, and another after Ctrl-C.
func (e *Editor) Next(prompt, indent string) (string, error) {
	if e.enterRaw() != nil {
		return "", io.EOF
	}
	if e.input.isWaiting(0) {
		indent = ""
	}
	if e.given = len(e.lines); e.given == 0 {
		e.prompt = prompt
	}
	e.lines, e.revised, e.indented = append(e.lines, indent), false, true
	e.moveToEndOf(e.given)
	for {
		next, err := e.awaitKey()
		if err != nil {
			e.closeMenu()
			e.finish("")
			return "", err
		}
		if e.browse(next) {
			continue
		}
		switch isEmpty := e.row == e.given && e.isInLast() && e.lines[e.row] == ""; {
		case next.code == readline.CharInterrupt:
			e.finish("^C")
			return "", errDiscarded
		case next.code == readline.CharDelete && isEmpty:
			e.finish("")
			return "", io.EOF
		case next.code == readline.CharEnter:
			return e.submit(), nil
		case next.code == keyPaste && strings.HasSuffix(next.text, "\n") && e.isInLast() && e.after() == "":
			e.edit(key{keyPaste, strings.TrimSuffix(next.text, "\n")})
			return e.submit() + "\n", nil
		}
		e.edit(next)
	}
}

// awaitKey draws nothing while keys are still coming, so the output for a paste grows only with its length.
func (e *Editor) awaitKey() (key, error) {
	var patience time.Duration
	if length := len(e.lines[e.row]); length > longLine && !e.isCurrent {
		patience = burstGap * time.Duration(min(1+length/(10*longLine), 10))
	}
	if !e.input.isWaiting(patience) {
		e.draw()
	}
	e.screen.Unlock()
	defer e.screen.Lock()
	return e.input.key()
}

// submit returns the lines that have not been given yet, wherever the cursor is.
func (e *Editor) submit() string {
	if last := len(e.lines) - 1; e.row < last && strings.TrimSpace(e.lines[last]) == "" {
		e.lines = e.lines[:last] // The user has left it, and so does not mean it to end a block.
	}
	e.finish("")
	e.given = min(e.given, len(e.lines)-1)
	return strings.Join(e.lines[e.given:], "\n")
}

// Revised returns the lines before those that Next has just given, if the user has gone back to them.
func (e *Editor) Revised() (earlier []string, ok bool) { return e.lines[:e.given], e.revised }

// Ahead is Input.Ahead, for terminals that do not mark pastes. It does not wait after a line that was typed.
func (e *Editor) Ahead(wanted func(line string) bool) (string, bool) {
	if !e.input.isWaiting(0) {
		return "", false
	}
	return e.input.Ahead(wanted)
}

// Remember adds an entry to the history.
func (e *Editor) Remember(entry string) error {
	e.offer(tidy(entry))
	return e.History.add(entry)
}

func (e *Editor) offer(entry string) {
	e.recall.add(entry)
	e.field.remember(entry)
}
