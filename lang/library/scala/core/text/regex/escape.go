package regex

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// escape reads what follows a backslash outside brackets.
func (p *parser) escape() node {
	switch letter := p.readRaw(); letter {
	case none:
		p.fail("Unexpected internal error")
	case 'A':
		return assertion(textStart)
	case 'z':
		return assertion(textEnd)
	case 'Z':
		return lineEnd(p.flags &^ Multiline)
	case 'G':
		return assertion(previousEnd)
	case 'b', 'B':
		if letter == 'b' && string(p.source[p.at:min(p.at+3, len(p.source))]) == "{g}" {
			p.refuse(`\b{g}`)
		}
		return boundary(p.flags, letter == 'b')
	case 'R':
		return lineBreak{}
	case 'X':
		p.refuse(`\X`)
	case 'k':
		if p.read() != '<' {
			p.fail(`\k is not followed by '<' for named capturing group`)
		}
		name := p.name()
		if p.names[name] == 0 {
			p.fail("named capturing group <%s> does not exist", name)
		}
		return p.reference(p.names[name])
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		group := int(letter - '0')
		for isDigit(p.peek()) && group*10+int(p.peek()-'0') <= p.groups {
			group = group*10 + int(p.read()-'0')
		}
		return p.reference(group)
	}
	p.at--
	char, members := p.characterEscape()
	if members != nil {
		return newClass(members)
	}
	return p.literal(char)
}

func (p *parser) reference(group int) node {
	p.hasReferences = true
	return reference{group, p.flags}
}

// characterEscape reads an escape that may also stand in brackets. It gives a class or else a character.
func (p *parser) characterEscape() (rune, predicate) {
	letter := p.readRaw()
	if control := strings.IndexRune("tnrfae", letter); control >= 0 {
		return rune("\t\n\r\f\a\x1b"[control]), nil
	}
	var members predicate
	switch letter {
	case 'd', 'D':
		members = posixClass("Digit", p.flags)
	case 's', 'S':
		members = posixClass("Space", p.flags)
	case 'w', 'W':
		if members = isWord; p.flags&UnicodeClasses != 0 {
			members = isUnicodeWord
		}
	case 'h', 'H':
		members = func(char rune) bool { return char == '\t' || char == 0x180e || unicode.Is(unicode.Zs, char) }
	case 'v', 'V':
		members = isVerticalSpace
	case 'p', 'P':
		members = p.property()
	case '0':
		return p.octal(), nil
	case 'x':
		return p.hexadecimal(), nil
	case 'u':
		return p.utf16Escape(), nil
	case 'c':
		if p.raw() == none {
			p.fail("Illegal control escape sequence")
		}
		return p.read() ^ 64, nil
	case 'N':
		p.refuse(`\N{name}`)
	default:
		if isLetter(letter) || isDigit(letter) {
			p.fail("Illegal/unsupported escape sequence")
		}
		return letter, nil
	}
	p.hasWideClass = p.hasWideClass || unicode.IsUpper(letter) || letter == 'p' || p.flags&UnicodeClasses != 0
	if unicode.IsUpper(letter) {
		return none, not(members)
	}
	return none, members
}

func (p *parser) octal() rune {
	isOctal := between('0', '7')
	char := p.read()
	if !isOctal(char) {
		p.fail("Illegal octal escape sequence")
	}
	char -= '0'
	for digits := 1; digits < 3 && char < 0o40 && isOctal(p.peek()); digits++ {
		char = char*8 + p.read() - '0'
	}
	return char
}

func hexValue(char rune) rune {
	return rune(strings.IndexRune("0123456789abcdef", fold(char, CaseInsensitive)))
}

func (p *parser) hexDigits(count int, kind string) (char rune) {
	for range count {
		digit := hexValue(p.read())
		if digit < 0 {
			p.fail("Illegal %s escape sequence", kind)
		}
		char = char*16 + digit
	}
	return char
}

func (p *parser) hexadecimal() (char rune) {
	if !p.skip('{') {
		return p.hexDigits(2, "hexadecimal")
	}
	if hexValue(p.peek()) < 0 {
		p.fail("Illegal hexadecimal escape sequence")
	}
	for hexValue(p.peek()) >= 0 {
		if char = char*16 + hexValue(p.read()); char > unicode.MaxRune {
			p.fail("Hexadecimal codepoint is too big")
		}
	}
	if p.read() != '}' {
		p.fail("Unclosed hexadecimal escape sequence")
	}
	return char
}

// utf16Escape joins the escapes of the two halves of a surrogate pair.
func (p *parser) utf16Escape() rune {
	char := p.hexDigits(4, "Unicode")
	end := p.at
	if utf16.IsSurrogate(char) && p.skip('\\') && p.skip('u') {
		if pair := utf16.DecodeRune(char, p.hexDigits(4, "Unicode")); pair != unicode.ReplacementChar {
			return pair
		}
	}
	p.at = end
	return char
}
