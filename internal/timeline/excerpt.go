package timeline

import (
	"slices"
	"strings"

	"zrepl/internal/session"
	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Excerpt cuts the timeline down to the part of a test that went wrong. That starts after the last line that the
// main fiber printed with a prefix, and ends before a failure is logged. Only rows in the given file keep their places.
func (t *Timeline) Excerpt(prefix string, file *source.File) {
	main := t.lanes[0]
	start := 1 + t.lastEntry(func(e *entry) bool {
		return e.lane == main && e.mark == printed && strings.HasPrefix(e.text, "prints: "+prefix)
	})
	end := 1 + t.lastEntry(func(e *entry) bool { return e.lane == main && e.mark == failed && !e.last })
	if t.Outcome.End != session.Failure || end <= start {
		end = len(t.entries)
	} else if _, complains := Complaint(t.Outcome.Cause); complains {
		end, main.fate = max(start+1, end-1), "failed" // The caller tells the complaint in full.
	}
	t.entries = t.entries[start:end]
	involved := map[*lane]bool{main: true}
	for i := range t.entries {
		e := &t.entries[i]
		addAncestors(involved, e, func(l *lane) *lane { return l.parent })
		if t.span(e).File != file {
			e.site = 0
		}
	}
	t.lanes = slices.DeleteFunc(t.lanes, func(l *lane) bool { return !involved[l] })
}

// Complaint returns the error in the cause of a test, if that is a String.
func Complaint(cause *rt.Cause) (text string, ok bool) {
	if !cause.Has(rt.CauseFail) {
		return "", false
	}
	return vm.AsString(cause.First(rt.CauseFail).Value)
}

// lastEntry returns -1 if none is wanted.
func (t *Timeline) lastEntry(wanted func(*entry) bool) int {
	index := len(t.entries) - 1
	for index >= 0 && !wanted(&t.entries[index]) {
		index--
	}
	return index
}
