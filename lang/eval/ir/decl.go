package ir

import rt "zrepl/runtime"

// Function is a method, local def, constructor, lambda or by-name argument, with its parameter lists flattened.
//
// It may use variables of the code around it. The compiler works out which, and hands them over: in the closure
// of a Lambda or Thunk, in the instance for a method with a Carrier, and otherwise as hidden arguments of each
// Call. So local defs need no declaration in the tree, and may be mutually recursive.
type Function struct {
	Name   string // such as zio.ZIO#timeout, zio.ZIO.sleep or loop; empty for a lambda
	Params []*Var // the receiver comes first, if the function takes one

	// Native, if set, is the Go implementation that stands in for a body. See vm.Natives.
	Native    any
	Intrinsic Intrinsic
	// Carrier is set for a method or constructor of a class that is local or nested in a class.
	// The instance, Params[0], holds the variables that the function captures.
	Carrier *Class
	// Partial marks a lambda written as a block of cases. It has one parameter and its body is a *Match.
	Partial bool
	// Library marks a definition of the built-in library. Its nodes have no sites of their own.
	Library bool
	// Pure promises that a second call with the same argument would give an equal result, and do nothing else.
	Pure bool
	// Closed promises that the function captures nothing, which spares lowering its body to find out.
	Closed bool
	// NoInline says that a copy in each caller would cost more to compile than it saves.
	NoInline bool
	// Effectful promises that the result is a ZIO effect, because the result type says so.
	Effectful bool

	body  Expr
	lower func() Expr
}

// IsNative reports whether the function has no body, being written in Go or made by the compiler.
func (fn *Function) IsNative() bool { return fn.Native != nil || fn.Intrinsic != 0 }

// SetBody gives the function its body.
func (fn *Function) SetBody(body Expr) *Function {
	fn.body = body
	return fn
}

// DeferBody gives the function a body that is lowered when it is first needed.
func (fn *Function) DeferBody(lower func() Expr) *Function {
	fn.lower = lower
	return fn
}

// Body returns the body, or nil for a native.
func (fn *Function) Body() Expr {
	if fn.lower != nil {
		fn.body, fn.lower = fn.lower(), nil
	}
	return fn.body
}

// Class is what running code needs to know of a class, trait or object.
type Class struct {
	Name       string   // the Scala path, such as zio.Exit.Success; an object's ends in $
	SimpleName string   // Success
	BinaryName string   // as the JVM prints it: zio.Exit$Success
	Ancestors  []*Class // the linearization, from the class itself to scala.Any
	Variances  []int    // of the type parameters: 1, -1, or 0 for an invariant one
	IsCase     bool
	IsObject   bool

	// Fields is the layout of an instance, inherited fields included. It is complete before any Alloc runs.
	Fields []*Field
	// Product lists the fields of a case class's first parameter list.
	Product []*Field
	// Carried lists the functions that have this class as their Carrier.
	Carried []*Function
}

// Extends reports whether other is c or one of its ancestors.
func (c *Class) Extends(other *Class) bool {
	for _, ancestor := range c.Ancestors {
		if ancestor == other {
			return true
		}
	}
	return false
}

// Field is a stored member of a class, known by its address.
type Field struct {
	Name string
	Zero rt.Value // what it reads as before it is initialised; null if it is lazy
	Mutability
}

// Linker answers the questions about names that only come up while a program runs.
type Linker interface {
	// Link returns what send means for a receiver of the given class: usually a Call, Select or Invoke, and a
	// Throw for null. The result evaluates send.Receiver at most once, before any argument.
	Link(send *Send, class *Class) Expr
	// Class returns the library class with the given Name, or nil.
	Class(name string) *Class
	// Static returns an expression that applies a library path to arguments, as source code would: a member
	// of an object, or a class to construct. With no arguments, the path of an object gives that object.
	Static(path string, args []Expr) Expr
}
