package parser

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// place emits t, and opens or closes whatever t does.
func (l *layout) place(t *token) {
	if t.isName() {
		l.placeName(t)
		return
	}
	s := l.stmt()
	switch t.symbol() {
	case "(", "[", "{":
		l.placeOpener(t)
	case ")", "]", "}":
		l.placeCloser(t)
	case ",":
		l.placeComma(t)
	case ";":
		if !l.peek(1).is("else") {
			l.emit(t)
			l.endStatement()
		}
	case ":":
		l.placeColon(t)
	case "=>", "?=>":
		l.placeArrow(t)
	case "=", "<-":
		l.placeBinding(t)
	case "if", "while":
		l.placeConditional(t)
	case "for":
		l.placeFor(t)
	case "try", "do":
		s.awaiting = append(s.awaiting, t.text)
		l.placeBeforeExpression(t)
	case "throw", "return":
		l.placeBeforeExpression(t)
	case "match":
		if s.inType && s.header != clauseHeader {
			refuse(unsupported(l.span(t), "match types"))
		}
		t.unchecked = l.followsUnchecked()
		l.emit(t)
		l.openCases()
	case "extends":
		s.inType = false
		l.emit(t)
	case "with":
		l.placeWith(t)
	case "given":
		l.emit(t)
		if s.header == "given" && l.givenHasSignature() {
			l.insert(signatureMark)
		}
	case "@", "=>>", "implicit", "<:", ">:":
		l.nest()
		l.emit(t)
	default:
		l.emit(t)
	}
}

func (l *layout) placeName(t *token) {
	last, next := l.last(), l.peek(1)
	t.infix = last.endsOperand()
	if !t.infix && isPrefixOperator(t) && !last.is(".") && !last.is("def") && !last.is("new") &&
		next.breaks == 0 && next.startsOperand() && next.kind != symbolic {
		t.kind = prefix
	}
	switch {
	case t.isWord("inline") && !t.infix && !last.is(".") && next.breaks == 0 && (next.is("if") || next.is("this") || next.isPlainName()):
		return // `inline if` and `inline x match` choose as the plain forms do
	case t.isWord("macro") && last.is("=") && next.breaks == 0 && (next.isPlainName() || next.is("???")):
		refuse(unsupported(l.span(t), "macros"))
	case t.isWord("forSome") && t.infix:
		refuse(unsupported(l.span(t), "existential types"))
	case t.is("<%") && l.stmt().inType:
		refuse(unsupported(l.span(t), "view bounds"))
	}
	l.emit(t)
}

func isPrefixOperator(t *token) bool { return t.is("-") || t.is("!") || t.is("+") || t.is("~") }

func (l *layout) placeBeforeExpression(t *token) {
	l.nest()
	l.emit(t)
	l.openIfIndented(false)
}

func (l *layout) placeOpener(t *token) {
	s := l.stmt()
	r := region{kind: listRegion, inType: s.inType || t.is("[")}
	switch {
	case s.condition == l.pos && l.last().is("for"):
		r = region{kind: enumeratorRegion, inBraces: t.is("{")}
	case s.header == "import" || s.header == "export":
		r.inImport = true
	case t.is("{"):
		r = region{kind: statementRegion, inBraces: true}
	}
	l.emit(t)
	l.push(r)
}

func (l *layout) placeCloser(t *token) {
	l.closeIndented()
	opener := l.top().opener
	l.pop()
	t.infix = t.is("]") && opener > 0 && l.at(opener-1).infix
	l.emit(t)
	switch s, next := l.stmt(), l.peek(1); {
	case opener > 0 && s.condition == opener:
		l.endCondition()
	case s.header == "extension" && t.is(")") && !next.isOpener() && !next.is(":"):
		if !l.openIfIndented(true) && next.breaks == 0 {
			s.started = false // the one method follows on this line
			l.nest()
		}
	}
}

// endCondition supplies the keyword that Scala 2 leaves out after `if (...)`, `while (...)` and `for {...}`.
func (l *layout) endCondition() {
	s, next := l.stmt(), l.peek(1)
	construct := s.awaiting[len(s.awaiting)-1]
	if construct == "for" && (next.is("yield") || next.is("do")) {
		return
	}
	s.awaiting = s.awaiting[:len(s.awaiting)-1]
	word := "do"
	if construct == "if" {
		word = "then"
	}
	l.continueConstruct(syntheticAt(l.last().end, word))
}

// continueConstruct places a keyword such as `else` that goes on with an earlier one.
func (l *layout) continueConstruct(t *token) {
	s := l.stmt()
	t.kind, s.inType = keyword, false
	l.observeContinuation(t)
	l.emit(t)
	if t.is("then") || t.is("catch") {
		s.awaiting = append(s.awaiting, t.text)
	}
	if !t.is("catch") || !l.openCases() {
		l.openIfIndented(false)
	}
}

func (l *layout) placeComma(t *token) {
	if l.stmt().header == "" && l.nearestBracket().kind == listRegion {
		l.closeIndented()
	}
	switch next := l.peek(1); {
	case next.isCloser() && next.breaks > 0:
	case isTemplateHeader(l.stmt().header):
		t.text = "with" // extends A, B
		l.emit(t)
	default:
		l.emit(t)
		if l.top().kind == listRegion {
			l.endStatement()
		}
	}
}

func (l *layout) nearestBracket() *region {
	i := len(l.regions) - 1
	for l.regions[i].indented {
		i--
	}
	return &l.regions[i]
}

func isTemplateHeader(header string) bool {
	switch header {
	case "class", "trait", "object", "enum", "given", "package", "extension":
		return true
	}
	return false
}

// placeColon drops a colon that opens a body or an argument, and keeps one that comes before a type.
func (l *layout) placeColon(t *token) {
	s, last := l.stmt(), l.last()
	template := isTemplateHeader(s.header)
	if template && l.isEndMarker(l.pos+1) {
		return
	}
	if l.peek(1).is("@") && l.peek(3).is("match") { // x: @unchecked match
		l.pos += 2
		return
	}
	if template || !s.inType && (last.endsStatement() || last.is("new") || last.is("match")) {
		if l.openIfIndented(true) {
			l.regions[len(l.regions)-2].stmt.lambda = false
			return
		}
		if body, ok := l.colonLambdaBody(); ok && !template {
			s.lambda = false
			l.openIndented(region{kind: statementRegion, indent: body.indent, strict: true})
			return
		}
	}
	s.inType = true
	l.emit(t)
}

func (l *layout) placeArrow(t *token) {
	switch r := l.top(); {
	case r.stmt.header == clauseHeader || r.stmt.lambda:
		l.nest()
		if r.stmt.lambda {
			r.lambdas++
		}
		t.text = bodyArrow
		l.emit(t)
		l.endStatement()
	case r.stmt.inType:
		l.nest()
		l.emit(t)
	default:
		l.placeBeforeExpression(t)
	}
}

// placeBinding places `=` or `<-`.
func (l *layout) placeBinding(t *token) {
	r := l.top()
	s := &r.stmt
	if s.header == "type" {
		l.emit(t)
		return
	}
	if t.is("<-") && r.kind != enumeratorRegion && s.header == "" {
		if r.second != nil && r.inBraces && l.nearestBracket().kind == enumeratorRegion && l.dialect == ast.UnknownDialect {
			l.seen.scala2, l.seen.ambiguous = true, r.second // a step that has slipped to the right
		} else if r.kind != topLevel {
			refuse(source.Errorf(l.span(t), "`<-` can only be used among the steps of a `for`, or at the top level of a script").
				WithHint("put the steps in `for { ... } yield ...`; for a plain value, write `val name = ...`"))
		}
		if s.first < len(l.out) && !l.out[s.first].is(bindMark) {
			l.out = slices.Insert(l.out, s.first, *syntheticAt(l.out[s.first].start, bindMark))
		}
	}
	s.header, s.inType, s.lambda = "", false, false
	l.placeBeforeExpression(t)
}

// placeConditional places `if` or `while`.
func (l *layout) placeConditional(t *token) {
	s := l.stmt()
	startsEnumerator := l.top().kind == enumeratorRegion && s.first == len(l.out)
	if t.is("if") && (startsEnumerator || l.last().endsStatement() && !l.last().is("return")) {
		s.inType = false
		l.emit(t) // a guard
		return
	}
	s.awaiting = append(s.awaiting, t.text)
	if next := l.peek(1); next.is("(") && !l.conditionGoesOn(t, int(next.partner)+1) {
		s.condition = l.pos + 1
		l.nest()
		l.emit(t)
		return
	}
	l.placeBeforeExpression(t)
}

func (l *layout) placeFor(t *token) {
	s, next := l.stmt(), l.peek(1)
	s.awaiting = append(s.awaiting, t.text)
	l.nest()
	l.emit(t)
	switch {
	case next.is("{") || next.is("(") && l.holdsGenerator(l.pos+1):
		s.condition = l.pos + 1
	case next.breaks > 0:
		l.openIndented(region{kind: enumeratorRegion, indent: next.indent, strict: true})
	default:
		l.openIndented(region{kind: enumeratorRegion, indent: s.indent})
	}
}

// openCases opens a block if cases follow `match` or `catch` without braces.
func (l *layout) openCases() bool {
	next, outer := l.peek(1), l.stmt().indent
	if !next.is("case") {
		return false
	}
	r := region{kind: statementRegion, indent: indent{tabs: outer.tabs, spaces: outer.spaces + 1}}
	if next.breaks > 0 {
		r.indent, r.strict, r.onlyCases = next.indent, true, l.compareIndent(next, outer, true) <= 0
	}
	l.openIndented(r)
	return true
}

// placeWith drops the `with` that comes before the body of a given.
func (l *layout) placeWith(t *token) {
	next := l.peek(1)
	if l.stmt().header != "given" || !next.is("{") && !l.openIfIndented(true) {
		l.emit(t)
	}
}
