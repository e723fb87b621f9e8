package cli

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/dustin/go-humanize"

	"zrepl/internal/memory"
	"zrepl/internal/session"
	"zrepl/internal/terminal"
)

// running is a session, or something that holds one. Any goroutine may call its methods.
type running interface {
	Interrupt()
	memory.Program
}

// guard turns Ctrl-C and SIGTERM into interrupts, and enforces the memory limit, for the rest of the process.
// After SIGTERM it also calls terminated, unless that is nil.
func (c *cli) guard(target running, terminated func()) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for received := range signals {
			if received == os.Interrupt && terminal.IsTerminal(os.Stderr) {
				c.remark("") // The terminal has echoed ^C.
			}
			if target.Interrupt(); received == syscall.SIGTERM && terminated != nil {
				terminated()
			}
		}
	}()
	memory.Watch(c.maxMemory, target, func() {
		c.complain(fmt.Errorf("out of memory: one step of the program needs more than %s; --max-memory sets the limit", humanize.Bytes(c.maxMemory)))
		_ = c.output.Flush() // The status already says that the run failed.
		os.Exit(session.StatusFailure)
	})
}
