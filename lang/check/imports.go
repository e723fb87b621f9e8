package check

import (
	"slices"
	"strings"

	"zrepl/lang/check/advice"
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// importClause is an import or an export.
type importClause struct {
	scope        *scope // in which the path is looked up
	path         []string
	selectors    []*ast.Selector
	wildcard     bool
	isPredefined bool // nobody wrote it
	isShortForm  bool // one of those that make ZIO's names work with no import

	from       typed.Expr // see importedFrom
	resolving  progress
	isSearched bool // see exported
}

func newClause(node *ast.Import, s *scope) *importClause {
	clause := &importClause{scope: s, selectors: node.Selectors, path: slice.Map(node.Path, func(id *ast.Ident) string { return id.Name })}
	clause.wildcard = slices.ContainsFunc(node.Selectors, func(selector *ast.Selector) bool { return selector.Wildcard })
	return clause
}

// importing returns s with the names of a clause added.
func (s *scope) importing(clause *importClause) *scope {
	inner := s.derive()
	inner.imports = clause
	return inner
}

// importingAll returns s with a wildcard import of a library path added.
func (c *Checker) importingAll(s *scope, path string, isShortForm bool) *scope {
	return s.importing(&importClause{scope: c.rootScope, path: strings.Split(path, "."), wildcard: true, isPredefined: true, isShortForm: isShortForm})
}

// selector returns the selector that brings in a name.
func (clause *importClause) selector(name string) *ast.Selector {
	for _, selector := range clause.selectors {
		if selector.Rename != nil && selector.Rename.Name == name || selector.Rename == nil && selects(selector, name) {
			return selector
		}
	}
	return nil
}

func selects(selector *ast.Selector, name string) bool {
	return selector.Name != nil && selector.Name.Name == name
}

// original returns the member that the clause brings in under a name.
func (clause *importClause) original(name string) (string, bool) {
	if selector := clause.selector(name); selector != nil {
		return selector.Name.Name, true
	}
	return name, clause.wildcard && !slices.ContainsFunc(clause.selectors, func(s *ast.Selector) bool { return selects(s, name) })
}

// brings reports whether the clause brings in a member under any name.
func (clause *importClause) brings(member string) bool {
	if at := slices.IndexFunc(clause.selectors, func(s *ast.Selector) bool { return selects(s, member) }); at >= 0 {
		return clause.selectors[at].Rename == nil || clause.selectors[at].Rename.Name != "_"
	}
	return clause.wildcard
}

// importedFrom returns what a clause imports from, or nil if its path means nothing.
func (c *Checker) importedFrom(clause *importClause) typed.Expr {
	if clause.resolving == pending && len(clause.path) > 0 {
		clause.resolving = started
		clause.from = c.path(clause.scope, clause.path)
		clause.resolving = finished
	}
	return clause.from
}

// imported looks for a name among those that a clause brings in.
func (c *Checker) imported(clause *importClause, from *scope, key nameKey) reference {
	original, ok := clause.original(key.name)
	switch {
	case !ok:
		return reference{}
	case len(clause.path) == 0:
		return c.lookup(clause.scope, original, key.space)
	case c.importedFrom(clause) == nil:
		return reference{}
	}
	ref := c.memberOf(clause.from, from, original, key.space)
	if ref.found() && c.Any != nil && ref.symbols[0].Owner == c.Any.Sym {
		return reference{}
	}
	ref.via = clause
	return ref
}

// libraryExport returns what an export in the library stands for.
func (c *Checker) libraryExport(export *types.Symbol, space types.Namespace) reference {
	def := definitionOf(export)
	if def.checking == started {
		return reference{}
	}
	def.checking = started
	defer func() { def.checking = pending }()
	path := strings.Split(def.entry.Target, ".")
	if ref := c.lookupPath(c.rootScope, path, space); ref.found() {
		return ref
	}
	return c.lookupPath(c.scopeOf(export), path, space)
}

// exported looks for a name among those that the export clauses of a receiver's classes bring in.
func (c *Checker) exported(receiver typed.Expr, from *scope, key nameKey) reference {
	if !c.top.hasExports || c.ClassOf(receiver.Type()) == nil {
		return reference{}
	}
	for _, ancestor := range c.ClassOf(receiver.Type()).Linearization() {
		for _, clause := range definitionOf(ancestor).exports {
			if clause.isSearched { // Two objects may export each other.
				continue
			}
			clause.isSearched = true
			ref := c.imported(clause, from, key)
			if clause.isSearched = false; ref.found() {
				return reference{symbols: ref.symbols, receiver: c.rerooted(ref.receiver, ancestor, receiver)}
			}
		}
	}
	return reference{}
}

// rerooted returns a path that starts at `class.this` as one that starts at another instance.
func (c *Checker) rerooted(path typed.Expr, class *types.Symbol, instance typed.Expr) typed.Expr {
	switch path := path.(type) {
	case *typed.This:
		if path.Class == class {
			return instance
		}
	case *typed.Ref:
		moved := *path
		moved.Receiver, moved.Typ = c.rerooted(path.Receiver, class, instance), c.SeenFrom(path.Typ, instance.Type(), class)
		return &moved
	}
	return path
}

// checkImport warns of an import that zrepl's library lacks. That is no error until one of its names is used, since
// programs often import more than they need.
func (c *Checker) checkImport(node *ast.Import, clause *importClause) {
	path, s := strings.Join(clause.path, "."), clause.scope
	if importsDependency(node) {
		c.checkDependencies(node.Span)
		return
	}
	if len(clause.path) == 0 || advice.OnlyForCompiler(path) || s.library {
		return
	}
	from := c.importedFrom(clause)
	if from == nil {
		s.warn(lacking(node.Span, "zrepl has no package or object `%s`", path))
		return
	}
	for _, selector := range node.Selectors {
		name := selector.Name
		if name == nil || advice.OnlyForCompiler(path+"."+name.Name) || c.ClassOf(from.Type()) == nil ||
			c.memberOf(from, s, name.Name, types.Terms).found() || c.memberOf(from, s, name.Name, types.Types).found() {
			continue
		}
		if problem := c.noMember(from, name.Name, name.Span, s); !c.ClassOf(from.Type()).Has(types.Library) {
			s.report(problem)
		} else if selector.Rename == nil || selector.Rename.Name != "_" {
			s.warn(problem)
		}
	}
}
