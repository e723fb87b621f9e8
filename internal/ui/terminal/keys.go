package terminal

import (
	"bytes"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// A terminal that has been sent pasteOn puts pasteStart and pasteEnd around pasted text.
const (
	pasteOn, pasteOff    = "\x1b[?2004h", "\x1b[?2004l"
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
)

// key is a keystroke, a run of text, or a paste.
type key struct {
	code rune // a control character, one of readline's Meta keys, or one of those below
	text string
}

// The keys for which readline has no code.
const (
	keyUnknown rune = unicode.MaxRune + 1 + iota
	keyText
	keyPaste
	keyDelete
	keyLineBreak
	keyPageUp
	keyPageDown
)

// escapes holds what follows Esc for each key. Readline knows only xterm's plain keys, and tmux, screen and rxvt send others.
var escapes = map[string]rune{
	"":   readline.CharBell,
	"[A": readline.CharPrev, "OA": readline.CharPrev,
	"[B": readline.CharNext, "OB": readline.CharNext,
	"[C": readline.CharForward, "OC": readline.CharForward,
	"[D": readline.CharBackward, "OD": readline.CharBackward,
	"[H": readline.CharLineStart, "OH": readline.CharLineStart, "[1~": readline.CharLineStart, "[7~": readline.CharLineStart,
	"[F": readline.CharLineEnd, "OF": readline.CharLineEnd, "[4~": readline.CharLineEnd, "[8~": readline.CharLineEnd,
	"f": readline.MetaForward, "[1;5C": readline.MetaForward, "[1;3C": readline.MetaForward, "Oc": readline.MetaForward,
	"b": readline.MetaBackward, "[1;5D": readline.MetaBackward, "[1;3D": readline.MetaBackward, "Od": readline.MetaBackward,
	"d": readline.MetaDelete, "[3;5~": readline.MetaDelete, "\x7f": readline.MetaBackspace,
	"[3~": keyDelete, "[5~": keyPageUp, "[6~": keyPageDown, "\r": keyLineBreak,
}

// escape matches an escape sequence, or as much of one as has come.
var escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\x1b(\[[0-?]*[ -/]*[@-~]?|O[@-~]?|[ -\x7f\r]?)`) })

// key waits for the next key.
func (in *Input) key() (key, error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.await(0, func() bool { return len(in.buffered) > 0 })
	in.await(burstGap, func() bool { return startsWithKey(in.buffered) })
	if bytes.HasPrefix(in.buffered, []byte(pasteStart)) {
		in.await(0, func() bool { return bytes.Contains(in.buffered, []byte(pasteEnd)) })
	}
	if len(in.buffered) == 0 {
		return key{}, io.EOF
	}
	var next key
	next, in.buffered = cutKey(in.buffered)
	return next, nil
}

// startsWithKey reports whether all the bytes of the first key have come.
func startsWithKey(data []byte) bool {
	sequence := escape().Find(data)
	_, isKnown := escapes[strings.TrimPrefix(string(sequence), "\x1b")]
	return utf8.FullRune(data) && (len(sequence) < len(data) || len(sequence) > 1 && isKnown)
}

func cutKey(data []byte) (first key, rest []byte) {
	if pasted, isPaste := bytes.CutPrefix(data, []byte(pasteStart)); isPaste {
		pasted, rest, _ = bytes.Cut(pasted, []byte(pasteEnd))
		return key{keyPaste, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(pasted))}, rest
	}
	if sequence := escape().Find(data); sequence != nil {
		code, isKnown := escapes[string(sequence[1:])]
		if !isKnown {
			code = keyUnknown
		}
		return key{code: code}, data[len(sequence):]
	}
	end := 0
	for end < len(data) && data[end] >= ' ' && data[end] != readline.CharBackspace && (end == 0 || utf8.FullRune(data[end:])) {
		_, size := utf8.DecodeRune(data[end:])
		end += size
	}
	switch {
	case end > 0:
		return key{keyText, strings.ToValidUTF8(string(data[:end]), string(utf8.RuneError))}, data[end:]
	case data[0] == '\r':
		return key{code: readline.CharEnter}, bytes.TrimPrefix(data[1:], []byte("\n"))
	case data[0] == '\n':
		return key{code: readline.CharEnter}, data[1:]
	case data[0] == readline.CharCtrlH:
		return key{code: readline.CharBackspace}, data[1:]
	}
	return key{code: rune(data[0])}, data[1:]
}

// isWaiting reports whether more has come than the prompt has read, or comes within some time.
func (in *Input) isWaiting(patience time.Duration) bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if patience > 0 {
		in.await(patience, func() bool { return len(in.buffered) > 0 })
	}
	return len(in.buffered) > 0
}

// isAmidLines reports whether a further line has already begun to come, as in a paste that the terminal has not marked.
func (in *Input) isAmidLines() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return bytes.ContainsAny(bytes.TrimRight(in.buffered, "\r\n"), "\r\n")
}
