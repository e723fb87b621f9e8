package parser

// after returns the index that follows the token at i, or its whole group if it is an opening bracket.
func (l *layout) after(i int) int {
	if t := l.at(i); t.isOpener() {
		return int(t.partner) + 1
	}
	return i + 1
}

// skipGroups returns the index after any parameter, argument or type lists at i.
func (l *layout) skipGroups(i int) int {
	for l.at(i).is("(") || l.at(i).is("[") {
		i = l.after(i)
	}
	return i
}

func (l *layout) isEndMarker(i int) bool {
	if t := l.at(i); t.breaks == 0 || !t.isWord("end") {
		return false
	}
	what := l.at(i + 1)
	if what.breaks > 0 || l.at(i+2).breaks == 0 {
		return false
	}
	switch what.symbol() {
	case "if", "while", "for", "match", "try", "new", "this", "val":
		return true
	}
	// `end -` at the end of a line is arithmetic, unless the next line has left it behind.
	return what.isPlainName() || what.kind == symbolic && !l.at(i+2).indent.deeperThan(what.indent)
}

// isCaseClause reports whether the token at i starts a case of a match, a catch or a function literal.
func (l *layout) isCaseClause(i int) bool {
	r := l.top()
	return l.at(i).is("case") && !l.at(i+1).is("class") && !l.at(i+1).is("object") &&
		r.holdsStatements() && !r.enumBody
}

// isLeadingOperator reports whether t, first on its line, is an infix operator that continues the line before.
func (l *layout) isLeadingOperator(t *token) bool {
	next := l.peek(1)
	if t.kind != symbolic && t.kind != backquoted || t.is("???") || t.end == next.start || !next.startsOperand() {
		return false
	}
	if t.kind == backquoted {
		return next.breaks == 0 && next.kind != symbolic && t.breaks == 1
	}
	return t.breaks == 1 || !isPrefixOperator(t)
}

// findDefinition reports whether a definition or an import starts here, and where its keyword is.
// It turns the soft keywords up to that point into real ones.
func (l *layout) findDefinition() (keywordAt int, ok bool) {
	if t := l.peek(0); t.is("implicit") && l.startsLambda() {
		return 0, false
	}
	i := l.pos
	for next := l.skipModifier(i); next > i; next = l.skipModifier(i) {
		i = next
	}
	if !l.isDefinitionKeyword(i) {
		first := l.peek(0)
		return i, first.kind == modifier || first.is("@")
	}
	for j := l.pos; j < i; j = l.skipModifier(j) {
		if !l.at(j).is("@") {
			l.at(j).kind = modifier
		}
	}
	l.at(i).kind = keyword
	return i, true
}

// skipModifier returns the index after the modifier or annotation at i, or i if there is none.
func (l *layout) skipModifier(i int) int {
	switch t, next := l.at(i), l.at(i+1); {
	case t.is("@") && next.is("("):
		return l.skipGroups(i + 1)
	case t.is("@"):
		for i += 2; l.at(i).is("."); {
			i += 2
		}
		return l.skipGroups(i)
	case t.kind == modifier && next.is("["):
		return l.after(i + 1)
	case t.kind == modifier, isSoftModifier(t) && (next.breaks == 0 || t.isWord("inline") && next.is("def")),
		t.is("case") && next.is("class"), (t.is("case") || t.is("package")) && next.is("object"):
		return i + 1
	}
	return i
}

func isSoftModifier(t *token) bool { return t.kind == alphanumeric && modifierFlag(t.text) != 0 }

func (l *layout) isDefinitionKeyword(i int) bool {
	t, next := l.at(i), l.at(i+1)
	switch t.symbol() {
	case "val", "var", "def", "type", "class", "trait", "object", "import", "package":
		return true
	case "case":
		return l.top().enumBody
	}
	switch {
	case next.breaks > 0:
		return false
	case t.isWord("enum"), t.isWord("export"):
		return next.isPlainName()
	case t.isWord("given"):
		return next.isPlainName() || next.start > t.end && (next.is("[") || next.is("("))
	case t.isWord("extension"):
		return next.is("[") || next.is("(") && (l.at(i+3).is(":") || l.at(i+2).isWord("using") || l.at(i+2).isWord("inline"))
	}
	return false
}

// promoteSoftKeyword makes t a keyword if it is a word that is reserved in this place, inside a statement.
func (l *layout) promoteSoftKeyword(t *token) {
	if t.kind != alphanumeric {
		return
	}
	r, last, next := l.top(), l.last(), l.peek(1)
	inImport := r.inImport || r.stmt.header == "import" || r.stmt.header == "export"
	switch t.text {
	case "using":
		if last.is("(") && next.startsStatement() && next.start > t.end && next.kind != symbolic {
			t.kind = keyword
		}
	case "inline":
		if r.inType && next.isPlainName() {
			t.kind = modifier
		}
	case "derives":
		if isTemplateHeader(r.stmt.header) && last.endsOperand() {
			t.kind = keyword
		}
	case "as":
		if inImport && last.endsOperand() && t.breaks == 0 {
			t.kind = keyword
		}
	case "given":
		inPattern := last.is("case") || last.is("@") || r.kind == enumeratorRegion && (t.breaks > 0 || !r.stmt.started)
		if inImport && (r.inImport || last.is(".")) || inPattern && next.isPlainName() {
			t.kind = keyword
		}
	}
}

// startsLambda reports whether the statement starts with `x =>`, `(...) =>` or `x:`, perhaps after `implicit`.
func (l *layout) startsLambda() bool {
	i := l.pos
	if l.at(i).is("implicit") {
		i++
	}
	t, next := l.at(i), l.at(l.after(i))
	if t.is("(") {
		return next.isArrow()
	}
	return (t.isPlainName() || t.is("_") || t.is("this")) && (next.isArrow() || next.is(":"))
}

// colonLambdaBody returns the first token of the body if the colon here is that of `f: x =>` with an indented
// body. A capital letter shows that it is instead the type in Scala 2's `{ x: Int =>`.
func (l *layout) colonLambdaBody() (*token, bool) {
	params := l.peek(1)
	name := params
	if params.is("(") {
		name = l.peek(2)
	}
	arrow := l.after(l.pos + 1)
	body := l.at(arrow + 1)
	isParameter := name.isVariable() || name.is("_") || params.is("(") && name.is(")")
	return body, isParameter && params.breaks == 0 && l.at(arrow).isArrow() && l.isIndented(body, true)
}

// conditionGoesOn reports whether the condition of an `if` or `while` reaches past its first parentheses,
// which end before i, to a `then` or a `do`.
func (l *layout) conditionGoesOn(construct *token, i int) bool {
	for first := i; ; i = l.after(i) {
		switch t := l.at(i); {
		case construct.is("if") && t.isWord("then"):
			return true
		case construct.is("while") && t.is("do"): // on a later line it may start a do-while loop
			return t.breaks == 0 || i == first || l.at(first).kind == symbolic
		case t.kind == endOfInput, t.isCloser():
			return false
		case (t.kind == modifier || t.kind == keyword) && !t.isOpener() && !t.is(".") && !t.is("new") && !t.is("this") && !t.is("_"):
			return false
		case t.breaks > 0 && t.kind != symbolic && !t.is(".") && (i == first || l.at(i-1).kind != symbolic):
			return false
		}
	}
}

// holdsGenerator tells the parentheses of `for (x <- xs)` from those of `for (a, b) <- pairs`.
func (l *layout) holdsGenerator(opener int) bool {
	next := l.at(l.after(opener))
	return !next.is("<-") && !next.is(":") && !next.is("::")
}

// givenHasSignature reports whether the `given` here has a name or parameters before a colon and its type.
func (l *layout) givenHasSignature() bool {
	i := l.pos + 1
	if l.at(i).isPlainName() {
		i++
	}
	i = l.skipGroups(i)
	return l.at(i).is(":") && l.at(i+1).breaks == 0
}

// followsUnchecked reports whether the subject of the `match` here ends in `@unchecked` or `@unchecked)`.
func (l *layout) followsUnchecked() bool {
	i := l.pos - 1
	for i > 0 && (l.at(i).is(".") || l.at(i).is(")")) {
		i--
	}
	return i > 0 && l.at(i).isWord("unchecked") && l.at(i-1).is("@")
}
