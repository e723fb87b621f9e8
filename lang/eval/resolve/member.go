package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/parser/ast"
)

// declarations returns the members that a class itself defines.
func (r *Resolver) declarations(c *class) *table {
	if c.declared != nil {
		return c.declared
	}
	c.declared = &table{}
	if c.isPackage() {
		r.declareLibraryPackage(c)
		return c.declared
	}
	if c.entries != nil {
		r.declareLibraryClass(c)
	} else {
		r.declareTemplate(c)
	}
	for _, sym := range c.declared.symbols {
		if sym.kind == varSymbol {
			c.declared.add(r.setter(sym))
		}
	}
	r.declareSynthetics(c)
	return c.declared
}

// members returns what a name means in a class, overloads included and overridden members left out.
func (r *Resolver) members(c *class, name string, space namespace) []*symbol {
	if c.isPackage() {
		return r.ownMembers(c, name, space)
	}
	if found, ok := c.inherited[key{name, space}]; ok {
		return found
	}
	found := r.membersAmong(r.linearization(c), c, name, space)
	if c.linearizing == finished && !slices.ContainsFunc(c.exports, func(e *importClause) bool { return e.resolving == started }) {
		if c.inherited == nil {
			c.inherited = map[key][]*symbol{}
		}
		c.inherited[key{name, space}] = found
	}
	return found
}

func (r *Resolver) ownMembers(c *class, name string, space namespace) []*symbol {
	if found := r.declarations(c).lookup(name, space); found != nil {
		return found
	}
	return r.exported(c, name, space)
}

// membersAmong collects a name from part of the linearization of c.
func (r *Resolver) membersAmong(ancestors []*class, c *class, name string, space namespace) []*symbol {
	var found []*symbol
	for _, ancestor := range ancestors {
		nearer := len(found)
		for _, sym := range r.ownMembers(ancestor, name, space) {
			if ancestor != c && sym.has(ast.Private) && (!ancestor.library || sym.isParameter) {
				continue
			}
			at := slices.IndexFunc(found[:nearer], func(other *symbol) bool { return space == types || r.overrides(other, sym) })
			switch {
			case at < 0:
				found = append(found, sym)
			case found[at].isAbstract() && !sym.isAbstract():
				found[at] = sym
			}
		}
	}
	return found
}

// visibleMembers is members without those that the library keeps to itself.
func (r *Resolver) visibleMembers(c *class, from *scope, name string, space namespace) []*symbol {
	found := r.members(c, name, space)
	if from.library || !slices.ContainsFunc(found, isHidden) {
		return found
	}
	return filter(found, func(sym *symbol) bool { return !isHidden(sym) })
}

// isOwnToClass reports whether a member is private, and not a private[pkg] of the library, which can be overridden.
func isOwnToClass(sym *symbol) bool {
	return sym.has(ast.Private) && (sym.entry == nil || !strings.HasPrefix(sym.span.Text(), "private["))
}

func isHidden(sym *symbol) bool {
	return sym.has(ast.Private) && sym.owner != nil && (sym.owner.library && !sym.owner.isPackage() || sym.entry != nil)
}

// sentMembers returns what a name means to a caller that knows only the receiver's class. The private members of
// a class are not inherited, yet its code may use them on an instance of a subclass.
func (r *Resolver) sentMembers(c *class, from *scope, name string) []*symbol {
	if caller := from.enclosing; caller != nil && caller != c && !caller.isPackage() && r.extends(c, caller) {
		if own := r.declarations(caller).lookup(name, terms); len(own) == 1 && isOwnToClass(own[0]) {
			return own
		}
	}
	if found := r.members(c, name, terms); len(found) == 1 && found[0].isParameter && found[0].has(ast.Private) && from.enclosing != c {
		// A plain parameter does not hide the member of a parent that it shares its name with.
		if inherited := r.membersAmong(c.ancestors[1:], c, name, terms); inherited != nil {
			return inherited
		}
	}
	found := r.visibleMembers(c, from, name, terms)
	for _, ancestor := range r.linearization(c) {
		if found == nil && !ancestor.library {
			found = r.declarations(ancestor).lookup(name, terms)
		}
	}
	return found
}

// overrides reports whether two members of one name take the same parameters, as far as their classes tell.
func (r *Resolver) overrides(sym, other *symbol) bool {
	return slices.EqualFunc(r.explicitParameters(sym), r.explicitParameters(other), func(a, b *parameter) bool {
		if a.typ == nil || b.typ == nil || a.typ.class == nil || b.typ.class == nil {
			return a.repeated == b.repeated
		}
		return a.typ.class == b.typ.class && a.repeated == b.repeated
	})
}

func (r *Resolver) explicitParameters(sym *symbol) []*parameter {
	if !sym.isMethod() {
		return nil
	}
	return filter(r.signatureOf(sym).params, func(p *parameter) bool { return !p.has(ast.Implicit) })
}

// overridden returns the nearest member that sym overrides, or nil.
func (r *Resolver) overridden(sym *symbol) *symbol {
	if sym.owner == nil || sym.kind == constructorSymbol {
		return nil
	}
	for _, other := range r.membersAmong(r.linearization(sym.owner)[1:], sym.owner, sym.name, terms) {
		if other.kind != exportSymbol && r.overrides(sym, other) {
			return other
		}
	}
	return nil
}

// allMembers lists the members of a class, each ancestor's in turn, overridden ones included.
func (r *Resolver) allMembers(c *class) []*symbol {
	var all []*symbol
	for _, ancestor := range r.linearization(c) {
		all = append(all, r.declarations(ancestor).symbols...)
	}
	return all
}

// unimplemented returns the abstract members that are left in a class.
func (r *Resolver) unimplemented(c *class) []*symbol {
	return filter(r.allMembers(c), func(sym *symbol) bool {
		return !sym.owner.native && sym.isAbstract() && !strings.HasSuffix(sym.name, setterSuffix) &&
			slices.Contains(r.members(c, sym.name, terms), sym)
	})
}

// implicitMembers returns the implicit values, conversions and extension methods of a class.
func (r *Resolver) implicitMembers(c *class) *shelf {
	if c.implicits == nil {
		c.implicits = &shelf{}
		for _, sym := range r.allMembers(c) {
			if sym.isImplicit() && (sym.owner == c || slices.Contains(r.members(c, sym.name, sym.kind.namespace()), sym)) {
				c.implicits.symbols = append(c.implicits.symbols, sym)
			}
		}
	}
	return c.implicits
}
