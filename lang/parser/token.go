package parser

import (
	"cmp"
	"unicode"
	"unicode/utf8"
)

type kind uint8

// The grammar matches the kinds from symbolic on by their text, and the earlier ones only by kind.
const (
	endOfInput kind = iota
	alphanumeric
	backquoted
	number
	character
	stringLiteral
	constant     // true, false, null
	interpolator // the s of s"..."
	textPart     // interpolated text up to and including a $
	textEnd      // interpolated text up to and including the closing quote
	comment
	invalid
	symbolic // an operator name
	prefix   // + - ! ~ before an operand
	modifier
	keyword // reserved words, reserved symbols and punctuation
)

// The layout pass adds these keywords so that the grammar can choose by one token.
const (
	definitionMark = "<def>"       // before a definition's annotations and modifiers
	bindMark       = "<bind>"      // before the pattern of a top-level `pattern <- effect`
	signatureMark  = "<signature>" // after `given`, if a name or parameters come before the type
	bodyArrow      = "<body>"      // replaces a `=>` that is followed by statements
)

type token struct {
	text       string // without backquotes
	start, end int32
	partner    int32  // for an opening bracket, the index of the closing one among the scanned tokens
	indent     indent // of the line that the token is on
	kind       kind
	breaks     uint8 // before the token: 0 for none, 1 for a line break, 2 for a blank line
	synthetic  bool  // added by the layout pass, with no width
	infix      bool  // a name that directly follows an operand, or the end of its type arguments
	unchecked  bool  // a `match` whose subject is annotated with @unchecked
}

// symbol returns the text by which the grammar knows t, if any.
func (t *token) symbol() string {
	if t.kind >= symbolic {
		return t.text
	}
	return ""
}

func (t *token) is(symbol string) bool { return t.kind >= symbolic && t.text == symbol }

// isWord reports whether t is the given plain name, which may be a soft keyword.
func (t *token) isWord(word string) bool { return t.kind == alphanumeric && t.text == word }

func (t *token) isName() bool { return t.isPlainName() || t.kind == symbolic }

func (t *token) isPlainName() bool { return t.kind == alphanumeric || t.kind == backquoted }

func (t *token) isLiteral() bool { return t.kind >= number && t.kind <= constant }

func (t *token) isArrow() bool { return t.is("=>") || t.is("?=>") }

func (t *token) isOpener() bool { return t.is("(") || t.is("{") || t.is("[") }

func (t *token) isCloser() bool { return t.is(")") || t.is("}") || t.is("]") }

// isVariable reports whether t is a name that binds a value when it is used as a pattern.
func (t *token) isVariable() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return t.kind == alphanumeric && (first == '_' || unicode.IsLower(first) || unicode.Is(unicode.Lo, first))
}

func (t *token) startsOperand() bool {
	switch t.symbol() {
	case "(", "{", "_", "new", "this", "super":
		return true
	}
	return t.isName() || t.isLiteral() || t.kind == interpolator
}

func (t *token) endsOperand() bool {
	return !t.infix && (t.isName() || t.isLiteral() || t.kind == textEnd || t.isCloser() || t.is("_") || t.is("this"))
}

func (t *token) endsStatement() bool {
	return t.endsOperand() || t.infix || t.is("return") || t.is("type") || t.is("given")
}

func (t *token) startsStatement() bool {
	switch t.symbol() {
	case "catch", "derives", "else", "extends", "finally", "match", "then", "with", "yield",
		",", ".", ";", ":", "=", "=>", "?=>", "=>>", "<-", "<:", ">:", "#", "[", ")", "]", "}":
		return false
	}
	return t.kind != endOfInput
}

// wordKind classifies an alphanumeric word. Words that only one dialect reserves stay names here.
func wordKind(word string) kind {
	switch word {
	case "true", "false", "null":
		return constant
	case "abstract", "final", "implicit", "lazy", "override", "private", "protected", "sealed":
		return modifier
	case "_", "case", "catch", "class", "def", "do", "else", "extends", "finally", "for", "if", "import", "match",
		"new", "object", "package", "return", "super", "this", "throw", "trait", "try", "type", "val", "var",
		"while", "with", "yield":
		return keyword
	}
	return alphanumeric
}

// indent is the white space at the start of a line.
type indent struct{ tabs, spaces int32 }

// compare orders two indents. The order is unsure if it depends on how wide a tab is.
func (a indent) compare(b indent) (order int, sure bool) {
	narrow := cmp.Compare(a.tabs+a.spaces, b.tabs+b.spaces)
	wide := cmp.Compare(8*a.tabs+a.spaces, 8*b.tabs+b.spaces)
	return wide, narrow == wide
}

func (a indent) deeperThan(b indent) bool {
	order, _ := a.compare(b)
	return order > 0
}
