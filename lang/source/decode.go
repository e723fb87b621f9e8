package source

import (
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns the file that data holds, as NewDecoder reads it.
func Decode(name string, data []byte) (*File, error) {
	text, _, err := transform.Bytes(NewDecoder(), data)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	return NewFile(name, string(text)), nil
}

// NewDecoder returns what turns the bytes of a program into its text, whether they come from a file or a pipe.
// They are UTF-8, or UTF-16 after a byte order mark. Invalid UTF-8 stays as it is, for the parser to point at.
func NewDecoder() transform.Transformer {
	return transform.Chain(&eagerBOM{Transformer: unicode.BOMOverride(transform.Nop)}, NewLineEnds())
}

// eagerBOM keeps BOMOverride from waiting for three bytes, which a pipe that has sent "1\n" may never get.
type eagerBOM struct {
	transform.Transformer
	started bool
}

func (e *eagerBOM) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if !e.started && len(src) > 0 {
		e.started, atEOF = true, atEOF || src[0] < utf8.RuneSelf
	}
	return e.Transformer.Transform(dst, src, atEOF)
}

// NewLineEnds returns what makes a line feed of each CRLF, and of each carriage return on its own.
func NewLineEnds() transform.Transformer { return new(lineEnds) }

type lineEnds struct{ afterCR bool }

func (l *lineEnds) Reset() { l.afterCR = false }

func (l *lineEnds) Transform(dst, src []byte, _ bool) (written, read int, err error) {
	for i, b := range src {
		switch {
		case b == '\n' && l.afterCR:
		case written == len(dst):
			return written, i, transform.ErrShortDst
		case b == '\r':
			dst[written], written = '\n', written+1
		default:
			dst[written], written = b, written+1
		}
		l.afterCR = b == '\r'
	}
	return written, len(src), nil
}
