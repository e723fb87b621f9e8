package step

import (
	"fmt"
	"strings"

	"zrepl/internal/explain"
	"zrepl/internal/report"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// narrator keeps the lines that tell what fibers do, until they are shown.
type narrator struct {
	explain.Narrator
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
	_, isRef := event.Object.(*rt.Ref)
	if sentence := n.Narrate(event); sentence != "" {
		n.tell(roleOf(event.Kind), "%s", sentence)
	} else if (event.Kind == rt.Read || event.Kind == rt.Wrote) && (isRef || event.Declared > 0) {
		n.count++
	}
}

func roleOf(kind rt.EventKind) report.Role {
	switch kind {
	case rt.InterruptDelivered:
		return report.Bad
	case rt.InterruptRequested, rt.InterruptDeferred, rt.HandlerSkipped:
		return report.Doubtful
	}
	return report.Faint
}

func name(f *rt.Fiber) string { return fmt.Sprint("fiber ", f.ID().Number) }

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
