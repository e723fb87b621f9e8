package check

import (
	"slices"

	"zrepl/lang/check/index"
	"zrepl/lang/parser/ast"
	"zrepl/lang/slice"
	"zrepl/lang/source"
	"zrepl/lang/types"
)

// declareClass enters a class, trait or object, and pairs it with its companion.
func (c *Checker) declareClass(st *statement, node *ast.ClassDef) *types.Symbol {
	s := st.scope
	if node.Kind == ast.Object || node.Kind == ast.PackageObject {
		if placeholder := c.neighbour(s, node.Name.Name, types.Object); placeholder != nil && placeholder.Has(types.Synthetic) {
			def := definitionOf(placeholder)
			def.class, def.node, def.scope = node, node, s
			placeholder.Flags, placeholder.Span = placeholder.Flags&^types.Synthetic|flagsOf(node.Mods), node.Name.Span
			st.symbols = append(st.symbols, placeholder)
			return placeholder
		}
		object := c.enterClass(st, types.Object, node, 0)
		pair(object, c.neighbour(s, node.Name.Name, types.Class))
		return object
	}
	flags := [ast.EnumCase]types.Flags{ast.Trait: types.Trait | types.Abstract, ast.Enum: types.Enum | types.Abstract | types.Sealed}
	class := c.enterClass(st, types.Class, node, flags[node.Kind])
	pair(class, c.neighbour(s, node.Name.Name, types.Object))
	if class.Companion == nil && class.Has(types.Case|types.Enum) {
		companion := &ast.ClassDef{Loc: node.Loc, Kind: ast.Object, Name: node.Name, Template: &ast.Template{}}
		pair(class, c.enterClass(st, types.Object, companion, types.Synthetic))
	}
	if class.Has(types.Implicit) {
		c.enter(st, c.implicitConversion(class))
	}
	if class.Has(types.Opaque) {
		s.report(source.Errorf(node.Name.Span, "only a type alias can be opaque"))
	}
	return class
}

func pair(class, companion *types.Symbol) {
	if companion != nil && companion.Companion == nil {
		class.Companion, companion.Companion = companion, class
	}
}

func (c *Checker) enterClass(st *statement, kind types.Kind, node *ast.ClassDef, flags types.Flags) *types.Symbol {
	class := c.newClass(kind, node, st.scope)
	class.Flags |= flags
	c.enter(st, class)
	return class
}

func (c *Checker) newClass(kind types.Kind, node *ast.ClassDef, s *scope) *types.Symbol {
	class := c.newSymbol(kind, node.Name, node.Mods, node, s)
	def := definitionOf(class)
	c.newTemplate(class, def, s.enclosing)
	def.class = node
	return class
}

// neighbour returns the class or object of a name that is defined beside s, in the same unit.
func (c *Checker) neighbour(s *scope, name string, kind types.Kind) *types.Symbol {
	home, key := s.home(), nameKey{name, kind == types.Class}
	var found []*types.Symbol
	if home.class != nil {
		found = home.class.Declared().Lookup(name, key.space)
	} else {
		found = c.lookupIn(home, s, key).symbols
	}
	for _, sym := range found {
		if sym.Kind == kind && definitionOf(sym).entry == nil && positionOf(sym) >= s.unit {
			return sym
		}
	}
	return nil
}

// header returns the scope of a class's parents and parameters, which holds its type parameters.
func (c *Checker) header(class *types.Symbol) *scope {
	def := definitionOf(class)
	if def.inner != nil {
		return def.inner
	}
	outer := def.scope
	if def.entry != nil {
		outer = c.readHeader(class)
	}
	def.inner = outer.nest()
	written := def.class.TypeParams
	if class.Has(types.EnumCase) && written == nil && class.Kind == types.Class {
		written = inheritedTypeParams(def.class, definitionOf(class.Owner.Companion).class.TypeParams)
	}
	class.SetTypeParams(c.declareTypeParams(written, def.inner, class))
	return def.inner
}

// inheritedTypeParams returns the type parameters that the case of an enum takes from the enum.
func inheritedTypeParams(enumCase *ast.ClassDef, params []*ast.TypeParam) []*ast.TypeParam {
	isUsed := len(enumCase.Template.Parents) == 0
	ast.Inspect(enumCase, func(node ast.Node) bool {
		if name, ok := node.(*ast.NamedType); ok && slices.ContainsFunc(params, func(p *ast.TypeParam) bool { return p.Name == name.Path[0] }) {
			isUsed = true
		}
		return true
	})
	if isUsed {
		return params
	}
	return nil
}

// Enter implements types.Completer.
func (c *Checker) Enter(class *types.Symbol) {
	if class.Kind == types.Package {
		c.enterLibraryPackage(class)
		return
	}
	outer, def := c.header(class), definitionOf(class)
	template := def.class.Template
	if class.Has(types.Enum) {
		outer = outer.importing(&importClause{scope: outer, path: []string{class.Name}, wildcard: true, isPredefined: true})
	}
	if self := template.Self; self != nil && self.Name.Name != "this" {
		outer = outer.nest()
		definitionOf(outer.local(self.Name, &types.Singleton{Sym: class})).selfOf = class
	}
	def.body = outer.within(class)
	c.declareParameters(class)
	if def.entry != nil {
		c.declareEntries(class, slices.Concat(slice.Map(def.entries, (*index.Entry).Members)...))
	} else {
		def.statements = c.declareAll(template.Body, def.body)
	}
	def.runsCode = def.runsCode || slices.ContainsFunc(template.Parents, func(p *ast.Parent) bool { return p.Args != nil }) ||
		slices.ContainsFunc(def.statements, func(st statement) bool {
			_, isExpr := st.node.(ast.Expr)
			return isExpr || st.binding != nil
		})
	c.declareSynthetics(class)
}

// declareParameters gives a class its primary constructor, and a member for each of that one's parameters.
func (c *Checker) declareParameters(class *types.Symbol) {
	def := definitionOf(class)
	primary := &types.Symbol{
		Name: "this", Kind: types.Constructor, Flags: class.Flags & (types.Library | types.Native), Span: class.Span, Owner: class,
		Completer: c, Definition: &definition{scope: def.body},
	}
	if !class.Has(types.Library) {
		primary.Flags |= flagsOf(ast.Mods{Flags: def.class.Constructor})
	}
	class.Declare(primary)
	count := 0
	for i, list := range withEvidence(def.class.Params, def.class.TypeParams) {
		for _, node := range list.List {
			field, at := c.parameterField(class, node, list.Implicit, class.Has(types.Case) && i == 0), count
			count++
			definitionOf(field).describe = func(sym *types.Symbol) { sym.SetType(c.receivedType(primary.Params()[at])) }
			if !class.Has(types.Native) || !field.Has(types.Private) || node.Val {
				class.Declare(field)
			}
		}
	}
	def.runsCode = count > 0
}

func (c *Checker) parameterField(class *types.Symbol, node *ast.Param, isImplicit, isCaseField bool) *types.Symbol {
	field := c.newSymbol(types.Val, parameterName(node, isImplicit), node.Mods, node, definitionOf(class).body)
	field.Flags |= types.Parameter
	if node.ByName() {
		field.Flags |= types.PassedByName
	}
	if isImplicit {
		field.Flags |= types.Implicit
	}
	if !node.Val && !node.Var && !isCaseField {
		field.Flags = field.Flags&^types.Qualified | types.Private
	} else if class.Has(types.Library) && field.Has(types.Private) {
		field.Flags |= types.Qualified
	}
	if class.Has(types.Native) {
		field.Kind, field.Flags = types.Method, field.Flags|types.Native
	} else if node.Var {
		field.Kind = types.Variable
	}
	return field
}
