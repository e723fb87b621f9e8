// Package timeline records what a program's fibers do, and draws it with a lane for each: as text, or as a web page.
//
// A recorder puts each event into words, as an entry. A view then folds entries away, lays the rest out as rows,
// and draws those.
package timeline

import (
	"cmp"
	"fmt"
	"time"

	"zrepl/internal/explain"
	"zrepl/internal/session"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// A recording ends after this many events or steps.
const (
	MaxEvents = 100_000
	MaxSteps  = 20_000_000
)

// Timeline is the record of one run.
type Timeline struct {
	// Outcome is how the run ended. Its Diagnostics explain a hang, or what was going on when a bound was reached.
	Outcome session.Outcome

	words   explain.Words
	lanes   []*lane // in order of forking
	entries []entry
}

// View says how much of a timeline is drawn.
type View struct {
	// All unfolds the internals of operators, crowds of similar fibers, and the middle of a long run.
	All bool
	// Unfolder, if set, names what draws the rows that a text leaves out, such as a flag.
	Unfolder string

	// opened unfolds all that All does but the internals.
	opened bool
}

func (v View) folds() bool { return !v.All && !v.opened }

// Record runs a program on the instant clock. The options may have any Chooser, and an Observer of their own.
// Output goes to their World as usual, and is also part of the timeline. Before the first step, started is given
// the session, so that the caller can interrupt it.
func Record(program *session.Program, options session.Options, started func(*session.Session)) *Timeline {
	r := newRecorder(options.Observer)
	until := options.Until
	options.Until = func() bool { return r.isFull() || until != nil && until() }
	options.Observer, options.Paced, options.AwaitInterrupt = r, false, false
	options.MaxSteps = cmp.Or(options.MaxSteps, MaxSteps)
	if options.Start.IsZero() {
		outside := *options.World
		options.Start, options.World, outside.Zone = time.Unix(0, 0), &outside, nil
	}
	s := program.Start(options)
	defer s.Close()
	r.words.Sites = s.Sites()
	started(s)
	outcome := s.Wait()
	if outcome.End == session.Cut && r.main != nil {
		outcome.Diagnostics = explain.Waiting(s.Scheduler(), r.main, s.Sites(), "the trace stops "+r.bound()+", and the program has not ended")
	}
	return r.finish(outcome)
}

// Watch records what happens in a prompt's session during run, which it interrupts after MaxEvents.
func Watch(s *session.Session, run func() session.Outcome) *Timeline {
	r := newRecorder(nil)
	r.words.Sites, r.onFull = s.Sites(), s.Interrupt
	s.SetObserver(r)
	defer s.SetObserver(nil)
	return r.finish(run())
}

// mark is the kind of a row.
type mark string

const (
	plain     mark = "plain"
	forked    mark = "fork"
	waits     mark = "wait"
	printed   mark = "print"
	requested mark = "request"
	deferred  mark = "defer"
	delivered mark = "land"
	skipped   mark = "skip"
	dropped   mark = "drop"
	succeeded mark = "success"
	failed    mark = "failure"
	folded    mark = "fold"
)

// lane is the life of one fiber.
type lane struct {
	number int32
	site   rt.Site // of its fork
	role   rt.Role
	about  string // what kind of fiber it is, if not a plain child
	forker *lane
	parent *lane // or the forker, for a daemon
	fate   string
	// firstRegion is set if the fiber started uninterruptible.
	firstRegion *stretch
	end         mark
	// shape is a hash of what the fiber did and where, by which the odd one in a crowd is found.
	shape uint64
	lines int // printed
	rows  int
	liveState
}

func (l *lane) name() string {
	if l.number == rt.MainFiber {
		return "main"
	}
	return fmt.Sprintf("fiber %d", l.number)
}

// stretch is a time for which a fiber is uninterruptible, or runs a finalizer. Operators make many in which nothing
// happens, so one is shown only once something does.
type stretch struct {
	shown bool
	quiet bool     // it is shaded, but its start and end get no rows
	site  rt.Site  // of a finalizer
	outer *stretch // of a finalizer
}

// shading is the stretches that a fiber is in.
type shading struct{ region, finalizer *stretch }

// entry is one event, in words.
type entry struct {
	mark         mark
	time         time.Duration
	lane, other  *lane
	site         rt.Site
	text, detail string
	shading      shading // from here on
	// internal is set for what only the unfolded view shows, and needs for what is shown along with a stretch.
	internal   bool
	needs      *stretch
	incidental bool // it is no reason to show the region that it is in
	surplus    bool // it is one of many lines that were printed at once
	summary    bool // it stands for surplus entries, so a view that shows those leaves it out
	pinned     bool // it sets the run apart from the default order, so it is never folded
	last       bool // of its lane
}

func (t *Timeline) span(e *entry) source.Span { return t.words.Span(e.site) }
