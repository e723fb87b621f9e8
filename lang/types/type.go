// Package types is Scala's type system: symbols, types, subtyping, joins and the solving of type variables.
// It knows no syntax tree. A Completer fills symbols in when they are first looked at, so that a program pays only
// for the part of the library that it reaches.
package types

// Type is one of the pointer types in this file. Types are immutable, apart from a Var.
// An alias is replaced by its meaning as soon as it is read, unless it is opaque.
type Type interface{ isType() }

// Named is a class, an object's own type, a type parameter or an abstract type, with its arguments.
// One that has parameters but no Args is a type constructor.
type Named struct {
	Sym  *Symbol
	Args []Type
	// Prefix is the type of the instance that Sym is a member of, or nil if it needs none.
	Prefix Type
	// Soft marks what the `apply` or `copy` of an enum's case gives. Inference widens it to the enum.
	Soft bool
}

// Singleton is the type of one value: `this.type` if Sym is a class, or else `x.type`.
type Singleton struct{ Sym *Symbol }

// And is an intersection of two or more types, none of them an And.
type And struct{ Parts []Type }

// Or is a union of two or more types, none of them an Or.
type Or struct {
	Parts []Type
	// Soft marks a union that nobody wrote, such as that of an if's branches. Inference widens it to a join.
	Soft bool
}

// Refined is Parent with one of its type members fixed, as in `Zippable[A, B] { type Out = C }`.
type Refined struct {
	Parent Type
	Name   string
	Alias  Type
}

// Lambda is a type constructor with named parameters, as in `[A] =>> Either[String, A]`.
type Lambda struct {
	Params []*Symbol
	Body   Type
}

// Wildcard is an unknown argument for an invariant parameter, as in `Ref[_ <: Animal]`.
type Wildcard struct{ Lower, Upper Type }

// ByName is `=> Of`, as a parameter of a function type.
type ByName struct{ Of Type }

// Var is a type that is still being inferred.
type Var struct {
	Origin *Symbol // the type parameter that it stands for

	lower, upper []Type
	solution     Type
	isConsulted  bool // see isImplied
}

// Applied is a type constructor that is still being inferred, with its arguments.
type Applied struct {
	Constructor *Var
	Args        []Type
}

// Invalid is the type of what has a mistake in it. It fits everything, so that the mistake is reported only once.
type Invalid struct{}

func (*Named) isType()     {}
func (*Singleton) isType() {}
func (*And) isType()       {}
func (*Or) isType()        {}
func (*Refined) isType()   {}
func (*Lambda) isType()    {}
func (*Wildcard) isType()  {}
func (*ByName) isType()    {}
func (*Var) isType()       {}
func (*Applied) isType()   {}
func (Invalid) isType()    {}

// Universe holds the types that the rules themselves refer to, and the record of inference in progress.
// One goroutine must own it.
type Universe struct {
	Any, AnyRef, AnyVal, Nothing, Null *Named
	// SeesThrough reports whether the code being checked may know the meaning of an opaque alias.
	SeesThrough func(alias *Symbol) bool

	trail []change
	depth int // of the comparison in progress
	// isFrozen says that the comparison in progress may tell variables nothing new.
	isFrozen bool
}

// Resolve returns what a solved variable stands for, and any other type as it is.
func (u *Universe) Resolve(t Type) Type {
	for {
		switch v := t.(type) {
		case *Var:
			if v.solution == nil {
				return t
			}
			t = v.solution
		case *Applied:
			if v.Constructor.solution == nil {
				return t
			}
			t = u.Apply(v.Constructor.solution, v.Args)
		default:
			return t
		}
	}
}

// SymbolOf returns the symbol of a Named, or nil for any other type.
func (u *Universe) SymbolOf(t Type) *Symbol {
	if named, ok := u.Resolve(t).(*Named); ok {
		return named.Sym
	}
	return nil
}

// Is reports whether t names the same symbol as a type without arguments, such as u.Nothing.
func (u *Universe) Is(t Type, plain *Named) bool { return u.SymbolOf(t) == plain.Sym }

// IsInvalid reports whether any part of t is Invalid.
func (u *Universe) IsInvalid(t Type) bool {
	return u.Contains(t, func(part Type) bool { return part == Invalid{} })
}

// Parts returns the parts of an intersection, none for Any, or else t alone.
func (u *Universe) Parts(t Type) []Type {
	t = u.Resolve(t)
	if and, ok := t.(*And); ok {
		var parts []Type
		for _, part := range and.Parts {
			parts = append(parts, u.Parts(part)...)
		}
		return parts
	}
	if u.Is(t, u.Any) {
		return nil
	}
	return []Type{t}
}

// Underlying returns the nearest supertype of a type that only stands for another: the type of a singleton's
// value, or an upper bound. It returns nil for a class, an intersection, a union and a variable.
func (u *Universe) Underlying(t Type) Type {
	switch t := u.Resolve(t).(type) {
	case *Singleton:
		if t.Sym.IsTemplate() {
			return t.Sym.SelfType()
		}
		return t.Sym.Type()
	case *Named:
		if !t.Sym.IsTemplate() {
			_, upper := u.Bounds(t)
			return upper
		}
	case *Refined:
		return t.Parent
	case *Wildcard:
		return t.Upper
	case *ByName:
		return t.Of
	}
	return nil
}

// Bounds returns the bounds of a type parameter, an abstract type or an opaque alias.
func (u *Universe) Bounds(t *Named) (lower, upper Type) {
	lower, upper = t.Sym.KnownBounds()
	if t.Sym.Has(Opaque) && u.SeesThrough(t.Sym) {
		lower, upper = t.Sym.Type(), t.Sym.Type()
	}
	in := Substitution{Receiver: t.Prefix, Owner: t.Sym.Owner}
	if t.Args != nil {
		in.Params, in.Args = t.Sym.TypeParams(), t.Args
	}
	if lower == nil {
		lower = u.Nothing
	}
	if upper == nil {
		upper = u.Any
	}
	return u.Substitute(lower, in), u.Substitute(upper, in)
}

// ClassOf returns the class that every value of a type is an instance of: its erasure.
// It returns nil for a variable and for Invalid.
func (u *Universe) ClassOf(t Type) *Symbol {
	for range maxDepth {
		switch resolved := u.Resolve(t).(type) {
		case *And:
			t = resolved.Parts[0]
		case *Or:
			t = u.Join(resolved.Parts...)
		default:
			if t = u.Underlying(resolved); t == nil {
				return u.SymbolOf(resolved)
			}
		}
	}
	return nil
}
