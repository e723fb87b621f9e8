package terminal

import (
	"bytes"
	"io"
	"strings"

	"github.com/chzyer/readline"
)

// A terminal that has been sent pasteOn puts pasteStart and pasteEnd around pasted text.
const (
	pasteOn, pasteOff    = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
)

// key waits for the next byte that was typed, or for the whole of a paste.
func (in *Input) key() (key byte, paste string, err error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.await(0, func() bool { return len(in.buffered) > 0 }); len(in.buffered) == 0 {
		return 0, "", io.EOF
	}
	in.await(burstGap, func() bool {
		return len(in.buffered) >= len(pasteStart) || !strings.HasPrefix(pasteStart, string(in.buffered))
	})
	if in.closed {
		return 0, "", io.EOF
	}
	if bytes.HasPrefix(in.buffered, []byte(pasteStart)) {
		in.await(0, func() bool { return bytes.Contains(in.buffered, []byte(pasteEnd)) })
		text, rest, _ := bytes.Cut(bytes.TrimPrefix(in.buffered, []byte(pasteStart)), []byte(pasteEnd))
		in.buffered = rest
		return 0, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
	}
	key, in.buffered = in.buffered[0], in.buffered[1:]
	if key == '\r' {
		in.buffered = bytes.TrimPrefix(in.buffered, []byte("\n"))
	}
	return key, "", nil
}

// isWaiting reports whether more has come than the prompt has read.
func (in *Input) isWaiting() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return len(in.buffered) > 0
}

// keyboard is what readline takes for standard input. It hands over one byte at a time, so that readline never
// takes a line that is meant for the program, and it keeps pastes away, which readline would redraw at each character.
type keyboard struct {
	*Editor
	last      byte
	exhausted bool
	insertion chan string // the first line of a paste, on its way to the listener
	pasted    []string    // its further lines, of which the last is unfinished
}

func (k *keyboard) Read(into []byte) (int, error) {
	if len(k.pasted) > 0 {
		into[0] = readline.CharEnter
		return 1, nil
	}
	k.screen.Unlock()
	defer k.screen.Lock()
	for {
		key, paste, err := k.input.key()
		switch {
		case err != nil:
			// Readline would take the end of input for Enter, and run half a line.
			k.exhausted, key = true, readline.CharInterrupt
		case paste != "":
			lines := strings.Split(paste, "\n")
			k.insertion <- lines[0]
			k.pasted, key = lines[1:], readline.CharBell
		case key == 0: // Ctrl-Space, which readline takes for the end of input
			continue
		}
		k.last, into[0] = key, key
		return 1, nil
	}
}

func (k *keyboard) Close() error { return nil }
