package parser

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// dedent closes the blocks that t's line is outside of, and reports whether the last was strict.
func (l *layout) dedent(t *token) (strict bool) {
	for r := l.top(); r.indented; r = l.top() {
		order := l.compareIndent(t, r.indent, r.strict)
		if order > 0 || order == 0 && (!r.onlyCases || l.isCaseClause(l.pos)) {
			break
		}
		strict = r.strict
		l.closeRegion()
	}
	return strict
}

// separate ends the blocks and the statement that end before t.
func (l *layout) separate(t *token) {
	leftStrictBlock := false
	if t.breaks > 0 && !t.isCloser() && l.lineCanEnd(t) {
		leftStrictBlock = l.dedent(t)
	}
	if l.isCaseClause(l.pos) {
		for r := l.top(); r.indented && r.stmt.started && !r.holdsCases; r = l.top() {
			l.closeRegion()
		}
		l.endStatement()
		return
	}
	if t.breaks == 0 || !l.breakEndsStatement(t) {
		return
	}
	if r := l.top(); leftStrictBlock && (r.indented || r.kind == topLevel && !r.inBraces) && r.stmt.startsLine && t.indent.deeperThan(r.stmt.indent) {
		refuse(source.Errorf(l.span(t), "this line is indented less than the block above it, but more than the code around that block").
			WithHint("line it up with one or the other"))
	}
	for l.dialect == ast.Scala2 && l.top().optional && l.top().inBraces && !l.top().startsWithDefinition {
		l.closeRegion() // Scala 2 has one expression there, however the next line is indented
	}
	if l.top().kind == listRegion {
		return
	}
	l.insert(";")
	l.top().strict = true
	l.endStatement()
}

// lineCanEnd reports whether the line before t is whole, rather than waiting for t.
func (l *layout) lineCanEnd(t *token) bool {
	last := l.last()
	if s := l.stmt(); l.pos <= s.keywordAt || s.header == clauseHeader {
		return false
	}
	if !last.infix {
		return last.endsStatement() || last.is(";") || last.is(bodyArrow)
	}
	return !t.startsOperand() || last.kind != symbolic && (t.breaks > 1 || isTimeUnit(last.text))
}

// isTimeUnit recognizes the postfix operator of `5 seconds`, which never takes an operand from the next line.
func isTimeUnit(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	case "nano", "nanosecond", "micro", "microsecond", "milli", "millisecond", "second", "minute", "hour", "day":
		return true
	}
	return false
}

func (l *layout) breakEndsStatement(t *token) bool {
	s, last := l.stmt(), l.last()
	if l.top().kind == listRegion || !s.started || !t.startsStatement() || !l.lineCanEnd(t) {
		return false
	}
	if t.breaks == 1 && (last.isPlainName() || last.is(")") || last.is("]")) {
		deeper := s.startsLine && t.indent.deeperThan(s.indent)
		takesParameters := s.header == "def" || s.header == "class" || s.header == "extension"
		scala3 := l.top().indented && l.top().strict && s.header == "" // where a level `{` starts a block
		if t.is("{") && (deeper || !scala3) || t.is("(") && (deeper || takesParameters && s.inType) {
			return false
		}
	}
	return !l.isLeadingOperator(t)
}

// continues lists the keywords that t can be the next part of.
func (l *layout) continues(t *token) []string {
	switch t.symbol() {
	case "else":
		return []string{"then"}
	case "yield":
		return []string{"for"}
	case "do":
		return []string{"for", "while"}
	case "catch":
		return []string{"try"}
	case "finally":
		return []string{"try", "catch"}
	case "while":
		if l.last().endsStatement() {
			return []string{"do"}
		}
	}
	if t.isWord("then") && !l.last().is(".") {
		return []string{"if"}
	}
	return nil
}

// resume reports whether t continues an unfinished construct, as `else` does an `if`, and if so closes the
// blocks between the two. Among several it picks the innermost that t is not indented out of.
func (l *layout) resume(t *token) bool {
	openers := l.continues(t)
	if openers == nil {
		return false
	}
	owner, index := -1, 0
	for i := len(l.regions) - 1; ; i-- {
		r := &l.regions[i]
		inside := t.breaks == 0 || !r.indented || !r.indent.deeperThan(t.indent)
		found := lastIndexOfAny(r.stmt.awaiting, openers)
		if found >= 0 && (inside || owner < 0) {
			owner, index = i, found
		}
		if found >= 0 && inside || !r.indented {
			break
		}
	}
	if owner < 0 {
		return false
	}
	for len(l.regions) > owner+1 {
		l.closeRegion()
	}
	l.stmt().awaiting = l.stmt().awaiting[:index]
	return true
}

func lastIndexOfAny(words, wanted []string) int {
	for i, word := range slices.Backward(words) {
		if slices.Contains(wanted, word) {
			return i
		}
	}
	return -1
}
