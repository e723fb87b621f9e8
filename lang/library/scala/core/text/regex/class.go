package regex

import (
	"slices"
	"unicode"
)

// predicate tells whether a character is in a set.
type predicate = func(char rune) bool

// class is a set of characters, with the answers for ASCII worked out ahead.
type class struct {
	ascii   [2]uint64
	members predicate
}

func newClass(members predicate) *class {
	c := &class{members: members}
	for char := range rune(0x80) {
		if members(char) {
			c.ascii[char/64] |= 1 << (char % 64)
		}
	}
	return c
}

func (c *class) has(char rune) bool {
	if uint32(char) < 0x80 {
		return c.ascii[char>>6]&(1<<(char&63)) != 0
	}
	return char != none && c.members(char)
}

func between(low, high rune) predicate {
	return func(char rune) bool { return low <= char && char <= high }
}

func not(p predicate) predicate { return func(char rune) bool { return !p(char) } }

func anyOf(all ...predicate) predicate {
	return func(char rune) bool { return slices.ContainsFunc(all, func(p predicate) bool { return p(char) }) }
}

// fold gives one character for all that differ only in case, as far as the flags ignore that.
func fold(char rune, flags Flags) rune {
	if flags&CaseInsensitive == 0 || flags&UnicodeCase == 0 && char >= 0x80 {
		return char
	}
	return unicode.ToLower(unicode.ToUpper(char))
}

func (p *parser) literal(char rune) *class { return newClass(p.span(char, char)) }

// span is a range of characters, in either case if the flags say so.
func (p *parser) span(low, high rune) predicate {
	p.hasWideClass = p.hasWideClass || high >= 0xd800 || p.flags&(CaseInsensitive|UnicodeCase) == CaseInsensitive|UnicodeCase
	flags, within := p.flags, between(low, high)
	switch {
	case flags&CaseInsensitive == 0:
		return within
	case low == high:
		return func(char rune) bool { return fold(char, flags) == fold(low, flags) }
	}
	return func(char rune) bool {
		return within(char) || (char < 0x80 || flags&UnicodeCase != 0) && (within(unicode.ToUpper(char)) || within(fold(char, flags)))
	}
}

// bracket reads the rest of a class in brackets. A negation covers all of it, and && binds more loosely than union.
func (p *parser) bracket() predicate {
	defer p.descend()()
	negated := p.raw() == '^' && p.skip('^')
	var operands, union []predicate
	for first := true; first || !p.skip(']'); first = false {
		switch {
		case p.peek() == none:
			p.at = len(p.source)
			p.fail("Unclosed character class")
		case p.skip('['):
			union = append(union, p.bracket())
		case p.skipIntersection():
			if union != nil {
				operands, union = append(operands, not(anyOf(union...))), nil
			}
		default:
			union = append(union, p.member())
		}
	}
	if union != nil {
		operands = append(operands, not(anyOf(union...)))
	} else if operands == nil {
		p.at--
		p.fail("Bad class syntax")
	}
	if negated {
		p.hasWideClass = true
		return anyOf(operands...)
	}
	return not(anyOf(operands...))
}

func (p *parser) skipIntersection() bool {
	start := p.at
	for range 2 {
		if !p.skip('&') {
			p.at = start
			return false
		}
	}
	return true
}

// member reads a character, a range or an escape in brackets.
func (p *parser) member() predicate {
	read := func() (rune, predicate) {
		if p.skip('\\') {
			return p.characterEscape()
		}
		return p.read(), nil
	}
	low, members := read()
	if members != nil {
		return members
	}
	if !p.skip('-') {
		return p.span(low, low)
	}
	if p.raw() == '[' || p.raw() == ']' {
		p.at--
		return p.span(low, low)
	}
	high, _ := read()
	if high < low {
		p.fail("Illegal character range")
	}
	return p.span(low, high)
}
