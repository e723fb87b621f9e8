package types

import "slices"

// maxDepth ends comparisons and searches through types that refer to themselves.
const maxDepth = 200

// IsSubtype reports whether a is a subtype of b. It adds the bounds to variables that make it so, or else
// changes nothing.
func (u *Universe) IsSubtype(a, b Type) bool {
	if a == b {
		return true
	}
	mark := u.Mark()
	u.depth++
	holds := u.depth < maxDepth && u.subtype(u.Resolve(a), u.Resolve(b))
	if u.depth--; !holds {
		u.Undo(mark)
	}
	return holds
}

// IsSame reports whether two types are subtypes of each other, and constrains variables as IsSubtype does.
func (u *Universe) IsSame(a, b Type) bool {
	mark := u.Mark()
	holds := u.same(u.Resolve(a), u.Resolve(b))
	if !holds {
		u.Undo(mark)
	}
	return holds
}

// CouldBeSubtype is IsSubtype, but never changes a variable.
func (u *Universe) CouldBeSubtype(a, b Type) bool {
	defer u.Undo(u.Mark())
	return u.IsSubtype(a, b)
}

// isSurelySubtype reports whether a is a subtype of b whatever their variables come to be.
func (u *Universe) isSurelySubtype(a, b Type) bool {
	wasFrozen := u.isFrozen
	u.isFrozen = true
	holds := u.Is(a, u.Nothing) || u.IsSubtype(a, b)
	u.isFrozen = wasFrozen
	return holds
}

func (u *Universe) same(a, b Type) bool {
	if a == b {
		return true
	}
	if v, ok := a.(*Var); ok && !u.mentions(b, v) {
		return u.Assign(v, b)
	}
	if v, ok := b.(*Var); ok && !u.mentions(a, v) {
		return u.Assign(v, a)
	}
	// Comparing in both directions at each level would take exponential time.
	if x, ok := a.(*Named); ok {
		if y, ok := b.(*Named); ok && x.Sym == y.Sym && x.Sym.IsTemplate() && !slices.ContainsFunc(x.Args, isWildcard) && !slices.ContainsFunc(y.Args, isWildcard) {
			return !u.areInDifferentObjects(x, y) && slices.EqualFunc(x.Args, y.Args, u.IsSame)
		}
	}
	return u.IsSubtype(a, b) && u.IsSubtype(b, a)
}

func isWildcard(t Type) bool {
	_, ok := t.(*Wildcard)
	return ok
}

func (u *Universe) subtype(a, b Type) bool {
	if a == b || u.Is(b, u.Any) {
		return true
	}
	if and, ok := b.(*And); ok {
		return all(and.Parts, func(part Type) bool { return u.IsSubtype(a, part) })
	}
	if holds, decided := u.constrain(a, b); decided {
		return holds
	}
	if a == (Invalid{}) || b == (Invalid{}) || u.Is(a, u.Nothing) {
		return true
	}
	if or, ok := a.(*Or); ok {
		return all(or.Parts, func(part Type) bool { return u.IsSubtype(part, b) })
	}
	if u.fitsTarget(a, b) {
		return true
	}
	switch a := a.(type) {
	case *And:
		return u.anyPart(a.Parts, func(part Type) bool { return u.IsSubtype(part, b) })
	case *Applied:
		return u.unifyConstructor(a, b, true)
	}
	above := u.Underlying(a)
	return above != nil && u.IsSubtype(above, b)
}

// fitsTarget applies the rules that go by the form of the supertype.
func (u *Universe) fitsTarget(a, b Type) (holds bool) {
	mark := u.Mark()
	switch b := b.(type) {
	case *Named:
		holds = u.fitsNamed(a, b)
	case *Or:
		holds = u.anyPart(b.Parts, func(part Type) bool { return u.IsSubtype(a, part) })
	case *Refined:
		if holds = u.IsSubtype(a, b.Parent); holds && !u.Is(a, u.Null) {
			member := u.TypeMember(a, b.Name)
			holds = member != nil && u.IsSame(member, b.Alias)
		}
	case *Singleton:
		// Paths are not told apart, so that any value of the right type will do for x.type.
		holds = u.IsSubtype(a, u.Underlying(b))
	case *Lambda:
		args := References(b.Params)
		holds = u.IsSubtype(u.Apply(a, args), b.Body)
	case *ByName:
		byName, ok := a.(*ByName)
		holds = ok && u.IsSubtype(byName.Of, b.Of)
	case *Wildcard:
		holds = u.IsSubtype(a, b.Upper)
	case *Applied:
		holds = u.unifyConstructor(b, a, false)
	}
	if !holds {
		u.Undo(mark)
	}
	return holds
}

func (u *Universe) fitsNamed(a Type, b *Named) bool {
	if params := b.Sym.TypeParams(); b.Args == nil && params != nil && b.Sym.Kind != Object {
		args := References(params)
		return u.IsSubtype(u.Apply(a, args), u.Apply(b, args))
	}
	named, isNamed := a.(*Named)
	if !b.Sym.IsTemplate() {
		if isNamed && named.Sym == b.Sym && u.argumentsFit(named, b) {
			return true
		}
		lower, _ := u.Bounds(b)
		return !u.Is(lower, u.Nothing) && u.IsSubtype(a, lower)
	}
	if _, isAnd := a.(*And); !isAnd && (!isNamed || !named.Sym.IsTemplate()) {
		return false
	}
	switch {
	case b.Sym.Has(Structural):
		return u.Is(a, u.Null) || u.hasMembersOf(a, b.Sym)
	case isNamed && named.Sym == u.Null.Sym:
		return !u.isValueClass(b.Sym) && b.Sym != u.Nothing.Sym
	case isNamed && b.Sym == u.AnyRef.Sym:
		return named.Sym != u.Any.Sym && !u.isValueClass(named.Sym)
	case isNamed && b.Sym == u.AnyVal.Sym:
		return u.isValueClass(named.Sym)
	}
	base := u.BaseType(a, b.Sym)
	return base != nil && !u.areInDifferentObjects(base, b) && u.argumentsFit(base, b)
}

// areInDifferentObjects tells apart an inner class as two objects inherit it, such as the Value of two Enumerations.
// No other paths are told apart.
func (u *Universe) areInDifferentObjects(a, b *Named) bool {
	if a.Prefix == nil || b.Prefix == nil {
		return false
	}
	x, y := u.SymbolOf(a.Prefix), u.SymbolOf(b.Prefix)
	return x != y && x != nil && y != nil && x.Kind == Object && y.Kind == Object
}

// hasMembersOf reports whether a type has a public counterpart for each method and val of a structural type.
func (u *Universe) hasMembersOf(t Type, structure *Symbol) bool {
	return !slices.ContainsFunc(structure.Declared().Symbols, func(wanted *Symbol) bool {
		return wanted.Namespace() == Terms && !slices.ContainsFunc(u.Members(t, wanted.Name, Terms), func(found *Symbol) bool {
			return !found.Has(Private|Protected) && len(found.ExplicitParams()) == len(wanted.ExplicitParams())
		})
	})
}

func (u *Universe) isValueClass(class *Symbol) bool {
	return class.Has(Primitive) || class.Extends(u.AnyVal.Sym)
}

func (u *Universe) argumentsFit(a, b *Named) bool {
	if len(a.Args) != len(b.Args) {
		return false
	}
	for i, param := range b.Sym.TypeParams()[:len(b.Args)] {
		if !u.argumentFits(a.Args[i], b.Args[i], param.Variance()) {
			return false
		}
	}
	return true
}

func (u *Universe) argumentFits(a, b Type, variance int) bool {
	lower, upper := a, a
	own, isUnknown := u.Resolve(a).(*Wildcard)
	if isUnknown {
		lower, upper = own.Lower, own.Upper
	}
	if wanted, ok := u.Resolve(b).(*Wildcard); ok {
		return (u.Is(wanted.Lower, u.Nothing) || u.IsSubtype(wanted.Lower, lower)) && u.IsSubtype(upper, wanted.Upper)
	}
	switch {
	case variance > 0:
		return u.IsSubtype(upper, b)
	case variance < 0:
		return u.IsSubtype(b, lower)
	case isUnknown:
		return u.IsSame(Skolem("?", lower, upper), b)
	}
	return u.IsSame(a, b)
}

// anyPart tries the parts that are no variables first, so that `Scope & R` takes Scope out of what R must be.
func (u *Universe) anyPart(parts []Type, holds func(Type) bool) bool {
	for _, variables := range [...]bool{false, true} {
		for _, part := range parts {
			if _, isVar := u.Resolve(part).(*Var); isVar == variables && holds(part) {
				return true
			}
		}
	}
	return false
}

// unifyConstructor compares F[A], where F is to be inferred, with another type. F becomes the constructor of that
// type, or of the nearest ancestor that suits it, with all but the last arguments given.
func (u *Universe) unifyConstructor(open *Applied, other Type, isBelow bool) bool {
	compare := func() bool {
		if isBelow {
			return u.IsSubtype(open, other)
		}
		return u.IsSubtype(other, open)
	}
	if applied, ok := other.(*Applied); ok {
		if applied.Constructor != open.Constructor {
			return u.Assign(open.Constructor, applied.Constructor) && compare()
		}
		return slices.EqualFunc(open.Args, applied.Args, u.IsSame)
	}
	named, ok := other.(*Named)
	if !ok {
		return false
	}
	views := []*Symbol{named.Sym}
	if named.Sym.IsTemplate() && !isBelow {
		views = named.Sym.Linearization()
	}
	for _, view := range views {
		if len(view.TypeParams()) < len(open.Args) {
			continue
		}
		mark := u.Mark()
		if base := u.BaseType(named, view); base != nil && base.Args != nil && u.Assign(open.Constructor, u.constructorOf(base, len(open.Args))) && compare() {
			return true
		}
		u.Undo(mark)
	}
	return false
}

// constructorOf returns t without its last arguments.
func (u *Universe) constructorOf(t *Named, open int) Type {
	given := len(t.Args) - open
	if given == 0 {
		return &Named{Sym: t.Sym, Prefix: t.Prefix}
	}
	var params []*Symbol
	for _, param := range t.Sym.TypeParams()[given:] {
		params = append(params, &Symbol{Name: param.Name, Kind: TypeParam, Flags: param.Flags})
	}
	args := slices.Concat(t.Args[:given], References(params))
	return &Lambda{Params: params, Body: &Named{Sym: t.Sym, Prefix: t.Prefix, Args: args}}
}

func all(parts []Type, holds func(Type) bool) bool {
	return !slices.ContainsFunc(parts, func(part Type) bool { return !holds(part) })
}
