// Package report decorates diagnostics and source text for people to read. It knows roles, not colours.
package report

import (
	"strings"

	"zrepl/lang/parser"
	"zrepl/lang/source"
)

// Role is what a piece of text is for.
type Role uint8

// The roles.
const (
	Strong Role = iota
	Faint
	Good
	Bad
	Doubtful
	Accent
	Keyword
	Literal
)

// Palette decorates text by role. The nil Palette leaves it as it is.
type Palette func(role Role, text string) string

// Paint returns text decorated for a role.
func (p Palette) Paint(role Role, text string) string {
	if p == nil || text == "" {
		return text
	}
	return p(role, text)
}

// Code returns source text, however broken, with its syntax coloured.
func (p Palette) Code(text string) string {
	if p == nil {
		return text
	}
	var painted strings.Builder
	done := 0
	for _, token := range parser.Tokens(text) {
		if role, ok := roleOf(token.Kind); ok {
			painted.WriteString(text[done:token.Start])
			painted.WriteString(p.Paint(role, text[token.Start:token.End]))
			done = token.End
		}
	}
	return painted.String() + text[done:]
}

func roleOf(kind parser.TokenKind) (Role, bool) {
	switch kind {
	case parser.KeywordToken:
		return Keyword, true
	case parser.NumberToken, parser.StringToken:
		return Literal, true
	case parser.CommentToken:
		return Faint, true
	}
	return 0, false
}

// Inert makes text safe to print on a terminal, and keeps its line breaks and tabs.
func Inert(text string) string { return source.VisibleLines(text) }
