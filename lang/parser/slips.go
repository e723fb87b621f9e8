package parser

import (
	"strings"

	"zrepl/lang/source"
)

// slip is the place where the grammar stopped.
type slip struct {
	*parse
	index           int
	found, previous *token // the written tokens on either side
	wanted          string
}

// recognizeSlip explains the unexpected token at i as a typical mistake or a missing feature, or returns nil.
func (p *parse) recognizeSlip(i int, wanted string) *source.Diagnostic {
	s := slip{parse: p, index: i, found: &p.tokens[p.nextWritten(i)], previous: p.previousWritten(i), wanted: wanted}
	if s.found.kind == endOfInput {
		return s.unfinishedForm()
	}
	for _, recognize := range []func() *source.Diagnostic{s.unsupportedFeature, s.otherLanguage, s.inFor, s.misplacedKeyword, s.unfinishedForm, s.missingPiece} {
		if d := recognize(); d != nil {
			return d
		}
	}
	return nil
}

func (s slip) plain() *source.Diagnostic { return s.expected(s.index, s.wanted) }

func (s slip) errorf(format string, args ...any) *source.Diagnostic {
	return source.Errorf(s.span(s.found), format, args...)
}

// onLine returns the first written token that matches, on the same line as the previous one and up to it.
func (s slip) onLine(match func(*token) bool) (first *token) {
	for i := s.index - 1; i >= 0; i-- {
		t := &s.tokens[i]
		if !t.synthetic && match(t) {
			first = t
		}
		if t.breaks > 0 {
			break
		}
	}
	return first
}

func (s slip) lineHas(text string) bool {
	return s.onLine(func(t *token) bool { return t.is(text) || t.isWord(text) }) != nil
}

func (s slip) next() *token { return &s.tokens[s.nextWritten(s.nextWritten(s.index)+1)] }

func (s slip) unsupportedFeature() *source.Diagnostic {
	switch {
	case s.found.is("[") && s.wanted == anExpression && s.next().isPlainName() && s.arrowFollowsBrackets():
		return unsupported(s.span(s.found), "polymorphic function literals").WithHint("use a `def` with type parameters")
	case s.found.is("with") && s.previous.is("}") && s.wanted == "":
		return unsupported(s.span(s.found), "early initializers").WithHint("pass the values as parameters")
	case s.found.is("=") && s.wanted == aListEnd && s.previous.isPlainName() && s.lineHas("case"):
		return unsupported(s.span(s.previous), "named patterns").WithHint("match the fields by position")
	}
	return nil
}

func (s slip) arrowFollowsBrackets() bool {
	for i := s.index; i+1 < len(s.tokens); i++ {
		if s.tokens[i].is("]") {
			return s.tokens[i+1].isArrow()
		}
	}
	return false
}

// foreignWordHint says how Scala does what another language's keyword does.
func foreignWordHint(word string) string {
	switch word {
	case "let", "const", "auto":
		return "define a value with `val`, or a variable with `var`"
	case "fun", "func", "fn", "function", "void":
		return "define a method with `def name(parameter: Type): Result = ...`"
	case "public", "static":
		return "members are public unless marked, and those of an `object` take the place of static ones"
	case "elif", "elsif":
		return "write `else if`"
	case "switch":
		return casesHint
	case "interface", "implements":
		return "define a `trait`, and inherit it with `extends`"
	}
	return ""
}

func (s slip) otherLanguage() *source.Diagnostic {
	if word := s.onLine(func(t *token) bool { return t.breaks > 0 }); word != nil && isForeignWord(word) && !s.isUsedAsName(word) {
		return foreignWord(s.span(word))
	}
	switch {
	case s.found.is("#"):
		return s.errorf("`#` does not start a comment in Scala").WithHint("write `//`")
	case s.found.is(".") && s.next().is("."), s.found.is(".") && s.previous.is("."):
		return elision(s.span(s.found))
	case s.found.is("[") && !s.previous.endsOperand():
		return s.errorf("square brackets are for types").WithHint("write a list as `List(1, 2, 3)`")
	case s.previous.is(":") && s.lineHas("?"):
		return noConditionalOperator(s.span(s.previous))
	case s.previous.is(":") && s.found.breaks > 0 && s.lineHas("def"):
		return s.plain().WithHint("a method's body comes after `=`, as in `def f(x: Int) = ...`")
	case s.found.is("->") && s.lineHas("def"):
		return s.plain().WithHint("a method's result type comes after `:`, as in `def f(x: Int): Int = ...`")
	}
	return nil
}

// unfinishedForm shows the whole of a construct that lacks its second keyword.
func (s slip) unfinishedForm() *source.Diagnostic {
	switch {
	case s.wanted == "`then`":
		return s.plain().WithHint("write `if (condition) ...` or `if condition then ...`")
	case s.wanted == "`do`":
		return s.plain().WithHint("write `while (condition) ...` or `while condition do ...`")
	case s.wanted == "`=>`" && s.lineHas("case"):
		return s.plain().WithHint("write `case pattern => result`")
	case s.wanted == aLoopBody:
		return s.plain().WithHint(yieldHint)
	}
	return nil
}

func isForeignWord(t *token) bool { return t.kind == alphanumeric && foreignWordHint(t.text) != "" }

// isUsedAsName reports whether word is called or selected from, as a variable named fn might be.
func (s slip) isUsedAsName(word *token) bool {
	return !strings.HasPrefix(s.file.Text[word.end:], " ") && !word.isWord("switch")
}

func foreignWord(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "`%s` is not a keyword in Scala", at.Text()).WithHint("%s", foreignWordHint(at.Text()))
}

func noConditionalOperator(at source.Span) *source.Diagnostic {
	return source.Errorf(at, "Scala has no `? :` operator").WithHint("write `if (condition) a else b`")
}

func (s slip) inFor() *source.Diagnostic {
	step := s.enclosingStep()
	switch implied := &s.tokens[max(s.index-1, 0)]; {
	case implied.synthetic && implied.is("do") && s.previous.is("}"):
		return source.Errorf(s.span(s.previous), "this `for` has no result").WithHint(yieldHint)
	case step == nil:
		return nil
	case s.found.is("yield") && s.wanted == aStepsEnd:
		return s.errorf("`yield` goes after the `for`'s closing bracket").WithHint("write `for { ... } yield ...`")
	case s.found.is("val") || s.found.is("var"):
		return s.errorf("`%s` is not used among the steps of a `for`", s.found.text).WithHint("write `name = value`, or `name <- effect`")
	case step.start > s.found.start || s.wanted == aStepsEnd || s.stepHasBinding(step):
		return nil
	case s.lineHas("for") && (s.lineHas("in") || s.lineHas("of") || s.lineHas("->") || s.lineHas(":")):
		return source.Errorf(s.span(step), "this step of the `for` has no `<-`").WithHint("write `for (x <- xs)`")
	case s.lineHas("for") && s.lineHas("int"):
		return source.Errorf(s.span(step), "Scala's `for` has no counter form").WithHint("write `for (i <- 0 until n)`")
	}
	return source.Errorf(s.span(step), "this step of the `for` has no `<-` or `=`").
		WithHint("to run an effect and ignore its result, write `_ <- effect`")
}

// enclosingStep returns the first token of the step of a `for` that the grammar stopped in, if it did.
func (s slip) enclosingStep() *token {
	var step *token
	depth := 0
	for i := s.index - 1; i > 0; i-- {
		switch t := &s.tokens[i]; {
		case t.isCloser():
			depth++
		case depth > 0 && t.isOpener():
			depth--
		case depth == 0 && t.is(";") && step == nil:
			step = &s.tokens[i+1]
		case t.isOpener() && s.tokens[i-1].is("for"):
			if step == nil {
				step = &s.tokens[i+1]
			}
			return step
		case t.is("{"):
			return nil
		case t.isOpener():
			step = nil
		}
	}
	return nil
}

func (s slip) stepHasBinding(step *token) bool {
	for i := s.index - 1; s.tokens[i].start >= step.start && !s.tokens[i].is("for"); i-- {
		if t := &s.tokens[i]; t.is("<-") || t.is("if") || t.is("=") && !s.lineHas("int") {
			return true
		}
	}
	return false
}

func (s slip) misplacedKeyword() *source.Diagnostic {
	word := s.found.symbol()
	owner := map[string]string{"else": "if", "catch": "try", "finally": "try", "yield": "for"}[word]
	isReserved := word != "_" && wordKind(word) != alphanumeric
	inParameters := s.wanted == aListEnd && s.next().is(":")
	switch {
	case isReserved && s.found.breaks == 0 && (s.wanted == aName || s.wanted == aPattern || inParameters):
		return reservedWord(s.span(s.found))
	case startsControl(s.found) && s.previous.infix && s.previous.kind == symbolic:
		return s.missingOperand(s.index - 1)
	case owner != "" && s.previous.endsStatement():
		return s.errorf("this `%s` has no `%s` to belong to", word, owner).
			WithHint("it must come right after its `%s` part; several statements there need braces or indentation", owner)
	case word == "case" && s.wanted != anExpression:
		return strayCase(s.span(s.found))
	case word == "with" && s.wanted == "":
		return s.plain().WithHint("the first parent comes after `extends`, and others after `with`")
	case (word == "val" || word == "var" || word == "def") && s.previous.is("("):
		return s.errorf("a definition cannot go in parentheses").WithHint("use braces, which can hold several statements")
	}
	return nil
}

func (s slip) missingPiece() *source.Diagnostic {
	switch {
	case s.found.is("<-") && (s.lineHas("val") || s.lineHas("var")):
		return s.errorf("`<-` cannot be used in a definition").
			WithHint("`val name = ...` names a value; `name <- effect` runs an effect, in a `for` or at the top level of a script")
	case s.previous.is(":") && s.found.breaks > 0:
		return unindentedBody(s.span(s.previous))
	case s.found.is(":") && s.next().kind == endOfInput:
		return s.expectedAfter(s.index, "an indented body")
	case s.found.is(":") && s.next().breaks > 0:
		return unindentedBody(s.span(s.found))
	case s.wanted == aDefinition:
		return s.plain().WithHint("a definition starts with `val`, `var`, `def`, `class` or the like")
	case s.found.startsOperand() && s.previous.endsStatement() && s.found.breaks == 0 && (s.wanted == "" || s.wanted == aListEnd):
		return s.plain().WithHint("is an operator, a comma or a dot missing before it?")
	}
	return nil
}

func unindentedBody(colon source.Span) *source.Diagnostic {
	return source.Errorf(colon, "the line after this `:` is not indented").WithHint("indent the lines that belong to it")
}
