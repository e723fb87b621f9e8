package timeline

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"zrepl/internal/explain"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// This much of a printed line is kept, and this many lines of one piece of output are drawn.
const (
	maxLineLength = 300
	linesAtOnce   = 4
)

func (r *recorder) fork(f, child *rt.Fiber) {
	l, born := r.laneOf(f), r.laneOf(child)
	born.started, born.forker, born.parent, born.firstRegion = false, l, l, born.region
	e := entry{mark: forked, other: born, site: f.Site(), text: "forks " + born.name()}
	switch operator := r.words.Operator(born.site); {
	case born.role != rt.RoleWritten:
		e.detail = "The program did not write this fork: the operator does its work on hidden fibers."
	case operator == "forkScoped" || operator == "forkIn":
		born.about, e.detail = "owned by a scope", "The new fiber has no parent. It is interrupted when its scope closes."
	case child.Parent() == nil:
		born.about, e.detail = "a daemon", "A daemon has no parent, so it runs until it is interrupted or the program exits."
	default:
		e.detail = "The new fiber is a child, so it is interrupted when its parent ends. It has not started yet."
	}
	if parent := child.Parent(); parent != nil {
		born.parent = r.laneOf(parent)
	}
	if born.about != "" {
		e.text += ", " + born.about
	}
	// An operator that masks its own work gives its fibers the caller's status as they start.
	if born.region != nil && r.words.Region(child.RegionSite()) == explain.Internal {
		e.incidental = true
	} else if born.region != nil && born.role != rt.RoleTimer {
		born.region.shown = true
		e.text += "; it starts uninterruptible"
		e.detail += " It is uninterruptible because " + r.words.WhyMasked(child) + "."
	}
	r.add(f, e)
}

func (r *recorder) adopt(heir, child *rt.Fiber) {
	l := r.laneOf(child)
	l.parent = r.laneOf(heir)
	r.add(child, entry{
		mark: plain, text: "is now a child of " + l.parent.name(),
		detail: "It was forked inside a hidden fiber, which hands its children to the operator's caller as it ends.",
	})
}

func (r *recorder) wait(f *rt.Fiber, l *lane) {
	e := entry{mark: waits, text: r.words.Activity(f)}
	switch l.lastWait = f.Blocker(); blocker := l.lastWait.(type) {
	case explain.Rest:
		e.internal = true
	case rt.Quiet: // One adjust waits again after each sleeper that it wakes.
		e.internal, l.lastQuiet = l.lastQuiet == f.Site(), f.Site()
	case *rt.Fiber:
		e.other, e.internal = r.laneOf(blocker), blocker.IsDone()
	}
	switch {
	case f.IsInPlainCode():
		e.detail = "Plain code is a single step, so no interrupt can land until it returns."
	case f.IsWindingDown():
		e.detail = "The fiber has its result, but cannot end until the fibers that it must stop have ended."
	case f.IsInterruptible():
		e.detail = "The fiber is interruptible, so an interrupt would end this wait at once."
	default:
		e.detail = "No interrupt can end the fiber's wait, because " + r.words.WhyMasked(f) + "."
	}
	r.add(f, e)
}

func (r *recorder) wake(e rt.Event, l *lane) {
	woken := entry{mark: plain, text: "is woken", detail: "Its wait is over, and it goes on when it gets a turn.", internal: true}
	if e.Other != nil {
		woken.text = "is woken by " + r.laneOf(e.Other).name()
	}
	switch l.lastWait.(type) {
	case *rt.Timer:
		woken.text = "wakes up"
	case *rt.Promise, *rt.Claim, *rt.Callback, *rt.Retry, rt.EmptyQueue, rt.FullQueue:
		woken.internal = e.Other == nil
	}
	r.add(e.Fiber, woken)
}

// print gives each line a row. A line that is printed in pieces stays one, if nothing happens in between.
func (r *recorder) print(f *rt.Fiber, l *lane, text string) {
	count := 0
	for line := range strings.Lines(text) {
		count++
		content, finished := strings.CutSuffix(line, "\n")
		if r.isFull() {
			return
		}
		if l.openLine == 0 || l.openLine != len(r.entries) {
			l.lines++
			r.add(f, entry{mark: printed, surplus: count > linesAtOnce, text: "prints: ", detail: "This is the program's own output."})
		}
		last := &r.entries[len(r.entries)-1]
		last.text, l.openLine = explain.Clip(last.text+explain.Clip(content, maxLineLength), maxLineLength), len(r.entries)
		if finished {
			l.openLine = 0
		}
	}
	if count > linesAtOnce {
		r.add(f, entry{mark: folded, summary: true, text: "prints " + english.Plural(count-linesAtOnce, "more line", ""), detail: "They were printed at once."})
	}
}

func (r *recorder) changeRegion(f *rt.Fiber, l *lane) {
	e := entry{mark: plain, site: f.Site()}
	if f.IsInterruptible() {
		e.needs, l.region, l.reopened = l.region, nil, f.Pending() != nil
		e.text, e.detail = "is interruptible again", "From here an interrupt can land, and one that was deferred lands at once."
		e.internal = e.needs == nil || e.needs.quiet
	} else {
		kind := r.words.Region(f.RegionSite())
		l.region = &stretch{shown: r.words.Operator(f.RegionSite()) == "uninterruptible", quiet: kind == explain.Exiting || kind == explain.Internal}
		e.needs, e.internal = l.region, l.region.quiet
		if e.text = "becomes uninterruptible"; kind != explain.Written && kind != explain.Exiting {
			e.text += " in " + r.words.Quoted(f.RegionSite())
		}
		if l.unwinding && kind == explain.Written {
			e.text = "is uninterruptible again, back in " + r.words.Quoted(f.RegionSite())
		}
		e.detail = "Interrupts must wait while the fiber is inside " + r.words.Inside(f.RegionSite()) + ". Fibers that it forks here inherit that."
	}
	r.add(f, e)
}

func (r *recorder) startFinalizer(f *rt.Fiber, l *lane) {
	operator := r.words.Quoted(f.Site())
	e := entry{mark: plain, text: "runs the finalizer of " + operator, detail: "The fiber cannot end, and whoever interrupted it cannot go on, until this has run."}
	kind := r.words.Region(f.Site())
	l.finalizer = &stretch{shown: l.cancelled || kind == explain.Finalizer || kind == explain.Resource, site: f.Site(), outer: l.finalizer}
	if l.cancelled {
		e.text, e.detail = "runs the canceler of "+operator, "The interrupt has ended the wait. The canceler should now stop the outside work, which knows nothing of fibers."
	}
	e.needs, l.cancelled = l.finalizer, false
	r.add(f, e)
}

func (r *recorder) endFinalizer(f *rt.Fiber, l *lane) {
	if l.finalizer != nil {
		l.finalizer = l.finalizer.outer
		r.add(f, entry{mark: plain, internal: true, text: "ends a finalizer", detail: "The fiber goes on with the result that it had before."})
	}
}

func (r *recorder) end(f *rt.Fiber, l *lane) {
	if l == r.mainLane {
		return
	}
	t, exit := vm.ThreadOf(f), f.Exit()
	e := entry{mark: failed, site: l.site, last: true}
	switch value := exit.Result(); {
	case exit.Cause() != nil:
		e.text = r.words.End(t, f)
	case l.role == rt.RoleTimer:
		e.mark, e.text = succeeded, "fired"
	case value.Is(rt.KindUnit), r.words.IsStreamWorker(f):
		e.mark, e.text = succeeded, "succeeded"
	default:
		e.mark, e.text = succeeded, "succeeded with "+explain.Glimpse(t, value)
	}
	if signal := f.FirstSignal(); e.mark == succeeded && signal != nil && l.role == rt.RoleBranch {
		e.mark, e.text = dropped, fmt.Sprintf("%s, which is thrown away: %s", e.text, r.words.Reason(signal))
	}
	l.end, l.fate = e.mark, e.text
	if !l.started {
		l.fate += "; it never started"
	}
	e.detail = explain.Sentence("it "+l.fate) + " Whoever waits for it can now go on."
	switch {
	case l.role == rt.RoleTimer && e.mark == succeeded:
		e.text = "fires: the time is up"
	case e.mark != failed:
	case exit.Cause().IsInterruptedOnly() && l.landed:
		e.text = "ends as interrupted"
	case l.lastMark == failed:
		e.text = "ends with that failure"
	}
	r.add(f, e)
}
