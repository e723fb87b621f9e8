package vm

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	rt "zrepl/runtime"
)

// WideString is a String with some character outside ASCII. An all-ASCII String is a plain Go string, whose bytes
// are its UTF-16 units. Either way, length and indexing take constant time.
type WideString struct {
	// Text is UTF-8, except that half a surrogate pair is encoded as if it were a character.
	Text  string
	Units []uint16
}

// String makes a String.
func String(text string) Value {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return StringOfUnits(Units(text))
		}
	}
	return rt.Of(text)
}

// Concat joins the printed forms of some values into a String.
func (t *Thread) Concat(parts []Operand, r Registers) Value {
	var short [128]byte
	text := short[:0]
	for i := range parts {
		if part := parts[i].In(r); part.Width() <= 1 {
			text = strconv.AppendInt(text, part.Long(), 10)
		} else {
			shown := t.Show(part)
			t.Afford(len(text) + len(shown))
			text = append(text, shown...)
		}
	}
	return String(string(text))
}

// StringOfUnits makes a String of UTF-16 units, and keeps the slice.
func StringOfUnits(units []uint16) Value {
	text := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if !utf16.IsSurrogate(r) {
			text = utf8.AppendRune(text, r)
		} else if pair := utf16.Decode(units[i:min(i+2, len(units))]); len(pair) == 1 && pair[0] != utf8.RuneError {
			text = utf8.AppendRune(text, pair[0])
			i++
		} else {
			text = append(text, 0xED, 0x80|byte(r>>6&0x3F), 0x80|byte(r&0x3F))
		}
	}
	if len(text) == len(units) {
		return rt.Of(string(text))
	}
	return rt.Of(&WideString{string(text), units})
}

// Units returns the UTF-16 units of a String's text.
func Units(text string) []uint16 {
	units := make([]uint16, 0, len(text))
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if size == 1 && len(text) >= 3 && text[0] == 0xED {
			units, size = append(units, 0xD000|uint16(text[1]&0x3F)<<6|uint16(text[2]&0x3F)), 3
		} else {
			units = utf16.AppendRune(units, r)
		}
		text = text[size:]
	}
	return units
}

// AsString returns the text of a String, and false for any other value.
func AsString(v Value) (string, bool) {
	switch s := v.Ref().(type) {
	case string:
		return s, true
	case *WideString:
		return s.Text, true
	}
	return "", false
}

// Text returns the text of the String that an argument must be.
func (t *Thread) Text(arg Value) string {
	text, ok := AsString(arg)
	if !ok {
		t.refuse("a String", arg)
	}
	return text
}

// Printable returns text as the JVM writes it out, with a question mark for half a surrogate pair.
func Printable(text string) string {
	if utf8.ValidString(text) { // much the quicker
		return text
	}
	return strings.ToValidUTF8(text, "?")
}
