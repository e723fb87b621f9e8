package vm

import (
	"io/fs"

	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// Value is any value of the language.
type Value = rt.Value

// Module is one part of the built-in library: declarations in zrepl source, and the Go behind them.
//
// Every member is declared in a .z file, with its signature and a doc comment. Where Go implements it, its body
// is the word native. A class whose instances are Go values, and not Instances, is marked @native.
type Module struct {
	Sources fs.FS // holds the .z files, at any depth
	Natives Natives
	Types   []Type
}

// Natives maps each native member to its implementation. The key is the owner's Scala path, then # for a method
// or a dot for a member of an object, then the name: "scala.Option#get", "zio.ZIO.sleep". The constructor of a
// @native class is "scala.Some.new", and likewise a @native object's sole value; the accessors of such a class's
// parameters are methods. One of several overloads is marked @native("key") to give it another name in the key.
//
// An implementation takes the receiver (for a method), then the parameters of all lists in order, with defaults
// and implicits filled in. A by-name parameter may arrive as a thunk, for Thread.Force; a repeated one arrives as
// some Iterable. The implementation is one of:
//
//	func(t *Thread, a, b, … Value) Value        with up to six Values
//	func(t *Thread, a, b, … Value) *rt.Effect   the same; the effect is given the caller's site
//	*rt.Op                                      builds that operation on up to two operands
//	Intrinsic
//
// An Op is the fast form for effects: in run position it is performed with no node built.
type Natives map[string]any

// Intrinsic is the implementation of a member that the compiler makes instructions of.
type Intrinsic struct {
	Form ir.Intrinsic
	// Native is any other implementation, for the forms that need one.
	Native any
}

// Type tells which library class the values of a Go type belong to.
type Type struct {
	Sample any    // any value of the type, such as a nil pointer
	Class  string // its Name; an object's ends in $
	// Variant is set instead of Class if the one Go type stands for several classes. It names that of v.
	Variant func(v Value) string
}
