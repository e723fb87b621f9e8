package vm

import (
	"io"

	rt "zrepl/runtime"
)

// Stream is one of the two output streams.
type Stream uint8

// The output streams.
const (
	Stdout Stream = iota
	Stderr
)

// Print writes text to an output stream.
func (t *Thread) Print(stream Stream, text string) {
	t.Fiber.Emit(rt.Event{Kind: rt.Printed, Object: stream, Text: text})
	out := t.World.Out
	if stream == Stderr {
		out = t.World.Err
	}
	_, _ = io.WriteString(out, Printable(text)) // Like the JVM's PrintStream, printing never fails.
}

// Args returns the command-line arguments, as a sequence of Strings.
func (t *Thread) Args() Value {
	args := new(ArraySeq)
	for _, arg := range t.World.Args {
		args.Items = append(args.Items, String(arg))
	}
	return rt.Of(args)
}
