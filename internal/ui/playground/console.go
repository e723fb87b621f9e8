package playground

import (
	"bytes"
	"io"
	"sync"
	"time"

	"zrepl/internal/report"
)

const (
	// flushDelay gathers what a program prints into a few replies a second.
	flushDelay = 40 * time.Millisecond
	// maxBytes of the latest output go into a reply. That is enough for the 40,000 characters that the page shows.
	maxBytes = 3 * 40_000
)

// console is a run's standard streams. All replies pass through it, so that they keep their order with the output.
type console struct {
	send func(Reply)

	mutex   sync.Mutex
	pieces  []piece
	size    int
	dropped bool
	readers []func(line string, err error)
	closed  bool // the input
}

type piece struct {
	role string
	text []byte
}

type stream struct {
	console *console
	role    string
}

// Write keeps only the end of what comes faster than anyone could read.
func (s stream) Write(text []byte) (int, error) {
	if len(text) == 0 {
		return 0, nil
	}
	c := s.console
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.pieces) == 0 {
		time.AfterFunc(flushDelay, c.flush)
	}
	if len(c.pieces) == 0 || c.pieces[len(c.pieces)-1].role != s.role {
		c.pieces = append(c.pieces, piece{role: s.role})
	}
	last := &c.pieces[len(c.pieces)-1]
	last.text = append(last.text, text...)
	if c.size += len(text); c.size > 2*maxBytes {
		c.dropOldest()
	}
	return len(text), nil
}

func (c *console) dropOldest() {
	c.dropped = true
	for c.size-len(c.pieces[0].text) >= maxBytes {
		c.size -= len(c.pieces[0].text)
		c.pieces = c.pieces[1:]
	}
	first := &c.pieces[0]
	if excess := c.size - maxBytes; excess > 0 {
		first.text, c.size = bytes.Clone(first.text[excess:]), c.size-excess
	}
}

func (c *console) flush() { c.reply() }

// reply sends the pending output, and then the replies.
func (c *console) reply(replies ...Reply) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if len(c.pieces) > 0 {
		printed := Reply{Dropped: c.dropped}
		for _, p := range c.pieces {
			printed.Output = append(printed.Output, Span{p.role, report.Inert(string(p.text))})
		}
		c.pieces, c.size, c.dropped = nil, 0, false
		c.send(printed)
	}
	for _, reply := range replies {
		c.send(reply)
	}
}

// ReadLine implements world.Input.
func (c *console) ReadLine(deliver func(line string, err error)) {
	c.mutex.Lock()
	c.readers = append(c.readers, deliver)
	closed := c.closed
	c.mutex.Unlock()
	if closed {
		c.answer("", io.EOF)
	} else {
		c.reply(Reply{WantsInput: true})
	}
}

// answer gives a line to the reader that has waited longest, or an error to all readers from now on.
func (c *console) answer(line string, err error) {
	c.mutex.Lock()
	count := min(len(c.readers), 1)
	if c.closed = err != nil; c.closed {
		count = len(c.readers)
	}
	served, waiting := c.readers[:count], c.readers[count:]
	c.readers = waiting
	c.mutex.Unlock()
	if len(waiting) > 0 {
		c.reply(Reply{WantsInput: true})
	}
	for _, deliver := range served {
		deliver(line, err)
	}
}
