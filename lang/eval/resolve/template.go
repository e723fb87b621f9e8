package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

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
	home, space := s.home(), kind.namespace()
	var found []*symbol
	if home.class != nil {
		found = r.declarations(home.class).lookup(name, space)
	} else {
		found = r.lookupIn(home, s, name, space).symbols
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
