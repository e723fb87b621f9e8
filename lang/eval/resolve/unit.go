package resolve

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/source"
	rt "zrepl/runtime"
)

// Options adjusts one call of Resolve.
type Options struct {
	// Prompt says that the unit is an entry at a prompt: its vals are strict even beside an application object.
	Prompt bool
	// Warnings asks for warnings as well as errors.
	Warnings bool
}

// Unit is a resolved program or prompt entry.
type Unit struct {
	Statements []Statement
	Apps       []App

	marks []mark // the state of the top level before each statement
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
	Site rt.Site
	// Value has no parameters. It evaluates the definition or expression, or for a Bind, builds the effect.
	// It is nil for a definition that has nothing to evaluate, such as a def.
	Value *ir.Function
	// Bind takes the effect's result, matches it and stores the names.
	Bind  *ir.Function
	Names []Name
}

// Name is something that a statement defines, or that is in scope.
type Name struct {
	Name string
	Kind string       // val, var, lazy val, def, class, trait, enum, object, package or type
	Read *ir.Function // gives the value of a top-level val or var; otherwise nil
}

// AppKind says how an application is started.
type AppKind uint8

// The kinds of App.
const (
	ZIOApp AppKind = iota // an object that extends zio.ZIOApp
	Main                  // a @main def, an object with def main(args), or one that extends App
)

// App is an entry point of a program.
type App struct {
	Kind AppKind
	Name string
	Span source.Span
	// Object has no parameters and gives the initialised object of a ZIOApp.
	Object *ir.Function
	// Main runs an App of that kind. It takes the command-line arguments as one sequence of strings.
	Main *ir.Function
}
