package check

import (
	"cmp"
	"slices"

	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// problems collects diagnostics. Each scope names the one that its code reports to.
type problems struct {
	list   []*source.Diagnostic
	errors int
}

func (p *problems) add(found ...*source.Diagnostic) {
	for _, problem := range found {
		if p.list = append(p.list, problem); problem.Severity == source.Error {
			p.errors++
		}
	}
}

// sorted returns the diagnostics in order of position, with one for each place.
func (p *problems) sorted() []*source.Diagnostic {
	slices.SortStableFunc(p.list, func(a, b *source.Diagnostic) int {
		return cmp.Or(compareSpans(a.Span, b.Span), cmp.Compare(a.Severity, b.Severity))
	})
	return slices.CompactFunc(slices.Clone(p.list), func(a, b *source.Diagnostic) bool { return a.Span == b.Span })
}

func compareSpans(a, b source.Span) int {
	if a.File != b.File && a.File != nil && b.File != nil {
		return cmp.Compare(a.File.Name, b.File.Name)
	}
	return cmp.Compare(a.Start, b.Start)
}

// report records a problem. Nil stands for one that only follows from another.
func (s *scope) report(problem *source.Diagnostic) {
	if problem != nil {
		s.problems.add(problem)
	}
}

func (s *scope) warn(problem *source.Diagnostic) {
	if !s.library && problem != nil {
		problem.Severity = source.Warning
		s.report(problem)
	}
}

// refuse reports an error, and returns code that stands for it.
func (s *scope) refuse(problem *source.Diagnostic) typed.Expr {
	s.report(problem)
	bad := &typed.Bad{Node: typed.Node{Typ: types.Invalid{}}, Problem: problem}
	if problem != nil {
		bad.Span = problem.Span
	}
	return bad
}

// invalid stands for code whose mistake has been reported.
func invalid(at source.Span) typed.Expr {
	return &typed.Bad{Node: typed.Node{Span: at, Typ: types.Invalid{}}}
}

// attempt checks code on trial. If check returns nil or reports an error, all that it inferred is undone, and the
// result is nil with what it reported.
func (c *Checker) attempt(outer *scope, check func(s *scope) typed.Expr) (typed.Expr, []*source.Diagnostic) {
	s, mark, open := outer.derive(), c.Mark(), c.open
	s.problems = &problems{}
	result := check(s)
	if result == nil || s.problems.errors > 0 {
		c.Undo(mark)
		c.open = open
		return nil, s.problems.list
	}
	outer.problems.add(s.problems.list...)
	return result, nil
}

// probe reports whether an attempt would succeed, and undoes it either way.
func (c *Checker) probe(outer *scope, holds func(s *scope) bool) (succeeds bool) {
	c.attempt(outer, func(s *scope) typed.Expr {
		succeeds = holds(s) && s.problems.errors == 0
		return nil
	})
	return succeeds
}

// shortForm warns of something that only zrepl accepts, in a program that is otherwise written for scalac.
func (c *Checker) shortForm(s *scope, at source.Span, what, hint string) {
	if c.unit.ShortForms && c.unit.hasApp {
		s.warn(source.Errorf(at, "%s is a short form, which scalac would refuse", what).WithHint("%s", hint))
	}
}
