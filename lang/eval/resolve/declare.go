package resolve

import (
	"slices"
	"strings"
	"unicode"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// hiddenPrefix starts the names that the resolver makes up. No program can write one.
const hiddenPrefix = "`"

// statement is a statement whose names have been entered, so that any other can refer to them.
type statement struct {
	node    ast.Stmt
	scope   *scope
	symbols []*symbol
	binding *binding
	clause  *importClause
}

// binding is a strict val or var, or a top-level `pattern <- effect`. It may define several names.
type binding struct {
	def      *ast.ValDef
	scope    *scope
	symbols  []*symbol
	lowering progress
	code     []ir.Expr // stores the names

	result *ir.Var // of a `<-`: what the effect gives
	effect ir.Expr
}

// declareAll enters the names of a block or template.
func (r *Resolver) declareAll(stmts []ast.Stmt, s *scope) []statement {
	statements := make([]statement, len(stmts))
	for i, node := range stmts {
		statements[i], s = r.declare(node, s)
	}
	return statements
}

// declare enters the names of one statement, and returns the scope for the next.
func (r *Resolver) declare(node ast.Stmt, s *scope) (statement, *scope) {
	st := statement{node: node, scope: s}
	switch node := node.(type) {
	case *ast.Import:
		if st.clause = newClause(node, s); node.Export && s.home().class != nil {
			r.export(s.home().class, st.clause)
			return st, s
		}
		return st, s.importing(st.clause)
	case *ast.ValDef:
		r.declareVal(&st, node)
	case *ast.Bind:
		r.declareStrict(&st, &ast.ValDef{Loc: node.Loc, Pattern: node.Pattern, Value: node.Value})
		st.binding.result = &ir.Var{Name: "result"}
	case *ast.DefDef:
		r.declareMethod(&st, node, nil)
	case *ast.Extension:
		for _, method := range node.Methods {
			r.declareMethod(&st, method, node)
		}
	case *ast.GivenDef:
		given, _ := r.declare(givenAsDefinition(node), s)
		given.symbols[0].isGiven = true
		return given, s
	case *ast.TypeDef:
		r.enter(&st, newSymbol(aliasSymbol, node.Name, node.Flags, node, s))
	case *ast.ClassDef:
		if node.Kind != ast.EnumCase {
			r.declareClass(&st, node)
		}
	case *ast.Package:
		r.report(source.Errorf(node.Span, "a package can only be at the top level of a file"))
	}
	return st, s
}

func (r *Resolver) export(from *class, clause *importClause) {
	size := len(from.exports)
	from.exports = append(from.exports, clause)
	r.onRefusal(func() { from.exports = from.exports[:size] })
}

func newSymbol(kind symbolKind, name *ast.Ident, flags ast.Flags, node ast.Node, s *scope) *symbol {
	return &symbol{
		name: name.Name, span: name.Span, kind: kind, flags: flags, node: node,
		scope: s, owner: s.home().class, static: s.static, position: s.position,
	}
}

// enter makes a symbol visible where it is written.
func (r *Resolver) enter(st *statement, sym *symbol) {
	st.symbols = append(st.symbols, sym)
	r.noteName(sym)
	if (sym.kind == lazySymbol || sym.kind == methodSymbol) && r.isLoose(sym.scope) {
		r.joinFile(sym)
	}
	home := sym.scope.home()
	if home.top {
		r.top.add(sym)
		return
	}
	names := home.names
	if home.class != nil {
		names = r.declarations(home.class)
	}
	for _, other := range names.lookup(sym.name, sym.kind >= classSymbol) {
		if shapeOf(sym) == shapeOf(other) {
			r.report(source.Errorf(sym.span, "`%s` is already defined here", sym.name).WithNote(other.span, "the first definition"))
			break
		}
	}
	if size := len(names.symbols); home.class != nil && home.class.isPackage() {
		r.onRefusal(func() { names.truncate(size); home.class.implicits = nil })
		home.class.implicits = nil
	}
	names.add(sym)
}

// shapeOf tells overloads apart by the types that are written for their parameters.
func shapeOf(sym *symbol) string {
	def, ok := sym.node.(*ast.DefDef)
	if !ok {
		return ""
	}
	var shape strings.Builder
	if sym.extension != nil && sym.extension.Receiver.Type != nil {
		shape.WriteString(sym.extension.Receiver.Type.Pos().Text() + ".")
	}
	for _, list := range def.Params {
		for _, param := range list.List {
			if param.Type != nil {
				shape.WriteString(param.Type.Pos().Text())
			}
			shape.WriteByte(',')
		}
	}
	return shape.String()
}

func (r *Resolver) declareMethod(st *statement, def *ast.DefDef, extension *ast.Extension) {
	sym := newSymbol(methodSymbol, def.Name, def.Flags, def, st.scope)
	sym.extension, sym.isExtension = extension, extension != nil
	switch {
	case def.Name.Name != "this":
		r.enter(st, sym)
	case sym.owner == nil || sym.owner.isModule():
		r.report(source.Errorf(def.Name.Span, "only a class can have a constructor"))
	default:
		sym.kind = constructorSymbol
		sym.owner.constructors, st.symbols = append(sym.owner.constructors, sym), append(st.symbols, sym)
	}
}

func (r *Resolver) declareVal(st *statement, def *ast.ValDef) {
	if !def.Has(ast.Lazy) && (!r.isLoose(st.scope) || def.Mutable) {
		r.declareStrict(st, def)
		return
	}
	if name, ok := def.Pattern.(*ast.VarPattern); ok {
		r.enter(st, newSymbol(lazySymbol, &ast.Ident{Loc: name.Loc, Name: name.Name}, def.Flags, def, st.scope))
		return
	}
	// Each name of a lazy pattern is matched out of one hidden lazy val.
	whole := &ast.Ident{Loc: def.Loc, Name: hiddenPrefix + def.Span.String()}
	r.enter(st, newSymbol(lazySymbol, whole, ast.Private, def, st.scope))
	for _, name := range patternNames(def.Pattern) {
		use := &ast.Ident{Loc: name.Loc, Name: name.Name}
		match := &ast.Match{Loc: def.Loc, X: whole, Cases: []*ast.Case{{Loc: def.Loc, Pattern: def.Pattern, Body: use}}}
		r.enter(st, newSymbol(lazySymbol, name, def.Flags, &ast.ValDef{Loc: def.Loc, Value: match}, st.scope))
	}
}

func (r *Resolver) declareStrict(st *statement, def *ast.ValDef) {
	kind := valSymbol
	if def.Mutable {
		kind = varSymbol
	}
	st.binding = &binding{def: def, scope: st.scope}
	for _, name := range patternNames(def.Pattern) {
		sym := newSymbol(kind, name, def.Flags, def, st.scope)
		sym.binding = st.binding
		r.enter(st, sym)
	}
	st.binding.symbols = st.symbols
}

// givenAsDefinition returns the implicit lazy val or def that a given stands for.
func givenAsDefinition(given *ast.GivenDef) ast.Stmt {
	name, mods := given.Name, given.Mods
	if name == nil {
		words := strings.FieldsFunc(given.Type.Pos().Text(), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
		name = &ast.Ident{Loc: ast.Loc{Span: given.Type.Pos()}, Name: "given_" + strings.Join(words, "_")}
	}
	mods.Flags |= ast.Implicit | ast.Lazy
	if given.TypeParams == nil && given.Params == nil {
		return &ast.ValDef{Loc: given.Loc, Mods: mods, Pattern: &ast.VarPattern{Loc: name.Loc, Name: name.Name}, Type: given.Type, Value: given.Value}
	}
	return &ast.DefDef{Loc: given.Loc, Mods: mods, Name: name, TypeParams: given.TypeParams, Params: given.Params, Result: given.Type, Body: given.Value}
}

// declareClass enters a class, trait or object, and pairs it with its companion.
func (r *Resolver) declareClass(st *statement, def *ast.ClassDef) *class {
	s := st.scope
	if def.Kind == ast.Object || def.Kind == ast.PackageObject {
		if placeholder := r.neighbour(s, def.Name.Name, objectSymbol); placeholder != nil && placeholder.synthetic {
			sym := placeholder.symbol
			placeholder.def, placeholder.synthetic, sym.scope, sym.node, sym.flags = def, false, s, def, def.Flags
			st.symbols = append(st.symbols, sym)
			return placeholder
		}
		object := r.enterClass(st, objectSymbol, def)
		pair(object, r.neighbour(s, def.Name.Name, classSymbol))
		return object
	}
	c := r.enterClass(st, classSymbol, def)
	pair(c, r.neighbour(s, def.Name.Name, objectSymbol))
	if c.companion == nil && (c.IsCase || def.Kind == ast.Enum) {
		pair(c, r.enterClass(st, objectSymbol, &ast.ClassDef{Loc: def.Loc, Kind: ast.Object, Name: def.Name, Template: &ast.Template{}}))
		c.companion.synthetic = true
	}
	if def.Has(ast.Opaque) {
		r.report(source.Errorf(def.Name.Span, "only a type alias can be opaque"))
	}
	return c
}

func pair(c, companion *class) {
	if companion != nil && companion.companion == nil {
		c.companion, companion.companion = companion, c
	}
}

func (r *Resolver) enterClass(st *statement, kind symbolKind, def *ast.ClassDef) *class {
	sym := newSymbol(kind, def.Name, def.Flags, def, st.scope)
	c := r.newClass(sym, def.Kind, st.scope.enclosing)
	c.def, c.library = def, st.scope.library
	if sym.isLocal() && c.IsObject {
		c.BinaryName += "2$"
	} else if sym.isLocal() {
		c.BinaryName += "$1"
	}
	r.enter(st, sym)
	return c
}

// neighbour returns the class or object of a name that is defined beside s, in the same unit.
func (r *Resolver) neighbour(s *scope, name string, kind symbolKind) *class {
	home, space := s.home(), namespace(kind == classSymbol)
	var found []*symbol
	if home.class != nil {
		found = r.declarations(home.class).lookup(name, space)
	} else {
		found = r.defined(home, s, name, space).symbols
	}
	for _, sym := range found {
		if sym.kind == kind && sym.position >= s.unit {
			return sym.class
		}
	}
	return nil
}

// bodyScope returns the scope of the members of c, within outer.
func (c *class) bodyScope(outer *scope) *scope {
	s := outer.derive()
	s.class, s.enclosing, s.static = c, c, c.isModule() && c.symbol.static
	s.deferred, s.method, s.defining, s.within = c.symbol, nil, nil, c.path
	if c.symbol.static {
		s.inside = nil
	}
	if c.isStaticObject() {
		s.inside = c
	}
	return s
}

// declareTemplate enters the members of a class that is written in the user's code or within a method.
func (r *Resolver) declareTemplate(c *class) {
	outer, template := r.header(c), c.def.Template
	if c.kind == ast.Enum {
		outer = outer.importing(&importClause{scope: outer, path: []string{c.SimpleName}, wildcard: true})
	}
	if self := template.Self; self != nil && self.Name.Name != "this" {
		outer = outer.nest()
		alias := outer.local(self.Name, r.thisType(c))
		alias.shortcut = func(site, ir.Expr, []ir.Expr) ir.Expr { return r.thisOf(c).expr }
	}
	c.body = c.bodyScope(outer)
	r.declareParameters(c)
	c.statements = r.declareAll(template.Body, c.body)
	c.initialises = c.initialises || slices.ContainsFunc(template.Parents, func(p *ast.Parent) bool { return p.Args != nil }) ||
		slices.ContainsFunc(c.statements, func(st statement) bool {
			_, isExpr := st.node.(ast.Expr)
			return isExpr || st.binding != nil
		})
}

// declareParameters gives a class its primary constructor, and a member for each of that one's parameters.
func (r *Resolver) declareParameters(c *class) {
	primary := &symbol{name: "this", kind: constructorSymbol, span: c.symbol.span, scope: c.body, owner: c}
	c.constructors = []*symbol{primary}
	count := 0
	for i, list := range withEvidence(c.def.Params, c.def.TypeParams) {
		c.parameters = append(c.parameters, mapped(list.List, func(node *ast.Param) *symbol {
			sym := newSymbol(valSymbol, parameterName(node, list.Implicit), node.Flags, node, c.body)
			sym.isParameter, sym.byName = true, node.ByName()
			if list.Implicit {
				sym.flags |= ast.Implicit
			}
			if !node.Val && !node.Var && (!c.IsCase || i > 0) {
				sym.flags |= ast.Private
			}
			if c.native {
				sym.kind = methodSymbol
			} else if node.Var {
				sym.kind = varSymbol
			}
			at := count
			sym.synthesize = func() {
				sym.signature, sym.typ = r.simpleSignature(c.body), r.signatureOf(primary).params[at].symbol.typ
			}
			count++
			if !c.native || !sym.has(ast.Private) || node.Val {
				r.noteName(sym)
				c.declared.add(sym)
			}
			return sym
		}))
	}
	c.initialises = count > 0
}

func (r *Resolver) parametersOf(c *class) [][]*symbol {
	r.declarations(c)
	return c.parameters
}
