package text

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// charset is a Unicode encoding, or else one that has a byte for each character up to the highest.
type charset struct {
	unicode encoding.Encoding
	highest rune
}

// charsetNamed takes the name of one of the StandardCharsets.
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
	}
	return charset{unicode: unicode.UTF8}
}

func (c charset) encode(text string) (encoded []byte) {
	if c.unicode != nil {
		encoded, _ = c.unicode.NewEncoder().Bytes([]byte(text)) // Unicode encodings have every character.
		return encoded
	}
	for _, r := range text {
		if r > c.highest {
			r = '?'
		}
		encoded = append(encoded, byte(r))
	}
	return encoded
}

func (c charset) decode(encoded []byte) string {
	if c.unicode != nil {
		text, _ := c.unicode.NewDecoder().Bytes(encoded) // Bad bytes become U+FFFD, and are no error.
		return string(text)
	}
	var text strings.Builder
	for _, b := range encoded {
		if rune(b) > c.highest {
			text.WriteRune('\uFFFD')
		} else {
			text.WriteRune(rune(b))
		}
	}
	return text.String()
}

func addCharsets(natives vm.Natives) {
	core.Define(natives, "java.nio.charset.Charset.", vm.Natives{
		"encode": func(t *vm.Thread, name, text Value) Value {
			encoded := charsetNamed(t.Text(name)).encode(vm.Printable(t.Text(text)))
			items := make([]Value, len(encoded))
			for i, b := range encoded {
				items[i] = rt.Byte(int8(b))
			}
			return core.Seq(items)
		},
		"decode": func(t *vm.Thread, name, bytes Value) Value {
			var encoded []byte
			for _, item := range t.Items(bytes) {
				encoded = append(encoded, byte(t.Int(item)))
			}
			return vm.String(charsetNamed(t.Text(name)).decode(encoded))
		},
	})
}
