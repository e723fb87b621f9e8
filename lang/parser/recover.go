package parser

import (
	"cmp"
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

const (
	maxMistakes = 20
	// maxPasses bounds the search for more mistakes, as a number of readings of the file.
	maxPasses = 20
)

// Diagnose is Parse for a person to read: it returns all that it can say of a file, in order of position.
// The tree is nil if any of that is an error.
//
// After a mistake the code around it cannot be trusted. So each statement that does not hold a known mistake is
// parsed on its own, and what is wrong with it then cannot follow from anything else.
func Diagnose(file *source.File) (*ast.File, []*source.Diagnostic) {
	p := &parse{file: file}
	tree, first := p.run(0, len(file.Text))
	if first == nil {
		return tree, p.warnings
	}
	r := recovery{file: file, mistakes: []*source.Diagnostic{first}}
	if p.isText {
		r.search()
	}
	slices.SortFunc(r.mistakes, func(a, b *source.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return nil, r.mistakes
}

// recovery is the search for the mistakes after the first.
type recovery struct {
	file     *source.File
	tokens   []token // as scanned
	mistakes []*source.Diagnostic
	budget   int // the tokens that may still be read
}

func (r *recovery) search() {
	s := scan(r.file, 0, len(r.file.Text), false)
	if s.unclosed { // A quote is missing somewhere, and from there on code and text have changed places.
		return
	}
	r.tokens, r.budget = s.tokens, maxPasses*len(s.tokens)
	for i := 0; i < len(r.tokens) && r.budget > 0 && len(r.mistakes) < maxMistakes; i++ {
		if !r.startsStatement(i) {
			continue
		}
		end, standsAlone := r.statementEnd(i)
		if r.budget -= end - i; standsAlone && !r.holdsMistake(i, end) && r.isSound(i, end) {
			i = end - 1
		}
	}
}

// startsStatement reports whether a line starts at token i with something that means the same at the top level.
func (r *recovery) startsStatement(i int) bool {
	t := &r.tokens[i]
	if t.breaks == 0 {
		return false
	}
	if i > 0 {
		if last := &r.tokens[i-1]; !endsLine(last) && !last.is("{") && !last.is("=") && !last.is("=>") && !last.is(":") && !last.is("for") {
			return false
		}
	}
	return startsDefinition(t) || t.isPlainName() && !t.isWord("end") || t.is("_") || t.is("for") || t.is("new")
}

func startsDefinition(t *token) bool {
	switch t.symbol() {
	case "val", "var", "def", "class", "trait", "object", "type", "import":
		return true
	}
	return t.kind == modifier || t.isWord("given") || t.isWord("enum") || t.isWord("extension")
}

// endsLine reports whether a statement may end with t, before the layout pass has told operators from operands.
func endsLine(t *token) bool { return t.endsStatement() && (t.kind != symbolic || t.is("???")) }

// statementEnd returns the index after the statement that starts at token first. It does not stand alone if it may be
// something else, such as a parameter or `Some(a) = b` in a `for`, or if a bracket cuts it off, which may be the mistake.
func (r *recovery) statementEnd(first int) (end int, standsAlone bool) {
	start := &r.tokens[first]
	isSettled := startsDefinition(start) || start.is("for") || start.is("new")
	var open []*token
	for end = first + 1; r.tokens[end].kind != endOfInput; end++ {
		switch t := &r.tokens[end]; {
		case len(open) == 0 && t.breaks > 0 && r.endsBefore(end, start):
			return end, isSettled || !start.is("_")
		case t.isOpener():
			open = append(open, t)
		case len(open) > 0 && t.isCloser():
			if closerOf(open[len(open)-1]) != t.text {
				return end + 1, true
			}
			open = open[:len(open)-1]
		case len(open) > 0:
		case t.isCloser(), t.is(",") && !start.is("def"), t.is(";") && r.tokens[end+1].breaks == 0:
			return end, false
		case t.is("<-"), t.is("=") && end == first+1 && !start.is("_"):
			isSettled = true
		case !isSettled && (t.is("=") || t.isArrow()):
			return end, false
		}
	}
	return end, true
}

// endsBefore reports whether the line that starts at token i is past the statement that start began.
func (r *recovery) endsBefore(i int, start *token) bool {
	t := &r.tokens[i]
	if order, _ := t.indent.compare(start.indent); order != 0 {
		return order < 0
	}
	return t.startsStatement() && endsLine(&r.tokens[i-1])
}

func (r *recovery) holdsMistake(first, end int) bool {
	return slices.ContainsFunc(r.mistakes, func(d *source.Diagnostic) bool {
		return r.tokens[first].start <= d.Span.End && d.Span.Start <= r.tokens[end].start
	})
}

// isSound parses a statement on its own, and keeps its mistake unless the code around it might have made it right.
func (r *recovery) isSound(first, end int) bool {
	limit := r.tokens[end-1].end
	p := &parse{file: r.file, isFragment: true}
	_, d := p.run(int(r.tokens[first].start), int(limit))
	if d == nil {
		return true
	}
	switch d.Span.Text() {
	case "else", "then", "do", "yield", "catch", "finally", "case", "while", "if": // perhaps of a construct around the statement
	default:
		if d.Span.Start < limit || r.tokens[end].kind == endOfInput {
			r.add(d)
		}
	}
	return false
}

// add keeps one mistake for each line.
func (r *recovery) add(d *source.Diagnostic) {
	line, _ := d.Span.Position()
	for _, known := range r.mistakes {
		if other, _ := known.Span.Position(); other == line {
			return
		}
	}
	r.mistakes = append(r.mistakes, d)
}
