// Package session runs source code in a given world. It serves scripts, the prompt and every tool, and knows
// nothing of terminals or signals.
//
// A script is loaded once, as a Program, and each run of it is a Session. A prompt is a Session that starts
// empty and is given one entry after another.
package session

import (
	"cmp"
	"sync/atomic"
	"time"

	"zrepl/internal/explain/outline"
	"zrepl/lang/eval"
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Options sets up a session. Only World is required.
type Options struct {
	World *world.World
	// Paced makes sleeps take real time.
	Paced bool
	// Start is the date at which an unpaced clock starts. If zero, that is the present.
	Start time.Time
	// A Chooser that is an rt.Observer too hears each event before Observer does.
	Chooser  rt.Chooser
	Observer rt.Observer

	// MaxSteps, unless zero, cuts a run short once its fibers have taken that many steps.
	MaxSteps int64
	// Until, if set, is asked between any two turns whether to cut the run short. Wait can go on from there.
	Until func() bool
	// MaxDepth, unless zero, is how deeply plain calls may nest.
	MaxDepth int
	// MaxMemory, unless zero, is the limit in bytes that Exhaust speaks of. No one value may come near it.
	MaxMemory uint64

	// Notify, if set, hears explanations while a run goes on, such as whom an interrupt is waiting for.
	Notify func(...*source.Diagnostic)
	// AwaitInterrupt makes a run that hangs tell Notify, and then wait for Interrupt.
	AwaitInterrupt bool
}

// Session is a program's variables and its live fibers. Interrupt, Exhaust and Between may be called
// from any goroutine, and the other methods from one at a time.
type Session struct {
	options   Options
	program   *eval.Program
	thread    *vm.Thread
	scheduler atomic.Pointer[rt.Scheduler]
	main      *rt.Fiber // of a script
	echo      bool
	outline   *outline.Outline
	failure   *rt.Cause // of the latest application

	interrupts atomic.Int32 // not yet acted on
	exhausted  atomic.Bool
	rest       rest
	prompt
}

func newSession(program *eval.Program, syntax *outline.Outline, options Options) *Session {
	s := &Session{options: options, program: program, thread: program.NewThread(options.World), outline: syntax}
	s.thread.MaxDepth = cmp.Or(options.MaxDepth, s.thread.MaxDepth)
	s.thread.MaxMemory = cmp.Or(options.MaxMemory, s.thread.MaxMemory)
	s.replaceScheduler()
	return s
}

// replaceScheduler gives the session a scheduler with no fibers, and returns the one that it had.
func (s *Session) replaceScheduler() *rt.Scheduler {
	o := &s.options
	config := rt.Config{Host: s.thread, Chooser: o.Chooser, Observer: o.Observer, Paced: o.Paced, Start: o.Start}
	if first, observes := o.Chooser.(rt.Observer); observes {
		if config.Observer = first; o.Observer != nil {
			config.Observer = observers{first, o.Observer}
		}
	}
	if config.Start.IsZero() {
		config.Start = time.Now()
	}
	return s.scheduler.Swap(rt.New(config))
}

type observers []rt.Observer

func (all observers) Observe(event rt.Event) {
	for _, observer := range all {
		observer.Observe(event)
	}
}

// Scheduler returns the scheduler that holds the session's fibers.
func (s *Session) Scheduler() *rt.Scheduler { return s.scheduler.Load() }

// Sites returns the places that the session's fibers refer to.
func (s *Session) Sites() *ir.Sites { return s.program.Lowerer.Sites }

// Close releases the session's goroutines. Fibers that are still live take no further step.
func (s *Session) Close() { s.Scheduler().Close() }

// Interrupt is Ctrl-C. The first interrupts what is running, so that its finalizers run; a second abandons it.
func (s *Session) Interrupt() {
	s.interrupts.Add(1)
	s.wake()
}

// Exhaust stops what is running, before its next step, with a fault that says that it has used up its memory.
// The result reports whether that is still to happen.
func (s *Session) Exhaust() (pending func() bool) {
	s.exhausted.Store(true)
	s.wake()
	return s.exhausted.Load
}

// LastWords is the fault of Exhaust, for a step that never ends. It reads the running fiber's place from under it,
// so it is only for a process that is about to exit.
func (s *Session) LastWords() *source.Diagnostic {
	return diagnose(s.thread.OutOfMemory(), s.Sites())
}

func (s *Session) wake() { s.Scheduler().Post(func() {}) }

func (s *Session) notify(diagnostics ...*source.Diagnostic) {
	if s.options.Notify != nil {
		s.options.Notify(diagnostics...)
	}
}
