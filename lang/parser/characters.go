package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isLetter(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Nl, r)
}

// isNamePart reports whether r can be in a name although it cannot start one.
func isNamePart(r rune) bool {
	return isDigit(r) || r >= utf8.RuneSelf && (unicode.IsDigit(r) || unicode.IsMark(r))
}

func isOperatorChar(r rune) bool {
	if r < utf8.RuneSelf {
		return r > 0 && strings.IndexByte(`!#%&*+-/:<=>?@\^|~`, byte(r)) >= 0
	}
	return r != utf8.RuneError && r != '−' && unicode.In(r, unicode.Sm, unicode.So)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

// isInvisible reports whether r is a zero-width character, such as those that come with pasted text.
func isInvisible(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r) }
