package check

import (
	"errors"
	"slices"
	"strings"

	"zrepl/lang/check/index"
	"zrepl/lang/check/parsed"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// subpackage returns a package within outer, which it makes if need be.
func (c *Checker) subpackage(outer *types.Symbol, name string) *types.Symbol {
	for _, sym := range outer.Declared().Lookup(name, types.Terms) {
		if sym.Kind == types.Package {
			return sym
		}
	}
	pkg := c.newTemplate(&types.Symbol{Name: name, Kind: types.Package, Flags: types.Static, Owner: outer}, &definition{scope: c.rootScope}, outer)
	outer.Declare(pkg)
	return pkg
}

func (c *Checker) enterLibraryPackage(pkg *types.Symbol) {
	own := pkg.Path()
	for _, path := range c.library.Packages() {
		if rest, ok := strings.CutPrefix(path, own+"."); ok || pkg == c.root {
			name, _, _ := strings.Cut(rest, ".")
			c.subpackage(pkg, name).Flags |= types.Library
		}
	}
	c.declareEntries(pkg, c.library.Entries(own))
}

// declareEntries gives owner a symbol for each entry, without parsing any.
func (c *Checker) declareEntries(owner *types.Symbol, entries []*index.Entry) {
	flags := types.Library
	if owner.IsModule() && owner.Has(types.Static) {
		flags |= types.Static
	}
	symbols, definitions := make([]types.Symbol, len(entries)), make([]definition, len(entries))
	for i, entry := range entries {
		sym, def := &symbols[i], &definitions[i]
		def.entry = entry
		*sym = types.Symbol{Name: entry.Name, Kind: entryKind(entry, owner), Flags: flags | entryFlags(entry), Span: entry.Span(), Owner: owner, Completer: c, Definition: def}
		if entry.IsTemplate() {
			c.openClass(sym)
			continue
		}
		owner.Declare(sym)
		if sym.IsStrict() && !sym.Has(types.Abstract) {
			definitionOf(owner).runsCode = true
		}
	}
}

func entryKind(entry *index.Entry, owner *types.Symbol) types.Kind {
	switch entry.Kind {
	case index.Class, index.Trait:
		return types.Class
	case index.Object:
		return types.Object
	case index.Type:
		if strings.Contains(entry.Span().Text(), " = ") {
			return types.Alias
		}
		return types.AbstractType
	case index.Export:
		return types.Export
	case index.Var:
		return types.Variable
	case index.Val:
		if owner.Has(types.Native) && !owner.IsModule() {
			return types.Method // a Go value has no fields
		}
		if owner.IsModule() || entry.Has(index.Lazy) {
			return types.LazyVal
		}
		return types.Val
	}
	if entry.Name == "this" {
		return types.Constructor
	}
	return types.Method
}

func entryFlags(entry *index.Entry) (flags types.Flags) {
	for _, pair := range [...]struct {
		modifier index.Modifiers
		flag     types.Flags
	}{
		{index.Abstract, types.Abstract}, {index.Case, types.Case}, {index.Final, types.Final}, {index.Implicit, types.Implicit},
		{index.Lazy, types.Lazy}, {index.Private, types.Private}, {index.Sealed, types.Sealed},
		{index.Transparent, types.Transparent}, {index.Erased, types.Erased}, {index.Confined, types.Confined},
		{index.NoInline, types.NoInline},
	} {
		if entry.Has(pair.modifier) {
			flags |= pair.flag
		}
	}
	text := entry.Span().Text()
	if strings.HasPrefix(strings.TrimPrefix(text, "@native "), "private[") {
		flags |= types.Qualified
	}
	switch entry.Kind {
	case index.Class, index.Object, index.Trait:
		if entry.Has(index.Native) {
			flags |= types.Native
		}
		if entry.Kind == index.Trait {
			flags |= types.Trait | types.Abstract
		}
	case index.Extension:
		flags |= types.Extension
		fallthrough
	case index.Def, index.Val, index.Var:
		if header, ok := strings.CutSuffix(text, " native"); ok && strings.HasSuffix(strings.TrimRight(header, " \n"), " =") {
			flags |= types.Native
		} else if entry.Owner != nil && entry.Owner.Kind != index.Object && !entry.HasBody() {
			flags |= types.Abstract
		}
	}
	return flags
}

// builtInFlags returns what the language's rules know of a library class by its name.
func builtInFlags(class *types.Symbol) types.Flags {
	if class.Kind != types.Class || class.Owner.Name != "scala" && class.Owner.Name != "io" {
		return 0
	}
	family := strings.TrimRight(class.Name, "0123456789")
	switch hasArity := family != class.Name; {
	case hasArity && family == "Function":
		return types.FunctionClass
	case hasArity && family == "ContextFunction":
		return types.FunctionClass | types.ContextClass
	case hasArity && family == "Tuple":
		return types.TupleClass
	}
	switch class.Name {
	case "Unit", "Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double":
		return types.Primitive
	case "Product", "Equals", "Serializable":
		return types.Fallback | types.Transparent
	}
	return 0
}

// openClass adds the entry of sym to the class or object of that name, which it makes the first time.
func (c *Checker) openClass(sym *types.Symbol) {
	class := libraryClassIn(sym.Owner, sym.Name, sym.Kind)
	if class == nil {
		class = c.newLibraryClass(sym)
	}
	def := definitionOf(class)
	def.entries = append(def.entries, definitionOf(sym).entry)
	class.Flags = class.Flags&^types.Synthetic | sym.Flags
	switch {
	case class.Kind != types.Class:
	case class.Has(types.Case) && class.Companion == nil:
		flags := sym.Flags&(types.Private|types.Static|types.Library) | types.Synthetic
		c.newLibraryClass(&types.Symbol{Name: sym.Name, Kind: types.Object, Flags: flags, Span: sym.Span, Owner: sym.Owner, Definition: &definition{entry: def.entry}})
	case sym.Has(types.Implicit):
		sym.Owner.Declare(c.implicitConversion(class))
	}
}

func (c *Checker) newLibraryClass(sym *types.Symbol) *types.Symbol {
	otherKind := types.Object
	if sym.Kind == types.Object {
		otherKind = types.Class
	}
	c.newTemplate(sym, definitionOf(sym), sym.Owner).Flags |= builtInFlags(sym)
	if companion := libraryClassIn(sym.Owner, sym.Name, otherKind); companion != nil {
		sym.Companion, companion.Companion = companion, sym
	}
	sym.Owner.Declare(sym)
	return sym
}

func libraryClassIn(owner *types.Symbol, name string, kind types.Kind) *types.Symbol {
	for _, sym := range owner.Declared().Lookup(name, kind == types.Class) {
		if sym.Kind == kind {
			return sym
		}
	}
	return nil
}

// readHeader parses the header of a library class and returns the scope around it. Of a class that is opened
// several times, the header that gives the parents and parameters is the longest.
func (c *Checker) readHeader(class *types.Symbol) *scope {
	def := definitionOf(class)
	def.class = &ast.ClassDef{Name: &ast.Ident{Name: class.Name}, Template: &ast.Template{}}
	if len(def.entries) == 0 {
		return c.scopeOf(class)
	}
	afterName := func(entry *index.Entry) string {
		_, rest, _ := strings.Cut(entry.Header().Text(), " "+entry.Name)
		return rest
	}
	fullest := slices.MaxFunc(def.entries, func(a, b *index.Entry) int { return len(afterName(a)) - len(afterName(b)) })
	if afterName(fullest) != "" {
		if header, ok := c.parseOne(fullest.Header()).(*ast.ClassDef); ok {
			def.class = header
		}
	}
	return c.entryScope(class.Owner, fullest)
}

// scopeOf returns the scope in which a symbol is written.
func (c *Checker) scopeOf(sym *types.Symbol) *scope {
	def := definitionOf(sym)
	if def.scope == nil {
		def.scope = c.entryScope(sym.Owner, def.entry)
	}
	return def.scope
}

// entryScope returns the scope around an entry of owner: its templates, then the imports of its own file.
func (c *Checker) entryScope(owner *types.Symbol, entry *index.Entry) *scope {
	if entry.Owner == nil {
		return c.fileScope(owner, entry.File)
	}
	s := c.bodyScopes[entry.Owner]
	if s == nil {
		header := c.entryScope(owner.Owner, entry.Owner).nest()
		header.names = c.header(owner).names
		s = header.within(owner)
		c.bodyScopes[entry.Owner] = s
	}
	return s
}

func (c *Checker) fileScope(pkg *types.Symbol, file *index.File) *scope {
	s := c.fileScopes[file]
	if s == nil {
		s = c.libraryScope.within(pkg)
		for _, stmt := range c.parse(file.Imports) {
			if node, ok := stmt.(*ast.Import); ok {
				s = s.importing(newClause(node, s))
			}
		}
		c.fileScopes[file] = s
	}
	return s
}

// syntax returns the definition of a symbol, which for the library it parses on first use.
func (c *Checker) syntax(sym *types.Symbol) ast.Node {
	def := definitionOf(sym)
	if def.node != nil || def.entry == nil {
		return def.node
	}
	name := &ast.Ident{Loc: ast.Loc{Span: sym.Span}, Name: sym.Name}
	switch node := c.parseOne(sym.Span).(type) {
	case *ast.Extension:
		def.extension, def.node = node, node.Methods[0]
	case *ast.ValDef:
		if def.node = node; sym.Kind == types.Method {
			def.node = &ast.DefDef{Name: name, Result: node.Type, Body: node.Value}
		}
	case nil:
		def.node = &ast.DefDef{Name: name}
	default:
		def.node = node
	}
	return def.node
}

func (c *Checker) parseOne(span source.Span) ast.Stmt {
	if stmts := c.parse(span); len(stmts) > 0 {
		return stmts[0]
	}
	return nil
}

func (c *Checker) parse(span source.Span) []ast.Stmt {
	if span.Start == span.End {
		return nil
	}
	if stmts, isParsed := c.cache.trees[span]; isParsed {
		return stmts
	}
	stmts, err := parsed.Statements(span)
	if problem, refused := errors.AsType[*source.Diagnostic](err); refused {
		c.faults.add(problem)
		return nil
	}
	c.cache.trees[span] = stmts
	return stmts
}

// NativeKey implements typed.Program.
func (c *Checker) NativeKey(sym *types.Symbol) string {
	var renamed string
	if entry := definitionOf(sym).entry; entry != nil {
		renamed = entry.NativeKey
	}
	switch {
	case sym.Kind == types.Object:
		return sym.Path() + ".new"
	case sym.Kind == types.Constructor && renamed != "":
		return sym.Owner.Path() + "." + renamed
	case sym.Kind == types.Constructor:
		return sym.Owner.Path() + ".new"
	case renamed != "":
		return strings.TrimSuffix(sym.Path(), sym.Name) + renamed
	}
	return sym.Path()
}

// CheckLibrary checks every definition of the library, and returns the mistakes in it.
func (c *Checker) CheckLibrary() []*source.Diagnostic {
	var visit func(pkg *types.Symbol)
	visit = func(pkg *types.Symbol) {
		for _, sym := range pkg.Declared().Symbols {
			if sym.Kind == types.Package {
				visit(sym)
			} else {
				c.define(sym)
			}
		}
	}
	visit(c.root)
	return c.faults.sorted()
}
