package check

import (
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// scope is one link in the chain that a name is looked up in. It adds one source of names to its parent.
type scope struct {
	parent  *scope
	names   *types.Table  // a block, parameters or a pattern's variables
	class   *types.Symbol // a template or a package
	imports *importClause
	top     bool // the top level of the user's files
	context

	depth          int
	found          map[nameKey]reference // see lookup
	homeAbove      *scope                // see home
	implicitsAbove *scope                // see outerImplicits
}

// context is what a scope inherits from its parent.
type context struct {
	library   bool
	static    bool // what is defined here needs no instance and sees no local variable
	position  int  // of the top-level statement, counted through all units
	unit      int  // the position at which the unit starts
	problems  *problems
	enclosing *types.Symbol // the nearest template or package
	deferred  *types.Symbol // the nearest def, lazy val or class, whose code runs later than the code around it
	defining  *types.Symbol // the nearest val, which is no candidate for the implicits of its own definition
	method    *types.Symbol // the def that a return would end
	extension *types.Symbol // the enclosing extension method

	// See Checker.confine.
	confined   bool
	confinedTo *types.Symbol
}

// nameKey is a name in a namespace.
type nameKey struct {
	name  string
	space types.Namespace
}

// derive returns a scope that adds no names, so that its context can be changed.
func (s *scope) derive() *scope { return &scope{parent: s, context: s.context, depth: s.depth + 1} }

// nest returns a scope for local names.
func (s *scope) nest() *scope {
	inner := s.derive()
	inner.names, inner.static = &types.Table{}, false
	return inner
}

// within returns the scope of the members of a template or package.
func (s *scope) within(class *types.Symbol) *scope {
	inner := s.derive()
	inner.class, inner.enclosing, inner.static = class, class, class.IsModule() && class.Has(types.Static)
	inner.deferred, inner.method, inner.defining = class, nil, nil
	return inner
}

// home returns the scope that holds what is defined in s.
func (s *scope) home() *scope {
	if s.names != nil || s.class != nil || s.top {
		return s
	}
	if s.homeAbove == nil {
		s.homeAbove = s.parent.home()
	}
	return s.homeAbove
}

// local adds a value to a scope that nest made.
func (s *scope) local(name *ast.Ident, t types.Type) *types.Symbol {
	sym := s.temporary(name.Name, name.Span, t)
	if sym.Name != "_" {
		s.names.Add(sym)
	}
	return sym
}

// temporary returns a local value that no name refers to.
func (s *scope) temporary(name string, at source.Span, t types.Type) *types.Symbol {
	return (&types.Symbol{Name: name, Span: at, Flags: s.origin()}).SetType(t)
}

func (s *scope) origin() types.Flags {
	if s.library {
		return types.Library
	}
	return 0
}

// enclosingClass returns the template that `name.this` means; an empty name stands for the nearest.
func (s *scope) enclosingClass(name string) *types.Symbol {
	for class := s.enclosing; class != nil; class = class.Enclosing {
		if class.Kind != types.Package && (name == "" || name == class.Name) {
			return class
		}
	}
	return nil
}

// isInside reports whether s is in the body of a template, at any depth.
func (s *scope) isInside(class *types.Symbol) bool {
	for at := s.enclosing; at != nil; at = at.Enclosing {
		if at == class {
			return true
		}
	}
	return false
}

// outermostClass returns the template around s that no other encloses, or else its package, which may be nil.
func (s *scope) outermostClass() *types.Symbol {
	class := s.enclosing
	for class != nil && class.Enclosing != nil && class.Enclosing.Kind != types.Package {
		class = class.Enclosing
	}
	return class
}

// seesThrough reports whether the code being checked is where an opaque alias is defined.
func (c *Checker) seesThrough(alias *types.Symbol) bool {
	s := c.current
	switch {
	case s == nil || s.library:
		return false
	case alias.Owner != nil && alias.Owner.Kind != types.Package:
		return s.isInside(alias.Owner)
	}
	// At the top level that is the vals and defs beside it, and its companion.
	class := s.outermostClass()
	return class == nil || class.Kind == types.Package || class.Has(types.Anonymous) || class.Name == alias.Name
}
