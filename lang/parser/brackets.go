package parser

import "zrepl/lang/source"

// brackets is what pairing up the brackets found out.
type brackets struct {
	unclosed []*token // outermost first
	// The first pair whose closer is indented less than its opener. If a closer is missing, it is
	// probably this opener's, which took one that was meant for another.
	suspectOpener, suspectCloser *token
}

// matchBrackets sets the partner of each opening bracket; that of an unclosed one is the last token before
// the end of input. Unclosed brackets are left for later, as the grammar may find a better place to blame.
func (p *parse) matchBrackets(tokens []token) {
	b := &p.brackets
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.isOpener():
			t.partner = int32(len(tokens) - 2)
			if b.unclosed = append(b.unclosed, t); len(b.unclosed) > maxNesting() {
				refuse(tooDeep(p.span(t)))
			}
		case t.isCloser():
			if len(b.unclosed) == 0 {
				refuse(source.Errorf(p.span(t), "this `%s` has nothing to close", t.text).
					WithHint("remove it, or add the bracket that it was meant to close"))
			}
			opener := b.unclosed[len(b.unclosed)-1]
			if closerOf(opener) != t.text {
				refuse(p.blameOpener(source.Errorf(p.span(t), "expected `%s` but found `%s`", closerOf(opener), t.text)))
			}
			if b.suspectOpener == nil && t.breaks > 0 && opener.indent.deeperThan(t.indent) {
				b.suspectOpener, b.suspectCloser = opener, t
			}
			opener.partner = int32(i)
			b.unclosed = b.unclosed[:len(b.unclosed)-1]
		}
	}
}

// blameOpener adds to d the innermost bracket that is still open.
func (p *parse) blameOpener(d *source.Diagnostic) *source.Diagnostic {
	b := &p.brackets
	opener := b.unclosed[len(b.unclosed)-1]
	d = d.WithNote(p.span(opener), "this `%s` is still open", opener.text)
	if suspect := b.suspectOpener; suspect != nil && suspect.text == opener.text && suspect.start > opener.start {
		line, _ := p.span(b.suspectCloser).Position()
		d = d.WithNote(p.span(suspect), "going by the indentation, this is the one that lacks its `%s`, before line %d", closerOf(suspect), line)
	}
	return d
}

func closerOf(opener *token) string {
	switch opener.text {
	case "(":
		return ")"
	case "[":
		return "]"
	}
	return "}"
}
