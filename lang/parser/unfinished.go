package parser

import (
	"errors"
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// maxBlanked is how many lines with mistakes ParseUnfinished leaves out before it gives up on a reading.
const maxBlanked = 3

// ParseUnfinished parses code that is being typed, at a cursor. Where the text as a whole does not parse, it gives up
// what follows the cursor, closes what is open there, and leaves out other lines that have mistakes. Offsets up to the
// cursor stay as they are. The tree is nil if nothing helps.
func ParseUnfinished(name, text string, cursor int) *ast.File {
	lineStart := strings.LastIndexByte(text[:cursor], '\n') + 1
	before, laterLines := text[:cursor], ""
	if end := strings.IndexByte(text[cursor:], '\n'); end >= 0 {
		laterLines = text[cursor+end:]
	}
	readings := slices.Compact([]string{text, before + closers(before, lineStart) + laterLines, before + closers(before, 0)})
	for range maxBlanked + 1 {
		var mended []string
		for _, reading := range readings {
			tree, err := Parse(source.NewFile(name, reading))
			if err == nil {
				return tree
			}
			if mistake, ok := errors.AsType[*source.Diagnostic](err); ok && mistake.Span.File != nil {
				number, _ := mistake.Span.Position()
				if line := mistake.Span.File.Line(number); int(line.Start) != lineStart {
					mended = append(mended, reading[:line.Start]+strings.Repeat(" ", int(line.End-line.Start))+reading[line.End:])
				}
			}
		}
		readings = mended
	}
	return nil
}

// opening is a bracket or a keyword that has not had its counterpart yet.
type opening struct {
	start  int
	word   string
	closer string
}

// openings returns what is open at the end of a text, outermost first.
func openings(text string) (open []opening) {
	tokens := Tokens(text)
	endsIn := func(words ...string) bool { return len(open) > 0 && slices.Contains(words, open[len(open)-1].word) }
	for i, token := range tokens {
		previous, isSplice := "", false
		if i > 0 {
			previous = text[tokens[i-1].Start:tokens[i-1].End]
			isSplice = tokens[i-1].Kind == StringToken && tokens[i-1].End >= token.Start-1
		}
		switch word := text[token.Start:token.End]; word {
		case "(", "[", "{", "${":
			closer := map[string]string{"(": ")", "[": "]", "{": "}", "${": "}"}[word]
			switch {
			case isSplice && closer == "}":
				closer += `"`
			case word == "(" && (previous == "if" || previous == "while"):
				open, closer = open[:len(open)-1], ") ()"
			case previous == "for":
				open, closer = open[:len(open)-1], closer+" yield ()"
			}
			open = append(open, opening{token.Start, word, closer})
		case ")", "]", "}":
			for len(open) > 0 && !endsIn("(", "[", "{", "${") {
				open = open[:len(open)-1]
			}
			open = open[:max(len(open)-1, 0)]
		case "for", "if", "while":
			closer := map[string]string{"for": " yield ()", "if": " then ()", "while": " do ()"}[word]
			if word == "if" && (endsIn("case", "for") || len(open) > 0 && strings.HasSuffix(open[len(open)-1].closer, "yield ()")) {
				closer = "" // a guard
			}
			open = append(open, opening{token.Start, word, closer})
		case "case":
			if previous == "{" || previous == "match" || previous == "catch" || len(open) > 0 && open[len(open)-1].word == "=>" {
				open = append(open, opening{token.Start, word, " => ()"})
			}
		case "=>":
			for endsIn("if") {
				open = open[:len(open)-1]
			}
			if endsIn("case") {
				open[len(open)-1] = opening{token.Start, word, ""}
			}
		case "yield", "do", "then":
			for word != "then" && endsIn("if") {
				open = open[:len(open)-1]
			}
			if endsIn("for", "if", "while") {
				open = open[:len(open)-1]
			}
		}
	}
	return open
}

// closers returns the text that ends all that is open at the end of a text, and was opened from an offset on.
func closers(text string, from int) (closing string) {
	for _, open := range slices.Backward(openings(text)) {
		if open.start >= from {
			closing += open.closer
		}
	}
	return closing
}

// Callee returns the name whose arguments a text ends among, as `foreach` in `ZIO.foreach(items)(item => `.
func Callee(text string) (name Token, ok bool) {
	tokens := Tokens(text)
	for _, open := range slices.Backward(openings(text)) {
		if open.word != "(" {
			continue
		}
		at := slices.IndexFunc(tokens, func(token Token) bool { return token.Start == open.start }) - 1
		for depth := 0; at >= 0; at-- { // past earlier lists of arguments
			if word := text[tokens[at].Start:tokens[at].End]; word == ")" || word == "]" {
				depth++
			} else if depth > 0 && (word == "(" || word == "[") {
				depth--
			} else if depth == 0 {
				break
			}
		}
		if at >= 0 && tokens[at].Kind == NameToken {
			return tokens[at], true
		}
	}
	return Token{}, false
}
