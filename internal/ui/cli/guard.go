package cli

import (
	"os"
	"os/signal"
	"syscall"

	"zrepl/internal/memory"
	"zrepl/internal/session"
	"zrepl/internal/ui/terminal"
)

// guard turns Ctrl-C and SIGTERM into interrupts, and enforces the memory limit, for the rest of the process.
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
	go func() {
		for received := range signals {
			if received == os.Interrupt && terminal.IsTerminal(os.Stderr) {
				c.remark("") // The terminal has echoed ^C.
			}
			signalled(received)
		}
	}()
}

func (c *cli) limitMemory(current func() *session.Session) {
	var exhausted *session.Session
	memory.Watch(c.maxMemory, func() func() bool {
		if exhausted = current(); exhausted == nil {
			return func() bool { return false }
		}
		return exhausted.Exhaust()
	}, func() {
		c.diagnose(exhausted.LastWords())
		_ = c.output.Flush() // The status already says that the run failed.
		os.Exit(session.StatusFailure)
	})
}
