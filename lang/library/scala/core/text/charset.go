package text

import (
	"bytes"
	"strings"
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
	// isUTF32 marks those that, on the JVM, write no byte order mark and drop one that they read.
	isUTF32 bool
}

// charsetNamed takes the name that Charset gives a character set.
func charsetNamed(name string) charset {
	switch name {
	case "US-ASCII":
		return charset{highest: 0x7F}
	case "ISO-8859-1":
		return charset{highest: 0xFF}
	case "UTF-16":
		return charset{unicode: unicode.UTF16(unicode.BigEndian, unicode.UseBOM)}
	case "UTF-16BE":
		return charset{unicode: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	case "UTF-16LE":
		return charset{unicode: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	case "UTF-32", "UTF-32BE":
		return charset{unicode: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), isUTF32: true}
	case "UTF-32LE":
		return charset{unicode: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), isUTF32: true}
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

// decoder turns bytes into text as they come. Bad ones become U+FFFD, or throw if it is to be strict.
type decoder struct {
	charset
	strict    bool
	stream    *encoding.Decoder
	pending   []byte // the start of a character
	dropsMark bool   // at the start of the text
}

func newDecoder(t *vm.Thread, name, strict Value) Value {
	d := &decoder{charset: charsetNamed(t.Text(name)), strict: t.Bool(strict)}
	if t.Text(name) == "UTF-32" {
		d.stream = utf32.UTF32(utf32.BigEndian, utf32.UseBOM).NewDecoder()
	} else if d.unicode != nil {
		d.stream, d.dropsMark = d.unicode.NewDecoder(), d.isUTF32
	}
	return rt.Of(d)
}

func decode(t *vm.Thread, self, data, isLast Value) Value {
	d := self.Ref().(*decoder)
	encoded := append(d.pending, BytesOf(t, data)...)
	if d.strict && t.Bool(isLast) && len(d.pending) > 0 && len(encoded) == len(d.pending) {
		t.Raise(t.Static("java.nio.charset.MalformedInputException", rt.Int(len(encoded))))
	}
	text, used := make([]byte, 3*len(encoded)), len(encoded)
	if d.stream != nil {
		var size int
		size, used, _ = d.stream.Transform(text, encoded, t.Bool(isLast)) // The only error left is a character cut short.
		text = text[:size]
	} else {
		text = text[:0]
		for _, b := range encoded {
			r := rune(b)
			if r > d.highest {
				r = utf8.RuneError
			}
			text = utf8.AppendRune(text, r)
		}
	}
	if d.pending = encoded[used:]; d.strict && bytes.ContainsRune(text, utf8.RuneError) {
		if length := d.malformed(encoded[:used], string(text)); length > 0 {
			t.Raise(t.Static("java.nio.charset.MalformedInputException", rt.Int(length)))
		}
	}
	if d.dropsMark && len(text) > 0 {
		text, d.dropsMark = bytes.TrimPrefix(text, []byte("\uFEFF")), false
	}
	return vm.String(string(text))
}

// malformed returns the length of the first bad sequence, or zero if each U+FFFD in the text was written as such.
func (c charset) malformed(encoded []byte, text string) int {
	switch {
	case c.unicode == nil:
		return 1
	case c.unicode != unicode.UTF8:
		written := bytes.Count(encoded, []byte{0xFF, 0xFD}) + bytes.Count(encoded, []byte{0xFD, 0xFF})
		unit := 2
		if c.isUTF32 {
			unit = 4
		}
		return unit * min(1, max(0, strings.Count(text, "\uFFFD")-written))
	}
	for len(encoded) > 0 {
		r, size := utf8.DecodeRune(encoded)
		if r == utf8.RuneError && size == 1 {
			for size < len(encoded) && !utf8.FullRune(encoded[:size+1]) {
				size++
			}
			return size
		}
		encoded = encoded[size:]
	}
	return 0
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
