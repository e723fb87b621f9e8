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
	"golang.org/x/text/transform"

	"zrepl/lang/source"
)

// Input is the one owner of standard input, which the prompt and the running program take turns to read.
// It reads only when asked to, and is safe for concurrent use.
type Input struct {
	file *os.File
	mode mode

	mutex     sync.Mutex
	changed   *sync.Cond
	decoder   io.WriteCloser // adds to buffered
	buffered  queue
	ended     bool // what is buffered is followed by the end of input; on a terminal, more may follow that
	closed    bool
	reading   bool
	cancel    func() bool // of the read in progress, if that is possible
	prompted  bool        // the prompt has its turn
	discarded bool        // Ctrl-C has come in that turn
	requests  []func(line string, err error)
}

// NewInput returns the owner of a file.
func NewInput(file *os.File) *Input {
	in := &Input{file: file}
	in.changed = sync.NewCond(&in.mutex)
	in.decodeWith(source.NewLineEnds())
	return in
}

// ExpectSource has a file or a pipe decoded as a program's text is. Call it before the first read.
func (in *Input) ExpectSource() { in.decodeWith(source.NewDecoder()) }

func (in *Input) decodeWith(decoder transform.Transformer) {
	if IsTerminal(in.file) {
		decoder = transform.Nop // The editor needs the keys as they are.
	}
	in.decoder = transform.NewWriter(&in.buffered, decoder)
}

// queue is the bytes that have come and are not yet taken.
type queue []byte

func (q *queue) Write(data []byte) (int, error) {
	*q = append(*q, data...)
	return len(data), nil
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
func (in *Input) Begin() { in.change(func() { in.prompted, in.discarded = true, false }) }

// End ends the prompt's turn.
func (in *Input) End() { in.change(func() { in.prompted = false }) }

// Withdraw drops the requests of a program that has ended, which would otherwise take the next program's lines.
func (in *Input) Withdraw() {
	in.Begin()
	in.End()
}

// Discard is Ctrl-C on a terminal that edits its own lines: it makes Next give up the prompt's entry.
func (in *Input) Discard() { in.change(func() { in.discarded = true }) }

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
			in.reading, in.ended = false, err != nil && !errors.Is(err, cancelreader.ErrCanceled)
			// Neither a queue nor a decoder can fail. Close only flushes, so a terminal may go on after it.
			if _, _ = in.decoder.Write(chunk[:n]); in.ended {
				_ = in.decoder.Close()
			}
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
	if in.await(0, func() bool { return in.discarded || in.hasLine() }); in.discarded {
		return "", errDiscarded
	}
	return in.takeLine()
}

var errDiscarded = errors.New("the entry is discarded")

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
