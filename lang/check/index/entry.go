package index

import (
	"strings"

	"zrepl/lang/source"
)

// Kind is the keyword of a definition.
type Kind uint8

// The kinds of Entry.
const (
	Class Kind = iota
	Trait
	Object
	Def
	Val
	Var
	Type
	Export
	Extension
)

// Modifiers is a set of the modifiers that matter before a definition is parsed.
type Modifiers uint16

// The modifiers.
const (
	Abstract Modifiers = 1 << iota // the keyword; see also Entry.HasBody
	Case
	Final
	Implicit
	Lazy
	Native // the annotation
	Private
	Sealed
	Transparent
	Erased   // the annotation
	Confined // the annotation
	NoInline // the annotation
)

// Entry is one definition.
type Entry struct {
	Kind      Kind
	Modifiers Modifiers
	Name      string
	Owner     *Entry // nil at the top level
	File      *File
	Target    string // of an Export, the path that Name stands for
	NativeKey string // the argument of @native("key")

	docStart, start, end int
	indent               int
	members              []*Entry
}

// Has reports whether any of the modifiers is present.
func (e *Entry) Has(modifiers Modifiers) bool { return e.Modifiers&modifiers != 0 }

// IsTemplate reports whether the entry is a class, trait or object.
func (e *Entry) IsTemplate() bool { return e.Kind <= Object }

// Path returns the qualified name, such as zio.ZIO#timeout or zio.ZIO.sleep.
func (e *Entry) Path() string {
	switch {
	case e.Owner == nil:
		return e.File.Package + "." + e.Name
	case e.Owner.Kind == Object:
		return e.Owner.Path() + "." + e.Name
	}
	return e.Owner.Path() + "#" + e.Name
}

// Span returns the whole definition, without its doc comment.
func (e *Entry) Span() source.Span { return e.File.Span(e.start, e.end) }

// Header returns the definition up to its body: the brace of a class, or the equals sign of a def or val.
func (e *Entry) Header() source.Span {
	text := e.File.Text[e.start:e.end]
	switch {
	case e.IsTemplate():
		text, _, _ = strings.Cut(text, "\n")
		text = strings.TrimSuffix(text, "{")
	case e.Kind != Type:
		text = text[:bodySign(text)]
	}
	return e.File.Span(e.start, e.start+len(strings.TrimRight(text, " \n")))
}

// HasBody reports whether anything follows the header. A def or val with no body is abstract.
func (e *Entry) HasBody() bool { return int(e.Header().End) < e.end }

// Signature returns the header on one line, without annotations.
func (e *Entry) Signature() string {
	words := strings.Fields(e.Header().Text())
	for strings.HasPrefix(words[0], "@") {
		words = words[1:]
	}
	return strings.NewReplacer("( ", "(", ", )", ")", " )", ")").Replace(strings.Join(words, " "))
}

// Doc returns the text of the doc comment, without its margin.
func (e *Entry) Doc() string {
	comment, _, _ := strings.Cut(e.File.Text[e.docStart:e.start], "*/")
	var lines []string
	for line := range strings.SplitSeq(strings.TrimPrefix(strings.TrimSpace(comment), "/*"), "\n") {
		line = strings.TrimPrefix(strings.TrimLeft(line, " "), "*")
		lines = append(lines, strings.TrimPrefix(line, " "))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Members returns the definitions in the body of a class, trait or object.
func (e *Entry) Members() []*Entry {
	if e.members == nil && e.IsTemplate() {
		if header := strings.IndexByte(e.File.Text[e.start:e.end], '\n'); header >= 0 {
			e.members = scan(e.File, e, e.start+header+1, e.end, e.indent+2)
		}
	}
	return e.members
}

// bodySign returns the offset of the equals sign that starts a body, or the length of text.
func bodySign(text string) int {
	depth := 0
	for i := 1; i < len(text)-1; i++ {
		switch text[i] {
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '"', '\'':
			i = closingQuote(text, i)
		case '=':
			if depth == 0 && text[i-1] == ' ' && (text[i+1] == ' ' || text[i+1] == '\n') {
				return i
			}
		}
	}
	return len(text)
}

func closingQuote(text string, open int) int {
	i := open + 1
	for ; i < len(text) && text[i] != text[open]; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}
