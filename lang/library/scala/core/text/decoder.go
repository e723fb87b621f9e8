package text

import (
	"unicode/utf16"
	"unicode/utf8"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// decoder turns bytes into text as they come. Bad ones become U+FFFD, or throw if it is to be strict.
type decoder struct {
	charset
	strict  bool
	pending []byte    // the start of a character
	marked  []charset // those whose byte order mark may still come first, and is then obeyed and dropped
}

func newDecoder(t *vm.Thread, name, strict Value) Value {
	d := &decoder{charset: charsetNamed(t.Text(name)), strict: t.Bool(strict)}
	switch name := t.Text(name); name {
	case "UTF-16", "UTF-32":
		d.charset = charsetNamed(name + "BE")
		d.marked = []charset{d.charset, charsetNamed(name + "LE")}
	case "UTF-32BE", "UTF-32LE":
		d.marked = []charset{d.charset}
	}
	return rt.Of(d)
}

func decode(t *vm.Thread, self, data, isLast Value) Value {
	d := self.Ref().(*decoder)
	encoded := d.afterMark(append(d.pending, BytesOf(t, data)...))
	if d.strict {
		if length, isCutShort := d.malformed(encoded); length > 0 && (!isCutShort || t.Bool(isLast)) {
			t.Raise(t.Static("java.nio.charset.MalformedInputException", rt.Int(length)))
		}
	}
	text := make([]byte, 3*len(encoded))
	if d.unicode != nil {
		size, used, _ := d.unicode.NewDecoder().Transform(text, encoded, t.Bool(isLast)) // The only error left is a character cut short.
		d.pending = encoded[used:]
		return vm.String(string(text[:size]))
	}
	text = text[:0]
	for _, b := range encoded {
		r := rune(b)
		if r > d.highest {
			r = utf8.RuneError
		}
		text = utf8.AppendRune(text, r)
	}
	return vm.String(string(text))
}

func (d *decoder) afterMark(encoded []byte) []byte {
	if len(encoded) < d.unit {
		return encoded
	}
	marked := d.marked
	d.marked = nil
	for _, c := range marked {
		if c.firstUnit(encoded) == 0xFEFF {
			d.charset = c
			return encoded[c.unit:]
		}
	}
	return encoded
}

func (c charset) firstUnit(encoded []byte) rune {
	if c.unit == 2 {
		return rune(c.order.Uint16(encoded))
	}
	return rune(c.order.Uint32(encoded))
}

// malformed returns the length that the JVM gives the first bad sequence, or zero, and whether more bytes could mend it.
func (c charset) malformed(encoded []byte) (length int, isCutShort bool) {
	for len(encoded) > 0 {
		size, isValid := c.firstSequence(encoded)
		if size > len(encoded) {
			return len(encoded), true
		} else if !isValid {
			return size, false
		}
		encoded = encoded[size:]
	}
	return 0, false
}

// firstSequence measures the bytes of one character, or of one mistake. If they are cut short, it gives more than there are.
func (c charset) firstSequence(encoded []byte) (size int, isValid bool) {
	switch {
	case c.unicode == nil:
		return 1, rune(encoded[0]) <= c.highest
	case c.unit == 0:
		return firstOfUTF8(encoded)
	case len(encoded) < c.unit:
		return c.unit, false
	}
	switch first := c.firstUnit(encoded); {
	case c.unit == 4:
		return 4, uint32(first) <= utf8.MaxRune
	case !utf16.IsSurrogate(first) || first >= 0xDC00:
		return 2, !utf16.IsSurrogate(first)
	default:
		return 4, len(encoded) >= 4 && utf16.DecodeRune(first, c.firstUnit(encoded[2:])) != utf8.RuneError
	}
}

func firstOfUTF8(encoded []byte) (size int, isValid bool) {
	if r, size := utf8.DecodeRune(encoded); r != utf8.RuneError || size > 1 {
		return size, true
	}
	if len(encoded) > 1 && encoded[0] == 0xED && !utf8.RuneStart(encoded[1]) { // The JVM reads a surrogate to its end before it objects.
		if len(encoded) > 2 && utf8.RuneStart(encoded[2]) {
			return 2, false
		}
		return 3, false
	}
	if !utf8.FullRune(encoded) {
		return len(encoded) + 1, false
	}
	size = 1
	for size < len(encoded) && !utf8.FullRune(encoded[:size+1]) {
		size++
	}
	return size, false
}
