package session

import (
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// Names lists the names that an entry would see.
func (s *Session) Names() []string { return s.program.Checker.Names() }

// Members lists the members of an expression, by its type.
func (s *Session) Members(expression string) []string {
	tree, err := parser.Parse(source.NewFile("", expression))
	if err != nil || len(tree.Stmts) != 1 {
		return nil
	}
	receiver, ok := tree.Stmts[0].(ast.Expr)
	if !ok {
		return nil
	}
	return s.program.Checker.MemberNames(receiver)
}
