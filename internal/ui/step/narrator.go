package step

import (
	"fmt"
	"strings"

	"zrepl/internal/explain"
	"zrepl/internal/report"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// narrator puts what fibers do into words.
type narrator struct {
	explain.Words
	began rt.Site // where the current step did
	// count is how many things have been worth a pause, told or not.
	count int
	// lines is what has yet to be shown. Past maxLines they are only counted.
	lines   []line
	dropped int
	// outputOnly leaves out all but what is printed.
	outputOnly bool
}

type line struct {
	text    string
	role    report.Role
	printed bool
	open    bool // printed, and not ended by a line break
}

const maxLines = 10_000

// Observe implements rt.Observer.
func (n *narrator) Observe(event rt.Event) {
	if event.Kind == rt.Printed {
		n.print(event.Text)
	} else if !n.outputOnly {
		n.narrate(&event)
	}
}

func (n *narrator) narrate(event *rt.Event) {
	switch f := event.Fiber; event.Kind {
	case rt.Read, rt.Wrote:
		if _, isRef := event.Object.(*rt.Ref); isRef || event.Declared != 0 {
			n.count++
		}
	case rt.Forked:
		n.tell(report.Faint, "%s forks %s", name(f), n.title(event.Other))
	case rt.Woken:
		if _, isTimer := event.Object.(*rt.Timer); isTimer {
			n.tell(report.Faint, "%s wakes at %v", name(f), explain.Duration(f.Scheduler().LogicalTime()))
		} else if event.Other != nil {
			n.tell(report.Faint, "%s wakes %s", name(event.Other), name(f))
		}
	case rt.InterruptRequested:
		if event.Other == f {
			n.tell(report.Doubtful, "%s is sent an interrupt", name(f))
		} else if !event.Other.IsDone() {
			n.tell(report.Doubtful, "%s sends an interrupt to %s", name(f), name(event.Other))
		}
	case rt.InterruptDeferred:
		n.tell(report.Doubtful, "%s sees the interrupt, but is uninterruptible", name(f))
	case rt.InterruptDelivered:
		n.tell(report.Bad, "%s is interrupted%s", name(f), n.at(n.began))
	case rt.HandlerSkipped:
		n.tell(report.Doubtful, "%s skips a handler%s, because it is interrupted", name(f), n.at(f.Site()))
	case rt.FinalizerStarted:
		n.tell(report.Faint, "%s starts a finalizer%s", name(f), n.at(f.Site()))
	case rt.Ended:
		if f.ID().Number != rt.MainFiber {
			n.tell(report.Faint, "%s %s", name(f), ending(f.Exit().Cause()))
		}
	}
}

func ending(cause *rt.Cause) string {
	switch {
	case cause == nil:
		return "succeeds"
	case cause.IsInterruptedOnly():
		return "ends, interrupted"
	}
	return "fails"
}

func name(f *rt.Fiber) string { return fmt.Sprint("fiber ", f.ID().Number) }

// title is name with what a hidden fiber is for.
func (n *narrator) title(f *rt.Fiber) string {
	role := n.Role(f)
	if f.ID().Number == rt.MainFiber {
		role = "main"
	}
	if role == "" {
		return name(f)
	}
	return name(f) + " (" + role + ")"
}

func (n *narrator) tell(role report.Role, format string, args ...any) {
	n.count++
	told := line{text: fmt.Sprintf(format, args...), role: role}
	if last := len(n.lines) - 1; last < 0 || n.lines[last] != told {
		n.add(told)
	}
}

func (n *narrator) print(text string) {
	n.count++
	for part := range strings.Lines(text) {
		part, ended := strings.CutSuffix(part, "\n")
		if last := len(n.lines) - 1; last >= 0 && n.lines[last].open && len(n.lines[last].text) < maxLines {
			n.lines[last].text, n.lines[last].open = n.lines[last].text+part, !ended
		} else {
			n.add(line{text: part, printed: true, open: !ended})
		}
	}
}

func (n *narrator) add(l line) {
	if len(n.lines) == maxLines {
		n.dropped++
		return
	}
	n.lines = append(n.lines, l)
}

// take returns the lines that have yet to be shown.
func (n *narrator) take() []line {
	lines := n.lines
	if n.dropped > 0 {
		lines = append(lines, line{text: fmt.Sprintf("and %d more lines", n.dropped), role: report.Faint})
	}
	n.lines, n.dropped = nil, 0
	return lines
}

// lineOf returns the whole line of a site, or the zero Span.
func (n *narrator) lineOf(site rt.Site) source.Span {
	origin, placed := n.Sites.Origin(site)
	if !placed {
		return source.Span{}
	}
	number, _ := origin.Span.Position()
	return origin.Span.File.Line(number)
}

func (n *narrator) at(site rt.Site) string {
	if site == 0 {
		return ""
	}
	return " at " + n.Place(site)
}
