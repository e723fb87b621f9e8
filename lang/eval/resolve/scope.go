package resolve

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
)

// scope is one link in the chain that a name is looked up in. It adds one source of names to its parent.
type scope struct {
	parent  *scope
	names   *table        // a block, parameters or a pattern's variables
	class   *class        // a template or a package
	imports *importClause // an import
	top     bool          // the top level of the user's files
	context

	height         int         // counts the scopes around it
	stretch        *stretch    // see Resolver.skipStretches
	captures       []candidate // see localImplicits
	capturesListed bool
	homeAbove      *scope // see home
	importAbove    *scope // see outerImport
}

// context is what a scope inherits from its parent.
type context struct {
	library   bool
	static    bool      // what is defined here needs no instance and sees no local variable
	position  int       // of the top-level statement, counted through all units
	unit      int       // the position at which the unit starts
	within    string    // the enclosing definition, as a stack frame names it
	inside    *class    // a static object that is sure to have begun its initialisation
	file      *fileVals // a file whose vals are sure to have begun theirs
	enclosing *class    // the nearest template or package
	deferred  *symbol   // the nearest def, lazy val or class, whose code runs later than the code around it
	defining  *symbol   // the nearest val, which is no candidate for the implicits of its own definition
	method    *returns  // of the enclosing def
	extending *symbol   // the receiver of the enclosing extension method
}

// nest returns a scope for local names.
func (s *scope) nest() *scope {
	inner := s.derive()
	inner.names, inner.static = &table{}, false
	return inner
}

// derive returns a scope that adds no names, so that its context can be changed.
func (s *scope) derive() *scope { return &scope{parent: s, context: s.context, height: s.height + 1} }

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

// outerImport returns the nearest import around s. It is remembered, since a long `for` nests thousands of scopes.
func (s *scope) outerImport() *scope {
	if s.importAbove == nil && s.parent != nil {
		if s.importAbove = s.parent; s.parent.imports == nil {
			s.importAbove = s.parent.outerImport()
		}
	}
	return s.importAbove
}

// local adds a value to a scope that nest made.
func (s *scope) local(name *ast.Ident, t *typ) *symbol {
	sym := &symbol{name: name.Name, span: name.Span, scope: s, typ: t, typing: finished, variable: &ir.Var{Name: name.Name}}
	if sym.name != "_" {
		s.names.add(sym)
	}
	return sym
}
