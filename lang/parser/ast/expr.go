package ast

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// LiteralKind says which field of a Literal holds its value.
type LiteralKind uint8

// The kinds of literal.
const (
	UnitLit     LiteralKind = iota // ()
	NullLit                        // null
	BoolLit                        // Bool
	IntLit                         // Int, within 32 bits
	LongLit                        // Int
	FloatLit                       // Float, already rounded to 32 bits
	DoubleLit                      // Float
	CharLit                        // Int, one UTF-16 unit
	StringLit                      // Text, in which lone surrogates are WTF-8
	DurationLit                    // Int, in nanoseconds: the short forms 500ms, 1.5s, ...
)

// Literal is a constant, as an expression or a pattern. A minus sign before a number is part of it.
type Literal struct {
	Loc
	Kind  LiteralKind
	Bool  bool
	Int   int64
	Float float64
	Text  string
}

// Interpolation is id"a${x}b". It has one more part than it has arguments. For s and f the escapes in
// Parts are decoded; for raw and all others they are as written. $$ is always one dollar sign.
type Interpolation struct {
	Loc
	Interpolator *Ident
	Parts        []string
	Args         []Expr
}

// This is `this`, or `Qualifier.this`.
type This struct {
	Loc
	Qualifier *Ident
}

// Super is `Qualifier.super[Parent]`, where both are optional. It is always the X of a Select.
type Super struct {
	Loc
	Qualifier *Ident
	Parent    *Ident
}

// Select is X.Name, or with Postfix set, `X Name` as in `5 seconds`.
type Select struct {
	Loc
	X       Expr
	Name    *Ident
	Postfix bool
}

// Args is one argument list. `f { ... }` and `f: ...` give a list of one.
type Args struct {
	Loc
	List  []Arg
	Using bool // (using ...)
}

// Arg is an argument. Name is set for `name = value`, which is an assignment if no parameter has that name.
type Arg struct {
	Name  *Ident
	Value Expr
}

// Apply is Fun(args). A call with several argument lists is nested Applies.
type Apply struct {
	Loc
	Fun  Expr
	Args *Args
}

// TypeApply is Fun[Types].
type TypeApply struct {
	Loc
	Fun   Expr
	Types []Type
}

// Infix is `Left Op Right`, with the operands in source order. For `a op (b, c)`, Right is a Tuple, which
// stands for two arguments if the method takes two.
type Infix struct {
	Loc
	Left     Expr
	Op       *Ident
	TypeArgs []Type
	Right    Expr
}

// RightAssociative reports whether op is a method of its right operand, as `::` is.
func RightAssociative(op string) bool { return strings.HasSuffix(op, ":") }

// AssignmentOperator reports whether op is one such as `+=`, which means `a = a + b` unless a has a method
// of that name. If so it returns the operator without its `=`.
func AssignmentOperator(op string) (base string, ok bool) {
	base, ok = strings.CutSuffix(op, "=")
	first, _ := utf8.DecodeRuneInString(op)
	if !ok || first == '=' || first == '_' || first == '$' || unicode.IsLetter(first) || base == "<" || base == ">" || base == "!" {
		return "", false
	}
	return base, true
}

// Prefix is one of + - ! ~ before X, which calls the method "unary_" + Op.Name.
type Prefix struct {
	Loc
	Op *Ident
	X  Expr
}

// Assign is `Target = Value`. Target is an Ident, a Select, or an Apply (which calls update).
type Assign struct {
	Loc
	Target Expr
	Value  Expr
}

// Tuple has two or more elements.
type Tuple struct {
	Loc
	Elems []Expr
}

// Typed is `X: Type`. An annotation, as in `x: @unchecked`, leaves just X.
type Typed struct {
	Loc
	X    Expr
	Type Type
}

// Splat is the argument `X: _*` or `X*`.
type Splat struct {
	Loc
	X Expr
}

// Eta is `X _`: a method turned into a function.
type Eta struct {
	Loc
	X Expr
}

// Lambda is a function literal. A parameter written `_` has the name "_". The parameters that stand for
// placeholders are named _$1, _$2, ..., and Placeholder is set.
type Lambda struct {
	Loc
	Params      []*Param
	Body        Expr
	Implicit    bool // implicit x => ...
	Context     bool // x ?=> ...
	Placeholder bool
}

// CaseLambda is `{ case ... }`: a function or a partial function.
type CaseLambda struct {
	Loc
	Cases []*Case
}

// Case is `case Pattern if Guard => Body`. An empty body is the unit literal.
type Case struct {
	Loc
	Pattern Pattern
	Guard   Expr
	Body    Expr
}

// Block is a sequence of statements with its own scope. Its value is that of the last one, or unit if that
// is not an Expr or there is none. Braces or indentation around a single expression give that expression.
type Block struct {
	Loc
	Stmts []Stmt
}

// If is a conditional. Else may be nil.
type If struct {
	Loc
	Cond, Then, Else Expr
}

// While is a loop. BodyFirst marks `do Body while (Cond)`.
type While struct {
	Loc
	Cond, Body Expr
	BodyFirst  bool
}

// For is a comprehension, or a loop if Yield is false. The first enumerator is a Generator.
type For struct {
	Loc
	Enums []*Enumerator
	Body  Expr
	Yield bool
}

// EnumeratorKind tells the lines of a For apart.
type EnumeratorKind uint8

// The kinds of enumerator.
const (
	Generator EnumeratorKind = iota // Pattern <- Value
	Alias                           // Pattern = Value
	Guard                           // if Value
)

// Enumerator is one line of a For.
type Enumerator struct {
	Loc
	Kind    EnumeratorKind
	Case    bool    // written `case Pattern <- Value`
	Pattern Pattern // nil for a Guard
	Value   Expr
}

// Match is `X match { Cases }`.
type Match struct {
	Loc
	X     Expr
	Cases []*Case
	// Unchecked says that the cases need not cover every value.
	Unchecked bool
}

// Try is `try Body catch Catch finally Finally`. Catch is nil, a CaseLambda, or another expression whose
// value is the handler.
type Try struct {
	Loc
	Body, Catch, Finally Expr
}

// Throw is `throw X`.
type Throw struct {
	Loc
	X Expr
}

// Return is `return X`. X may be nil.
type Return struct {
	Loc
	X Expr
}

// New creates an instance. It is of an anonymous class unless the template has one parent and no body.
type New struct {
	Loc
	Template *Template
}
