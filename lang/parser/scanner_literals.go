package parser

import (
	"strings"

	"zrepl/lang/source"
)

const tripleQuote = `"""`

// quote is the opening quote of a string.
type quote struct {
	start int
	mark  string
}

// number scans digits along with any letters attached to them; decodeNumber checks the form.
func (s *scanner) number() {
	start := s.pos
	isDigitOrGap := func(r rune) bool { return isDigit(r) || r == '_' }
	s.skipWhile(isDigitOrGap)
	if s.at(".") && isDigit(s.byteAt(1)) {
		s.pos++
		s.skipWhile(isDigitOrGap)
	}
	if (s.at("e") || s.at("E")) && (s.byteAt(1) == '+' || s.byteAt(1) == '-') && isDigit(s.byteAt(2)) {
		s.pos += len("e+")
	}
	s.skipWhile(func(r rune) bool { return isLetter(r) || isDigit(r) })
	s.emit(number, start)
}

func (s *scanner) character() {
	start := s.pos
	s.pos++
	first := s.peek()
	if s.skip(`\u`) {
		s.skipWhile(func(r rune) bool { return isLetter(r) || isDigit(r) })
	} else if first != '\n' {
		s.skip(`\`)
		s.advance()
	}
	if s.skip("'") {
		s.emit(character, start)
		return
	}
	if first == '{' || first == '[' {
		s.reject(start, unsupported(s.spanFrom(start), "quoted code and macros"))
		return
	}
	s.pos = start + 1
	s.skipWhile(func(r rune) bool { return r != '\'' && r != '\n' })
	closed := s.skip("'")
	if span := s.spanFrom(start); !closed && isLetter(first) {
		s.reject(start, unsupported(span, "symbol literals").WithHint("for text, use double quotes"))
	} else {
		s.reject(start, notOneCharacter(span))
	}
}

func (s *scanner) openQuote() quote {
	q := quote{start: s.pos, mark: `"`}
	if s.at(tripleQuote) {
		q.mark = tripleQuote
	}
	s.pos += len(q.mark)
	return q
}

func (s *scanner) stringLiteral() {
	q := s.openQuote()
	for !s.closeQuote(q) {
		s.skipStringChar(q)
	}
	s.emit(stringLiteral, q.start)
}

// closeQuote reports whether the string ends here, properly or not, and skips its closing quote.
func (s *scanner) closeQuote(q quote) bool {
	switch {
	case s.skip(q.mark):
		if q.mark == tripleQuote {
			s.skipWhile(func(r rune) bool { return r == '"' })
		}
	case q.mark == tripleQuote && s.pos == len(s.text):
		s.reportUnclosed(s.file.Span(q.start, q.start+len(q.mark)), "string", q.mark)
	case q.mark != tripleQuote && (s.pos == len(s.text) || s.at("\n") || s.at("\r\n")):
		s.report(unclosedString(s.spanFrom(q.start)))
	default:
		return false
	}
	return true
}

func (s *scanner) skipStringChar(q quote) {
	if q.mark == tripleQuote || !s.skip(`\"`) && !s.skip(`\\`) {
		s.pos++
	}
}

// interpolatedText scans from start to the end of the string, or into its next ${...}. The text of each
// token that it emits is what lies between the quotes and dollar signs.
func (s *scanner) interpolatedText(start int, q quote) {
	for content := s.pos; ; {
		switch {
		case s.closeQuote(q):
			s.emit(textEnd, start).text = strings.TrimSuffix(s.text[content:s.pos], q.mark)
			return
		case s.skip("$$") || s.skip(`$"`):
		case s.at("${"):
			s.pos++
			s.emit(textPart, start).text = s.text[content : s.pos-1]
			s.splices = append(s.splices, splice{quote: q})
			return
		case s.skip("$"):
			if !isLetter(s.peek()) {
				s.report(source.Errorf(s.spanFrom(s.pos-1), "`$` must be followed by a name or by `{` in an interpolated string").
					WithHint("write `$$` for a dollar sign"))
				continue
			}
			s.emit(textPart, start).text = s.text[content : s.pos-1]
			name := s.pos
			s.skipWhile(func(r rune) bool { return r != '$' && isLetter(r) || isNamePart(r) })
			s.emit(wordKind(s.text[name:s.pos]), name)
			start, content = s.pos, s.pos
		default:
			s.skipStringChar(q)
		}
	}
}

// trackSplice goes back to the enclosing string when the punctuation r ends a ${...}.
func (s *scanner) trackSplice(r rune) {
	if len(s.splices) == 0 {
		return
	}
	open := &s.splices[len(s.splices)-1]
	switch r {
	case '{':
		open.braces++
	case '}':
		if open.braces--; open.braces == 0 {
			s.splices = s.splices[:len(s.splices)-1]
			s.interpolatedText(s.pos, open.quote)
		}
	}
}
