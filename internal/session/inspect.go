package session

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zrepl/lang/check"
	"zrepl/lang/eval"
	"zrepl/lang/library"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// standIn takes the place of what is being typed, which may be nothing yet, or a keyword.
const standIn = "unfinished"

// Inspector answers questions about code that is being typed, and so may be unfinished or wrong. It runs and defines
// nothing. Offsets count bytes.
type Inspector struct {
	checker *check.Checker
	options check.Options
	others  []*ast.File
}

// NewInspector returns an inspector for a file that makes a program with some others. The cache may be nil.
func NewInspector(others []*source.File, cache *check.Cache) Inspector {
	trees := slices.DeleteFunc(parse(others).trees, func(tree *ast.File) bool { return tree == nil })
	return Inspector{checker: eval.New(library.Modules(), cache).Checker, others: trees}
}

// Inspector returns an inspector for the next entry. Like the session, it is for one goroutine at a time.
func (s *Session) Inspector() Inspector {
	return Inspector{checker: s.program.Checker, options: check.Options{Prompt: true}}
}

// Complete returns the words that could replace text[start:offset], sorted. It leaves out operators, which would
// crowd out the rest.
func (in Inspector) Complete(text string, offset int) (offers []check.Declaration, start int) {
	start, end := offset, offset
	tokens := parser.Tokens(text)
	if at := slices.IndexFunc(tokens, func(t parser.Token) bool { return t.Start < offset && offset <= t.End }); at >= 0 {
		switch token := tokens[at]; token.Kind {
		case parser.NameToken, parser.KeywordToken:
			start, end = token.Start, token.End
		case parser.StringToken, parser.CommentToken, parser.NumberToken:
			return nil, offset
		}
	}
	in.ask(importAsPath(text[:start])+standIn+text[end:], start, start+len(standIn), func(files []*ast.File, name source.Span) {
		offers = in.checker.Completions(files, in.options, name, text[start:offset])
	})
	return slices.DeleteFunc(offers, func(offer check.Declaration) bool {
		first, _ := utf8.DecodeRuneInString(offer.Name)
		return !unicode.IsLetter(first) && first != '_'
	}), start
}

// Describe says what the name or operator at an offset stands for, and returns where it is. The meaning has no
// declarations if there is no such name.
func (in Inspector) Describe(text string, offset int) (meaning check.Meaning, name parser.Token) {
	for _, token := range parser.Tokens(text) {
		if token.Start <= offset && offset < token.End && (token.Kind == parser.NameToken || token.Kind == parser.OperatorToken) {
			return in.meaningAt(text, token, token.End), token
		}
	}
	return meaning, name
}

// Signatures returns each overload of the method whose arguments an offset is among.
func (in Inspector) Signatures(text string, offset int) []check.Declaration {
	name, ok := parser.Callee(text[:offset])
	if !ok {
		return nil
	}
	// The arguments so far do not matter, and are likely to be unfinished.
	call := text[:name.End] + "(" + standIn + ")"
	_, laterLines, _ := strings.Cut(text[offset:], "\n")
	return in.meaningAt(call+"\n"+laterLines, name, len(call)).Overloads
}

// meaningAt keeps the text up to a cursor, whatever else it must give up.
func (in Inspector) meaningAt(text string, name parser.Token, cursor int) (meaning check.Meaning) {
	in.ask(text, name.Start, cursor, func(files []*ast.File, from source.Span) {
		meaning = in.checker.MeaningOf(files, in.options, from.File.Span(name.Start, name.End))
	})
	return meaning
}

// ask parses a text as well as it can, and puts a question about the part from start to the cursor.
func (in Inspector) ask(text string, start, cursor int, question func(files []*ast.File, part source.Span)) {
	defer recovered(func(*source.Diagnostic) {}) // Running the code reports a fault of zrepl's own.
	reserveStack()
	if tree := parser.ParseUnfinished("", text, cursor); tree != nil {
		question(append(slices.Clip(in.others), tree), tree.Span.File.Span(start, cursor))
	}
}

// importAsPath blanks the keyword of an import that a text ends in, so that its path is completed as a selection.
func importAsPath(text string) string {
	const keyword = "import "
	line := strings.TrimLeft(text[strings.LastIndexAny(text, "\n;")+1:], " \t")
	path, isImport := strings.CutPrefix(line, keyword)
	if !isImport {
		return text
	}
	if at := strings.IndexByte(path, '{'); at >= 0 {
		path = path[:at] + strings.Repeat(" ", len(path)-at)
	}
	return text[:len(text)-len(line)] + path + strings.Repeat(" ", len(keyword))
}
