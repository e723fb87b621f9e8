package types

import "slices"

// Members returns what a name means in a type: several symbols if it is overloaded, and none that is overridden.
func (u *Universe) Members(t Type, name string, space Namespace) []*Symbol {
	for range maxDepth {
		switch resolved := u.Resolve(t).(type) {
		case *And:
			var found []*Symbol
			for _, part := range slices.Backward(resolved.Parts) {
				found = u.mergeMembers(found, u.Members(part, name, space), resolved)
			}
			return found
		case *Or:
			t = u.Join(resolved.Parts...)
		case *Named:
			if resolved.Sym.IsTemplate() {
				return u.ClassMembers(resolved.Sym, name, space)
			}
			t = u.Underlying(resolved)
		default:
			if t = u.Underlying(resolved); t == nil {
				return nil
			}
		}
	}
	return nil
}

// ClassMembers is Members for the own type of a template.
func (u *Universe) ClassMembers(class *Symbol, name string, space Namespace) []*Symbol {
	if class.Kind == Package {
		return class.Declared().Lookup(name, space)
	}
	key := memberKey{name, space}
	if found, ok := class.members[key]; ok {
		return found
	}
	found := u.MembersAmong(class.Linearization(), class, name, space)
	if class.linearization != nil {
		if class.members == nil {
			class.members = map[memberKey][]*Symbol{}
		}
		class.members[key] = found
	}
	return found
}

// MembersAmong collects a name from part of the linearization of a class.
func (u *Universe) MembersAmong(ancestors []*Symbol, class *Symbol, name string, space Namespace) (found []*Symbol) {
	for _, ancestor := range ancestors {
		own := ancestor.Declared().Lookup(name, space)
		if ancestor != class && slices.ContainsFunc(own, isNotInherited) {
			own = slices.DeleteFunc(slices.Clone(own), isNotInherited)
		}
		if len(own) > 0 {
			found = u.mergeMembers(found, own, class.OwnType())
		}
	}
	return found
}

// IsOwnToClass reports whether a member is too private to be overridden.
func (s *Symbol) IsOwnToClass() bool { return s.Has(Private) && !s.Has(Qualified|Abstract) }

// isNotInherited reports whether a subclass lacks a member. In the library, private only hides one from programs.
func isNotInherited(s *Symbol) bool { return s.IsOwnToClass() && (!s.Has(Library) || s.Has(Parameter)) }

// mergeMembers adds to the nearer members those of the farther that none of them overrides.
func (u *Universe) mergeMembers(nearer, farther []*Symbol, site Type) []*Symbol {
	if nearer == nil {
		return farther
	}
	merged := slices.Clone(nearer)
	for _, sym := range farther {
		at := slices.IndexFunc(nearer, func(other *Symbol) bool { return u.Overrides(other, sym, site) })
		switch {
		case at < 0:
			merged = append(merged, sym)
		case sym.Owner == nil || nearer[at].Owner == nil || nearer[at].Owner.Extends(sym.Owner):
		case sym.Owner.Extends(nearer[at].Owner), nearer[at].Has(Abstract) && !sym.Has(Abstract):
			merged[at] = sym
		}
	}
	return merged
}

// Overrides reports whether two members of one name are the same member of site: whether their explicit
// parameters have the same classes there.
func (u *Universe) Overrides(a, b *Symbol, site Type) bool {
	if a == b || a.Namespace() == Types {
		return true
	}
	return slices.EqualFunc(a.ExplicitParams(), b.ExplicitParams(), func(p, q *Symbol) bool {
		left, right := u.SeenFrom(p.Type(), site, a.Owner), u.SeenFrom(q.Type(), site, b.Owner)
		return p.Has(Repeated) == q.Has(Repeated) && (u.ClassOf(left) == u.ClassOf(right) || u.IsInvalid(left) || u.IsInvalid(right) ||
			isMethodTypeParam(u.SymbolOf(left)) && isMethodTypeParam(u.SymbolOf(right)))
	}) && (a.Has(Override|Abstract) || b.Has(Abstract) || u.haveSameParams(a, b, site))
}

// haveSameParams tells an override from an overload whose parameters differ only in their type arguments, or in being
// followed by implicit ones, as the `map` of a Map does from that of any collection.
func (u *Universe) haveSameParams(a, b *Symbol, site Type) bool {
	if count := len(b.Params()); len(a.TypeParams()) != len(b.TypeParams()) || len(a.Params()) != count && u.countUntraced(a) != count {
		return false
	}
	in := Substitution{Receiver: site, Owner: b.Owner}.With(b.TypeParams(), References(a.TypeParams())...)
	return slices.EqualFunc(a.ExplicitParams(), b.ExplicitParams(), func(p, q *Symbol) bool {
		defer u.Undo(u.Mark())
		return u.IsSame(u.SeenFrom(p.Type(), site, a.Owner), u.Substitute(q.Type(), in))
	})
}

// countUntraced counts the parameters of a method but for ZIO's Trace, which the library leaves out.
func (u *Universe) countUntraced(method *Symbol) (count int) {
	for _, param := range method.Params() {
		if class := u.SymbolOf(param.Type()); !param.Has(Implicit) || class == nil || class.Path() != "zio.Trace" {
			count++
		}
	}
	return count
}

func isMethodTypeParam(sym *Symbol) bool {
	return sym != nil && sym.Kind == TypeParam && sym.Owner == nil
}

// Overridden returns the nearest member that sym overrides, or nil.
func (u *Universe) Overridden(sym *Symbol) *Symbol {
	if sym.Owner == nil || sym.Kind == Constructor || sym.Owner.Kind == Package {
		return nil
	}
	for _, other := range u.MembersAmong(sym.Owner.Linearization()[1:], sym.Owner, sym.Name, sym.Namespace()) {
		if other.Kind != Export && u.Overrides(sym, other, sym.Owner.OwnType()) {
			return other
		}
	}
	return nil
}

// TypeMember returns the type that a member of a value of type prefix stands for, or nil if it has no such member.
func (u *Universe) TypeMember(prefix Type, name string) Type {
	if alias := u.refinement(prefix, name); alias != nil {
		return alias
	}
	if found := u.Members(prefix, name, Types); len(found) > 0 && found[0].Kind != Export {
		return u.TypeOfSymbol(found[0], prefix)
	}
	return nil
}

// refinement returns what a Refined within t says of a type member, or nil.
func (u *Universe) refinement(t Type, name string) Type {
	for depth := 0; t != nil && depth < maxDepth; depth++ {
		switch resolved := u.Resolve(t).(type) {
		case *Refined:
			if resolved.Name == name {
				return resolved.Alias
			}
		case *And:
			for _, part := range resolved.Parts {
				if alias := u.refinement(part, name); alias != nil {
					return alias
				}
			}
		}
		t = u.Underlying(t)
	}
	return nil
}

// TypeOfSymbol returns the type or type constructor that a symbol names, as a member of prefix, which may be nil.
func (u *Universe) TypeOfSymbol(sym *Symbol, prefix Type) Type {
	if !sym.TakesReceiver() || sym.Kind == TypeParam {
		prefix = nil
	}
	if sym.Kind != Alias || sym.Has(Opaque) {
		return &Named{Sym: sym, Prefix: prefix}
	}
	meaning := sym.Type()
	if params := sym.TypeParams(); params != nil {
		meaning = &Lambda{Params: params, Body: meaning}
	}
	return u.SeenFrom(meaning, prefix, sym.Owner)
}

// BaseType returns t as an instance of one of its ancestors, or nil if it is none.
func (u *Universe) BaseType(t Type, ancestor *Symbol) *Named {
	for depth := 0; t != nil && depth < maxDepth; depth++ {
		switch resolved := u.Resolve(t).(type) {
		case *And:
			var base *Named
			for _, part := range resolved.Parts {
				base = u.meetBases(base, u.BaseType(part, ancestor))
			}
			return base
		case *Or:
			return u.joinBases(resolved.Parts, ancestor, 0)
		case *Named:
			if resolved.Sym == ancestor {
				return resolved
			}
			if resolved.Sym.IsTemplate() {
				return u.inheritedType(resolved, ancestor)
			}
		}
		t = u.Underlying(t)
	}
	return nil
}

func (u *Universe) inheritedType(t *Named, ancestor *Symbol) *Named {
	class := t.Sym
	if !class.Extends(ancestor) {
		return nil
	}
	base := class.bases[ancestor]
	if base == nil {
		for _, parent := range slices.Backward(class.parents) {
			other := u.BaseType(parent, ancestor)
			if base == nil || other != nil && !u.IsSubtype(base, other) && u.IsSubtype(other, base) {
				base = other
			}
		}
		if base == nil {
			return nil
		}
		if class.bases == nil {
			class.bases = map[*Symbol]*Named{}
		}
		class.bases[ancestor] = base
	}
	return u.SeenFrom(base, t, class).(*Named)
}

// meetBases combines two views of one class, either of which may be nil, into what both together promise.
func (u *Universe) meetBases(a, b *Named) *Named {
	if a == nil || b == nil || len(a.Args) != len(b.Args) {
		if a == nil {
			return b
		}
		return a
	}
	met := &Named{Sym: a.Sym, Prefix: a.Prefix, Args: slices.Clone(a.Args)}
	for i, param := range a.Sym.TypeParams()[:len(a.Args)] {
		switch {
		case param.TypeParams() != nil:
		case param.Has(Covariant):
			met.Args[i] = u.Meet(a.Args[i], b.Args[i])
		case param.Has(Contravariant):
			met.Args[i] = u.Union(false, a.Args[i], b.Args[i])
		}
	}
	return met
}
