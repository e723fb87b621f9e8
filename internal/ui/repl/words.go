package repl

import (
	"slices"
	"strings"

	"zrepl/lang/parser"
)

func nesting(tokens []string) (depth int) {
	for _, token := range tokens {
		switch token {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
	}
	return depth
}

// words returns the tokens of a text, without comments.
func words(text string) (tokens []string) {
	for _, token := range parser.Tokens(text) {
		if token.Kind != parser.CommentToken {
			tokens = append(tokens, text[token.Start:token.End])
		}
	}
	return tokens
}

func startsWith(tokens []string, choices string) bool {
	return len(tokens) > 0 && slices.Contains(strings.Fields(choices), tokens[0])
}

func endsWith(tokens []string, choices string) bool {
	return startsWith(tokens[max(len(tokens)-1, 0):], choices)
}
