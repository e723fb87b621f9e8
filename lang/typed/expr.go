// Package typed is a checked program: a tree in which every name is a symbol, every node has a type, and every
// choice has been made. Implicit arguments, conversions, patterns and comprehensions are spelled out, so that
// whoever reads it needs none of Scala's rules for them.
package typed

import (
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// Expr is a node of the tree. Nodes are always used through pointers.
type Expr interface {
	// Type returns the type of the node's value. It may mention variables, which are solved by the time that the
	// enclosing definition is handed out.
	Type() types.Type
	// Pos returns the source text that the node stands for.
	Pos() source.Span
}

// Node is embedded in every Expr.
type Node struct {
	Span source.Span
	Typ  types.Type
}

// Type implements Expr.
func (n *Node) Type() types.Type { return n.Typ }

// Pos implements Expr.
func (n *Node) Pos() source.Span { return n.Span }

// Place is where a stack trace, a timeline or a hang report says that something happens.
// Its Span is zero where there is nothing to say.
type Place struct {
	Span     source.Span // of the operator's name if there is one, else of the expression
	Operator string      // the name that is called there, or a keyword
}

// Const is a literal. Value is nil for null, or a UnitValue, bool, int32, int64, float32, float64, uint16 or string.
type Const struct {
	Node
	Value any
}

// UnitValue is the value ().
type UnitValue struct{}

// Zero is what a field of its type holds before it is initialised.
type Zero struct{ Node }

// This is the instance of a template whose body the code is in.
type This struct {
	Node
	Class *types.Symbol
}

// Ref reads a val, a var, a lazy val, a parameter or an object; or names a package, as a Receiver only.
// A member that can be overridden is found by the receiver's class.
type Ref struct {
	Node
	At       Place
	Receiver Expr // nil for a local or top-level name
	Sym      *types.Symbol
}

// Call calls a method, which is found by the receiver's class if it can be overridden; or a constructor, on an
// Alloc or on This.
type Call struct {
	Node
	At       Place
	Receiver Expr // nil for a local or top-level name
	Method   *types.Symbol
	// Args has one for each of Method.Params(). That of a repeated parameter is a sequence, often a Pack.
	// That of a by-name parameter is the bare expression.
	Args []Expr
	// Order lists indexes of Args in the order in which they are written, if that is another.
	Order []int
	// Super, if set, is the class in whose linearization the search for Method starts after Super itself.
	// Method is then a val or a method.
	Super *types.Symbol
	// Exact says that Method itself is meant, as in super[Parent].method.
	Exact bool
}

// Default is an argument that is left out. Its value is that of Program.Default(Param), which may read the
// receiver and the parameters of Method before it. Method is the one that is called, or one that this overrides.
type Default struct {
	Node
	Method, Param *types.Symbol
}

// Alloc makes an instance whose constructor is yet to run.
type Alloc struct {
	Node
	Class *types.Symbol
	Outer Expr // the instance that Class is a member of, or nil
}

// Invoke calls a function value. An argument for a types.ByName parameter is wrapped in Delay.
type Invoke struct {
	Node
	At       Place
	Function Expr
	Args     []Expr
}

// Delay passes an expression by name.
type Delay struct {
	Node
	Value Expr
}

// Lambda is a function literal.
type Lambda struct {
	Node
	Params []*types.Symbol // one named _ is never read
	Body   Expr
	// Partial marks a block of cases. It has one parameter, and its Body is a Match.
	Partial bool
	// Unpacked promises that the one parameter is a tuple of so many items, and that only the first statements of
	// Body read it, to bind one item each.
	Unpacked int
}

// Block evaluates its statements and then its result.
type Block struct {
	Node
	// Defines lists the methods, classes, objects and lazy vals that it defines. Any statement may use them.
	Defines []*types.Symbol
	Stats   []Expr
	Result  Expr
}

// Let gives a strict val or var its first value, be it local, top-level or a member of This.
// Among the tests of a Case it holds.
type Let struct {
	Node
	Sym   *types.Symbol
	Value Expr
}

// Assign writes a var that cannot be overridden.
type Assign struct {
	Node
	At     Place
	Target *Ref
	Value  Expr
}

// Match evaluates the Body of the first Case whose Tests all hold, or else Otherwise. An if has one Case.
type Match struct {
	Node
	At        Place
	Cases     []Case
	Otherwise Expr
}

// Case is one branch of a Match. Its tests are evaluated in order, and what they bind lasts through Body.
type Case struct {
	Tests []Expr
	Body  Expr
}

// While is a loop.
type While struct {
	Node
	At         Place
	Test, Body Expr
}

// Try evaluates Body. If that throws and there is a Handler, it binds the exception to Caught and evaluates
// Handler, which throws again what it does not want. Handler and Finally may be nil.
type Try struct {
	Node
	Body             Expr
	Caught           *types.Symbol
	Handler, Finally Expr
}

// Throw throws an exception.
type Throw struct {
	Node
	At    Place
	Value Expr
}

// NoMatch throws a MatchError for a value.
type NoMatch struct {
	Node
	At    Place
	Value Expr
}

// Return ends the nearest enclosing def.
type Return struct {
	Node
	At    Place
	Value Expr
}

// Equal is ==, or != when Negated.
type Equal struct {
	Node
	Left, Right Expr
	Negated     bool
}

// Is tests whether a value is an instance of a class. Null is not.
type Is struct {
	Node
	Value Expr
	Class *types.Symbol
}

// Ascribe gives a value another type, and does nothing when the program runs.
type Ascribe struct {
	Node
	Value Expr
}

// Cast is asInstanceOf in a user's code. It throws unless the value is null or an instance of Class, and turns null
// into the Zero of its type.
type Cast struct {
	Node
	At    Place
	Value Expr
	Class *types.Symbol
	// Implied says that it is not written, but unboxes what a method of Java's gives.
	Implied bool
}

// Widen converts a number to the wider primitive that is its type, or an Int literal to any that holds it.
type Widen struct {
	Node
	Value Expr
}

// Concat joins the printed forms of its parts into a string.
type Concat struct {
	Node
	Parts []Expr
}

// Tuple makes a tuple.
type Tuple struct {
	Node
	Items []Expr
}

// Pack makes the sequence that a repeated parameter receives.
type Pack struct {
	Node
	Items []Expr
}

// Tag is a type as a value: the argument for a Tag or a ClassTag.
type Tag struct {
	Node
	Of types.Type
	// Given holds a tag for each type parameter or abstract type in Of for which the code has one.
	Given map[*types.Symbol]Expr
}

// Bad stands for code with a mistake, and stops a program that reaches it.
type Bad struct {
	Node
	Problem *source.Diagnostic // nil if it only follows from another mistake
}
