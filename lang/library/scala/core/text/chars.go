package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// chars is a view of the UTF-16 units of a String or builder. They are in wide, or else in ascii.
type chars struct {
	ascii string
	wide  []uint16
}

func charsOf(t *vm.Thread, arg Value) chars {
	switch s := arg.Ref().(type) {
	case *vm.WideString:
		return chars{wide: s.Units}
	case *builder:
		return chars{wide: s.use(t, rt.Read).units}
	}
	return chars{ascii: t.Text(arg)}
}

// soughtChars is charsOf, but also takes a Char or a code point.
func soughtChars(t *vm.Thread, arg Value) chars {
	if !vm.IsNumber(arg) {
		return charsOf(t, arg)
	}
	switch r := rune(t.Int(arg)); {
	case 0 <= r && r < 0x80:
		return chars{ascii: string(r)}
	case utf16.IsSurrogate(r):
		return chars{wide: []uint16{uint16(r)}}
	default:
		return chars{wide: utf16.AppendRune(nil, r)}
	}
}

func (c chars) length() int { return len(c.ascii) + len(c.wide) }

func (c chars) at(i int) uint16 {
	if c.wide != nil {
		return c.wide[i]
	}
	return uint16(c.ascii[i])
}

// codePointAt returns the character that starts at i, and the number of units that it takes.
func (c chars) codePointAt(i int) (r rune, size int) {
	r = rune(c.at(i))
	if 0xD800 <= r && r < 0xDC00 && i+1 < c.length() && c.at(i+1)&0xFC00 == 0xDC00 {
		return utf16.DecodeRune(r, rune(c.at(i+1))), 2
	}
	return r, 1
}

func (c chars) slice(from, until int) chars {
	if c.wide != nil {
		return chars{wide: c.wide[from:until]}
	}
	return chars{ascii: c.ascii[from:until]}
}

func (c chars) value() Value {
	if c.wide != nil {
		return vm.StringOfUnits(slices.Clone(c.wide))
	}
	return rt.Of(c.ascii)
}

func (c chars) String() string {
	if c.wide == nil {
		return c.ascii
	}
	text, _ := vm.AsString(vm.StringOfUnits(c.wide))
	return text
}

func (c chars) hasAt(i int, part chars) bool {
	if i < 0 || i > c.length()-part.length() {
		return false
	}
	if c.wide == nil && part.wide == nil {
		return strings.HasPrefix(c.ascii[i:], part.ascii)
	}
	for j := range part.length() {
		if c.at(i+j) != part.at(j) {
			return false
		}
	}
	return true
}

func (c chars) indexOf(part chars, from int) int {
	from = min(max(from, 0), c.length())
	if c.wide == nil && part.wide == nil {
		if i := strings.Index(c.ascii[from:], part.ascii); i >= 0 {
			return from + i
		}
		return -1
	}
	for i := from; i <= c.length()-part.length(); i++ {
		if c.hasAt(i, part) {
			return i
		}
	}
	return -1
}

func (c chars) lastIndexOf(part chars, from int) int {
	for i := min(from, c.length()-part.length()); i >= 0; i-- {
		if c.hasAt(i, part) {
			return i
		}
	}
	return -1
}

// index returns the index that an argument must be.
func (c chars) index(t *vm.Thread, owner, arg Value) int {
	i := t.Int(arg)
	if i < 0 || i >= c.length() {
		if _, isBuilder := owner.Ref().(*builder); isBuilder {
			t.Throw(stringOutOfBounds, fmt.Sprintf("index %d, length %d", i, c.length()))
		}
		t.Throw(stringOutOfBounds, fmt.Sprint("String index out of range: ", i))
	}
	return i
}

func checkRange(t *vm.Thread, owner Value, from, until, length int) {
	if from < 0 || from > until || until > length {
		first := "begin"
		if _, isBuilder := owner.Ref().(*builder); isBuilder {
			first = "start"
		}
		t.Throw(stringOutOfBounds, fmt.Sprintf("%s %d, end %d, length %d", first, from, until, length))
	}
}
