// Package ir is the small language between checking and code generation. Types are gone from it, and so are names,
// apart from the members of a Send.
//
// Trees are immutable once built, so that they can be shared and compiled more than once.
package ir

import rt "zrepl/runtime"

// Expr is a node of the tree. Every node has a value.
// Nodes are always used through pointers.
type Expr interface{ mapChildren(f rewrite) Expr }

// Var is a local variable, known by its address. It is bound once; what Scala can reassign lives in a Cell.
type Var struct {
	Name string
	// Evaluated promises that the variable holds no thunk, so that forcing it is only reading it.
	Evaluated bool
	// Ignored promises that nothing reads the variable.
	Ignored bool
	// Unpacked promises of a lambda's parameter that it is a tuple of so many items, and that only the first statements
	// of the lambda read it, to bind one item each.
	Unpacked int
}

// Const is a constant. It must be immutable, since every run of the program shares it.
type Const struct{ Value rt.Value }

// Local reads a variable. One that is not bound yet reads as null.
type Local struct{ Var *Var }

// Let binds a variable and yields true, so that it can stand among the tests of a pattern. As a statement of a
// Block it lasts to the end of the Block; in the Test of a Case it lasts through the Body.
type Let struct {
	Var   *Var
	Value Expr
}

// Block evaluates its statements and then its result.
type Block struct {
	Stats  []Expr
	Result Expr
}

// Match evaluates the Body of the first Case whose Test holds, or else Otherwise. An if is a Match of one Case.
type Match struct {
	Site      rt.Site
	Cases     []Case
	Otherwise Expr
}

// Case is one branch of a Match.
type Case struct{ Test, Body Expr }

// All holds if each of its tests does; it stops at the first that does not.
type All struct{ Tests []Expr }

// Is tests whether a value is an instance of a class. Null is not.
type Is struct {
	Value Expr
	Class *Class
}

// Equal is Scala's ==, or != when Negated. With a null Const on either side, it calls no equals.
type Equal struct {
	Left, Right Expr
	Negated     bool
}

// While is a loop. It yields unit.
type While struct {
	Site       rt.Site
	Test, Body Expr
}

// Throw throws an exception.
type Throw struct {
	Site  rt.Site
	Value Expr
}

// Try evaluates Body. If that throws and there is a Handler, it binds the exception to Caught and evaluates
// Handler, which throws again what it does not want. Handler and Finally may be nil.
type Try struct {
	Body             Expr
	Caught           *Var
	Handler, Finally Expr
}

// Returnable evaluates Body with Label bound to the target of its Return nodes.
type Returnable struct {
	Label *Var
	Body  Expr
}

// Return ends the Returnable whose label Target reads, from any depth of calls. From inside a Lambda or a Thunk
// it does so by throwing a NonLocalReturnControl, which a Try can catch.
type Return struct {
	Site          rt.Site
	Target, Value Expr
}

// Mistake stops the program with a report that no handler can catch: scalac would have refused this code.
type Mistake struct {
	Site          rt.Site
	Message, Hint string
}

// Concat joins the printed forms of its parts into a string. Each is printed before the next is evaluated.
type Concat struct{ Parts []Expr }

// Tuple makes a tuple.
type Tuple struct{ Items []Expr }

// Pack makes the ArraySeq that a repeated parameter receives.
type Pack struct{ Items []Expr }

// Widen converts a number to Kind and leaves anything else alone.
type Widen struct {
	Value Expr
	Kind  rt.Kind
}

// NewCell makes a cell that holds Value: the home of a local var, lazy val or object.
type NewCell struct{ Value Expr }

// Place is an Expr that reads a location which Assign and Lazy can write: a *Cell, *Global or *Select.
type Place interface {
	Expr
	place()
}

// Mutability says whether a place is a var, whose uses fibers can race on.
type Mutability struct {
	Mutable  bool
	Confined bool    // only one fiber at a time can reach it, so they cannot
	Declared rt.Site // of the var; in the library it is zero or InJava
}

// Cell reads the cell that Of yields.
type Cell struct {
	Of Expr
	Mutability
}

// Global reads one of the run's global slots, which start as null.
type Global struct {
	Slot int
	// Object is set for a strict member of a user's object. Other fibers wait for its initialiser before they use the member.
	Object *Global
	Mutability
}

// Select reads a field of an instance whose class has that field.
type Select struct {
	Object Expr
	Field  *Field
}

// Assign writes a place and yields unit.
type Assign struct {
	Site  rt.Site
	Place Place
	Value Expr
}

// Lazy reads a place, first filling it with Init if it has never been filled. Init may itself assign the place,
// as an object does so that its constructor can refer to it.
type Lazy struct {
	Place Place
	Init  Expr
	// Object is the class of a program's static object. If Init throws, each later read of one throws too.
	Object *Class
}

// Alloc makes an instance with each field at its Zero, holding the variables that its class captures.
type Alloc struct{ Class *Class }

// Lambda makes a function value.
type Lambda struct{ Function *Function }

// Thunk is a by-name argument: a Function with no parameters.
type Thunk struct{ Function *Function }

// Force evaluates a by-name parameter. A value that is no thunk is its own result, so an argument that is
// a constant, a variable or a lambda needs no Thunk.
type Force struct{ Value Expr }

// Call calls a known function with exactly one argument for each parameter.
type Call struct {
	Site     rt.Site
	Function *Function
	Args     []Expr
}

// Invoke calls a function value.
type Invoke struct {
	Site     rt.Site
	Function Expr
	Args     []Expr
}

// Send uses a member that depends on the receiver's class. When a class is first met, the Linker turns the
// Send into plainer nodes for it.
type Send struct {
	Site     rt.Site
	Receiver Expr
	Name     string
	Args     []Expr
	// Member is the Linker's own record of what is meant, and Args are then as for a Call. If it is nil, the member is
	// found by Name, and Args holds a plain value for each explicit parameter that is not left to its default.
	Member any
	// OnEffect says that the type of Receiver is ZIO.
	OnEffect bool
}

func (*Cell) place()   {}
func (*Global) place() {}
func (*Select) place() {}
