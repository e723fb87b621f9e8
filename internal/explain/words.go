// Package explain tells people what a program's fibers are doing, and why. It only reads their state.
package explain

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Words puts fibers, regions, waits and interrupts into the phrases that all reports share.
type Words struct{ Sites *ir.Sites }

// Remark returns a diagnostic that is no error and has no place.
func Remark(message string) *source.Diagnostic {
	return &source.Diagnostic{Severity: source.Remark, Message: message}
}

// Name is what a sentence calls the fiber with a number.
func Name(number int32) string {
	if number == rt.MainFiber {
		return "the main fiber"
	}
	return fmt.Sprintf("fiber %d", number)
}

func nameOf(f *rt.Fiber) string { return Name(f.ID().Number) }

// Sentence gives a clause a capital and a full stop.
func Sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

// Duration writes a time as briefly as a program could.
func Duration(d time.Duration) string {
	text := d.String()
	if d%time.Minute == 0 && d != 0 {
		text = strings.TrimSuffix(text, "0s")
		if d%time.Hour == 0 {
			text = strings.TrimSuffix(text, "0m")
		}
	}
	return text
}

// Span returns the place of a site, which is zero outside the user's program.
func (w Words) Span(site rt.Site) source.Span {
	origin, _ := w.Sites.Origin(site)
	return origin.Span
}

// Operator returns the name that is called at a site, or nothing.
func (w Words) Operator(site rt.Site) string {
	origin, _ := w.Sites.Origin(site)
	return origin.Operator
}

// Quoted returns the operator at a site, as code.
func (w Words) Quoted(site rt.Site) string {
	if operator := w.Operator(site); operator != "" {
		return "`" + operator + "`"
	}
	return "an operator"
}

// FileName returns what tells a file from the others of its program. That is nothing if it is the only one, or if it
// is no real file, as an entry at the prompt is not.
func (w Words) FileName(file *source.File) (name string) {
	if file == nil || strings.HasPrefix(file.Name, "<") {
		return ""
	}
	for other := range w.Sites.Files() {
		switch {
		case other.Name == file.Name:
		case filepath.Base(other.Name) == filepath.Base(file.Name):
			return source.Visible(file.Name)
		default:
			name = filepath.Base(file.Name)
		}
	}
	return source.Visible(name)
}

// Line returns "7" for a span, or "pool.z:7" if its file has a FileName, or nothing if it has no place.
func (w Words) Line(span source.Span) string {
	line, _ := span.Position()
	if name := w.FileName(span.File); name != "" {
		return fmt.Sprintf("%s:%d", name, line)
	} else if line > 0 {
		return strconv.Itoa(line)
	}
	return ""
}

// OnLine returns " on line 7" or " on line 7 of pool.z", or nothing for a site that has no place.
func (w Words) OnLine(site rt.Site) string {
	span := w.Span(site)
	line, _ := span.Position()
	if name := w.FileName(span.File); name != "" {
		return fmt.Sprintf(" on line %d of %s", line, name)
	} else if line > 0 {
		return fmt.Sprintf(" on line %d", line)
	}
	return ""
}

// Place returns "`fork` on line 7", or "line 7" for a site that is no call.
func (w Words) Place(site rt.Site) string {
	if w.Operator(site) == "" {
		return strings.TrimPrefix(w.OnLine(site), " on ")
	}
	return w.Quoted(site) + w.OnLine(site)
}

// Role says what a hidden fiber is for, as in "the timer of `timeout`". It is empty for one that the program forked.
func (w Words) Role(f *rt.Fiber) string {
	operator := w.Quoted(f.ID().Site)
	switch f.Role() {
	case rt.RoleBranch:
		if rival := f.Rival(); rival != nil && rival.Role() == rt.RoleTimer || strings.HasPrefix(operator, "`timeout") {
			return "the effect under " + operator
		}
		return "a branch of " + operator
	case rt.RoleTimer:
		return "the timer of " + operator
	case rt.RoleWatcher:
		return "a watcher of " + operator
	case rt.RoleMemo:
		return "the run of a memoized effect"
	case rt.RoleWorker:
		return "a worker of " + operator
	case rt.RoleThread:
		return "a thread of " + operator
	case rt.RoleTest:
		return "a test"
	case rt.RoleWatchdog:
		return "the test's time limit"
	}
	return ""
}

// Introduce names a fiber for the first time.
func (w Words) Introduce(f *rt.Fiber) string {
	if role := w.Role(f); role != "" {
		return fmt.Sprintf("%s (%s)", nameOf(f), role)
	}
	if line := w.OnLine(f.ID().Site); line != "" && f.ID().Number != rt.MainFiber {
		return fmt.Sprintf("%s (forked%s)", nameOf(f), line)
	}
	return nameOf(f)
}

// Reason says why an interrupt was made, as a clause about the fiber that it stops.
func (w Words) Reason(interrupt *rt.Cause) string {
	trace := interrupt.Trace
	sender, operator := Name(trace.Fiber), w.Quoted(trace.Site)
	switch trace.Reason {
	case rt.ReasonSelf:
		if by, _ := interrupt.Value.Ref().(*rt.FiberID); by != nil && by.Number > 0 && by.Number != trace.Fiber {
			return "a promise or `interruptAs` gave an interrupt in the name of " + Name(by.Number)
		}
		return sender + " interrupted itself"
	case rt.ReasonQueueShutDown:
		return "a queue was shut down"
	case rt.ReasonAsked:
		return sender + " called " + operator
	case rt.ReasonParentInterrupted:
		return "its parent, " + sender + ", was interrupted"
	case rt.ReasonParentEnded:
		return "its parent, " + sender + ", came to its end"
	case rt.ReasonTimedOut:
		return operator + " ran out of time"
	case rt.ReasonTimerUnneeded:
		return "the effect under " + operator + " ended in time"
	case rt.ReasonLostRace:
		return "it lost " + operator
	case rt.ReasonSiblingFailed:
		return "a sibling in " + operator + " failed"
	case rt.ReasonCallerInterrupted:
		return "the caller of " + operator + " was interrupted"
	case rt.ReasonScopeClosed:
		return "its scope closed"
	case rt.ReasonApplicationEnded:
		return "the program is exiting"
	case rt.ReasonShutDown:
		return "a stop came from outside, as with Ctrl-C"
	}
	return "the program made this cause itself"
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
