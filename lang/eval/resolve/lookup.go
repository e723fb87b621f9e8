package resolve

import "zrepl/lang/eval/ir"

// holder is what a name is selected from. It is zero for a local or top-level name.
type holder struct {
	typed        // the instance; a package has none
	class *class // in which members are looked up; nil if it is unknown
	exact bool   // no subclass can override what is found in class
	this  bool   // the name is used within the class
	path  bool   // it is the name of a static object
}

// reference is the meaning of a name: several symbols if it is overloaded, and none if it is unknown.
type reference struct {
	symbols []*symbol
	holder  holder
	via     *importClause
}

func (ref reference) found() bool { return len(ref.symbols) > 0 }

// lookup finds the nearest meaning of a name.
func (r *Resolver) lookup(s *scope, name string, space namespace) reference {
	for at := s; at != nil; at = r.towardName(at.parent, name) {
		if at.imports == nil {
			if ref := r.lookupIn(at, s, name, space); ref.found() {
				return r.followExport(ref, s, space)
			}
		} else if ref := r.imported(at.imports, s, name, space); ref.found() && !r.outranked(at, s, name, space) {
			return r.followExport(ref, s, space)
		}
	}
	return reference{}
}

// lookupIn looks for a name among those that one scope adds, on behalf of the scope from.
func (r *Resolver) lookupIn(at, from *scope, name string, space namespace) reference {
	switch {
	case at.names != nil:
		return reference{symbols: at.names.lookup(name, space)}
	case at.top:
		return reference{symbols: r.top.lookup(key{name, space}, from)}
	case at.class != nil:
		for _, c := range r.selfClasses(at.class) {
			if symbols := r.visibleMembers(c, from, name, space); symbols != nil {
				return reference{symbols: symbols, holder: r.thisOf(at.class)}
			}
		}
	}
	return reference{}
}

// outranked reports whether a definition that stands beside the import at wins over it, or, over a wildcard,
// an earlier import of that very name.
func (r *Resolver) outranked(at, from *scope, name string, space namespace) bool {
	home := at.home()
	for earlier := at; earlier.height > home.height && at.imports.selector(name) == nil; earlier = r.towardName(earlier.parent, name) {
		if clause := earlier.imports; clause != nil && clause.selector(name) != nil && r.imported(clause, from, name, space).found() {
			return true
		}
	}
	if home.top {
		return r.top.outranks(key{name, space}, from, at)
	}
	if at.imports.selector(name) != nil {
		return false
	}
	if home.class != nil {
		return r.declarations(home.class).lookup(name, space) != nil
	}
	return home.names.lookup(name, space) != nil
}

// memberOf looks a name up in a holder.
func (r *Resolver) memberOf(h holder, from *scope, name string, space namespace) reference {
	if h.class == nil {
		return reference{}
	}
	return r.followExport(reference{symbols: r.visibleMembers(h.class, from, name, space), holder: h}, from, space)
}

// lookupPath finds the meaning of a dotted name, of which all but the last part are terms.
func (r *Resolver) lookupPath(s *scope, path []string, space namespace) reference {
	last := len(path) - 1
	if last == 0 {
		return r.lookup(s, path[0], space)
	}
	h, ok := r.pathHolder(s, path[:last])
	if !ok {
		return reference{}
	}
	return r.memberOf(h, s, path[last], space)
}

// pathHolder returns the package, object or value that a path names.
func (r *Resolver) pathHolder(s *scope, path []string) (holder, bool) {
	switch name := path[len(path)-1]; name {
	case rootName:
		return r.thisOf(r.root), true
	case "this", "super":
		qualifier := ""
		if len(path) > 1 {
			qualifier = path[0]
		}
		if c := enclosingClass(s, qualifier); c != nil {
			return r.thisOf(c), true
		}
		return holder{}, false
	}
	ref := r.lookupPath(s, path, terms)
	if !ref.found() {
		return holder{}, false
	}
	return r.holderOf(ref, call{scope: s, name: ref.symbols[0].name}), true
}

// holderOf returns what a reference names, for selecting from it.
func (r *Resolver) holderOf(ref reference, c call) holder {
	sym := ref.symbols[0]
	switch {
	case sym.kind == packageSymbol, sym.kind == objectSymbol && sym.static:
		return r.thisOf(sym.class)
	case sym.kind == objectSymbol:
		return holder{typed: r.use(ref, c), class: sym.class, exact: true}
	}
	return r.valueHolder(r.use(ref, c))
}

func (r *Resolver) valueHolder(value typed) holder {
	return holder{typed: value, class: r.classOf(value.typ)}
}

// thisOf returns the holder that stands for a template or package within it.
func (r *Resolver) thisOf(c *class) holder {
	switch {
	case c.isPackage():
		return holder{class: c, exact: true}
	case c.isStaticObject():
		return holder{typed: typed{r.staticObject(c), c.plain}, class: c, exact: true, this: true, path: true}
	}
	return holder{typed: typed{&ir.Local{Var: c.self}, r.thisType(c)}, class: c, exact: c.isFinal(), this: true}
}

// enclosingClass returns the template that `name.this` means; an empty name stands for the nearest.
func enclosingClass(s *scope, name string) *class {
	for ; s != nil; s = s.parent {
		if c := s.class; c != nil && !c.isPackage() && (name == "" || name == c.SimpleName) {
			return c
		}
	}
	return nil
}
