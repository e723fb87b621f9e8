package repl

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"zrepl/internal/session"
	"zrepl/lang/source"
)

// The prompts of an entry's first line and of its further lines.
const (
	Prompt       = "z> "
	Continuation = " | "
)

// Lines is where entries come from. Its methods are called on another goroutine than Read.
type Lines interface {
	// Begin and End surround the reading of one entry. At other times the input is the program's.
	Begin()
	End()
	// Next returns a line that starts out as indent, or several lines that belong together.
	// The error is io.EOF at the end. Any other error discards the entry.
	Next(prompt, indent string) (string, error)
	// Ahead returns the first wanted line among those that have already come, and leaves it unread.
	Ahead(wanted func(line string) bool) (string, bool)
}

// historian is a Lines that keeps entries for later.
type historian interface{ Remember(entry string) error }

// reviser is a Lines in which the user can go back to an entry's earlier lines.
type reviser interface {
	// Revised returns the lines before those that Next has just given, if they may have changed.
	Revised() (earlier []string, ok bool)
}

// pipeGrace keeps fibers still while piped input flows, so that what they print does not depend on its speed.
const pipeGrace = 200 * time.Millisecond

// Read evaluates entries until their end or :quit. Fibers go on running while it waits for one.
func (r *REPL) Read(lines Lines) {
	for r.lines = lines; !r.left; {
		var entry string
		var err error
		grace, prompts := pipeGrace, r.prompts()
		if r.Interactive {
			grace = 0
			r.out.finishLine()
		}
		outcome := r.Session().Idle(grace, func() { entry, err = readEntry(lines, r.Interactive, prompts) })
		if r.conclude(outcome); outcome.End == session.Exited || errors.Is(err, io.EOF) {
			return
		}
		if history, ok := lines.(historian); ok && strings.TrimSpace(entry) != "" {
			if err := history.Remember(entry); err != nil {
				r.diagnose(&source.Diagnostic{Severity: source.Warning, Message: fmt.Sprintf("history is not being saved: %v", err)})
			}
		}
		r.Enter(entry)
	}
}

func readEntry(lines Lines, typed bool, prompts prompts) (string, error) {
	lines.Begin()
	defer lines.End()
	entry := draft{prompts: prompts}
	for prompt := Prompt; ; prompt = Continuation {
		text, err := lines.Next(prompt, entry.indent)
		switch {
		case errors.Is(err, io.EOF) && prompt == Continuation:
			if typed {
				return "", nil
			}
			return entry.text.String(), nil
		case err != nil:
			return "", err
		}
		if editor, ok := lines.(reviser); ok {
			if earlier, isRevised := editor.Revised(); isRevised {
				entry = draft{prompts: prompts}
				for _, line := range earlier {
					entry.add(line)
				}
			}
		}
		entry.add(text)
		if entry.isOneLiner() {
			return entry.text.String(), nil
		}
		next, sentTogether := lines.Ahead(isCode)
		if sentTogether && entry.isContinuedBy(next) {
			continue
		}
		if !entry.wantsMore(typed && !sentTogether) {
			return entry.text.String(), nil
		}
	}
}
