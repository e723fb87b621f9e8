package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"zrepl/lang/source"
)

// scanner splits text into tokens. It goes on after a mistake, and remembers the first.
type scanner struct {
	file         *source.File
	text         string // the file's text up to the end of the range
	pos          int
	keepComments bool

	tokens   []token
	docs     map[int32]string // doc comments, by the offset of the token that follows
	err      *source.Diagnostic
	unclosed bool // the input ends inside a comment or a string

	breaks  uint8
	indent  indent
	doc     string
	splices []splice
}

// splice is a ${...} that is open in an interpolated string.
type splice struct {
	quote  quote
	braces int
}

func scan(file *source.File, start, end int, keepComments bool) *scanner {
	s := &scanner{file: file, text: file.Text[:end], pos: start, keepComments: keepComments, breaks: 1}
	s.tokens = make([]token, 0, min((end-start)/3, maxTokens)+2)
	if start == 0 {
		s.skip(source.BOM)
		if s.at("#!") {
			s.lineComment()
		}
	}
	s.measureIndent(len(strings.TrimRight(s.text[:s.pos], " \t")))
	for s.skipSpace(); s.pos < end; s.skipSpace() {
		if len(s.tokens) >= maxTokens {
			s.reject(s.pos, tooManyTokens(s.file.Span(s.pos, s.pos+1)))
			break
		}
		first := s.pos
		if s.next(); !utf8.ValidString(s.text[first:s.pos]) {
			s.rejectEncoding(first)
		}
	}
	s.breaks, s.indent = 2, indent{}
	s.pos = start + len(strings.TrimRightFunc(s.text[start:], unicode.IsSpace))
	s.emit(endOfInput, s.pos)
	return s
}

func (s *scanner) next() {
	start := s.pos
	switch r := s.peek(); {
	case isLetter(r):
		s.word()
	case isDigit(r), r == '.' && isDigit(s.byteAt(1)):
		s.number()
	case r == '"':
		s.stringLiteral()
	case r == '\'':
		s.character()
	case r == '`':
		s.backquoted()
	case s.at("//"):
		s.lineComment()
	case s.at("/*"):
		s.blockComment()
	case strings.ContainsRune("()[]{},;.", r):
		s.pos++
		s.emit(keyword, start)
		s.trackSplice(r)
	case isOperatorChar(r):
		s.operator()
	default:
		s.advance()
		s.reject(start, strayCharacter(s.spanFrom(start), r))
	}
}

func (s *scanner) emit(k kind, start int) *token {
	if s.doc != "" {
		if s.docs == nil {
			s.docs = map[int32]string{}
		}
		s.docs[int32(start)], s.doc = s.doc, ""
	}
	s.tokens = append(s.tokens, token{
		kind: k, text: s.text[start:s.pos], start: int32(start), end: int32(s.pos), indent: s.indent, breaks: s.breaks,
	})
	s.breaks = 0
	return &s.tokens[len(s.tokens)-1]
}

// reject makes the text from start an invalid token.
func (s *scanner) reject(start int, d *source.Diagnostic) {
	s.report(d)
	s.emit(invalid, start)
}

// rejectEncoding reports the first byte from start on that is not UTF-8, unless it is in a comment, where it does no harm.
func (s *scanner) rejectEncoding(start int) {
	if text := s.text[start:]; strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") {
		return
	}
	for {
		r, size := utf8.DecodeRuneInString(s.text[start:])
		if r == utf8.RuneError && size == 1 {
			s.report(strayCharacter(s.file.Span(start, start+1), r))
			return
		}
		start += size
	}
}

func (s *scanner) report(d *source.Diagnostic) {
	if s.err == nil {
		s.err = d
	}
}

// reportUnclosed reports input that ends inside the comment or string that opener began.
func (s *scanner) reportUnclosed(opener source.Span, what, closer string) {
	s.unclosed = true
	end := len(strings.TrimRightFunc(s.text, unicode.IsSpace))
	s.report(source.Errorf(s.file.Span(end, end), "the input ends inside a %s", what).
		WithNote(opener, "the %s starts here", what).WithHint("close it with `%s`", closer))
}

func (s *scanner) skipSpace() {
	for sawBreak := false; s.pos < len(s.text); s.advance() {
		switch r := s.peek(); {
		case r == '\n':
			s.breaks = max(s.breaks, 1)
			if sawBreak {
				s.breaks = 2
			}
			sawBreak = true
			s.measureIndent(s.pos + 1)
		case !isBlank(r):
			return
		}
	}
}

func (s *scanner) measureIndent(lineStart int) {
	s.indent = indent{}
	for _, r := range s.text[lineStart:] {
		switch {
		case r == '\t':
			s.indent.tabs++
		case r == ' ' || r >= utf8.RuneSelf && unicode.IsSpace(r):
			s.indent.spaces++
		case !isInvisible(r):
			return
		}
	}
}

func (s *scanner) lineComment() {
	start := s.pos
	s.skipWhile(func(r rune) bool { return r != '\n' })
	s.emitComment(start)
}

func (s *scanner) blockComment() {
	start := s.pos
	s.pos += len("/*")
	for depth := 1; depth > 0; {
		switch {
		case s.pos == len(s.text):
			s.reportUnclosed(s.file.Span(start, start+len("/*")), "comment", "*/")
			depth = 0
		case s.skip("/*"):
			depth++
		case s.skip("*/"):
			depth--
		case s.skip("\n"):
			s.breaks = max(s.breaks, 1)
		default:
			s.pos++
		}
	}
	if text := s.text[start:s.pos]; strings.HasPrefix(text, "/**") {
		s.doc = text
	}
	s.emitComment(start)
}

func (s *scanner) emitComment(start int) {
	if s.keepComments {
		s.emit(comment, start)
	}
}

func (s *scanner) word() {
	start := s.pos
	s.skipWhile(func(r rune) bool { return isLetter(r) || isNamePart(r) || isInvisible(r) })
	if s.pos-start > 1 && s.text[s.pos-1] == '_' {
		s.skipOperator()
	}
	word := s.text[start:s.pos]
	if strings.ContainsFunc(word, isInvisible) {
		word = strings.Join(strings.FieldsFunc(word, isInvisible), "")
	}
	switch k := wordKind(word); {
	case word == "$" && s.at("{"):
		s.reject(start, unsupported(s.spanFrom(start), "macros"))
	case k == alphanumeric && word != "then" && s.at(`"`):
		s.emit(interpolator, start).text = word
		q := s.openQuote()
		s.interpolatedText(q.start, q)
	default:
		s.emit(k, start).text = word
	}
}

func (s *scanner) backquoted() {
	start := s.pos
	s.pos++
	s.skipWhile(func(r rune) bool { return r != '`' && r != '\n' })
	if !s.skip("`") || s.pos-start == len("``") {
		s.reject(start, source.Errorf(s.spanFrom(start), "a backquote needs a name and a closing backquote after it").
			WithHint("if this is a code fence from a web page, delete the line"))
		return
	}
	s.emit(backquoted, start).text = s.text[start+1 : s.pos-1]
}

func (s *scanner) operator() {
	start := s.pos
	s.skipOperator()
	switch op := s.text[start:s.pos]; op {
	case "=", "=>", "?=>", "=>>", "<-", ":", "<:", ">:", "#", "@":
		s.emit(keyword, start)
	case "⇒":
		s.emit(keyword, start).text = "=>"
	case "←":
		s.emit(keyword, start).text = "<-"
	default:
		if op == "<" && isLetter(s.peek()) && s.expectsOperand() {
			s.report(unsupported(s.spanFrom(start), "XML literals"))
		}
		s.emit(symbolic, start)
	}
}

func (s *scanner) expectsOperand() bool {
	return s.breaks > 0 || !s.tokens[len(s.tokens)-1].endsOperand()
}

func (s *scanner) skipOperator() {
	for isOperatorChar(s.peek()) && !s.at("//") && !s.at("/*") {
		s.advance()
	}
}

// peek returns the next character, or -1 at the end.
func (s *scanner) peek() rune {
	r := s.byteAt(0)
	if r >= utf8.RuneSelf {
		r, _ = utf8.DecodeRuneInString(s.text[s.pos:])
	}
	return r
}

func (s *scanner) byteAt(ahead int) rune {
	if s.pos+ahead >= len(s.text) {
		return -1
	}
	return rune(s.text[s.pos+ahead])
}

func (s *scanner) advance() {
	_, size := utf8.DecodeRuneInString(s.text[s.pos:])
	s.pos += size
}

func (s *scanner) at(text string) bool { return strings.HasPrefix(s.text[s.pos:], text) }

func (s *scanner) skip(text string) bool {
	found := s.at(text)
	if found {
		s.pos += len(text)
	}
	return found
}

func (s *scanner) skipWhile(accept func(rune) bool) {
	for s.pos < len(s.text) && accept(s.peek()) {
		s.advance()
	}
}

func (s *scanner) spanFrom(start int) source.Span { return s.file.Span(start, s.pos) }
