package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"zrepl/internal/report"
	"zrepl/lang/eval/ir"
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
	return fmt.Sprintf(", dropping %s", strings.Join(parts, " and "))
}
