package parser

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
)

func (p *parse) importClause(g *importClause, export bool) *ast.Import {
	steps, selectors := g.Steps, g.Braced
	if selectors == nil {
		steps, selectors = steps[:len(steps)-1], steps[len(steps)-1:]
	}
	names := slice.Map(steps, func(step *selector) *ast.Ident {
		name := p.selector(step)
		if name.Wildcard || name.Rename != nil || name.Span.Start > p.first(selectors[0].matched).start {
			refuse(source.Errorf(p.span(p.following(step.matched)), "nothing can follow a wildcard, a renaming or braces in an import"))
		}
		return name.Name
	})
	return &ast.Import{Loc: p.loc(g.matched), Export: export, Path: names, Selectors: slice.Map(selectors, p.selector)}
}

func (p *parse) selector(g *selector) *ast.Selector {
	s := &ast.Selector{Loc: p.loc(g.matched), Given: g.begins("given"), Type: p.typ(g.Type)}
	if s.Wildcard = s.Given || g.begins("_") || g.begins("*"); !s.Wildcard {
		s.Name = p.ident(p.first(g.matched))
	}
	if g.Rename != nil {
		s.Rename = p.ident(p.token(*g.Rename))
	}
	return s
}
