package terminal

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/muesli/cancelreader"
)

// Input is the one owner of standard input, which the prompt and the running program take turns to read.
// It reads only when asked to, and is safe for concurrent use.
type Input struct {
	file *os.File

	mutex    sync.Mutex
	changed  *sync.Cond
	buffered []byte
	ended    bool // what is buffered is followed by the end of input; on a terminal, more may follow that
	closed   bool
	reading  bool
	cancel   func() bool // of the read in progress, if that is possible
	prompted bool        // the prompt has its turn
	requests []func(line string, err error)
}

// NewInput returns the owner of a file.
func NewInput(file *os.File) *Input {
	in := &Input{file: file}
	in.changed = sync.NewCond(&in.mutex)
	return in
}

// ReadLine implements world.Input. During the prompt's turn a program finds its input at an end.
func (in *Input) ReadLine(deliver func(line string, err error)) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.requests = append(in.requests, deliver)
	in.serve()
}

func (in *Input) serve() {
	for len(in.requests) > 0 {
		line, err := "", io.EOF
		if !in.prompted {
			if !in.hasLine() {
				in.fill()
				return
			}
			line, err = in.takeLine()
		}
		in.requests[0](line, err)
		in.requests = in.requests[1:]
	}
}

// Begin starts the prompt's turn.
func (in *Input) Begin() { in.change(func() { in.prompted = true }) }

// End ends the prompt's turn.
func (in *Input) End() { in.change(func() { in.prompted = false }) }

// Close brings the input to an end for good, and wakes whoever waits for it.
func (in *Input) Close() { in.change(func() { in.closed, in.buffered = true, nil }) }

func (in *Input) change(action func()) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	action()
	in.serve()
	in.changed.Broadcast()
}

func (in *Input) atEnd() bool { return in.ended || in.closed }

func (in *Input) hasLine() bool { return in.atEnd() || bytes.IndexByte(in.buffered, '\n') >= 0 }

func (in *Input) takeLine() (string, error) {
	if len(in.buffered) == 0 {
		in.ended = false
		return "", io.EOF
	}
	line, rest, _ := bytes.Cut(in.buffered, []byte("\n"))
	in.buffered = rest
	return strings.TrimSuffix(string(line), "\r"), nil
}

// fill starts one read, unless one is in progress.
func (in *Input) fill() {
	if in.reading {
		return
	}
	reader := io.NopCloser(in.file)
	in.reading, in.cancel = true, nil
	if IsTerminal(in.file) {
		if cancelable, err := cancelreader.NewReader(in.file); err == nil {
			reader, in.cancel = cancelable, cancelable.Cancel
		}
	}
	chunk := make([]byte, max(bufferSize, len(in.buffered)))
	go func() {
		n, err := reader.Read(chunk)
		in.change(func() {
			_ = reader.Close() // It leaves the file open.
			in.buffered = append(in.buffered, chunk[:n]...)
			in.reading, in.ended = false, err != nil && !errors.Is(err, cancelreader.ErrCanceled)
		})
	}()
}

// await reads until the condition holds, the input ends or, unless it is zero, the patience runs out.
// The caller holds the mutex.
func (in *Input) await(patience time.Duration, condition func() bool) {
	expired := false
	for timed := patience == 0; !condition() && !in.atEnd() && !expired; timed = true {
		if !timed {
			timer := time.AfterFunc(patience, func() { in.change(func() { expired = true }) })
			defer timer.Stop()
		}
		in.fill()
		in.changed.Wait()
	}
}

// Lend stops reading while another process uses the terminal.
func (in *Input) Lend(use func() error) error {
	in.Begin()
	defer in.End()
	in.mutex.Lock()
	if in.reading && in.cancel != nil && in.cancel() {
		for in.reading {
			in.changed.Wait()
		}
	}
	in.mutex.Unlock()
	return use()
}

// Next waits for a line of the prompt's. Input that is not edited shows no prompt and gets no indentation.
func (in *Input) Next(_, _ string) (string, error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.await(0, in.hasLine)
	return in.takeLine()
}

// burstGap is the longest pause within input that was sent all at once.
const burstGap = 30 * time.Millisecond

// Ahead returns the first line that is wanted among those that came together with the last, and leaves it unread.
func (in *Input) Ahead(wanted func(line string) bool) (found string, ok bool) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	patience := burstGap
	if info, err := in.file.Stat(); err == nil && info.Mode().IsRegular() {
		patience = 0
	}
	in.await(patience, func() bool {
		for rest := in.buffered; len(rest) > 0 && !ok; {
			end := bytes.IndexAny(rest, "\r\n")
			if end < 0 && !in.atEnd() {
				break
			} else if end < 0 {
				end = len(rest)
			}
			found, rest = string(rest[:end]), rest[min(end+1, len(rest)):]
			ok = wanted(found)
		}
		return ok
	})
	return found, ok
}
