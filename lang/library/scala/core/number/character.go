package number

import (
	"unicode"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/core"
	rt "zrepl/runtime"
)

// CharacterTest returns one of the tests of java.lang.Character, such as isDigit, or nil.
func CharacterTest(name string) func(rune) bool { return characterTests()[name] }

func characterTests() map[string]func(rune) bool {
	in := func(tables ...*unicode.RangeTable) func(rune) bool {
		return func(r rune) bool { return unicode.In(r, tables...) }
	}
	return map[string]func(rune) bool{
		"isDigit":               unicode.IsDigit,
		"isLetter":              unicode.IsLetter,
		"isWhitespace":          IsWhitespace,
		"isISOControl":          unicode.IsControl,
		"isTitleCase":           unicode.IsTitle,
		"isUpperCase":           in(unicode.Lu, unicode.Other_Uppercase),
		"isLowerCase":           in(unicode.Ll, unicode.Other_Lowercase),
		"isAlphabetic":          in(unicode.L, unicode.Nl, unicode.Other_Alphabetic),
		"isSpaceChar":           in(unicode.Z),
		"isJavaIdentifierStart": in(unicode.L, unicode.Nl, unicode.Sc, unicode.Pc),
		"isJavaIdentifierPart":  in(unicode.L, unicode.Nl, unicode.Sc, unicode.Pc, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Cf),
	}
}

func addCharacters(natives vm.Natives) {
	for name, holds := range characterTests() {
		natives["java.lang.Character."+name] = func(t *vm.Thread, c Value) Value { return rt.Bool(holds(rune(t.Int(c)))) }
	}
	// A Char stays a Char, and a code point an Int.
	mapping := func(change func(rune) rune) func(*vm.Thread, Value) Value {
		return func(t *vm.Thread, c Value) Value { return convert(rt.Int(int(change(rune(t.Int(c))))), c.Kind()) }
	}
	core.Define(natives, "java.lang.Character.", vm.Natives{
		"toUpperCase":     mapping(unicode.ToUpper),
		"toLowerCase":     mapping(unicode.ToLower),
		"toTitleCase":     mapping(unicode.ToTitle),
		"getNumericValue": func(t *vm.Thread, c Value) Value { return rt.Int(digitValue(rune(t.Int(c)))) },
	})
}

// IsWhitespace is Java's test, which leaves out the spaces that do not break a line.
func IsWhitespace(r rune) bool {
	switch r {
	case '\u0085', '\u00a0', '\u2007', '\u202f':
		return false
	}
	return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f
}

// digitValue returns the worth of a decimal digit of any script, or of a Latin letter, and -1 for the rest.
func digitValue(r rune) int {
	switch {
	case 'a' <= r && r <= 'z':
		return int(r-'a') + 10
	case 'A' <= r && r <= 'Z':
		return int(r-'A') + 10
	case !unicode.IsDigit(r):
		return -1
	}
	// Unicode lays out digits in runs of ten.
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return int(r-zero) % 10
}
