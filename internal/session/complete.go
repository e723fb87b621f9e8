package session

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/resolve"
	"zrepl/lang/parser"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// Names lists the names that an entry would see.
func (s *Session) Names() []string { return spellings(s.program.Resolver.Names()) }

// Members lists the members of an expression, as far as they are known without running any of the user's code.
func (s *Session) Members(expression string) []string {
	tree, err := parser.Parse(source.NewFile("", expression))
	if err != nil || len(tree.Stmts) != 1 {
		return nil
	}
	receiver, ok := tree.Stmts[0].(ast.Expr)
	if !ok {
		return nil
	}
	return spellings(s.program.Resolver.Members(receiver, func(slot int) *ir.Class {
		if value := *s.thread.Global(slot); !value.IsNull() {
			return s.thread.ClassOf(value)
		}
		return nil
	}))
}

func spellings(names []resolve.Name) []string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = name.Name
	}
	return words
}
