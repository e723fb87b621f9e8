package session

import (
	"zrepl/lang/eval/lower"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// TypeOf returns the type that code would have as an entry, or "" if it has a mistake. It runs and defines nothing.
func (s *Session) TypeOf(code *source.File) (text string, diagnostics []*source.Diagnostic) {
	parsed := parse([]*source.File{code})
	if parsed.isRefused {
		return "", parsed.diagnostics
	}
	defer recovered(func(d *source.Diagnostic) { text, diagnostics = "", append(diagnostics, d) })
	tree := parsed.trees[0]
	t, diagnostics := s.program.Checker.TypeOf(&ast.Block{Loc: tree.Loc, Stmts: tree.Stmts})
	if t == nil || source.HasErrors(diagnostics) {
		return "", diagnostics
	}
	return s.format(t), diagnostics
}

// format returns a type as it would be inferred for a val.
func (s *Session) format(t types.Type) string {
	u := s.program.Checker.Types()
	return u.Format(u.Widen(u.Solved(t), 1))
}

// resultType returns the type of an expression's value or, if that was run as an effect, of what it succeeded with.
func (s *Session) resultType(statement *lower.Statement, wasEffect bool) types.Type {
	u := s.program.Checker.Types()
	t := statement.Type
	if wasEffect {
		effect := u.BaseType(t, s.program.Checker.Lookup("zio.ZIO", types.Types)[0])
		if effect == nil {
			return u.Any
		}
		t = effect.Args[2]
	}
	return u.Widen(u.Solved(t), 1)
}
