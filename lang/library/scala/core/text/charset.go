package text

import (
	"encoding/binary"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// Bytes is a run of bytes on its way between a file and text, with no array in between.
type Bytes struct{ Data []byte }

// BytesOf returns the content of Bytes, or of a collection of bytes.
func BytesOf(t *vm.Thread, data Value) (content []byte) {
	if run, ok := data.Ref().(*Bytes); ok {
		return run.Data
	}
	for _, item := range t.Items(data) {
		content = append(content, byte(t.Int(item)))
	}
	return content
}

// charset is a Unicode encoding, or else one that has a byte for each character up to the highest.
type charset struct {
	unicode encoding.Encoding
	highest rune
	// UTF-16 and UTF-32 have units of some bytes, in some order.
	unit  int
	order binary.ByteOrder
}

// charsetNamed takes the name that Charset gives a character set.
func charsetNamed(name string) charset {
	switch name {
	case "US-ASCII":
		return charset{highest: 0x7F}
	case "ISO-8859-1":
		return charset{highest: 0xFF}
	case "UTF-16":
		return charset{unicode: unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unit: 2, order: binary.BigEndian}
	case "UTF-16BE":
		return charset{unicode: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), unit: 2, order: binary.BigEndian}
	case "UTF-16LE":
		return charset{unicode: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unit: 2, order: binary.LittleEndian}
	case "UTF-32", "UTF-32BE":
		return charset{unicode: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), unit: 4, order: binary.BigEndian}
	case "UTF-32LE":
		return charset{unicode: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), unit: 4, order: binary.LittleEndian}
	}
	return charset{unicode: unicode.UTF8}
}

// encode writes a question mark for what the character set lacks, or throws if it is to be strict.
func encode(t *vm.Thread, name, subject, strict Value) Value {
	c, text := charsetNamed(t.Text(name)), t.Text(subject)
	if t.Bool(strict) && !utf8.ValidString(text) {
		t.Raise(t.Static("java.nio.charset.MalformedInputException", rt.Int(1)))
	}
	if text = vm.Printable(text); c.unicode != nil && text != "" { // No text has no byte order mark either.
		encoded, _ := c.unicode.NewEncoder().Bytes([]byte(text)) // Unicode encodings have every character.
		return rt.Of(&Bytes{encoded})
	}
	encoded := make([]byte, 0, len(text))
	for _, r := range text {
		if r > c.highest {
			if t.Bool(strict) {
				t.Raise(t.Static("java.nio.charset.UnmappableCharacterException", rt.Int(len(vm.Units(string(r))))))
			}
			r = '?'
		}
		encoded = append(encoded, byte(r))
	}
	return rt.Of(&Bytes{encoded})
}

func addCharsets(natives vm.Natives) {
	core.Define(natives, "java.nio.charset.", vm.Natives{
		"Charset.encode": encode,
		"Charset.lineEnd": func(t *vm.Thread, subject, from Value) Value {
			text, i := charsOf(t, subject), t.Int(from)
			for i < text.length() && text.at(i) != '\n' && text.at(i) != '\r' {
				i++
			}
			return rt.Int(i)
		},
		"Decoder.new":    newDecoder,
		"Decoder#decode": decode,
		"Bytes.of":       func(t *vm.Thread, data Value) Value { return rt.Of(&Bytes{BytesOf(t, data)}) },
		"Bytes#size":     func(t *vm.Thread, data Value) Value { return rt.Int(len(BytesOf(t, data))) },
		"Bytes#apply":    func(t *vm.Thread, data, at Value) Value { return rt.Byte(int8(BytesOf(t, data)[t.Int(at)])) },
		"Bytes#slice": func(t *vm.Thread, data, from, until Value) Value {
			return rt.Of(&Bytes{BytesOf(t, data)[t.Int(from):t.Int(until)]})
		},
		"Bytes#toSeq": func(t *vm.Thread, data Value) Value {
			content := BytesOf(t, data)
			items := make([]Value, len(content))
			for i, b := range content {
				items[i] = rt.Byte(int8(b))
			}
			return core.Seq(items)
		},
	})
}
