// Package repl is the prompt: it gathers lines into entries, runs them in a session, and prints their results.
// It does not know whether the lines come from a terminal.
package repl

import (
	"cmp"
	"fmt"
	"strings"
	"sync/atomic"

	"zrepl/internal/explore"
	"zrepl/internal/report"
	"zrepl/internal/session"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Config sets up a prompt. Results go to the World's Out, and explanations to its Err.
type Config struct {
	session.Options
	OutPalette, ErrPalette report.Palette
	// Interactive says that a person is typing: huge values are shortened, and a failed entry leaves the exit status alone.
	Interactive bool
	// ShowTypes puts the type of each result after it.
	ShowTypes bool
	// Edit lets the user change a file. It may be nil.
	Edit func(path string) error
	// ShowProgress returns a function that shows how far a search is, and one to call when it is over. It may be nil.
	ShowProgress func() (show func(explore.Progress), done func())
}

// REPL is a prompt.
type REPL struct {
	Config
	current atomic.Pointer[session.Session]
	out     *lineWriter
	status  int // of the first entry that did not succeed
	left    bool
	lines   Lines                // while Read is going on
	tool    atomic.Pointer[tool] // while one is running
	// interrupted drops what is left of a transcript.
	interrupted atomic.Bool
	past
}

// past is what :reset forgets.
type past struct {
	entries   int
	lastEntry string
	lastCause *rt.Cause
	lastValue string // the text of the last result, in full
	loaded    []string
	explored  exploration
	script
}

// New returns a prompt with an empty session. Close it when done.
func New(config Config) *REPL {
	r := &REPL{Config: config, out: &lineWriter{to: config.World.Out}}
	outside := *config.World
	outside.Out = r.out
	r.World, r.Notify = &outside, r.diagnose
	r.current.Store(session.New(r.Options))
	return r
}

// Session returns the current session. Any goroutine may call it.
func (r *REPL) Session() *session.Session { return r.current.Load() }

// Greet prints the banner.
func (r *REPL) Greet() {
	r.println(r.OutPalette.Paint(report.Strong, "zrepl") + ": Scala with ZIO built in. :help lists the commands, and Ctrl-D leaves.")
	r.println("Try " + r.OutPalette.Code(`never.onInterrupt(debug("closing")).timeout(1s)`))
}

// Enter evaluates one entry: source text, a command, or a transcript of several.
func (r *REPL) Enter(text string) {
	entries := r.prompts().entries(text)
	if entries == nil {
		entries = []string{text}
	}
	r.interrupted.Store(false)
	for _, entry := range entries {
		if !r.interrupted.Load() {
			r.enter(entry)
		}
	}
}

func (r *REPL) enter(text string) {
	trimmed := strings.TrimSpace(strings.TrimPrefix(text, source.BOM))
	switch {
	case r.left || trimmed == "":
	case isCommand(trimmed):
		if err := r.command(trimmed); err != nil {
			r.diagnose(asDiagnostic(err))
			r.failWith(session.StatusRefused)
		}
	case startsWithDot(trimmed) && r.lastStatement != "":
		r.enterSource(r.reopen() + "\n  " + trimmed)
	default:
		r.enterSource(text)
	}
}

func (r *REPL) enterSource(text string) {
	r.lastEntry = text
	r.evaluate(r.newEntry(text))
}

// newEntry names the text of an entry, for diagnostics.
func (r *REPL) newEntry(text string) *source.File {
	r.entries++
	return source.NewFile(fmt.Sprintf("<entry %d>", r.entries), text)
}

func (r *REPL) evaluate(files ...*source.File) { r.conclude(r.run(files...)) }

// run enters files, and prints their results.
func (r *REPL) run(files ...*source.File) session.Outcome {
	return r.Session().Enter(files, func(result session.Result) {
		r.record(result)
		for _, shown := range result.Shown {
			r.printValue(shown)
		}
	})
}

func (r *REPL) conclude(outcome session.Outcome) {
	r.diagnose(outcome.Diagnostics...)
	r.lastCause = cmp.Or(outcome.Cause, r.lastCause)
	if outcome.End == session.Exited {
		r.status, r.left = outcome.Status, true
	}
	r.failWith(outcome.Status)
}

func (r *REPL) failWith(status int) {
	if !r.Interactive {
		r.status = cmp.Or(r.status, status)
	}
}

// Close interrupts the live fibers, waits for their finalizers, and returns the exit status.
func (r *REPL) Close() int {
	r.conclude(r.Session().Leave())
	return r.status
}
