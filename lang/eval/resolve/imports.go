package resolve

import (
	"slices"
	"strings"

	"zrepl/lang/check/advice"
	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

const rootName = "_root_"

// importClause is an import or an export.
type importClause struct {
	scope      *scope // in which the path is looked up
	path       []string
	selectors  []*ast.Selector
	wildcard   bool
	lastResort bool // one of those that make ZIO's names work with no import

	from      holder
	resolving progress
	found     bool
	getter    *ir.Function // of an export from a value: takes the exporting instance to that value
}

func newClause(node *ast.Import, s *scope) *importClause {
	clause := &importClause{scope: s, selectors: node.Selectors, path: mapped(node.Path, func(id *ast.Ident) string { return id.Name })}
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
func (r *Resolver) importingAll(s *scope, path string, lastResort bool) *scope {
	return s.importing(&importClause{scope: r.rootScope, path: strings.Split(path, "."), wildcard: true, lastResort: lastResort})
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

// importedFrom returns what a clause imports from, and false if its path means nothing.
func (r *Resolver) importedFrom(clause *importClause) (holder, bool) {
	if clause.resolving == pending && len(clause.path) > 0 {
		clause.resolving = started
		clause.from, clause.found = r.pathHolder(clause.scope, clause.path)
		clause.resolving = finished
	}
	return clause.from, clause.found
}

// imported looks for a name among those that a clause brings in.
func (r *Resolver) imported(clause *importClause, from *scope, name string, space namespace) reference {
	original, ok := clause.original(name)
	if !ok {
		return reference{}
	}
	if len(clause.path) == 0 {
		return r.lookup(clause.scope, original, space)
	}
	h, _ := r.importedFrom(clause)
	ref := r.memberOf(h, from, original, space)
	if ref.found() && ref.symbols[0].owner == r.known.any {
		return reference{}
	}
	ref.via = clause
	return ref
}

// followExport replaces a reference to an export by one to what is exported.
func (r *Resolver) followExport(ref reference, from *scope, space namespace) reference {
	if ref.found() && !from.library && (ref.symbols[0].class != nil || ref.symbols[0].in(types)) {
		r.noteReached(ref.symbols[0])
	}
	if !ref.found() || ref.symbols[0].kind != exportSymbol {
		return ref
	}
	sym := ref.symbols[0]
	if sym.entry != nil {
		return r.libraryExport(sym, space)
	}
	target := r.imported(sym.export, from, sym.name, space)
	if target.holder.expr != nil && !target.holder.path && sym.owner != nil {
		target.holder.expr = callOn(r.exportGetter(sym), sym, ref.holder.expr)
	}
	return target
}

func (r *Resolver) libraryExport(sym *symbol, space namespace) reference {
	if sym.lowering == started {
		return reference{}
	}
	sym.lowering = started
	defer func() { sym.lowering = pending }()
	path := strings.Split(sym.entry.Target, ".")
	if ref := r.lookupPath(r.rootScope, path, space); ref.found() {
		return ref
	}
	return r.lookupPath(r.scopeOf(sym), path, space)
}

func (r *Resolver) exportGetter(sym *symbol) *ir.Function {
	if sym.export.getter == nil {
		sym.export.getter = r.newFunction(sym, sym.path(), nil).SetBody(sym.export.from.expr)
	}
	return sym.export.getter
}

// exported returns a symbol for a name that the export clauses of c bring in.
func (r *Resolver) exported(c *class, name string, space namespace) []*symbol {
	for _, clause := range c.exports {
		if r.imported(clause, clause.scope, name, space).found() {
			return []*symbol{clause.exportedAs(name, c)}
		}
	}
	return nil
}

func (clause *importClause) exportedAs(name string, owner *class) *symbol {
	return &symbol{name: name, kind: exportSymbol, scope: clause.scope, owner: owner, static: clause.scope.static, export: clause}
}

// checkImport warns of an import that brings in nothing. It is no error until one of its names is used, since
// programs often import more than they need.
func (r *Resolver) checkImport(node *ast.Import, clause *importClause) {
	path := strings.Join(clause.path, ".")
	if len(clause.path) == 0 || advice.OnlyForCompiler(path) {
		return
	}
	h, found := r.importedFrom(clause)
	if !found {
		r.warn(clause.scope, source.Errorf(node.Span, "zrepl has no package or object `%s`", path))
		return
	}
	if node.Export && h.expr != nil && !h.path && clause.scope.enclosing != nil {
		r.exportGetter(clause.exportedAs(path, clause.scope.enclosing))
	}
	for _, selector := range node.Selectors {
		if name := selector.Name; name != nil && h.class != nil && !advice.OnlyForCompiler(path+"."+name.Name) &&
			!r.memberOf(h, clause.scope, name.Name, terms).found() && !r.memberOf(h, clause.scope, name.Name, types).found() {
			r.warn(clause.scope, r.noMember(h.class, name.Name, name.Span, clause.scope))
		}
	}
}

// missingImport returns the path of the nearest wildcard import that means nothing, or "".
func (r *Resolver) missingImport(s *scope) string {
	for ; s != nil; s = s.parent {
		if clause := s.imports; clause != nil && clause.wildcard {
			path := strings.Join(clause.path, ".")
			if _, found := r.importedFrom(clause); !found && !advice.OnlyForCompiler(path) {
				return path
			}
		}
	}
	return ""
}

// untypedImport returns the nearest import from a value of unknown class that may bring in a name.
func (r *Resolver) untypedImport(s *scope, name string) (h holder, original string, ok bool) {
	for ; s != nil; s = s.outerImport() {
		if s.imports == nil {
			continue
		}
		if original, ok = s.imports.original(name); ok {
			if h, ok = r.importedFrom(s.imports); ok && h.class == nil {
				return h, original, true
			}
		}
	}
	return holder{}, "", false
}
