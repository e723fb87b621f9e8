package types

import (
	"slices"

	"zrepl/lang/source"
)

// Kind says what a Symbol names. Terms come first, with values before methods, and then types.
type Kind uint8

// The kinds of Symbol.
const (
	Val Kind = iota // also a parameter or a pattern's variable
	Variable
	LazyVal
	Method
	Constructor
	Object // a term, and the template of its own type
	Package
	Export // names both a term and a type
	Class  // also a trait or an enum
	Alias
	AbstractType
	TypeParam
)

// Namespace tells terms from types, which may share a name.
type Namespace bool

// The two namespaces.
const (
	Terms Namespace = false
	Types Namespace = true
)

// Flags is a set of facts about a Symbol.
type Flags uint64

// The flags. Most stand for the modifier of the same name.
const (
	Abstract Flags = 1 << iota // a member with no body, or a class that has no instances of its own
	Case
	Final
	Implicit // also a given
	Lazy     // written so; see also Loose
	Opaque
	Override
	Private
	Protected
	Sealed
	Trait
	Enum
	EnumCase
	Anonymous
	Extension     // a method whose first parameter list holds its receiver
	Qualified     // private[somewhere], which can be inherited and overridden
	Static        // there is one for each run, not one for each instance or call
	Library       // part of the built-in library
	Native        // a class whose instances are Go values, or a member that Go implements
	Synthetic     // nobody wrote it
	Parameter     // of a method or lambda; or a member that a constructor fills from its parameter
	PassedByName  // a parameter of type `=> T`
	Repeated      // a parameter of type `T*`; the symbol's type is that of one argument
	HasDefault    // a parameter
	Erased        // evidence that exists only while checking: a class, or a library method's parameter of that class
	Confined      // a library class whose vars only one fiber at a time can reach, so that a search need not watch them
	NoInline      // a library template whose methods are compiled once, and not again in each caller
	Covariant     // a type parameter
	Contravariant // a type parameter
	Primitive     // the class of a number, Char, Boolean or Unit
	FunctionClass // Function0 to Function22, and the context functions
	ContextClass  // ContextFunction1 and so on
	TupleClass    // Tuple1 to Tuple22
	Transparent   // a class that says too little to be inferred as a join, such as Product
	Fallback      // Product and its ancestors, which come last in a linearization
	Structural    // stands for the members of a refinement, so that any class that has them conforms
	Dependent     // a parameter that a later type in its signature mentions
	Loose         // a val or def outside any object, beside an application; such a val is a LazyVal
	UntypedParams // a def in short form, which is checked anew for each list of argument types
)

// Completer fills symbols in on demand.
type Completer interface {
	// Complete sets what can be known of a symbol from its header: see the Set methods of Symbol.
	Complete(sym *Symbol)
	// Infer sets the type of a value, or the result of a method, for which Complete has set none.
	Infer(sym *Symbol) Type
	// Enter adds the members of a template with Declare.
	Enter(template *Symbol)
}

// Symbol is anything that has a name.
type Symbol struct {
	Name  string
	Kind  Kind
	Flags Flags
	Span  source.Span // of its name
	// Owner is the template or package of which it is a member or a type parameter. It is nil for any other symbol.
	Owner *Symbol
	// Completer is nil for a symbol that is made complete.
	Completer Completer
	// Definition is the Completer's own record of where and how the symbol is written.
	Definition any

	completed    bool
	typ          Type
	typeParams   []*Symbol
	lists        []ParamList
	lower, upper Type
	assumed      *Wildcard // see Assume
	*Template              // nil unless IsTemplate
}

// ParamList is one pair of parentheses in a method's signature.
type ParamList struct {
	Params   []*Symbol
	Implicit bool
	Using    bool // only an argument list that says `using` can fill it
}

// Has reports whether any of the flags is set.
func (s *Symbol) Has(flags Flags) bool { return s.Flags&flags != 0 }

// In reports whether the symbol's name is in a namespace.
func (s *Symbol) In(space Namespace) bool { return s.Kind == Export || s.Namespace() == space }

// Namespace returns where the symbol's name lives.
func (s *Symbol) Namespace() Namespace { return s.Kind >= Class }

// IsTemplate reports whether the symbol has members: a class, an object or a package.
func (s *Symbol) IsTemplate() bool { return s.Template != nil }

// IsModule reports whether the symbol is an object or a package.
func (s *Symbol) IsModule() bool { return s.Kind == Object || s.Kind == Package }

// IsMethod reports whether the symbol is a method or a constructor.
func (s *Symbol) IsMethod() bool { return s.Kind == Method || s.Kind == Constructor }

// IsValue reports whether the symbol is a val, a var or a lazy val.
func (s *Symbol) IsValue() bool { return s.Kind <= LazyVal }

// IsStrict reports whether the symbol is a val or a var, which is evaluated where it stands.
func (s *Symbol) IsStrict() bool { return s.Kind <= Variable }

// IsLocal reports whether the symbol belongs to a block, a pattern or a parameter list.
func (s *Symbol) IsLocal() bool { return s.Owner == nil && !s.Has(Static) }

// TakesReceiver reports whether the symbol is a member that needs an instance.
func (s *Symbol) TakesReceiver() bool { return s.Owner != nil && !s.Has(Static) }

// Variance returns 1 for a covariant type parameter, -1 for a contravariant one, and else 0.
func (s *Symbol) Variance() int {
	switch {
	case s.Has(Covariant):
		return 1
	case s.Has(Contravariant):
		return -1
	}
	return 0
}

// Path returns the name with those of its owners, as in zio.ZIO#timeout or zio.ZIO.sleep.
func (s *Symbol) Path() string {
	switch {
	case s.Owner == nil || s.Owner.Name == "":
		return s.Name
	case s.Owner.IsModule() || s.IsTemplate():
		return s.Owner.Path() + "." + s.Name
	}
	return s.Owner.Path() + "#" + s.Name
}

func (s *Symbol) complete() {
	if !s.completed && s.Completer != nil {
		s.completed = true
		s.Completer.Complete(s)
	}
}

// Type returns the type of a value or object, the result of a method, or the meaning of an alias.
func (s *Symbol) Type() Type {
	if t := s.WrittenType(); t != nil || s.Completer == nil {
		return t
	}
	return s.Completer.Infer(s)
}

// WrittenType is Type, but returns nil in place of inferring a type that is not known yet.
func (s *Symbol) WrittenType() Type {
	if s.Kind == Object || s.Kind == Package {
		return s.OwnType()
	}
	s.complete()
	return s.typ
}

// TypeParams returns the type parameters of a method, a class, an alias or a higher-kinded type.
// Those of a constructor are its class's.
func (s *Symbol) TypeParams() []*Symbol {
	s.complete()
	return s.typeParams
}

// Lists returns the parameter lists of a method.
func (s *Symbol) Lists() []ParamList {
	if !s.IsMethod() {
		return nil
	}
	s.complete()
	return s.lists
}

// Params returns the parameters of all lists, in order.
func (s *Symbol) Params() []*Symbol { return s.paramsOf(func(ParamList) bool { return true }) }

// ExplicitParams returns the parameters of the lists that are not implicit.
func (s *Symbol) ExplicitParams() []*Symbol {
	return s.paramsOf(func(list ParamList) bool { return !list.Implicit })
}

func (s *Symbol) paramsOf(wanted func(ParamList) bool) (params []*Symbol) {
	for _, list := range s.Lists() {
		switch {
		case !wanted(list):
		case params == nil:
			params = slices.Clip(list.Params)
		default:
			params = append(params, list.Params...)
		}
	}
	return params
}

// Bounds returns the bounds of a type parameter or abstract type. One that is not written is nil.
func (s *Symbol) Bounds() (lower, upper Type) {
	s.complete()
	return s.lower, s.upper
}

// Assume gives a type parameter other bounds where it is used as a type, until undo is called. They do not bind the
// arguments that a recursive call gives it.
func (s *Symbol) Assume(lower, upper Type) (undo func()) {
	before := s.assumed
	s.assumed = &Wildcard{Lower: lower, Upper: upper}
	return func() { s.assumed = before }
}

// KnownBounds is Bounds, with what Assume has added.
func (s *Symbol) KnownBounds() (lower, upper Type) {
	if s.assumed != nil {
		return s.assumed.Lower, s.assumed.Upper
	}
	return s.Bounds()
}

// SetType sets what Type returns, and returns s.
func (s *Symbol) SetType(t Type) *Symbol {
	s.typ = t
	return s
}

// SetTypeParams sets what TypeParams returns.
func (s *Symbol) SetTypeParams(params []*Symbol) { s.typeParams = params }

// SetLists sets what Lists returns.
func (s *Symbol) SetLists(lists []ParamList) { s.lists = lists }

// SetBounds sets what Bounds returns.
func (s *Symbol) SetBounds(lower, upper Type) { s.lower, s.upper = lower, upper }

// Reference returns the type that the symbol's name stands for, with no arguments.
func (s *Symbol) Reference() *Named {
	named := &Named{Sym: s}
	if s.Kind != TypeParam && s.TakesReceiver() {
		named.Prefix = &Singleton{Sym: s.Owner}
	}
	return named
}

// References returns the Reference of each type parameter.
func References(params []*Symbol) (references []Type) {
	for _, param := range params {
		references = append(references, param.Reference())
	}
	return references
}
