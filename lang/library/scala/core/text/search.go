package text

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// addSearching adds the methods that read a String or a builder alike.
func addSearching(natives vm.Natives) {
	core.Define(natives, "java.lang.Text#", vm.Natives{
		"length": func(t *vm.Thread, s Value) Value { return rt.Int(charsOf(t, s).length()) },
		"charAt": func(t *vm.Thread, s, i Value) Value {
			c := charsOf(t, s)
			return rt.Char(c.at(c.index(t, s, i)))
		},
		"codePointAt": func(t *vm.Thread, s, i Value) Value {
			c := charsOf(t, s)
			r, _ := c.codePointAt(c.index(t, s, i))
			return rt.Int(int(r))
		},
		"codePointCount": func(t *vm.Thread, s, from, until Value) Value {
			c := charsOf(t, s)
			checkRange(t, s, t.Int(from), t.Int(until), c.length())
			runes := codePoints(c.slice(from.Int(), until.Int()))
			return rt.Int(len(runes))
		},
		"substring": func(t *vm.Thread, s, from, until Value) Value {
			c := charsOf(t, s)
			checkRange(t, s, t.Int(from), t.Int(until), c.length())
			return c.slice(from.Int(), until.Int()).value()
		},
		"indexOf": func(t *vm.Thread, s, part, from Value) Value {
			return rt.Int(charsOf(t, s).indexOf(soughtChars(t, part), t.Int(from)))
		},
		"lastIndexOf": func(t *vm.Thread, s, part, from Value) Value {
			return rt.Int(charsOf(t, s).lastIndexOf(soughtChars(t, part), t.Int(from)))
		},
		"startsWith": func(t *vm.Thread, s, prefix, offset Value) Value {
			return rt.Bool(charsOf(t, s).hasAt(t.Int(offset), charsOf(t, prefix)))
		},
	})
}

func codePoints(c chars) (runes []rune) {
	for i := 0; i < c.length(); {
		r, size := c.codePointAt(i)
		runes, i = append(runes, r), i+size
	}
	return runes
}
