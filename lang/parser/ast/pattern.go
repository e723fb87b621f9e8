package ast

// WildcardPattern is `_`.
type WildcardPattern struct{ Loc }

// VarPattern matches anything and names it.
type VarPattern struct {
	Loc
	Name string
}

// StablePattern matches what equals a named value: None, `x` or Color.Red. Path is an Ident, This or Select.
type StablePattern struct {
	Loc
	Path Expr
}

// TypedPattern is `Pattern: Type`. Given marks `given Type`, whose Pattern is a wildcard.
type TypedPattern struct {
	Loc
	Pattern Pattern
	Type    Type
	Given   bool
}

// BindPattern is `Name @ Pattern`.
type BindPattern struct {
	Loc
	Name    *Ident
	Pattern Pattern
}

// AltPattern is `a | b | c`.
type AltPattern struct {
	Loc
	Alts []Pattern
}

// TuplePattern has two or more elements.
type TuplePattern struct {
	Loc
	Elems []Pattern
}

// ExtractPattern is Fun(Args), where Fun is an Ident or a Select. `h :: t` is ::(h, t) with Infix set.
type ExtractPattern struct {
	Loc
	Fun      Expr
	TypeArgs []Type
	Args     []Pattern
	Infix    bool
}

// RestPattern is the last argument of an ExtractPattern: `_*` (Name is nil), `xs @ _*`, `xs: _*` or `xs*`.
type RestPattern struct {
	Loc
	Name *Ident
}

// InterpolationPattern is s"a${x}b" as a pattern. Parts are as in Interpolation.
type InterpolationPattern struct {
	Loc
	Interpolator *Ident
	Parts        []string
	Args         []Pattern
}
