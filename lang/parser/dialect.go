package parser

import (
	"cmp"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// evidence is what the layout pass has seen of a file's dialect. Syntax that 2.13 takes with -Xsource:3 is not counted.
type evidence struct {
	scala2, scala3 bool // syntax that only that dialect has

	// ambiguous is the first statement that Scala 3 puts in an indented block, and Scala 2 after it.
	ambiguous *token
}

func (e evidence) dialect() ast.Dialect {
	switch {
	case e.scala2 == e.scala3:
		return ast.UnknownDialect
	case e.scala2:
		return ast.Scala2
	}
	return ast.Scala3
}

func dialectOf(version string) ast.Dialect {
	switch major, _, _ := strings.Cut(version, "."); major {
	case "2":
		return ast.Scala2
	case "3":
		return ast.Scala3
	}
	return ast.UnknownDialect
}

// observe notes what t, which is about to be placed, shows of the dialect.
func (l *layout) observe(t *token) {
	r := l.top()
	switch t.symbol() {
	case "given", "enum", "extension", "export", "derives", "?=>", "=>>":
		l.seen.scala3 = true
	case "using":
		l.seen.scala3 = l.seen.scala3 || r.inType
	case "@":
		l.seen.scala3 = l.seen.scala3 || l.peek(1).isWord("main") && r.stmt.header == "def"
	case "{": // def f() { ... }
		l.seen.scala2 = l.seen.scala2 || r.stmt.header == "def" && l.last().is(")")
	case "=>": // { x: Int => ... }
		bare := r.stmt.lambda && r.stmt.inType && !r.indented && !l.out[r.stmt.first].is("(")
		l.seen.scala2 = l.seen.scala2 || bare && !isTemplateHeader(l.regions[len(l.regions)-2].stmt.header)
	}
}

// observeContinuation notes a keyword such as `else` that goes on with an earlier one.
func (l *layout) observeContinuation(t *token) {
	l.seen.scala2 = l.seen.scala2 || t.is("while")
	l.seen.scala3 = l.seen.scala3 || !t.synthetic && (t.is("then") || t.is("do"))
}

// observeStatement notes a statement of an optional block, which t starts.
func (l *layout) observeStatement(t *token) {
	r := l.top()
	isDefinition := r.stmt.header != ""
	if !r.started {
		r.started, r.startsWithDefinition = true, isDefinition
	} else if r.second == nil && r.lambdas == 0 {
		r.second = t
	}
	r.endsWithDefinition = isDefinition && !l.at(r.stmt.keywordAt+1).is("_")
}

// observeBlock notes an indented block that has just been closed.
func (l *layout) observeBlock(r *region) {
	switch outer := l.top(); {
	case !r.optional:
		l.seen.scala3 = l.seen.scala3 || l.at(r.opener+1).breaks > 0
	case r.startsWithDefinition, r.second != nil && (outer.kind == listRegion || l.continues(l.peek(0)) != nil):
		l.seen.scala3 = true
	case r.second != nil && r.inBraces:
		l.seen.ambiguous = cmp.Or(l.seen.ambiguous, r.second)
		// Nobody ends a block that has a value with a definition, so that is a member which has slipped to the right.
		l.seen.scala2 = l.seen.scala2 || r.endsWithDefinition && !l.at(r.opener-1).isWord("Unit")
	}
}

// bothReadings warns of a statement that the two dialects put in different blocks.
func bothReadings(statement source.Span) *source.Diagnostic {
	d := source.Errorf(statement, "Scala 3 reads this line as part of the indented block, as zrepl does, but Scala 2 reads it as coming after that block").
		WithHint("put braces around the block, or start the file with `//> using scala 2.13` or `//> using scala 3`")
	d.Severity = source.Warning
	return d
}
