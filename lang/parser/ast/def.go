package ast

// Package is `package Path` with the statements it governs: those in its body, or else the rest of the file.
// A package object is a ClassDef.
type Package struct {
	Loc
	Path  []*Ident
	Stmts []Stmt
}

// Import is one import or export clause: `import a.b, c.d` is two. `import a.b.c` has the Path a.b and the
// selector c; `import a` has an empty Path.
type Import struct {
	Loc
	Export    bool
	Path      []*Ident
	Selectors []*Selector
}

// Selector is one of the things that an Import names.
type Selector struct {
	Loc
	Name     *Ident // nil for a wildcard
	Rename   *Ident // after `=>` or `as`; "_" hides the name
	Wildcard bool   // `_`, `*` or `given`
	Given    bool   // `given` or `given Type`
	Type     Type
}

// Bind is the short form `Pattern <- Value`, found only at top level.
type Bind struct {
	Loc
	Pattern Pattern
	Value   Expr
}

// Flags is a set of modifiers.
type Flags uint16

// The modifiers.
const (
	Abstract Flags = 1 << iota
	CaseFlag
	Final
	Implicit
	InfixFlag
	Inline
	Lazy
	Opaque
	Open
	Override
	Private
	Protected
	Sealed
	Transparent
	Qualified // private[x] or protected[x], where x is not `this`; the name is dropped
)

// Mods is what comes before a definition or a parameter.
type Mods struct {
	Flags       Flags
	Annotations []string // the last part of each name: "main", "tailrec"
	Doc         string   // the text of the /** comment */, without its margin
}

// Has reports whether any of the flags is set.
func (m Mods) Has(flags Flags) bool { return m.Flags&flags != 0 }

// ValDef is a val or a var. A plain name, even a capitalised one, is a VarPattern; `val a, b = x` is two
// ValDefs. Value is nil if the definition is abstract, or if it is `var x: T = _`, which sets Default.
type ValDef struct {
	Loc
	Mods
	Mutable bool
	Pattern Pattern
	Type    Type
	Value   Expr
	Default bool
}

// DefDef is a method. An auxiliary constructor is named "this". Body is nil if the method is abstract.
type DefDef struct {
	Loc
	Mods
	Name       *Ident
	TypeParams []*TypeParam
	Params     []*ParamList
	Result     Type
	Body       Expr
}

// ParamList is one pair of parentheses in a definition.
type ParamList struct {
	Loc
	List     []*Param
	Implicit bool // `implicit` or `using`
}

// Param is a parameter of a method, class or lambda. Name is "_" in `(using T)`.
type Param struct {
	Loc
	Mods
	Name     *Ident
	Type     Type // a ByNameType or a RepeatedType marks such a parameter
	Default  Expr
	Val, Var bool
}

// ByName reports whether the parameter's type is `=> T`.
func (p *Param) ByName() bool {
	_, ok := p.Type.(*ByNameType)
	return ok
}

// Repeated reports whether the parameter's type is `T*`.
func (p *Param) Repeated() bool {
	_, ok := p.Type.(*RepeatedType)
	return ok
}

// TypeDef is a type alias, or an abstract type if Type is nil.
type TypeDef struct {
	Loc
	Mods
	Name         *Ident
	TypeParams   []*TypeParam
	Lower, Upper Type
	Type         Type
}

// ClassKind says which keyword made a ClassDef.
type ClassKind uint8

// The kinds of ClassDef.
const (
	Class ClassKind = iota
	Trait
	Object
	PackageObject
	Enum
	EnumCase // in the body of an Enum; `case A, B` is two, and one without Params is a single value
)

// ClassDef defines a class, trait, object, enum or enum case. Template is never nil.
type ClassDef struct {
	Loc
	Mods
	Kind       ClassKind
	Name       *Ident
	TypeParams []*TypeParam
	Params     []*ParamList
	Template   *Template
	// Constructor holds the modifiers before the parameters, as in `class A private (x: Int)`.
	Constructor Flags
}

// Template is the parents and body of a class.
type Template struct {
	Loc
	Parents []*Parent
	Derives []Type
	Self    *Param // `self: T =>`
	HasBody bool   // even an empty one
	Body    []Stmt
}

// Parent is a type that a template extends, with its constructor arguments.
type Parent struct {
	Loc
	Type Type
	Args []*Args
}

// GivenDef is a given instance. Name is nil if it is anonymous. `given T with { ... }` has a New as its
// Value, and an abstract given has none.
type GivenDef struct {
	Loc
	Mods
	Name       *Ident
	TypeParams []*TypeParam
	Params     []*ParamList
	Type       Type
	Value      Expr
}

// Extension adds Methods to the type of Receiver. Using holds its `using` clauses.
type Extension struct {
	Loc
	Doc        string
	TypeParams []*TypeParam
	Receiver   *Param
	Using      []*ParamList
	Methods    []*DefDef
}
