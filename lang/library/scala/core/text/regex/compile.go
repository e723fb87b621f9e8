package regex

import "slices"

type opcode uint8

const (
	opAccept    opcode = iota // the end of the expression
	opReturn                  // the end of the body of opAtomic or opLook
	opChar                    // one character of a class
	opRun                     // between min and max characters of a class
	opAssert                  // a test of the place
	opBranch                  // tries next, and then body
	opOpen                    // notes in a register where a group starts
	opClose                   // sets a group
	opReference               // what a group matched, again
	opAtomic                  // the first match of body
	opLook                    // whether body matches here, or ends here
	opEnter                   // starts the loop that is next
	opLoop                    // goes round body again, or on to next
	opIterate                 // starts one round of the loop that is body
)

// instruction is a node of the graph that a Matcher walks.
type instruction struct {
	op         opcode
	next, body *instruction
	class      *class
	holds      assertion
	min, max   int
	greed      greed
	flags      Flags
	// A loop has two registers: its rounds so far, and where the latest began.
	register, group int
	behind, negated bool
	// remembers is set on a loop whose success depends on nothing but the index, so that no failure need be repeated.
	remembers bool
	// iterate is a loop's opIterate.
	iterate *instruction
}

type compiler struct {
	registers int
	remembers bool // whether a loop that is compiled now may
}

func (c *compiler) allocate(count int) int {
	c.registers += count
	return c.registers - count
}

// compile returns the first instruction of a node, after which matching goes on at next.
func (c *compiler) compile(n node, next *instruction) *instruction {
	switch n := n.(type) {
	case *class:
		return &instruction{op: opChar, class: n, next: next}
	case assertion:
		return &instruction{op: opAssert, holds: n, next: next}
	case sequence:
		for _, part := range slices.Backward(n) {
			next = c.compile(part, next)
		}
	case alternatives:
		rest := c.compile(n[len(n)-1], next)
		for _, part := range slices.Backward(n[:len(n)-1]) {
			rest = &instruction{op: opBranch, next: c.compile(part, next), body: rest}
		}
		return rest
	case lineBreak:
		return c.compile(alternatives{sequence{newClass(between('\r', '\r')), newClass(between('\n', '\n'))}, newClass(isVerticalSpace)}, next)
	case capture:
		register := c.allocate(1)
		return &instruction{op: opOpen, register: register, next: c.compile(n.body, &instruction{op: opClose, register: register, group: n.group, next: next})}
	case reference:
		return &instruction{op: opReference, group: n.group, flags: n.flags, next: next}
	case atomic:
		return &instruction{op: opAtomic, body: c.nested(n.body, &instruction{op: opReturn}), next: next}
	case lookaround:
		e := measure(n.body)
		return &instruction{op: opLook, body: c.nested(n.body, &instruction{op: opReturn}), behind: n.behind, negated: n.negated, min: e.min, max: e.max, next: next}
	case repetition:
		return c.repeat(n, next)
	}
	return next
}

// nested compiles a node whose success depends on what it is inside of.
func (c *compiler) nested(n node, next *instruction) *instruction {
	defer func(outer bool) { c.remembers = outer }(c.remembers)
	c.remembers = false
	return c.compile(n, next)
}

func (c *compiler) repeat(n repetition, next *instruction) *instruction {
	if _, ok := n.body.(lineBreak); ok { // Repeated, it does not give back half of a pair.
		n.body = atomic{n.body}
	}
	single, isSingle := n.body.(*class)
	group, isGroup := n.body.(capture)
	switch {
	case isSingle && n.greed != reluctant:
		return &instruction{op: opRun, class: single, min: n.min, max: n.max, greed: n.greed, next: next}
	case n.greed == possessive:
		return c.compile(atomic{repetition{atomic{n.body}, n.min, n.max, greedy}}, next)
	case n.min == 0 && n.max == 1 && n.greed == greedy:
		return c.compile(alternatives{n.body, nil}, next)
	case n.min == 0 && n.max == 1:
		return c.compile(alternatives{nil, n.body}, next)
	case isGroup && n.min == 0 && n.max > 0 && measure(group) == measure(nil): // Java leaves it unset.
		return c.compile(alternatives{group.body, nil}, next)
	}
	loop := &instruction{
		op: opLoop, min: n.min, max: n.max, greed: n.greed, register: c.allocate(2), next: next,
		remembers: c.remembers && n.max == unbounded && n.greed == greedy && !measure(n.body).isFixed,
	}
	loop.iterate = &instruction{op: opIterate, body: loop, next: c.nested(n.body, loop)}
	return &instruction{op: opEnter, next: loop}
}
