package index

import "strings"

// scan returns the definitions that start at the given indentation in file.Text[start:end].
func scan(file *File, owner *Entry, start, end, indent int) []*Entry {
	var entries []*Entry
	open := 0 // entries[open:] are those that the next lines may continue
	docStart := -1
	for offset := start; offset < end; {
		lineStart := offset
		line, _, _ := strings.Cut(file.Text[offset:end], "\n")
		offset += len(line) + 1
		if len(line) <= indent {
			continue
		}
		switch line[indent] {
		case ' ', ')', ']', '}':
			for _, entry := range entries[open:] {
				entry.end = lineStart + len(line)
			}
			continue
		}
		open = len(entries)
		text := line[indent:]
		if strings.HasPrefix(text, "/") {
			if strings.HasPrefix(text, "/**") {
				docStart = lineStart
			}
			continue
		}
		entry := &Entry{Owner: owner, File: file, indent: indent, start: lineStart + indent, end: lineStart + len(line)}
		entry.docStart = entry.start
		if docStart >= 0 {
			entry.docStart, docStart = docStart, -1
		}
		if entries = entry.read(entries, file.Text[entry.start:end]); entry.IsTemplate() && strings.HasSuffix(line, "{") {
			offset += closingLine(file.Text[offset-1:end], indent)
		}
	}
	return entries
}

// closingLine returns how long the body of a template is, given the text from the line break after its header.
// Most bodies are never looked into, and going through their lines would slow every start.
func closingLine(text string, indent int) int {
	for at := 0; ; at++ {
		next := strings.IndexByte(text[at:], '}')
		if next < 0 {
			return 0
		}
		if at += next; at > indent && text[at-indent-1] == '\n' {
			return at - indent - 1
		}
	}
}

// read fills in e from the text that starts with it, and appends to entries what it defines.
func (e *Entry) read(entries []*Entry, text string) []*Entry {
	for {
		word, rest, _ := strings.Cut(text, " ")
		text = rest
		if kind, ok := keyword(word); ok {
			e.Kind = kind
			break
		}
		if rest == "" || strings.Contains(word, "\n") {
			return entries
		}
		e.modify(word)
	}
	switch e.Kind {
	case Export:
		clause, _, _ := strings.Cut(text, "\n")
		return e.exports(entries, clause)
	case Extension:
		_, text, _ = strings.Cut(text, " def ")
	}
	e.Name = leadingName(text)
	return append(entries, e)
}

func keyword(word string) (Kind, bool) {
	switch word {
	case "def":
		return Def, true
	case "val":
		return Val, true
	case "var":
		return Var, true
	case "class":
		return Class, true
	case "trait":
		return Trait, true
	case "object":
		return Object, true
	case "type":
		return Type, true
	case "export":
		return Export, true
	case "extension":
		return Extension, true
	}
	return 0, false
}

func (e *Entry) modify(word string) {
	switch {
	case word == "abstract":
		e.Modifiers |= Abstract
	case word == "case":
		e.Modifiers |= Case
	case word == "final":
		e.Modifiers |= Final
	case word == "implicit":
		e.Modifiers |= Implicit
	case word == "sealed":
		e.Modifiers |= Sealed
	case word == "transparent":
		e.Modifiers |= Transparent
	case word == "@erased":
		e.Modifiers |= Erased
	case word == "@confined":
		e.Modifiers |= Confined
	case word == "@noinline":
		e.Modifiers |= NoInline
	case word == "lazy":
		e.Modifiers |= Lazy
	case strings.HasPrefix(word, "private"):
		e.Modifiers |= Private
	case strings.HasPrefix(word, "@native"):
		e.Modifiers |= Native
		e.NativeKey = strings.TrimSuffix(strings.TrimPrefix(word[len("@native"):], `("`), `")`)
	}
}

// exports appends an entry for each name of `a.b.C`, `a.b.C as D` or `a.b.{C, D as E}`.
func (e *Entry) exports(entries []*Entry, clause string) []*Entry {
	dot := strings.LastIndexByte(clause, '.') + 1
	for selector := range strings.SplitSeq(strings.Trim(clause[dot:], "{}"), ",") {
		words := strings.Fields(selector)
		entry := *e
		entry.Target, entry.Name = clause[:dot]+leadingName(words[0]), leadingName(words[len(words)-1])
		entries = append(entries, &entry)
	}
	return entries
}

// leadingName returns the identifier that text starts with, without backquotes.
func leadingName(text string) string {
	const operators = `!#%&*+-/:<=>?@\^|~`
	if quoted, ok := strings.CutPrefix(text, "`"); ok {
		name, _, _ := strings.Cut(quoted, "`")
		return name
	}
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	if end == 0 || text[end-1] == '_' {
		end = len(text) - len(strings.TrimLeft(text[end:], operators))
	}
	return text[:end]
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= 0x80
}
