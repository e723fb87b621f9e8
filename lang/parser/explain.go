package parser

import (
	"errors"
	"strings"

	"github.com/alecthomas/participle/v2"

	"zrepl/lang/source"
)

// explain rewords the grammar's error. It keeps only the place and the first thing that was expected there.
func (p *parse) explain(err error) *source.Diagnostic {
	unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err)
	if !ok { // participle's only other error is for a list of over a million items
		return source.Errorf(p.span(&p.tokens[0]), "this file has a list or a block of more than a million items").WithHint(splitHint)
	}
	i := unexpected.Unexpected.Pos.Offset
	_, rest, _ := strings.Cut(unexpected.Message(), " (expected ")
	wanted := expectation(rest)
	if p.atEnd(i) && len(p.brackets.unclosed) > 0 {
		opener := p.brackets.unclosed[len(p.brackets.unclosed)-1]
		return p.blameOpener(source.Errorf(p.endOfInput(), "expected `%s` but the input ends here", closerOf(opener)))
	}
	d := p.recognizeSlip(i, wanted)
	if d == nil {
		d = p.expected(i, wanted)
	}
	if n := len(p.brackets.unclosed); n > 0 {
		if opener := p.brackets.unclosed[n-1]; !opener.is("{") && opener.start < d.Span.Start && opener.start < p.tokens[i].start {
			return p.blameOpener(d)
		}
	}
	return d
}

// The things that the grammar can be waiting for, where a slip depends on it.
const (
	anExpression = "an expression"
	aName        = "a name"
	aPattern     = "a name or a pattern"
	aType        = "a type"
	aDefinition  = "a definition"
	aBinding     = "`<-` or `=`"
	aLoopBody    = "`yield` or `do`"
	aListEnd     = "`,` or `)`"
	aStepsEnd    = "the next step of the `for`"
)

// expectation puts the start of a piece of grammar into plain words. It is empty if a statement could end.
func expectation(production string) string {
	first, _, _ := strings.Cut(strings.TrimLeft(production, "("), " ")
	switch first = strings.TrimRight(first, ")"); first {
	case "Expression", "InfixExpression", "Operand":
		return anExpression
	case "Pattern", "TypedPattern", "InfixPattern", "PatternSplice", "Enumerator", `"case"`:
		return aPattern
	case "TypeExpression", "SimpleType", "Ascription", "Parent", "Parameter", "?=", `"{"`:
		return aType
	case "<name>", "Path", "MethodDefinition", "TypeDefinition", "PackageClause", "ImportClause", "Selector", "TypeParameter":
		return aName
	case "Definition", "ValueDefinition", "Block":
		return aDefinition
	case `"<-"`:
		return aBinding
	case `"yield"`:
		return aLoopBody
	case `")"`:
		return aListEnd
	case `"]"`:
		return "`,` or `]`"
	case `"<body>"`, `"=>>"`:
		return "`=>`"
	case `"then"`, `"do"`, `"while"`, `":"`:
		return "`" + strings.Trim(first, `"`) + "`"
	case `"}"`:
		if strings.Contains(production, `"yield"`) {
			return aStepsEnd
		}
	}
	return ""
}

// atEnd reports whether no written token is left from index i on.
func (p *parse) atEnd(i int) bool { return p.tokens[p.nextWritten(i)].kind == endOfInput }

func (p *parse) nextWritten(i int) int {
	for p.tokens[i].synthetic {
		i++
	}
	return i
}

// previousWritten returns the last token before index i that is in the text, or an empty token.
func (p *parse) previousWritten(i int) *token {
	for i--; i >= 0; i-- {
		if !p.tokens[i].synthetic {
			return &p.tokens[i]
		}
	}
	return &token{}
}

func (p *parse) endOfInput() source.Span { return p.span(&p.tokens[len(p.tokens)-1]) }

// endsLine reports whether the token at i stands for the end of a line or of an indented block.
func (p *parse) endsLine(i int) bool {
	t := &p.tokens[i]
	return t.synthetic && (t.is(";") || t.is("}"))
}

// expected says that the token at i is not what was wanted there.
func (p *parse) expected(i int, wanted string) *source.Diagnostic {
	found, previous := &p.tokens[p.nextWritten(i)], p.previousWritten(i)
	switch {
	case wanted == "" && found.kind != endOfInput:
		return source.Errorf(p.span(found), "%s cannot be used here", p.describe(found))
	case wanted == "":
		return source.Errorf(p.endOfInput(), "the input ends too early")
	case found.kind == endOfInput:
		return source.Errorf(p.endOfInput(), "expected %s after %s, but the input ends here", wanted, p.describe(previous))
	case p.endsLine(i):
		return source.Errorf(p.span(previous), "expected %s after %s, but the line ends here", wanted, p.describe(previous))
	}
	return source.Errorf(p.span(found), "expected %s after %s, but found %s", wanted, p.describe(previous), p.describe(found))
}

// expectedAfter says that what follows the token at i is not what was wanted there.
func (p *parse) expectedAfter(i int, wanted string) *source.Diagnostic {
	return p.expected(i+1, wanted)
}

func (p *parse) describe(t *token) string {
	const longest = 40
	switch {
	case t.kind == stringLiteral || t.kind >= interpolator && t.kind <= textEnd:
		return "a string"
	case t.kind == backquoted:
		return p.span(t).Text()
	case t.end-t.start > longest:
		return "a long word"
	}
	return "`" + p.span(t).Text() + "`"
}

// missingOperand explains the symbolic operator at i, which has nothing on its right.
func (p *parse) missingOperand(i int) *source.Diagnostic {
	op, next := &p.tokens[i], &p.tokens[p.nextWritten(i+1)]
	if (op.is("++") || op.is("--")) && p.previousWritten(i).end == op.start {
		return source.Errorf(p.span(op), "Scala has no `%s` for counting", op.text).WithHint("write `%c= 1` instead", op.text[0])
	}
	if startsControl(next) {
		return source.Errorf(p.span(next), "`%s` cannot directly follow the operator `%s`", next.text, op.text).
			WithHint("put the whole `%s` expression in parentheses", next.text)
	}
	return p.expectedAfter(i, anExpression)
}

func startsControl(t *token) bool {
	return t.is("if") || t.is("for") || t.is("try") || t.is("throw") || t.is("while")
}

// danglingInPattern explains the name at i, which follows a pattern and has nothing on its right.
func (p *parse) danglingInPattern(i int) *source.Diagnostic {
	if p.tokens[i].kind == symbolic {
		return p.expectedAfter(i, aPattern)
	}
	return p.expected(i, "").WithHint("a name cannot have spaces in it, and its type goes after it, as in `name: Type`")
}

// danglingInType explains the name at i, which follows a type and has nothing on its right.
func (p *parse) danglingInType(i int) *source.Diagnostic {
	switch t := &p.tokens[i]; {
	case t.is(">"):
		return p.expected(i, "").WithHint("type arguments go in square brackets, as in `List[Int]`")
	case t.kind == symbolic:
		return p.expectedAfter(i, aType)
	}
	return p.expected(i, "").WithHint("is a `,` or an `=` missing before it?")
}
