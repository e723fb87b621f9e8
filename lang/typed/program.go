package typed

import (
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// Program gives the code of definitions. That of the library is checked when it is first asked for.
type Program interface {
	// Types returns the universe that the program's types belong to.
	Types() *types.Universe
	// Body returns the code of a method or constructor, or the value of a lazy val. It returns nil for a symbol
	// that is Abstract or Native.
	//
	// That of a primary constructor stores its parameters, constructs the parents and runs the template's
	// statements. An auxiliary constructor's starts by calling another on This. Neither has a result: a constructor's
	// Call gives the instance.
	Body(sym *types.Symbol) Expr
	// Default returns the code for a parameter that HasDefault.
	Default(param *types.Symbol) Expr
	// NativeKey returns the name under which Go implements a Native member. See vm.Natives.
	NativeKey(sym *types.Symbol) string
	// Lookup returns the meanings of a library path such as zio.ZIO.sleep, through any export or alias.
	Lookup(path string, space types.Namespace) []*types.Symbol
}

// Unit is a checked program or prompt entry.
type Unit struct {
	Statements []Statement
	// Apps lists the entry points, in order of position.
	Apps []App
	// BareSpecs lists the statements that are a test or a suite.
	BareSpecs []source.Span
}

// StatementKind says what running a top-level statement involves.
type StatementKind uint8

// The kinds of Statement.
const (
	Definition StatementKind = iota // also an import
	Expression
	Bind // pattern <- effect
)

// Statement is one top-level statement.
type Statement struct {
	Kind StatementKind
	Span source.Span
	At   Place
	// Value evaluates the definition or expression, or for a Bind, builds the effect.
	// It is nil for a definition that has nothing to evaluate, such as a def.
	Value Expr
	// Result stands for the effect's result in Store, which matches it and stores the names of a Bind.
	Result *types.Symbol
	Store  Expr
	// Defines lists the symbols that it defines.
	Defines []*types.Symbol
}

// App is an entry point of a program.
type App struct {
	Name string
	Span source.Span
	Sym  *types.Symbol
	// IsSpec says that it extends zio.test.ZIOSpecAbstract.
	IsSpec bool
	// Object is the object of an application that extends zio.ZIOApp, and nil for any other.
	Object Expr
	// Main runs any other application. It takes the command-line arguments as one sequence of strings.
	Main *Lambda
}
