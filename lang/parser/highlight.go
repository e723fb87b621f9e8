package parser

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
	return []Token{{Kind: InvalidToken, End: len(text)}}
}
