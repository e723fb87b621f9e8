package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zrepl/lang/parser"
)

// Complete returns the sorted words that could replace the end of a text, and that end. It runs none of the
// user's code. While Read waits for a line, it must be called on another goroutine than Read.
func (r *REPL) Complete(text string) (candidates []string, partial string) {
	if r.tool.Load() != nil {
		return nil, "" // The line is a command of :step's, and the session is not there to be asked.
	}
	if entry := strings.TrimLeft(text, " "); isCommand(entry) {
		c, argument, _ := parseCommand(entry)
		switch {
		case !strings.Contains(entry, " "):
			for _, c := range commands() {
				candidates = append(candidates, ":"+c.name)
			}
			return matching(candidates, entry)
		case strings.Contains(c.argument, "FILE"):
			return completePath(strings.TrimPrefix(strings.TrimLeft(argument, " "), "-f "))
		case strings.Contains(c.argument, "|"):
			choices := strings.Split(strings.Trim(c.argument, "[]"), "|")
			return matching(slices.DeleteFunc(choices, func(choice string) bool { return choice == "N" }), strings.TrimLeft(argument, " "))
		}
		text = argument
	}
	return r.completeCode(text)
}

func matching(candidates []string, partial string) ([]string, string) {
	candidates = slices.DeleteFunc(candidates, func(word string) bool { return !strings.HasPrefix(word, partial) })
	slices.Sort(candidates)
	return slices.Compact(candidates), partial
}

func completePath(path string) (names []string, partial string) {
	folder, partial := filepath.Split(pathOf(path))
	entries, _ := os.ReadDir(filepath.Clean(folder)) // A folder that cannot be read offers nothing.
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		names = append(names, name)
	}
	if partial == "" {
		names = slices.DeleteFunc(names, func(name string) bool { return name[0] == '.' })
	}
	return matching(names, partial)
}

func (r *REPL) completeCode(text string) (names []string, partial string) {
	tokens := parser.Tokens(text)
	if last := len(tokens) - 1; last >= 0 && tokens[last].End == len(text) {
		switch token := tokens[last]; token.Kind {
		case parser.NameToken, parser.KeywordToken:
			text, partial, tokens = text[:token.Start], text[token.Start:], tokens[:last]
		case parser.StringToken, parser.CommentToken, parser.NumberToken:
			return nil, ""
		}
	}
	s := r.Session()
	s.Between(func() {
		if !strings.HasSuffix(text, ".") {
			names = s.Names()
		} else if receiver := receiverOf(text, tokens[:len(tokens)-1]); receiver != "" {
			names = s.Members(receiver)
		} else {
			names = s.Members(r.lastStatement)
		}
	})
	// Operators would crowd out the words.
	return matching(slices.DeleteFunc(names, func(name string) bool { return !isWord(name) }), partial)
}

func isWord(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsLetter(first) || first == '_'
}

// receiverOf returns the chain of selections and calls that the tokens end in.
func receiverOf(text string, tokens []parser.Token) string {
	start, depth := len(tokens), 0
	for wantsOperand := true; start > 0; start-- {
		token := tokens[start-1]
		word := text[token.Start:token.End]
		change := nesting([]string{word})
		switch {
		case depth > 0 || change < 0 && wantsOperand:
			depth -= change
		case word == ".":
			wantsOperand = true
		case wantsOperand && (token.Kind == parser.NameToken || token.Kind == parser.StringToken || token.Kind == parser.NumberToken):
			wantsOperand = false
		default:
			return spanOf(text, tokens[start:])
		}
	}
	return spanOf(text, tokens)
}

func spanOf(text string, tokens []parser.Token) string {
	if len(tokens) == 0 {
		return ""
	}
	return text[tokens[0].Start:tokens[len(tokens)-1].End]
}
