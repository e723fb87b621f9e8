package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"zrepl/internal/project"
	"zrepl/internal/session"
)

const (
	// watchInterval is how often files are looked at. Polling also follows editors that save by renaming.
	watchInterval = 100 * time.Millisecond
	// windDownPatience is how long an outdated run gets for its finalizers.
	windDownPatience = 2 * time.Second
)

// watchFiles runs a program whenever its files change. A change interrupts a run that is still going.
func (c *cli) watchFiles(names []string) error {
	watching, quit := context.WithCancel(context.Background())
	defer quit()
	var latest atomic.Pointer[session.Session]
	c.guard(latest.Load, func(os.Signal) { quit() })
	return c.watchPaths(watching, names, func(current context.Context) {
		c.runOnce(names, func(s *session.Session) {
			latest.Store(s)
			context.AfterFunc(current, func() {
				if watching.Err() == nil {
					s.Interrupt()
					time.AfterFunc(windDownPatience, s.Interrupt)
				}
			})
		})
		latest.Store(nil)
		c.input.Withdraw()
	})
}

// watchPaths calls run now and after each change, until watching ends. The context of a run ends at the next change.
func (c *cli) watchPaths(watching context.Context, paths []string, run func(current context.Context)) error {
	if slices.Contains(paths, "-") {
		return errors.New("standard input cannot be watched")
	}
	for watching.Err() == nil {
		current := untilChanged(watching, paths)
		if run(current); current.Err() == nil {
			c.remark(fmt.Sprintf("-- exit status %d; waiting for a change, or Ctrl-C", c.status))
		}
		if <-current.Done(); watching.Err() == nil {
			c.remark("-- running again")
		}
	}
	c.status = session.StatusInterrupted
	return nil
}

// untilChanged returns a context that ends once any of the files has changed and is at rest again.
func untilChanged(parent context.Context, names []string) context.Context {
	unchanged, changed := context.WithCancel(parent)
	original := stamp(names)
	go func() {
		defer changed()
		for previous := original; unchanged.Err() == nil; {
			time.Sleep(watchInterval)
			now := stamp(names)
			if now != original && now == previous {
				return
			}
			previous = now
		}
	}()
	return unchanged
}

func stamp(paths []string) string {
	var stamps strings.Builder
	sources, _ := project.Find(paths, true) // The run says what is wrong with them.
	for _, file := range sources {
		if info, err := os.Stat(file.Name); err == nil {
			fmt.Fprintln(&stamps, file.Name, info.ModTime(), info.Size())
		}
	}
	return stamps.String()
}
