package parser

import "zrepl/lang/source"

// TokenKind is the class of a Token.
type TokenKind uint8

// The kinds of token.
const (
	NameToken     TokenKind = iota // alphanumeric or backquoted
	OperatorToken                  // a symbolic name, or a reserved symbol such as => or <-
	KeywordToken                   // true, false and null too
	NumberToken                    // durations too
	StringToken                    // a string, a character, or the text of an interpolated string
	CommentToken
	PunctuationToken // brackets . , ;
	InvalidToken
)

// Token is a piece of source text, as byte offsets.
type Token struct {
	Kind       TokenKind
	Start, End int
}

// Tokens splits any text, however broken, into tokens for colouring and completion. They are in order and
// do not overlap; what lies between them is white space.
func Tokens(text string) []Token {
	scanned := scan(source.NewFile("", text), 0, len(text), true).tokens
	tokens := make([]Token, 0, len(scanned))
	for i := range scanned {
		if t := &scanned[i]; t.start < t.end {
			tokens = append(tokens, Token{Kind: highlightKind(t), Start: int(t.start), End: int(t.end)})
		}
	}
	return tokens
}

func highlightKind(t *token) TokenKind {
	switch t.kind {
	case number:
		return NumberToken
	case character, stringLiteral, interpolator, textPart, textEnd:
		return StringToken
	case comment:
		return CommentToken
	case invalid:
		return InvalidToken
	case symbolic:
		return OperatorToken
	case alphanumeric, backquoted:
		if t.isWord("then") || t.isWord("given") || t.isWord("using") || t.isWord("enum") || t.isWord("extension") {
			return KeywordToken
		}
		return NameToken
	}
	switch first := rune(t.text[0]); {
	case isLetter(first):
		return KeywordToken
	case isOperatorChar(first):
		return OperatorToken
	}
	return PunctuationToken
}
