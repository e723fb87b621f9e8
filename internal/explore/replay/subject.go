package replay

import (
	"cmp"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"zrepl/internal/session"
	"zrepl/lang/eval/world"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Subject is a program to be run again and again, in surroundings that stay the same. Do not copy one that has been used.
type Subject struct {
	Files []*source.File
	Load  session.LoadOptions
	// World is only read from: runs write to an overlay in memory, and each sees the same lines of input.
	// Its Out and Err are not used.
	World     world.World
	MaxDepth  int
	MaxMemory uint64
	// Epoch is the time at which each run starts. If it is zero, that is 1970.
	Epoch time.Time
	// Version is zrepl's own. It refuses the tokens of any other.
	Version string

	latest atomic.Pointer[session.Session]
	once   sync.Once
	prefix string // of its tokens
	mutex  sync.Mutex
	lines  []string
	ended  bool
}

// Options returns the options of one run that a driver leads and that leaves no mark on the world.
func (s *Subject) Options(driver *Driver, out, err io.Writer) session.Options {
	outside := s.World
	outside.Out, outside.Err = out, err
	outside.Files = &world.Scratch{Base: s.World.Files, Used: driver.useFiles}
	if outside.Input != nil {
		outside.Input = &rereader{subject: s}
	}
	return session.Options{
		World: &outside, Start: cmp.Or(s.Epoch, time.Unix(0, 0)),
		Chooser: driver, MaxDepth: s.MaxDepth, MaxMemory: s.MaxMemory,
	}
}

// Start starts a run of the loaded subject.
func (s *Subject) Start(program *session.Program, options session.Options) *session.Session {
	run := program.Start(options)
	s.Follow(run)
	return run
}

// Follow tells the subject of a run of it that was started elsewhere.
func (s *Subject) Follow(run *session.Session) { s.latest.Store(run) }

// Session returns the run that was started last, or nil. Any goroutine may call it.
func (s *Subject) Session() *session.Session { return s.latest.Load() }

// line returns a line of the input, which it reads from the World when a run first gets that far.
func (s *Subject) line(index int) (string, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if index == len(s.lines) && !s.ended {
		delivered := make(chan struct{})
		s.World.Input.ReadLine(func(line string, err error) {
			if s.ended = err != nil; !s.ended {
				s.lines = append(s.lines, line)
			}
			close(delivered)
		})
		<-delivered
	}
	if index >= len(s.lines) {
		return "", io.EOF
	}
	return s.lines[index], nil
}

// rereader is one run's view of the input. It answers at once, so that no schedule depends on the speed of typing.
type rereader struct {
	subject *Subject
	read    int
}

func (r *rereader) ReadLine(deliver func(line string, err error)) {
	r.read++
	deliver(r.subject.line(r.read - 1))
}

// Files stands for a run's files, which count as one shared object.
type Files struct{}

// useFiles declares a use of them by the running code.
func (d *Driver) useFiles(writes bool) {
	switch {
	case d.thread == nil || d.thread.Fiber == nil:
	case writes:
		d.thread.Fiber.Touch(rt.Wrote, Files{})
	default:
		d.thread.Fiber.Touch(rt.Read, Files{})
	}
}
