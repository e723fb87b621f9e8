package parser

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

// The convert_*.go files build the syntax tree. Throughout them, g is what the grammar matched.

func (p *parse) token(t lexer.Token) *token { return &p.tokens[t.Pos.Offset] }

func (p *parse) first(m matched) *token { return p.token(m.Tokens[0]) }

func (p *parse) final(m matched) *token { return p.token(m.Tokens[len(m.Tokens)-1]) }

// before returns the token that precedes a production.
func (p *parse) before(m matched) *token { return &p.tokens[m.Tokens[0].Pos.Offset-1] }

// following returns the token that follows a production.
func (p *parse) following(m matched) *token { return &p.tokens[m.end()] }

func (p *parse) spanOf(m matched) source.Span {
	start := p.first(m).start
	return source.Span{File: p.file, Start: start, End: max(start, p.final(m).end)}
}

func (p *parse) loc(m matched) ast.Loc { return at(p.spanOf(m)) }

func at(span source.Span) ast.Loc { return ast.Loc{Span: span} }

func (p *parse) ident(t *token) *ast.Ident { return &ast.Ident{Loc: at(p.span(t)), Name: t.text} }

func (p *parse) pathNames(g *path) []*ast.Ident {
	var names []*ast.Ident
	for i := 0; i < len(g.Tokens); i += 2 {
		names = append(names, p.ident(p.token(g.Tokens[i])))
	}
	return names
}

func (p *parse) statements(list []*statement) []ast.Stmt {
	stmts := make([]ast.Stmt, 0, len(list))
	var clauses []int // the packages that govern the statements after them
	for g := range p.unbatched(list) {
		switch {
		case g.Expr != nil:
			stmts = append(stmts, p.closedExpr(g.Expr))
		case g.Bind != nil:
			stmts = append(stmts, p.bind(g.Bind))
		default:
			if clause := g.Definition.Package; clause != nil && clause.Body == nil {
				if clauses = append(clauses, len(stmts)); len(clauses) > maxNesting() {
					refuse(tooDeep(p.spanOf(g.Definition.matched)))
				}
			}
			stmts = append(stmts, p.definition(g.Definition)...)
		}
	}
	for _, i := range slices.Backward(clauses) {
		clause := stmts[i].(*ast.Package)
		clause.Span = clause.Span.To(stmts[len(stmts)-1].Pos())
		clause.Stmts, stmts = stmts[i+1:], stmts[:i+1:i+1]
	}
	return stmts
}

func (p *parse) bind(g *enumerator) *ast.Bind {
	if g.Guard != nil || !p.before(g.Value.matched).is("<-") {
		refuse(source.Errorf(p.spanOf(g.matched), "`<-` needs a name or a pattern on its left"))
	}
	return &ast.Bind{Loc: p.loc(g.matched), Pattern: p.pattern(g.Pattern), Value: p.closedExpr(g.Value)}
}

// body converts the statements of a block, a case or a lambda to one expression.
func (p *parse) body(list []*statement, span source.Span) ast.Expr {
	if len(list) == 1 && list[0].Expr != nil {
		return p.expr(list[0].Expr)
	}
	return &ast.Block{Loc: at(span), Stmts: p.statements(list)}
}

// arrowBody converts the statements after a `=>`. They end where owner does.
func (p *parse) arrowBody(g *statementList, owner matched) ast.Expr {
	if len(g.List) == 0 {
		return &ast.Literal{Loc: at(p.span(p.final(owner)))}
	}
	var start matched
	if first := g.List[0]; first.Expr != nil {
		start = first.Expr.matched
	} else if first.Definition != nil {
		start = first.Definition.matched
	} else {
		start = first.Bind.matched
	}
	return p.body(g.List, p.spanOf(start).To(p.spanOf(owner)))
}

func (p *parse) block(g *block) ast.Expr {
	if len(g.Cases) == 0 {
		return p.body(g.List, p.spanOf(g.matched))
	}
	if len(g.List) > 0 {
		p.refuseCases(g)
	}
	return &ast.CaseLambda{Loc: p.loc(g.matched), Cases: slice.Map(g.Cases, p.caseClause)}
}

// refuseCases refuses a block that has cases where only statements belong.
func (p *parse) refuseCases(g *block) {
	if len(g.Cases) > 0 {
		refuse(strayCase(p.span(p.first(g.Cases[0].matched))))
	}
}

// members converts the body of a class, a package or a refinement.
func (p *parse) members(g *block) []ast.Stmt {
	p.refuseCases(g)
	return p.statements(g.List)
}

func (p *parse) caseClause(g *caseClause) *ast.Case {
	c := &ast.Case{Loc: p.loc(g.matched), Pattern: p.pattern(g.Pattern)}
	if g.Guard != nil {
		c.Guard = p.infix(g.Guard.First, g.Guard.Rest)
	}
	c.Body = p.arrowBody(g.Body, g.matched)
	return c
}

// docText strips a doc comment of its delimiters and of the stars in its margin.
func docText(comment string) string {
	var text strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(strings.TrimSuffix(comment, "*/"), "/**")) {
		line = strings.TrimPrefix(strings.TrimFunc(line, isBlank), "*")
		text.WriteString(strings.TrimPrefix(line, " "))
		text.WriteByte('\n')
	}
	return strings.TrimSpace(text.String())
}
