package parser

import (
	"cmp"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The productions in the grammar_*.go files read what the layout pass writes. Each choice is made by one
// token, since participle remembers nothing and would take exponential time to backtrack. They accept a
// little more than Scala does: operators are collected flat, and a lambda's parameters are read as an
// expression. The convert_*.go files sort that out while they build the syntax tree.
var grammar = sync.OnceValue(func() *participle.Parser[statementList] {
	return participle.MustBuild[statementList](participle.Lexer(&tokenStream{}), participle.UseLookahead(0))
})

// matched is embedded in productions to receive the tokens that they matched. Keywords are read from there
// instead of being captured.
type matched struct{ Tokens []lexer.Token }

// begins reports whether the production's first token is the given symbol.
func (m matched) begins(symbol string) bool { return m.Tokens[0].Value == symbol }

// end returns the index of the token after the production.
func (m matched) end() int { return m.Tokens[len(m.Tokens)-1].Pos.Offset + 1 }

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
	tokens  []token
	next    int
	batches map[int]*batch // see batchMark
	atBatch *batch         // that starts at next
}

func (*tokenStream) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"Name": nameClass, "Literal": literalClass, "Prefix": prefixClass, "Modifier": modifierClass, "Link": linkClass,
		"Suffix": suffixClass, "Interpolator": interpolatorClass, "Text": textClass, "TextEnd": textEndClass,
	}
}

func (s *tokenStream) Lex(string, io.Reader) (lexer.Lexer, error) { return s, nil }

func (s *tokenStream) Next() (lexer.Token, error) {
	if b := s.atBatch; b != nil {
		s.next, s.atBatch = b.end, nil
		return lexer.Token{Type: otherClass, Value: batchMark, Pos: lexer.Position{Offset: b.start}}, nil
	}
	t := &s.tokens[s.next]
	if t.is(";") {
		s.atBatch = s.batches[s.next+1]
	}
	if s.next++; s.next == len(s.tokens) {
		return lexer.EOFToken(lexer.Position{Offset: s.next - 1}), nil
	}
	return lexer.Token{Type: classOf(t), Value: cmp.Or(t.symbol(), s.mark(t)), Pos: lexer.Position{Offset: s.next - 1}}, nil
}

// batchMark stands for the statements of an inner batch.
const batchMark = "<batch>"

// Most expressions, types and patterns are one word. The stream marks a word by what follows it, which spares the
// grammar from trying each way in which it could go on.
const (
	lastMark = "<last>" // a name or a literal that nothing can continue
	headMark = "<head>" // one that only an expression could go on from
)

func (s *tokenStream) mark(t *token) string {
	if !t.isPlainName() && !t.isLiteral() {
		return ""
	}
	switch s.tokens[s.next].symbol() {
	case ",", ";", ")", "]", "}", "then", "else", "yield", "case":
		return lastMark
	case ":", "=", "<-", bodyArrow:
		return headMark
	}
	return ""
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
