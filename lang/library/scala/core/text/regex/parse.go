package regex

import (
	"fmt"
	"strings"
)

// parser reads an expression by recursive descent. A mistake is a panic with an *Error, worded and placed as Java's.
type parser struct {
	source        []rune
	at            int
	flags         Flags
	groups, depth int
	names         map[string]int
	hasReferences bool
	// hasWideClass is set once a class may hold a character beyond 16 bits.
	hasWideClass bool
}

// maxDepth is how deeply groups and classes may nest.
const maxDepth = 2000

func newParser(source []rune, flags Flags) *parser {
	if flags&UnicodeClasses != 0 {
		flags |= UnicodeCase
	}
	return &parser{source: source, flags: flags, names: map[string]int{}}
}

func (p *parser) whole() node {
	if p.flags&CanonicalEquivalence != 0 {
		p.refuse("the flag CANON_EQ")
	}
	if p.flags&Literal != 0 {
		var chars sequence
		for _, char := range p.source {
			chars = append(chars, p.literal(char))
		}
		return chars
	}
	p.source = unquote(p.source)
	tree := p.alternatives()
	if p.peek() != none {
		p.fail("Unmatched closing ')'")
	}
	return tree
}

// unquote replaces what stands between \Q and \E by escapes.
func unquote(source []rune) (plain []rune) {
	quoting, opened := false, 0
	for i := 0; i < len(source); i++ {
		char, following := source[i], none
		if char == '\\' && i+1 < len(source) {
			following = source[i+1]
		}
		switch {
		case quoting && following == 'E' || !quoting && following == 'Q':
			quoting, opened, i = !quoting, i+2, i+1
		case !quoting && following != none:
			plain, i = append(plain, char, following), i+1
		case quoting && i == opened && isDigit(char): // It must not join an escape before the quote.
			plain = append(plain, '\\', 'x', '3', char)
		case quoting && char < 0x80 && !isDigit(char) && !isLetter(char):
			plain = append(plain, '\\', char)
		default:
			plain = append(plain, char)
		}
	}
	return plain
}

// fail blames the character that was read last.
func (p *parser) fail(format string, args ...any) {
	panic(&Error{Description: fmt.Sprintf(format, args...), Index: p.at - 1})
}

func (p *parser) refuse(feature string) { panic(&Error{Description: feature, Unsupported: true}) }

func (p *parser) raw() rune {
	if p.at >= len(p.source) {
		return none
	}
	return p.source[p.at]
}

func (p *parser) readRaw() rune {
	char := p.raw()
	p.at++
	return char
}

// peek returns the next character that counts.
func (p *parser) peek() rune {
	for p.flags&Comments != 0 && (isSpace(p.raw()) || p.raw() == '#') {
		if p.readRaw() == '#' {
			for p.raw() != none && !endsLine(p.raw(), p.flags) {
				p.at++
			}
		}
	}
	return p.raw()
}

func (p *parser) read() rune {
	p.peek()
	return p.readRaw()
}

func (p *parser) skip(char rune) bool {
	found := p.peek() == char
	if found {
		p.at++
	}
	return found
}

func (p *parser) descend() (ascend func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail("Stack overflow during pattern compilation")
	}
	return func() { p.depth-- }
}

func (p *parser) alternatives() node {
	all := alternatives{p.sequence()}
	for p.skip('|') {
		all = append(all, p.sequence())
	}
	if len(all) == 1 {
		return all[0]
	}
	return all
}

func (p *parser) sequence() node {
	var parts sequence
	for p.peek() != none && p.peek() != '|' && p.peek() != ')' {
		if part := p.atom(); part != nil {
			parts = append(parts, p.quantified(part))
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return parts
}

// atom returns nil for a group that only sets flags.
func (p *parser) atom() node {
	if p.peek() == '{' { // A count may follow nothing.
		return sequence{}
	}
	char := p.read()
	switch char {
	case '(':
		return p.group()
	case '[':
		return newClass(p.bracket())
	case '\\':
		return p.escape()
	case '^':
		return lineStart(p.flags)
	case '$':
		return lineEnd(p.flags)
	case '.':
		flags := p.flags
		return newClass(func(char rune) bool { return flags&DotAll != 0 || !endsLine(char, flags) })
	case '?', '*', '+':
		p.peek()
		p.fail("Dangling meta character '%c'", char)
	}
	return p.literal(char)
}

func (p *parser) quantified(body node) node {
	r := repetition{body: body, max: unbounded}
	switch {
	case p.skip('?'):
		r.max = 1
	case p.skip('+'):
		r.min = 1
	case p.skip('{'):
		r.min, r.max = p.counts()
	case !p.skip('*'):
		return body
	}
	if p.skip('?') {
		r.greed = reluctant
	} else if p.skip('+') {
		r.greed = possessive
	}
	return r
}

func (p *parser) counts() (least, most int) {
	number := func() (n int) {
		for isDigit(p.peek()) {
			if n = n*10 + int(p.read()-'0'); n > unbounded {
				p.fail("Illegal repetition range")
			}
		}
		return n
	}
	if !isDigit(p.raw()) {
		p.at++
		p.fail("Illegal repetition")
	}
	least = number()
	if most = least; p.skip(',') {
		if most = unbounded; p.peek() != '}' {
			most = number()
		}
	}
	if p.read() != '}' {
		p.fail("Unclosed counted closure")
	}
	if most < least {
		p.fail("Illegal repetition range")
	}
	return least, most
}

func (p *parser) group() (group node) {
	defer p.descend()()
	outer := p.flags
	if !p.skip('?') {
		group = p.capture()
	} else {
		switch kind := p.readRaw(); kind {
		case '=', '!':
			group = lookaround{body: p.alternatives(), negated: kind == '!'}
		case '>':
			group = atomic{p.alternatives()}
		case '<':
			group = p.lookbehindOrName()
		case '$', '@':
			p.fail("Unknown group type")
		default:
			if p.at--; !p.inlineFlags() {
				return nil
			}
			group = p.alternatives()
		}
	}
	if p.read() != ')' {
		p.fail("Unclosed group")
	}
	p.flags = outer
	return group
}

func (p *parser) capture() node {
	p.groups++
	group := p.groups
	return capture{group, p.alternatives()}
}

func (p *parser) lookbehindOrName() node {
	if negated := p.skip('!'); negated || p.skip('=') {
		body := p.alternatives()
		if !measure(body).isObvious {
			p.fail("Look-behind group does not have an obvious maximum length")
		}
		return lookaround{body, true, negated}
	}
	name := p.name()
	if p.names[name] != 0 {
		p.fail("Named capturing group <%s> is already defined", name)
	}
	p.names[name] = p.groups + 1
	return p.capture()
}

func (p *parser) name() string {
	name := []rune{p.read()}
	if !isLetter(name[0]) {
		p.fail("capturing group name does not start with a Latin letter")
	}
	for isLetter(p.peek()) || isDigit(p.peek()) {
		name = append(name, p.read())
	}
	if p.read() != '>' {
		p.fail("named capturing group is missing trailing '>'")
	}
	return string(name)
}

// inlineFlags reads what follows "(?", and tells whether a body comes after it.
func (p *parser) inlineFlags() bool {
	const letters = "dixmsucU"
	flags := [...]Flags{UnixLines, CaseInsensitive, Comments, Multiline, DotAll, UnicodeCase, CanonicalEquivalence, UnicodeClasses | UnicodeCase}
	for on := true; ; {
		char := p.read()
		switch letter := strings.IndexRune(letters, char); {
		case char == ':' || char == ')':
			return char == ':'
		case char == '-' && on:
			on = false
		case letter < 0:
			p.fail("Unknown inline modifier")
		case !on:
			p.flags &^= flags[letter]
		case char == 'c':
			p.refuse("the flag (?c)")
		default:
			p.flags |= flags[letter]
		}
	}
}
