// Package regex reads and matches regular expressions as java.util.regex does, on UTF-16 text. A match reports its
// progress, so that one which takes for ever can be paused and stopped like any other loop.
package regex

import (
	"errors"
	"slices"
)

// Flags have the values of the constants of java.util.regex.Pattern.
type Flags int

// The flags.
const (
	UnixLines Flags = 1 << iota
	CaseInsensitive
	Comments
	Multiline
	Literal
	DotAll
	UnicodeCase
	CanonicalEquivalence
	UnicodeClasses
)

// Error is what is wrong with an expression.
type Error struct {
	Description string
	Index       int
	// Unsupported is set if Java would accept the expression. The Description then names the feature.
	Unsupported bool
}

func (e *Error) Error() string { return e.Description }

// ErrTooManyChoices ends a match that would need too much memory. Java overflows its stack far sooner.
var ErrTooManyChoices = errors.New("too many choices to go back to")

// Pattern is a compiled expression. It never changes.
type Pattern struct {
	// Flags are those in force at the end of the expression.
	Flags Flags
	// Groups counts the capturing groups, and Names has the numbers of those with a name.
	Groups int
	Names  map[string]int

	start     *instruction
	registers int
	// keepsPairs is set if a search does not start inside a surrogate pair. Java's does unless a class is wide.
	keepsPairs bool
}

// Compile reads an expression, given as code points. Any error is an *Error.
func Compile(source []rune, flags Flags) (pattern *Pattern, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	p := newParser(source, flags)
	tree := p.whole()
	c := compiler{registers: 2 * (p.groups + 1), remembers: !p.hasReferences}
	start := c.compile(tree, &instruction{op: opAccept})
	return &Pattern{Flags: p.flags, Groups: p.groups, Names: p.names, start: start, registers: c.registers, keepsPairs: p.hasWideClass}, nil
}

// Anchoring says how much of a text a match must cover.
type Anchoring int

// The ways to match.
const (
	Anywhere Anchoring = iota
	AtStart
	Whole
)

// Matcher looks for matches of one pattern in one text.
type Matcher struct {
	Text
	pattern *Pattern
	tick    func()

	registers []int32 // the start and end of each group, and then what loops and open groups keep
	stack     []frame
	failed    map[attempt]uint64
	steps     int
	previous  int // where the last match ended
	whole     bool
	err       error
}

// Matcher returns a matcher, which calls tick at short intervals while it works.
func (p *Pattern) Matcher(text Text, tick func()) *Matcher {
	return &Matcher{Text: text, pattern: p, tick: tick, registers: make([]int32, p.registers)}
}

// Find returns the start and end of each group of the first match at or after an index, or nil. The whole match comes
// first, and a group that took no part has -1. The previous match is taken to have ended at an index that \G matches.
func (m *Matcher) Find(anchoring Anchoring, from, previous int) ([]int32, error) {
	groups := m.registers[:2*(m.pattern.Groups+1)]
	for i := range groups {
		groups[i] = -1
	}
	m.failed, m.previous, m.whole = nil, previous, anchoring == Whole
	for start, first := from, m.pattern.start; start <= m.length() && m.err == nil; {
		char, next := m.after(start)
		if first.op != opChar || first.class.has(char) {
			if end, ok := m.run(first, start, -1); ok && m.err == nil {
				groups[0], groups[1] = int32(start), int32(end)
				return slices.Clone(groups), nil
			}
		}
		if anchoring != Anywhere {
			break
		}
		if start++; m.pattern.keepsPairs {
			start = next
		}
	}
	return nil, m.err
}
