// Package terminal is zrepl's side of the standard streams: buffered output, colour, shared input, and the line editor.
package terminal

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"sync"
	"time"
)

const (
	bufferSize = 64 << 10
	// flushDelay is the longest that output waits, whether the program then sleeps, reads or computes.
	flushDelay = 2 * time.Millisecond
)

// Output is standard output and standard error behind one buffer, which keeps them in order.
// It is safe for concurrent use.
type Output struct {
	Out, Err io.Writer

	mutex   sync.Mutex
	buffer  []byte
	target  *os.File // of the buffer
	timer   *time.Timer
	armed   bool
	midLine bool // the last byte written was no line break
	err     error
	// above, while a line is being edited, prints whole lines above it. It reports false if it is busy.
	above func(lines []byte) bool
}

// NewOutput returns the buffered form of two files. Flush it before the process ends.
func NewOutput(out, err *os.File) *Output {
	o := new(Output)
	o.Out, o.Err = stream{o, out}, stream{o, err}
	return o
}

type stream struct {
	*Output
	file *os.File
}

func (s stream) Write(data []byte) (int, error) { return s.WriteString(string(data)) }

func (s stream) WriteString(text string) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// While a line is edited standard output is the terminal, but standard error may be a file.
	if s.above != nil && !IsTerminal(s.file) {
		return s.file.WriteString(text)
	}
	if s.target != s.file || len(s.buffer) >= bufferSize {
		s.flush()
		s.target = s.file
	}
	s.buffer = append(s.buffer, text...)
	s.flushSoon()
	return len(text), nil
}

func (o *Output) flushSoon() {
	switch {
	case o.armed:
	case o.timer == nil:
		o.timer = time.AfterFunc(flushDelay, func() { _ = o.Flush() })
	default:
		o.timer.Reset(flushDelay)
	}
	o.armed = true
}

// Flush writes what is buffered, and returns the first error that any write has met.
// A closed pipe is not among them: SIGPIPE ends the process quietly.
func (o *Output) Flush() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.armed = false
	o.flush()
	return o.err
}

func (o *Output) flush() {
	if len(o.buffer) == 0 {
		return
	}
	if o.above == nil {
		_, err := o.target.Write(o.buffer)
		o.err, o.midLine = cmp.Or(o.err, err), o.buffer[len(o.buffer)-1] != '\n'
		o.buffer = o.buffer[:0]
		return
	}
	if len(o.buffer) >= bufferSize && !bytes.Contains(o.buffer, []byte("\n")) {
		o.buffer = append(o.buffer, '\n')
	}
	switch whole := bytes.LastIndexByte(o.buffer, '\n') + 1; {
	case whole == 0:
	case o.above(o.buffer[:whole]):
		o.buffer = append(o.buffer[:0], o.buffer[whole:]...)
	default:
		o.flushSoon()
	}
}

// divert sends lines to above, or stops doing so if that is nil. A redraw would erase an unfinished line,
// so it finishes one first.
func (o *Output) divert(above func(lines []byte) bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.flush(); o.midLine && IsTerminal(o.target) {
		o.buffer = append(o.buffer, '\n')
		o.flush()
	}
	o.above = above
	o.flush()
}
