package resolve

import (
	"errors"
	"slices"
	"strings"

	"zrepl/lang/check/index"
	"zrepl/lang/check/parsed"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// subpackage returns a package within outer, which it makes if need be.
func (r *Resolver) subpackage(outer *class, name string) *class {
	for _, sym := range r.declarations(outer).lookup(name, terms) {
		if sym.kind == packageSymbol {
			return sym.class
		}
	}
	sym := &symbol{name: name, kind: packageSymbol, scope: r.rootScope, owner: outer, static: true}
	outer.declared.add(sym)
	return r.newClass(sym, ast.PackageObject, outer)
}

func (r *Resolver) declareLibraryPackage(pkg *class) {
	prefix := pkg.path + "."
	for _, path := range r.library.Packages() {
		if rest, ok := strings.CutPrefix(path, prefix); ok || pkg == r.root {
			name, _, _ := strings.Cut(rest, ".")
			r.subpackage(pkg, name).library = true
		}
	}
	r.declareEntries(pkg, r.library.Entries(pkg.path))
}

func (r *Resolver) declareLibraryClass(c *class) {
	c.body = c.bodyScope(r.header(c))
	r.declareParameters(c)
	r.declareEntries(c, slices.Concat(mapped(c.entries, (*index.Entry).Members)...))
}

// declareEntries gives owner a symbol for each entry, without parsing any.
func (r *Resolver) declareEntries(owner *class, entries []*index.Entry) {
	static := owner.isModule() && owner.symbol.static
	symbols := make([]symbol, len(entries))
	owner.declared.symbols = slices.Grow(owner.declared.symbols, len(entries))
	for i, entry := range entries {
		sym := &symbols[i]
		*sym = symbol{name: entry.Name, span: entry.Span(), owner: owner, entry: entry, static: static, flags: entryFlags(entry)}
		sym.kind, sym.isExtension = entryKind(entry, owner), entry.Kind == index.Extension
		switch {
		case entry.IsTemplate():
			r.openClass(sym)
		case entry.Name == "this":
			sym.kind = constructorSymbol
			owner.constructors = append(owner.constructors, sym)
		default:
			owner.declared.add(sym)
			owner.initialises = owner.initialises || sym.isStrict() && !sym.isAbstract()
		}
	}
}

func entryKind(entry *index.Entry, owner *class) symbolKind {
	switch entry.Kind {
	case index.Class, index.Trait:
		return classSymbol
	case index.Object:
		return objectSymbol
	case index.Type:
		return aliasSymbol
	case index.Export:
		return exportSymbol
	case index.Var:
		return varSymbol
	case index.Val:
		if owner.native && !owner.isModule() {
			return methodSymbol // a Go value has no fields
		}
		if owner.isModule() || entry.Has(index.Lazy) {
			return lazySymbol
		}
		return valSymbol
	}
	return methodSymbol
}

func entryFlags(entry *index.Entry) (flags ast.Flags) {
	for _, pair := range [...]struct {
		modifier index.Modifiers
		flag     ast.Flags
	}{
		{index.Abstract, ast.Abstract}, {index.Case, ast.CaseFlag}, {index.Final, ast.Final},
		{index.Implicit, ast.Implicit}, {index.Private, ast.Private},
	} {
		if entry.Has(pair.modifier) {
			flags |= pair.flag
		}
	}
	return flags
}

// openClass adds the entry of sym to the class or object of that name, which it makes the first time.
func (r *Resolver) openClass(sym *symbol) {
	owner, entry := sym.owner, sym.entry
	c := libraryClassIn(owner, sym.name, sym.kind)
	if c == nil {
		c = r.newLibraryClass(sym)
	}
	c.entries, c.synthetic = append(c.entries, entry), false
	c.symbol.flags |= sym.flags
	c.IsCase, c.native = c.symbol.has(ast.CaseFlag), c.native || entry.Has(index.Native)
	if entry.Kind == index.Trait {
		c.kind = ast.Trait
	}
	if c.IsCase && !c.IsObject && c.companion == nil {
		companion := *sym
		companion.kind, companion.flags = objectSymbol, sym.flags&ast.Private
		r.newLibraryClass(&companion).synthetic = true
	}
}

func (r *Resolver) newLibraryClass(sym *symbol) *class {
	kind, otherKind := ast.Class, objectSymbol
	if sym.kind == objectSymbol {
		kind, otherKind = ast.Object, classSymbol
	}
	c := r.newClass(sym, kind, sym.owner)
	c.library, c.entries, c.scalar = true, []*index.Entry{}, scalarKind(c.Name)
	if companion := libraryClassIn(sym.owner, sym.name, otherKind); companion != nil {
		c.companion, companion.companion = companion, c
	}
	sym.owner.declared.add(sym)
	return c
}

func libraryClassIn(owner *class, name string, kind symbolKind) *class {
	for _, sym := range owner.declared.lookup(name, kind.namespace()) {
		if sym.kind == kind {
			return sym.class
		}
	}
	return nil
}

// readHeader parses the header of a library class and returns the scope around it. Of a class that is opened
// several times, the header that gives the parents and parameters is the longest.
func (r *Resolver) readHeader(c *class) *scope {
	c.def = &ast.ClassDef{Name: &ast.Ident{Name: c.SimpleName}, Template: &ast.Template{}}
	if len(c.entries) == 0 {
		return r.scopeOf(c.symbol)
	}
	afterName := func(entry *index.Entry) string {
		_, rest, _ := strings.Cut(entry.Header().Text(), " "+entry.Name)
		return rest
	}
	fullest := slices.MaxFunc(c.entries, func(a, b *index.Entry) int { return len(afterName(a)) - len(afterName(b)) })
	if afterName(fullest) != "" {
		if def, ok := r.parseOne(fullest.Header()).(*ast.ClassDef); ok {
			c.def = def
		}
	}
	return r.entryScope(c.symbol.owner, fullest)
}

// scopeOf returns the scope in which a symbol is written.
func (r *Resolver) scopeOf(sym *symbol) *scope {
	if sym.scope == nil {
		sym.scope = r.entryScope(sym.owner, sym.entry)
	}
	return sym.scope
}

// entryScope returns the scope around an entry of owner: its templates, then the imports of its own file.
func (r *Resolver) entryScope(owner *class, entry *index.Entry) *scope {
	if entry.Owner == nil {
		return r.fileScope(owner, entry.File)
	}
	s := r.bodies[entry.Owner]
	if s == nil {
		header := r.entryScope(owner.symbol.owner, entry.Owner).nest()
		if !owner.isModule() {
			header.names = r.header(owner).names
		}
		s = owner.bodyScope(header)
		r.bodies[entry.Owner] = s
	}
	return s
}

func (r *Resolver) fileScope(pkg *class, file *index.File) *scope {
	s := r.files[file]
	if s == nil {
		s = pkg.bodyScope(r.libraryScope)
		for _, stmt := range r.parse(file.Imports) {
			if node, ok := stmt.(*ast.Import); ok {
				s = s.importing(newClause(node, s))
			}
		}
		r.files[file] = s
	}
	return s
}

// syntax returns the definition of a symbol, which for the library it parses on first use.
func (r *Resolver) syntax(sym *symbol) ast.Node {
	if sym.node != nil || sym.entry == nil {
		return sym.node
	}
	name := &ast.Ident{Loc: ast.Loc{Span: sym.span}, Name: sym.name}
	switch node := r.parseOne(sym.span).(type) {
	case *ast.Extension:
		sym.extension, sym.node = node, node.Methods[0]
	case *ast.ValDef:
		if sym.node = node; sym.kind == methodSymbol {
			sym.node = &ast.DefDef{Name: name, Result: node.Type, Body: node.Value}
		}
	case nil:
		sym.node = &ast.DefDef{Name: name}
	default:
		sym.node = node
	}
	return sym.node
}

func (r *Resolver) parseOne(span source.Span) ast.Stmt {
	if stmts := r.parse(span); len(stmts) > 0 {
		return stmts[0]
	}
	return nil
}

func (r *Resolver) parse(span source.Span) []ast.Stmt {
	if span.Start == span.End {
		return nil
	}
	if stmts, isParsed := r.cache.trees[span]; isParsed {
		return stmts
	}
	stmts, err := parsed.Statements(span)
	if problem, refused := errors.AsType[*source.Diagnostic](err); refused {
		r.report(problem)
		return nil
	}
	r.cache.trees[span] = stmts
	return stmts
}

// nativeKey returns the name under which Go implements a member. See vm.Natives.
func nativeKey(sym *symbol) string {
	renamed := sym.entry != nil && sym.entry.NativeKey != ""
	switch {
	case sym.kind == constructorSymbol && renamed:
		return sym.owner.path + "." + sym.entry.NativeKey
	case sym.kind == constructorSymbol:
		return sym.owner.path + ".new"
	case renamed:
		return strings.TrimSuffix(sym.path(), sym.name) + sym.entry.NativeKey
	}
	return sym.path()
}

func isNative(body ast.Expr) bool { return isName(body, "native") }
