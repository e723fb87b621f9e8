package ast

// NamedType is a type's name with its qualifiers: Int, or java.io.IOException. Path is never empty; `this`
// and `super` appear in it as names. Annotations on types are dropped.
type NamedType struct {
	Loc
	Path []string
}

// Name returns the last part of the path.
func (t *NamedType) Name() string { return t.Path[len(t.Path)-1] }

// AppliedType is Type[Args].
type AppliedType struct {
	Loc
	Type Type
	Args []Type
}

// FuncType is `(Params) => Result`, or `?=>` if Context is set.
type FuncType struct {
	Loc
	Params  []Type
	Result  Type
	Context bool
}

// TupleType has two or more elements.
type TupleType struct {
	Loc
	Elems []Type
}

// InfixType is `Left Op Right`. `A with B` has the Op "&".
type InfixType struct {
	Loc
	Left  Type
	Op    string
	Right Type
}

// ByNameType is the parameter type `=> Type`.
type ByNameType struct {
	Loc
	Type Type
}

// RepeatedType is the parameter type `Type*`.
type RepeatedType struct {
	Loc
	Type Type
}

// WildcardType is `_` or `?`, with optional bounds.
type WildcardType struct {
	Loc
	Lower, Upper Type
}

// SingletonType is `Path.type`.
type SingletonType struct {
	Loc
	Path []string
}

// LiteralType is a literal used as a type.
type LiteralType struct {
	Loc
	Value *Literal
}

// ProjectionType is `Type#Name`.
type ProjectionType struct {
	Loc
	Type Type
	Name string
}

// RefinedType is `Type { Members }`. Type may be nil.
type RefinedType struct {
	Loc
	Type    Type
	Members []Stmt
}

// LambdaType is `[Params] =>> Body`, or a polymorphic function type `[Params] => Body`.
type LambdaType struct {
	Loc
	Params []*TypeParam
	Body   Type
}

// TypeParam is a type parameter such as `+A >: Lower <: Upper : Bound` or `F[_]`.
type TypeParam struct {
	Loc
	Name          string
	Variance      string // "+", "-" or ""
	Params        []*TypeParam
	Lower, Upper  Type
	ContextBounds []Type
}
