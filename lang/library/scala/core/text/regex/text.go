package regex

import (
	"unicode"
	"unicode/utf16"
)

// Text is a String: its UTF-16 units are in Wide, or else in ASCII.
type Text struct {
	ASCII string
	Wide  []uint16
}

// none stands for the character beyond either end of a text.
const none rune = -1

func (t *Text) length() int { return len(t.ASCII) + len(t.Wide) }

func (t *Text) unit(i int) rune {
	switch {
	case uint(i) < uint(len(t.ASCII)):
		return rune(t.ASCII[i])
	case uint(i) < uint(len(t.Wide)):
		return rune(t.Wide[i])
	}
	return none
}

// after returns the character that starts at an index, and where it ends.
func (t *Text) after(i int) (char rune, end int) {
	if char = t.unit(i); utf16.IsSurrogate(char) {
		if pair := utf16.DecodeRune(char, t.unit(i+1)); pair != unicode.ReplacementChar {
			return pair, i + 2
		}
	}
	return char, i + 1
}

// before returns the character that ends at an index, and where it starts.
func (t *Text) before(i int) (char rune, start int) {
	if pair, end := t.after(i - 2); end == i {
		return pair, i - 2
	}
	return t.unit(i - 1), i - 1
}

// assertion tests a place between two characters.
type assertion func(m *Matcher, i int) bool

func textStart(_ *Matcher, i int) bool   { return i == 0 }
func textEnd(m *Matcher, i int) bool     { return i == m.length() }
func previousEnd(m *Matcher, i int) bool { return i == m.previous }

func endsLine(char rune, flags Flags) bool {
	return char == '\n' || flags&UnixLines == 0 && (char == '\r' || char == 0x85 || char == 0x2028 || char == 0x2029)
}

// splitsLineEnd tells whether an index is between a carriage return and its line feed.
func (t *Text) splitsLineEnd(i int, flags Flags) bool {
	return flags&UnixLines == 0 && t.unit(i-1) == '\r' && t.unit(i) == '\n'
}

func lineStart(flags Flags) assertion {
	if flags&Multiline == 0 {
		return textStart
	}
	return func(m *Matcher, i int) bool {
		return i < m.length() && (i == 0 || endsLine(m.unit(i-1), flags) && !m.splitsLineEnd(i, flags))
	}
}

// lineEnd matches at the end and before a line's ending, which without Multiline must be the last thing in the text.
func lineEnd(flags Flags) assertion {
	return func(m *Matcher, i int) bool {
		if !endsLine(m.unit(i), flags) || m.splitsLineEnd(i, flags) {
			return i == m.length()
		}
		return flags&Multiline != 0 || i+1 == m.length() || i+2 == m.length() && m.splitsLineEnd(i+1, flags)
	}
}

// boundary is \b or \B. Unlike \w, it knows the letters of all scripts even without UnicodeClasses.
func boundary(flags Flags, wanted bool) assertion {
	inWord := func(m *Matcher, i int) bool {
		char, _ := m.after(i)
		if flags&UnicodeClasses != 0 && isUnicodeWord(char) || char == '_' {
			return true
		}
		for unicode.Is(unicode.Mn, char) { // An accent goes with its base.
			char, i = m.before(i)
		}
		return isLetterOrDigit(char)
	}
	return func(m *Matcher, i int) bool {
		_, start := m.before(i)
		return (inWord(m, start) != inWord(m, i)) == wanted
	}
}
