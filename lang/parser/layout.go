package parser

import "zrepl/lang/source"

// layout is the pass that rewrites both dialects into one form that the grammar can read with no
// lookahead: line breaks that end statements become semicolons, indentation becomes braces, `if (c) x`
// gains a `then`, soft keywords become keywords, and marks say what a statement is.
type layout struct {
	*parse
	in      []token // as scanned
	pos     int     // index in in
	out     []token
	regions []region // those that are open, outermost first
	seen    evidence
}

type regionKind uint8

const (
	topLevel regionKind = iota
	statementRegion
	enumeratorRegion
	listRegion // parentheses, square brackets and import selectors, where line breaks mean nothing
)

// region is the inside of a pair of brackets, or an indented block.
type region struct {
	kind   regionKind
	opener int // index in layout.in

	indented  bool // closed by a line that is indented less than indent
	indent    indent
	strict    bool // cannot be Scala 2, so its indentation is certain to matter
	onlyCases bool // its cases are level with their `match`, so any other line at that level closes it

	// An optional block is one where Scala 2 has a single expression, as after `=` or `else`.
	optional             bool
	started              bool
	second               *token // that starts its second statement
	startsWithDefinition bool
	endsWithDefinition   bool // other than `val _ =`

	holdsCases bool
	enumBody   bool
	inBraces   bool // it or a region around it has written braces
	inType     bool // each element starts as a type or a parameter
	inImport   bool

	depth   int // nesting outside the region
	lambdas int // lambdas whose body runs to the end of the region or case
	stmt    statementState
}

func (r *region) holdsStatements() bool { return r.kind == topLevel || r.kind == statementRegion }

// statementState describes the statement, enumerator or list element that a region is in the middle of.
type statementState struct {
	started    bool
	first      int // index in layout.out
	indent     indent
	startsLine bool

	header    string // the keyword of the definition or case clause whose header this is
	keywordAt int    // the index of that keyword in layout.in
	inType    bool
	lambda    bool     // it starts as the parameters of a lambda do
	condition int      // the index of the bracket in `if (`, `while (` or `for {`
	awaiting  []string // keywords such as `if` and `try` that a later keyword may continue
	chain     int      // nesting without brackets, as in a => b => c
}

// clauseHeader is the header of a case in a match, as opposed to one in an enum.
const clauseHeader = "clause"

func (p *parse) layOut(in []token) ([]token, evidence) {
	l := layout{parse: p, in: in, out: make([]token, 0, len(in)+len(in)/3+4), regions: make([]region, 1, 8)}
	l.top().inBraces = p.isFragment
	for ; l.peek(0).kind != endOfInput; l.pos++ {
		t := l.peek(0)
		if l.isEndMarker(l.pos) {
			l.seen.scala3 = true
			l.dedent(t)
			l.pos++
			continue
		}
		l.promoteSoftKeyword(t)
		if l.resume(t) {
			l.continueConstruct(t)
			continue
		}
		l.separate(t)
		if !l.stmt().started && !t.is(";") && !t.isCloser() {
			l.startStatement(t)
		}
		l.observe(t)
		l.place(t)
	}
	l.closeIndented()
	return append(l.out, *l.peek(0)), l.seen
}

// at returns the scanned token at index i, or the end of input.
func (l *layout) at(i int) *token { return &l.in[min(i, len(l.in)-1)] }

func (l *layout) peek(ahead int) *token { return l.at(l.pos + ahead) }

func (l *layout) last() *token {
	if len(l.out) == 0 {
		return &token{}
	}
	return &l.out[len(l.out)-1]
}

func (l *layout) top() *region { return &l.regions[len(l.regions)-1] }

func (l *layout) stmt() *statementState { return &l.top().stmt }

func (l *layout) emit(t *token) { l.out = append(l.out, *t) }

// insert adds a keyword directly after the last token.
func (l *layout) insert(text string) { l.emit(syntheticAt(l.last().end, text)) }

func syntheticAt(offset int32, text string) *token {
	return &token{kind: keyword, text: text, start: offset, end: offset, synthetic: true}
}

func (l *layout) push(r region) {
	outer := l.top()
	l.nest()
	r.opener, r.depth = l.pos, outer.depth+outer.lambdas+outer.stmt.chain
	r.inBraces = r.inBraces || outer.inBraces
	r.enumBody = outer.stmt.header == "enum" && r.kind == statementRegion
	outer.stmt.chain--
	l.regions = append(l.regions, r)
}

func (l *layout) pop() { l.regions = l.regions[:len(l.regions)-1] }

// nest counts one more level of nesting in the current statement.
func (l *layout) nest() {
	r := l.top()
	if r.stmt.chain++; r.depth+r.lambdas+r.stmt.chain > maxNesting() {
		refuse(tooDeep(l.span(l.peek(0))))
	}
}

func (l *layout) endStatement() { *l.stmt() = statementState{} }

func (l *layout) startStatement(t *token) {
	r := l.top()
	r.stmt = statementState{started: true, first: len(l.out), indent: t.indent, startsLine: t.breaks > 0, inType: r.inType, chain: r.stmt.chain}
	if !r.holdsStatements() {
		return
	}
	if l.isCaseClause(l.pos) {
		r.holdsCases, r.lambdas = true, 0
		r.stmt.header, r.stmt.inType = clauseHeader, true
	} else if at, ok := l.findDefinition(); ok {
		l.emit(syntheticAt(t.start, definitionMark))
		r.strict = true
		r.stmt.header, r.stmt.keywordAt, r.stmt.inType = l.at(at).text, at, true
	} else {
		r.stmt.lambda = r.kind == statementRegion && l.startsLambda()
	}
	if r.optional {
		l.observeStatement(t)
	}
}

// openIndented opens a block at the next token.
func (l *layout) openIndented(r region) {
	l.emit(syntheticAt(l.peek(1).start, "{"))
	r.indented = true
	l.push(r)
}

// openIfIndented opens a block if the next token starts a line that is deeper than the current statement.
// The block is strict if Scala 2 has no reading of the code without it.
func (l *layout) openIfIndented(strict bool) bool {
	next := l.peek(1)
	if !l.isIndented(next, strict) {
		return false
	}
	l.openIndented(region{kind: statementRegion, indent: next.indent, strict: strict, optional: !strict})
	return true
}

func (l *layout) isIndented(t *token, strict bool) bool {
	return t.breaks > 0 && t.startsStatement() && l.compareIndent(t, l.stmt().indent, strict) > 0
}

// compareIndent orders t's line against base. Where tabs leave the order open, code that may be Scala 2 is
// read as if it were not indented.
func (l *layout) compareIndent(t *token, base indent, strict bool) int {
	order, sure := t.indent.compare(base)
	if sure {
		return order
	}
	if strict || !l.top().inBraces {
		refuse(source.Errorf(l.span(t), "tabs and spaces are mixed in the indentation, so it is unclear which block this line is in").
			WithHint("indent this line and the ones above it with spaces only, or with tabs only"))
	}
	return -1
}

func (l *layout) closeRegion() {
	closed := l.top()
	l.insert("}")
	l.pop()
	l.observeBlock(closed)
}

// closeIndented closes every indented block inside the innermost bracket.
func (l *layout) closeIndented() {
	for l.top().indented {
		l.closeRegion()
	}
}
