package types

import "slices"

// Template is the part of a Symbol that only a class, an object or a package has.
type Template struct {
	Companion *Symbol
	// Enclosing is the nearest template or package around it, even if it is local.
	Enclosing *Symbol

	entered       bool
	declared      Table
	constructors  []*Symbol
	parents       []*Named
	selfType      Type
	ownType       *Named
	hasParents    bool
	linearization []*Symbol
	bases         map[*Symbol]*Named
	members       map[memberKey][]*Symbol
}

type memberKey struct {
	name  string
	space Namespace
}

// SetParents sets the types that a template extends. Those of any template but Any include at least one class.
func (s *Symbol) SetParents(parents []*Named) { s.parents, s.hasParents = parents, true }

// Parents returns the types that a template extends.
func (s *Symbol) Parents() []*Named {
	s.complete()
	return s.parents
}

// SetSelfType sets the type that `this` is declared to have.
func (s *Symbol) SetSelfType(t Type) { s.selfType = t }

// SelfType returns the type of `this` within a template.
func (s *Symbol) SelfType() Type {
	if s.complete(); s.selfType != nil {
		return s.selfType
	}
	return s.OwnType()
}

// OwnType returns the template applied to its own type parameters.
func (s *Symbol) OwnType() *Named {
	if s.ownType == nil {
		own := s.Reference()
		if s.Kind == Class {
			own.Args = References(s.TypeParams())
		}
		s.ownType = own
	}
	return s.ownType
}

// Declared returns the members that a template itself defines, apart from its constructors.
func (s *Symbol) Declared() *Table {
	if !s.entered && s.Completer != nil {
		s.entered = true
		s.Completer.Enter(s)
	}
	return &s.declared
}

// Declare adds a member or a constructor to a template.
func (s *Symbol) Declare(member *Symbol) {
	if member.Kind == Constructor {
		s.constructors = append(s.constructors, member)
		return
	}
	s.declared.Add(member)
	delete(s.members, memberKey{member.Name, member.Namespace()})
}

// Constructors returns the constructors of a class or object, with the primary one first.
func (s *Symbol) Constructors() []*Symbol {
	s.Declared()
	return s.constructors
}

// Fields returns the members that hold the first parameter list of a class, which is what its pattern takes apart.
func (s *Symbol) Fields() (fields []*Symbol) {
	lists := s.Constructors()[0].Lists()
	if len(lists) == 0 || lists[0].Implicit {
		return nil
	}
	for _, member := range s.Declared().Symbols {
		if member.Has(Parameter) && len(fields) < len(lists[0].Params) {
			fields = append(fields, member)
		}
	}
	return fields
}

// Linearization returns a template and its ancestors, in the order in which members are looked for.
func (s *Symbol) Linearization() []*Symbol {
	if s.linearization != nil {
		return s.linearization
	}
	parents := s.Parents()
	if s.linearization != nil { // Reading the parents has asked for it.
		return s.linearization
	}
	own := []*Symbol{s}
	if !s.hasParents { // They are being read, and refer to the template's own members.
		return own
	}
	s.linearization = own
	var inherited []*Symbol
	for _, parent := range parents {
		fresh := slices.DeleteFunc(slices.Clone(parent.Sym.Linearization()), func(a *Symbol) bool {
			return a == s || slices.Contains(inherited, a)
		})
		inherited = append(fresh, inherited...)
	}
	// What Product and its like provide is a last resort, so that an exception's toString wins over a case class's.
	slices.SortStableFunc(inherited, func(a, b *Symbol) int { return lastResort(a) - lastResort(b) })
	s.linearization = append(own, inherited...)
	return s.linearization
}

func lastResort(class *Symbol) int {
	switch {
	case len(class.Parents()) == 0:
		return 2
	case class.Has(Fallback):
		return 1
	}
	return 0
}

// Extends reports whether ancestor is in the linearization of a template.
func (s *Symbol) Extends(ancestor *Symbol) bool {
	return s == ancestor || slices.Contains(s.Linearization(), ancestor)
}
