package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"zrepl/internal/report"
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Cause draws a cause as a tree, given how to show an error, and says what `catchAll` and `squash` would keep of it.
func Cause(cause *rt.Cause, sites *ir.Sites, show func(rt.Value) string, palette report.Palette) string {
	d := causeDrawing{Words: Words{sites}, show: show}
	d.draw(cause, 0)
	return Tree(d.branches, palette) + "\n\n" + Tree(d.losses(cause), palette)
}

type causeDrawing struct {
	Words
	show     func(rt.Value) string
	branches []Branch
	drawn    []*rt.Cause
}

func (d *causeDrawing) draw(c *rt.Cause, depth int) {
	if c == nil || len(d.branches) > maxTreeLines {
		return
	}
	b := Branch{Depth: depth}
	switch {
	case len(d.branches) == maxTreeLines:
		b.Text = "and more"
	case slices.Contains(d.drawn, c):
		b.Text, b.Role = d.label(c)+", the same one again", report.Faint
	case c.IsLeaf():
		b.Text, b.Role, b.Notes = d.label(c), report.Bad, d.origin(c)
		d.drawn = append(d.drawn, c)
	default:
		b.Text = map[rt.CauseKind]string{
			rt.CauseEmpty: "Empty", rt.CauseThen: "Then: one after the other", rt.CauseBoth: "Both: side by side", rt.CauseStackless: "Stackless",
		}[c.Kind]
	}
	d.branches = append(d.branches, b)
	d.draw(c.Left(), depth+1)
	d.draw(c.Right(), depth+1)
}

func (d *causeDrawing) label(leaf *rt.Cause) string {
	const maxLength = 200
	switch leaf.Kind {
	case rt.CauseFail:
		return "Fail(" + Clip(d.show(leaf.Value), maxLength) + ")"
	case rt.CauseDie:
		return "Die(" + Clip(d.show(leaf.Value), maxLength) + ")"
	}
	return "Interrupt(" + d.show(leaf.Value) + ")"
}

func (d *causeDrawing) origin(leaf *rt.Cause) []string {
	switch trace := leaf.Trace; {
	case leaf.Kind == rt.CauseInterrupt:
		return []string{"because " + d.Reason(leaf) + strings.Replace(d.at(trace.Site), " at", ", at", 1)}
	case trace.Fiber != 0:
		return []string{"in " + Name(trace.Fiber) + d.at(trace.Site)}
	}
	return nil
}

func (d *causeDrawing) losses(cause *rt.Cause) []Branch {
	leaves := Leaves(cause)
	catchAll, squash := "`catchAll` would not run: there is no typed error", "`squash` would give a bare InterruptedException"
	if kept := cause.Principal(); kept != nil {
		rest := dropped(leaves, kept)
		squash = "`squash` would keep " + d.label(kept) + rest
		switch kept.Kind {
		case rt.CauseFail:
			catchAll = "`catchAll` would get " + d.label(kept) + rest
		case rt.CauseInterrupt:
			squash = "`squash` would give an InterruptedException" + dropped(slices.DeleteFunc(leaves, isInterrupt), nil)
		}
	}
	return []Branch{{Text: catchAll, Role: report.Doubtful}, {Text: squash, Role: report.Doubtful}}
}

func isInterrupt(leaf *rt.Cause) bool { return leaf.Kind == rt.CauseInterrupt }

// Dropped says what a typed handler loses of a cause, as in ", dropping 1 defect". It is empty if that is nothing.
func Dropped(cause *rt.Cause) string { return dropped(Leaves(cause), cause.First(rt.CauseFail)) }

func dropped(leaves []*rt.Cause, kept *rt.Cause) string {
	counts := map[rt.CauseKind]int{}
	for _, leaf := range leaves {
		if leaf != kept {
			counts[leaf.Kind]++
		}
	}
	var parts []string
	for i, noun := range []string{"other error", "defect", "interrupt"} {
		if count := counts[rt.CauseFail+rt.CauseKind(i)]; count > 0 {
			parts = append(parts, english.Plural(count, noun, ""))
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return ", dropping " + strings.Join(parts, " and ")
}

// maxNodes is how much of a cause is read. Sharing can make a small one a vast tree.
const maxNodes = 200

// Leaves returns the errors, defects and interrupts of a cause, or the first of them if it is very large.
func Leaves(cause *rt.Cause) (leaves []*rt.Cause) {
	left := maxNodes
	var visit func(*rt.Cause)
	visit = func(c *rt.Cause) {
		if c == nil || left == 0 {
			return
		}
		if c.IsLeaf() && !slices.Contains(leaves, c) {
			leaves = append(leaves, c)
		}
		left--
		visit(c.Left())
		visit(c.Right())
	}
	visit(cause)
	return leaves
}

// Foremost returns the first error among some leaves, or else the first defect, or else the first interrupt.
func Foremost(leaves []*rt.Cause) *rt.Cause {
	return slices.MinFunc(leaves, func(a, b *rt.Cause) int { return cmp.Compare(a.Kind, b.Kind) })
}

// Fate says how a cause ends a fiber, as in `failed with "boom"`. A failure counts for more than an interrupt.
func (w Words) Fate(t *vm.Thread, cause *rt.Cause) string {
	leaves := Leaves(cause)
	if len(leaves) == 0 {
		return "failed with an empty cause"
	}
	switch leaf := Foremost(leaves); leaf.Kind {
	case rt.CauseFail:
		return "failed with " + Glimpse(t, leaf.Value)
	case rt.CauseDie:
		return "died of " + Glimpse(t, leaf.Value)
	default:
		return "was interrupted: " + w.Reason(leaf)
	}
}

// End says how a fiber ended without a success. An interrupt that it only passed on is not said to be its own.
func (w Words) End(t *vm.Thread, f *rt.Fiber) string {
	cause := f.Exit().Cause()
	switch leaves := Leaves(cause); {
	case wasInterrupted(f):
		return "was interrupted: " + w.Reason(f.FirstSignal())
	case len(leaves) > 0 && isInterrupt(Foremost(leaves)) && leaves[0].Trace.Reason > rt.ReasonQueueShutDown:
		return "failed with the interrupt of a fiber that it waited for"
	}
	return w.Fate(t, cause)
}

// wasInterrupted reports whether a fiber that is done was stopped by an interrupt that was sent to it.
func wasInterrupted(f *rt.Fiber) bool {
	return f.FirstSignal() != nil && f.Exit().Cause().IsInterruptedOnly()
}

// placeOfEnd returns where a fiber that is done failed or, if it was interrupted, where it was forked.
func (w Words) placeOfEnd(f *rt.Fiber) source.Span {
	if leaves := Leaves(f.Exit().Cause()); len(leaves) > 0 && !isInterrupt(Foremost(leaves)) && Foremost(leaves).Trace.Site != 0 {
		return w.Span(Foremost(leaves).Trace.Site)
	}
	return w.Span(f.ID().Site)
}
