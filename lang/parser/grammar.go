package parser

import (
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The productions in the grammar_*.go files read what the token pass writes. Each choice is made by one
// token, since participle remembers nothing and would take exponential time to backtrack. They accept a
// little more than Scala does: operators are collected flat, and a lambda's parameters are read as an
// expression. The convert_*.go files sort that out while they build the syntax tree.
var grammar = sync.OnceValue(func() *participle.Parser[program] {
	return participle.MustBuild[program](participle.Lexer(&tokenStream{}), participle.UseLookahead(0))
})

// matched is embedded in productions to receive the tokens that they matched. Keywords are read from there
// instead of being captured.
type matched struct{ Tokens []lexer.Token }

// begins reports whether the production's first token is the given symbol.
func (m matched) begins(symbol string) bool { return m.Tokens[0].Value == symbol }

// The token classes that productions name. Link and Suffix let the commonest choices fail in one step.
const (
	otherClass lexer.TokenType = iota + 1
	nameClass
	literalClass
	prefixClass
	modifierClass
	linkClass   // = => ?=>
	suffixClass // . ( [ { _
	interpolatorClass
	textClass
	textEndClass
)

// tokenStream hands tokens to participle. The offset in a token's position is its index, and the last token
// stands for the end.
type tokenStream struct {
	tokens []token
	next   int
}

func (*tokenStream) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"Name": nameClass, "Literal": literalClass, "Prefix": prefixClass, "Modifier": modifierClass, "Link": linkClass,
		"Suffix": suffixClass, "Interpolator": interpolatorClass, "Text": textClass, "TextEnd": textEndClass,
	}
}

func (s *tokenStream) Lex(string, io.Reader) (lexer.Lexer, error) { return s, nil }

func (s *tokenStream) Next() (lexer.Token, error) {
	t := &s.tokens[s.next]
	if s.next++; s.next == len(s.tokens) {
		return lexer.EOFToken(lexer.Position{Offset: s.next - 1}), nil
	}
	return lexer.Token{Type: classOf(t), Value: t.symbol(), Pos: lexer.Position{Offset: s.next - 1}}, nil
}

func classOf(t *token) lexer.TokenType {
	switch t.kind {
	case alphanumeric, backquoted, symbolic:
		return nameClass
	case number, character, stringLiteral, constant:
		return literalClass
	case prefix:
		return prefixClass
	case modifier:
		return modifierClass
	case interpolator:
		return interpolatorClass
	case textPart:
		return textClass
	case textEnd:
		return textEndClass
	}
	switch t.text {
	case "=", "=>", "?=>":
		return linkClass
	case ".", "(", "[", "{", "_":
		return suffixClass
	}
	return otherClass
}
