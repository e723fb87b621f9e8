package effect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

const interruptedException = "java.lang.InterruptedException"

// showCause returns the toString of a cause. Like the others here, it calls the toString of the user's values,
// so it must be called during a step.
func showCause(t *vm.Thread, c *rt.Cause) string {
	return walkable(t, c).Format(func(leaf *rt.Cause) string { return t.Show(leaf.Value) + "," + showTrace(t, leaf.Trace) })
}

// showExit returns the toString of an exit.
func showExit(t *vm.Thread, exit *rt.Exit) string {
	if cause := exit.Cause(); cause != nil {
		return "Failure(" + showCause(t, cause) + ")"
	}
	return "Success(" + t.Show(exit.Result()) + ")"
}

// prettyPrint returns the report of a cause: its paths, with those that start with a defect first and those
// that start with an interrupt last.
func prettyPrint(t *vm.Thread, c *rt.Cause) string {
	var paths [][]*rt.Cause
	for _, path := range walkable(t, c).Paths(leafKeys(t)) {
		paths = append(paths, path.Leaves())
	}
	rank := [...]int{rt.CauseDie: 0, rt.CauseFail: 1, rt.CauseInterrupt: 2}
	slices.SortStableFunc(paths, func(a, b []*rt.Cause) int { return cmp.Compare(rank[a[0].Kind], rank[b[0].Kind]) })

	var report strings.Builder
	for _, path := range paths {
		for depth, entry := range reportEntries(t, path) {
			indent := strings.Repeat("\t", depth)
			if report.WriteString(indent); depth > 0 {
				report.WriteString("Suppressed: ")
			}
			fmt.Fprintf(&report, "%s: %s\n", entry.class, t.Show(entry.message))
			for _, frame := range entry.frames {
				fmt.Fprintf(&report, "%s\tat %s\n", indent, frame)
			}
			t.Afford(report.Len())
		}
	}
	return report.String()
}

// reportEntry is an error, a defect or an interrupt in the form of an exception.
type reportEntry struct {
	class   string
	message Value
	trace   rt.Trace
	frames  []string
}

func reportEntries(t *vm.Thread, leaves []*rt.Cause) (entries []reportEntry) {
	for _, leaf := range leaves {
		entry := reportEntry{trace: leaf.Trace, frames: traceFrames(t, leaf.Trace)}
		switch {
		case leaf.Kind == rt.CauseInterrupt:
			entry.class = interruptedException
			entry.message = vm.String(fmt.Sprintf("Interrupted by thread %q", asFiberID(t, leaf.Value).ThreadName()))
		case t.IsInstance(leaf.Value, "java.lang.Throwable"):
			entries = append(entries, throwableEntries(t, leaf.Value, entry)...)
			continue
		case !leaf.Value.IsNull():
			entry.class, entry.message = core.ClassName(t, leaf.Value), vm.String(t.Show(leaf.Value))
		}
		entries = append(entries, entry)
	}
	return entries
}

// throwableEntries describes a throwable and its own causes. The first one's stack goes on with the leaf's.
func throwableEntries(t *vm.Thread, throwable Value, leaf reportEntry) (entries []reportEntry) {
	for seen := map[Value]bool{}; !throwable.IsNull() && !seen[throwable]; throwable = t.Invoke(throwable, "getCause") {
		seen[throwable] = true
		var frames []string
		for _, frame := range t.Items(t.Invoke(throwable, "getStackTrace")) {
			frames = append(frames, t.Show(frame))
		}
		frames, leaf.frames = slices.Compact(append(frames, leaf.frames...)), nil
		entries = append(entries, reportEntry{core.ClassName(t, throwable), t.Invoke(throwable, "getMessage"), leaf.trace, frames})
	}
	return entries
}

func unify(t *vm.Thread, c *rt.Cause) Value {
	var unified []Value
	for _, entry := range reportEntries(t, c.Leaves()) {
		unified = append(unified, t.Static("zio.Cause.Unified",
			rt.Of(tracedFiber(entry.trace)), vm.String(entry.class), entry.message, chunkOfPositions(t, entry.frames)))
	}
	return collection.List(unified)
}

func squash(t *vm.Thread, c, toThrowable Value) Value {
	cause := asCause(t, c)
	switch leaf := cause.Principal(); {
	case leaf == nil:
		return t.Static(interruptedException, Value{})
	case leaf.Kind == rt.CauseFail:
		return t.Apply(toThrowable, leaf.Value)
	case leaf.Kind == rt.CauseDie:
		return leaf.Value
	}
	everyone := rt.NoFiber
	for _, id := range cause.Values(rt.CauseInterrupt) {
		everyone = everyone.Combine(asFiberID(t, id))
	}
	var numbers []string
	for _, single := range everyone.Singles() {
		numbers = append(numbers, fmt.Sprint("#", single.Number))
	}
	return t.Static(interruptedException, vm.String("Interrupted by fibers: "+strings.Join(numbers, ", ")))
}
