package cli

import (
	"os"
	"os/signal"
	"syscall"

	"zrepl/internal/memory"
	"zrepl/internal/session"
	"zrepl/internal/ui/terminal"
	"zrepl/lang/source"
)

// guard turns Ctrl-C, SIGTERM and SIGHUP into interrupts, and enforces the memory limit, for the rest of the process.
// Both apply to the current session, which may be nil. After a signal it calls signalled, unless that is nil.
func (c *cli) guard(current func() *session.Session, signalled func(os.Signal)) {
	c.limitMemory(current)
	c.onSignal(func(received os.Signal) {
		if s := current(); s != nil {
			s.Interrupt()
		}
		if signalled != nil {
			signalled(received)
		}
	})
}

// guardOnly is guard for a process that has a single session.
func (c *cli) guardOnly(s *session.Session) { c.guard(func() *session.Session { return s }, nil) }

func (c *cli) onSignal(signalled func(os.Signal)) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		hungUp := false
		for received := range signals {
			switch {
			case received == os.Interrupt && terminal.IsTerminal(os.Stderr):
				c.remark("") // The terminal has echoed ^C.
			case received == syscall.SIGHUP && hungUp:
				continue // Closing a terminal sends two, from the shell and from the system. That is no sign of impatience.
			}
			hungUp = hungUp || received == syscall.SIGHUP
			signalled(received)
		}
	}()
}

// statusQuit is what a shell reports of a process that SIGQUIT has ended.
const statusQuit = 131

// exitOnQuit has SIGQUIT end the process at once. Go's own handler would print its stacks, and leave the terminal raw.
func (c *cli) exitOnQuit() {
	quit := make(chan os.Signal, 1)
	signal.Notify(quit, syscall.SIGQUIT)
	go func() {
		<-quit
		c.input.Restore()
		os.Exit(statusQuit)
	}()
}

func (c *cli) limitMemory(current func() *session.Session) {
	var exhausted *session.Session
	memory.Watch(c.maxMemory, func() func() bool {
		if exhausted = current(); exhausted == nil {
			return func() bool { return false }
		}
		return exhausted.Exhaust()
	}, func() { c.abort(exhausted.LastWords()) })
}

// abort ends the process while a program is still running.
func (c *cli) abort(why *source.Diagnostic) {
	c.input.Restore()
	c.diagnose(why)
	_ = c.output.Flush() // The status already says that the run failed.
	os.Exit(session.StatusFailure)
}
