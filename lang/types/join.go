package types

import "slices"

// Meet returns the intersection of types, without the parts that others imply. That of none is Any.
func (u *Universe) Meet(all ...Type) Type {
	var parts []Type
	for _, t := range all {
		for _, part := range u.Parts(t) {
			parts = absorb(parts, part, u.isSurelySubtype)
		}
	}
	switch len(parts) {
	case 0:
		return u.Any
	case 1:
		return parts[0]
	}
	return &And{Parts: parts}
}

// maxAlternatives is about how many types an inferred union keeps apart, since each is compared with all others.
const maxAlternatives = 64

// Union returns the union of types, without the parts that others include. That of none is Nothing.
func (u *Universe) Union(soft bool, all ...Type) Type {
	var parts []Type
	includes := func(a, b Type) bool { return u.isSurelySubtype(b, a) }
	for _, t := range all {
		t = u.Resolve(t)
		alternatives := []Type{t}
		if or, ok := t.(*Or); ok {
			alternatives, soft = or.Parts, soft && or.Soft
		}
		for _, part := range alternatives {
			parts = absorb(parts, part, includes)
		}
		if soft && len(parts) > 2*maxAlternatives {
			parts = []Type{u.Join(u.Join(parts[:maxAlternatives]...), u.Join(parts[maxAlternatives:]...))}
		}
	}
	switch len(parts) {
	case 0:
		return u.Nothing
	case 1:
		return parts[0]
	}
	return &Or{Parts: parts, Soft: soft}
}

// absorb adds a part to a list unless one there makes it needless, and drops those that it makes needless.
func absorb(parts []Type, part Type, supersedes func(a, b Type) bool) []Type {
	if part == (Invalid{}) {
		return []Type{part}
	}
	if slices.ContainsFunc(parts, func(other Type) bool { return supersedes(other, part) }) {
		return parts
	}
	return append(slices.DeleteFunc(parts, func(other Type) bool { return supersedes(part, other) }), part)
}

// joinDepth is how far into type arguments a join looks. The join of two comparable classes would be endless.
const joinDepth = 6

// Join returns the least type that is no union and is above all the given ones: the classes that they share.
func (u *Universe) Join(all ...Type) Type { return u.join(all, 0) }

func (u *Universe) join(all []Type, depth int) Type {
	union := u.Union(true, all...)
	or, ok := union.(*Or)
	if !ok {
		return union
	}
	parts := slices.DeleteFunc(slices.Clone(or.Parts), func(part Type) bool { return u.Is(part, u.Null) })
	if depth > joinDepth || len(parts) < len(or.Parts) && !u.isSurelySubtype(u.Null, parts[0]) {
		return u.Any
	}
	// A type parameter may be bounded by another part, or by a parameter that another is bounded by.
	for above := u.Underlying(parts[0]); above != nil && u.Underlying(above) != nil; above = u.Underlying(above) {
		if u.isSurelySubtype(union, above) {
			return above
		}
	}
	var shared []*Symbol
	var bases []Type
	for _, class := range u.ancestors(parts[0]) {
		if class.Has(Transparent) || class == u.Any.Sym || slices.ContainsFunc(shared, func(c *Symbol) bool { return c.Extends(class) }) {
			continue
		}
		if base := u.joinBases(parts, class, depth+1); base != nil {
			shared, bases = append(shared, class), append(bases, base)
		}
	}
	if bases != nil {
		return u.Meet(bases...)
	}
	for _, top := range []Type{u.AnyRef, u.AnyVal} {
		if u.isSurelySubtype(union, top) {
			return top
		}
	}
	return u.Any
}

func (u *Universe) ancestors(t Type) (classes []*Symbol) {
	for _, part := range u.Parts(t) {
		if above := u.Underlying(part); above != nil {
			classes = append(classes, u.ancestors(above)...)
		} else if class := u.ClassOf(part); class != nil {
			classes = append(classes, class.Linearization()...)
		}
	}
	return classes
}

// joinBases returns the least instance of a class that is above all the parts, or nil if one does not extend it.
func (u *Universe) joinBases(parts []Type, class *Symbol, depth int) *Named {
	var bases []*Named
	for _, part := range parts {
		if u.Is(part, u.Null) || u.Is(part, u.Nothing) {
			continue
		}
		base := u.BaseType(part, class)
		if base == nil || len(base.Args) != len(class.TypeParams()) {
			return nil
		}
		bases = append(bases, base)
	}
	if bases == nil {
		return nil
	}
	joined := &Named{Sym: class, Prefix: bases[0].Prefix}
	for i, param := range class.TypeParams() {
		var args []Type
		for _, base := range bases {
			args = append(args, base.Args[i])
		}
		joined.Args = append(joined.Args, u.joinArguments(param, args, depth))
	}
	return joined
}

func (u *Universe) joinArguments(param *Symbol, args []Type, depth int) Type {
	switch {
	case param.Variance() == 0 && all(args[1:], func(arg Type) bool { return u.IsSame(arg, args[0]) }):
		return args[0]
	case param.TypeParams() != nil:
		if or, differs := u.Union(true, args...).(*Or); differs && or != nil {
			return u.Any
		}
		return u.Union(true, args...)
	case param.Has(Contravariant):
		return u.Meet(args...)
	case param.Has(Covariant):
		return u.widenUnion(u.Union(true, args...), 1, depth)
	}
	return &Wildcard{Lower: u.Nothing, Upper: u.join(args, depth)}
}

// Widen returns the type that is inferred for a val, or a type variable, that is given a value of type t.
func (u *Universe) Widen(t Type, variance int) Type { return u.Widenings(t, variance)[0] }

// Widenings returns the types that may be inferred from t, best first; the last is t itself.
func (u *Universe) Widenings(t Type, variance int) []Type {
	plain := u.withoutSingletons(t)
	wide := u.widenUnion(u.withoutEnumCases(plain), variance, 0)
	if named, ok := u.Resolve(plain).(*Named); ok && named.Soft {
		plain = &Named{Sym: named.Sym, Args: named.Args, Prefix: named.Prefix}
	}
	return []Type{wide, plain, t}
}

// widenUnion joins a soft union. As in Scala 3, it stays a union if its parts have nothing in common, unless that
// would keep other values out of an invariant position.
func (u *Universe) widenUnion(t Type, variance, depth int) Type {
	or, ok := u.Resolve(t).(*Or)
	if !ok || !or.Soft || slices.ContainsFunc(or.Parts, func(part Type) bool { return u.ClassOf(part) == nil }) {
		return t
	}
	joined := u.join(or.Parts, depth)
	if variance != 0 && (u.Is(joined, u.Any) || u.Is(joined, u.AnyRef) || u.Is(joined, u.AnyVal)) {
		return t
	}
	return joined
}

func (u *Universe) withoutSingletons(t Type) Type {
	switch resolved := u.Resolve(t).(type) {
	case *Singleton, *ByName:
		return u.withoutSingletons(u.Underlying(resolved))
	case *Or:
		return u.Map(resolved, u.withoutSingletons)
	}
	return t
}

func (u *Universe) withoutEnumCases(t Type) Type {
	switch resolved := u.Resolve(t).(type) {
	case *Named:
		if resolved.Soft || resolved.Sym.Has(EnumCase) && resolved.Sym.Kind == Object {
			if base := u.BaseType(resolved, resolved.Sym.Owner.Companion); base != nil {
				return base
			}
		}
	case *Or:
		if resolved.Soft {
			return u.Map(resolved, u.withoutEnumCases)
		}
	}
	return t
}
