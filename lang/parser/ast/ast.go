// Package ast is the syntax tree of a zrepl program.
//
// The tree is the same for Scala 2 and Scala 3 spellings. Braces, indentation, end markers and grouping
// parentheses are gone, operators are nested by precedence, placeholders are lambdas, and literals are
// decoded. Every node is a pointer and has a Span. Optional children are nil when absent.
package ast

import "zrepl/lang/source"

// Node is any part of the tree.
type Node interface {
	// Pos returns the source text that the node was read from.
	Pos() source.Span
}

// Loc is embedded in every node to give it a Span.
type Loc struct{ Span source.Span }

// Pos returns the node's span.
func (l Loc) Pos() source.Span { return l.Span }

// Stmt is a definition, an import, a Package, a Bind or an Expr.
type Stmt interface {
	Node
	stmt()
}

// Expr is an expression. Every expression is also a statement.
type Expr interface {
	Stmt
	expr()
}

// Pattern is what a case, a generator or a val matches a value against.
type Pattern interface {
	Node
	pattern()
}

// Type is a written type.
type Type interface {
	Node
	typ()
}

// File is a parsed file, prompt entry or range of a file.
type File struct {
	Loc
	Stmts   []Stmt
	Dialect Dialect
}

// Dialect is the version of Scala that a file is in: the one that its `//> using scala` line names, or else the only
// one that has all of its syntax.
type Dialect uint8

// The dialects.
const (
	UnknownDialect Dialect = iota
	Scala2
	Scala3
)

// Ident is a name, without backquotes: a reference when used as an Expr, and otherwise the name in a
// definition or selection.
type Ident struct {
	Loc
	Name string
}

func (*Package) stmt()   {}
func (*Import) stmt()    {}
func (*Bind) stmt()      {}
func (*ValDef) stmt()    {}
func (*DefDef) stmt()    {}
func (*TypeDef) stmt()   {}
func (*ClassDef) stmt()  {}
func (*GivenDef) stmt()  {}
func (*Extension) stmt() {}

func (*Ident) stmt()         {}
func (*Literal) stmt()       {}
func (*Interpolation) stmt() {}
func (*This) stmt()          {}
func (*Super) stmt()         {}
func (*Select) stmt()        {}
func (*Apply) stmt()         {}
func (*TypeApply) stmt()     {}
func (*Infix) stmt()         {}
func (*Prefix) stmt()        {}
func (*Assign) stmt()        {}
func (*Tuple) stmt()         {}
func (*Typed) stmt()         {}
func (*Splat) stmt()         {}
func (*Eta) stmt()           {}
func (*Lambda) stmt()        {}
func (*CaseLambda) stmt()    {}
func (*Block) stmt()         {}
func (*If) stmt()            {}
func (*While) stmt()         {}
func (*For) stmt()           {}
func (*Match) stmt()         {}
func (*Try) stmt()           {}
func (*Throw) stmt()         {}
func (*Return) stmt()        {}
func (*New) stmt()           {}

func (*Ident) expr()         {}
func (*Literal) expr()       {}
func (*Interpolation) expr() {}
func (*This) expr()          {}
func (*Super) expr()         {}
func (*Select) expr()        {}
func (*Apply) expr()         {}
func (*TypeApply) expr()     {}
func (*Infix) expr()         {}
func (*Prefix) expr()        {}
func (*Assign) expr()        {}
func (*Tuple) expr()         {}
func (*Typed) expr()         {}
func (*Splat) expr()         {}
func (*Eta) expr()           {}
func (*Lambda) expr()        {}
func (*CaseLambda) expr()    {}
func (*Block) expr()         {}
func (*If) expr()            {}
func (*While) expr()         {}
func (*For) expr()           {}
func (*Match) expr()         {}
func (*Try) expr()           {}
func (*Throw) expr()         {}
func (*Return) expr()        {}
func (*New) expr()           {}

func (*WildcardPattern) pattern()      {}
func (*VarPattern) pattern()           {}
func (*Literal) pattern()              {}
func (*StablePattern) pattern()        {}
func (*TypedPattern) pattern()         {}
func (*BindPattern) pattern()          {}
func (*AltPattern) pattern()           {}
func (*TuplePattern) pattern()         {}
func (*ExtractPattern) pattern()       {}
func (*RestPattern) pattern()          {}
func (*InterpolationPattern) pattern() {}

func (*NamedType) typ()      {}
func (*AppliedType) typ()    {}
func (*FuncType) typ()       {}
func (*TupleType) typ()      {}
func (*InfixType) typ()      {}
func (*ByNameType) typ()     {}
func (*RepeatedType) typ()   {}
func (*WildcardType) typ()   {}
func (*SingletonType) typ()  {}
func (*LiteralType) typ()    {}
func (*ProjectionType) typ() {}
func (*RefinedType) typ()    {}
func (*LambdaType) typ()     {}
