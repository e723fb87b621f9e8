package check

import (
	"slices"

	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
	"zrepl/lang/typed"
	"zrepl/lang/types"
)

// define checks all of a symbol's definition.
func (c *Checker) define(sym *types.Symbol) {
	switch def := definitionOf(sym); {
	case def.binding != nil:
		c.defineBinding(def.binding)
	case sym.Kind == types.Class || sym.Kind == types.Object:
		c.defineClass(sym)
	case sym.Kind == types.Alias || sym.Kind == types.AbstractType:
		sym.Bounds()
	case sym.IsMethod() || sym.Kind == types.LazyVal:
		c.defineCode(sym)
	}
}

func (c *Checker) defineCode(sym *types.Symbol) {
	sym.WrittenType()
	c.Body(sym)
	if sym.Has(types.Abstract) && (sym.Owner == nil || sym.Owner.Kind == types.Package) {
		c.scopeOf(sym).report(source.Errorf(sym.Span, "`%s` has no body", sym.Name).WithHint("only a member of a trait or abstract class can leave it out"))
	}
	for _, param := range sym.TypeParams() {
		param.Bounds()
	}
	for _, param := range sym.Params() {
		if param.Has(types.HasDefault) {
			c.Default(param)
		}
	}
	c.noteMain(sym)
}

// Body implements typed.Program.
func (c *Checker) Body(sym *types.Symbol) typed.Expr {
	def := definitionOf(sym)
	if def.checking != pending || sym.Has(types.Abstract|types.Native) {
		return def.code
	}
	written := sym.WrittenType()
	def.checking = started
	switch {
	case def.generate != nil:
		def.code = c.definitionCode(c.scopeOf(sym), func() typed.Expr { return def.generate(sym) })
	case sym.Kind == types.Constructor:
		def.code = c.definitionCode(c.signatureScope(sym), func() typed.Expr { return c.constructorBody(sym) })
	case written != nil:
		def.code = c.writtenValue(sym, c.valueScope(sym), written)
	default:
		c.inferRecursively(sym)
	}
	def.checking = finished
	return def.code
}

// valueScope returns the scope of the right side of a def, a lazy val, or a val of the library.
func (c *Checker) valueScope(sym *types.Symbol) *scope {
	if sym.IsMethod() {
		s := c.signatureScope(sym).derive()
		s.method = sym
		return s
	}
	s := c.codeScope(sym)
	s.defining = sym
	return s
}

func (c *Checker) writtenValue(sym *types.Symbol, s *scope, expected types.Type) typed.Expr {
	switch node := c.syntax(sym).(type) {
	case *ast.ValDef:
		return c.initialValue(node, s, expected)
	case *ast.DefDef:
		if node.Body != nil {
			return c.definitionValue(node.Body, s, expected)
		}
	}
	return invalid(sym.Span)
}

// Default implements typed.Program.
func (c *Checker) Default(param *types.Symbol) typed.Expr {
	def := definitionOf(param)
	if def.checking != pending {
		return def.code
	}
	def.checking, def.code = started, invalid(param.Span)
	if def.generate != nil {
		def.code = def.generate(param)
		return def.code
	}
	method, signature := def.parameterOf, def.scope
	s := signature.parent.nest()
	s.context = signature.context
	for _, sym := range signature.names.Symbols[:slices.Index(signature.names.Symbols, param)] {
		s.names.Add(sym)
	}
	// A default need not fit every type argument, only those of the calls that use it.
	value := def.node.(*ast.Param).Default
	def.code = c.definitionCode(s, func() typed.Expr {
		if code, _ := c.attempt(s, func(s *scope) typed.Expr { return c.expr(value, s, param.Type()) }); code != nil {
			return code
		}
		_, open := c.instantiate(method.TypeParams(), types.Substitution{})
		return c.expr(value, s, c.Substitute(param.Type(), open))
	})
	return def.code
}

func (c *Checker) initialValue(def *ast.ValDef, s *scope, declared types.Type) typed.Expr {
	selection, isSelected := def.Value.(*ast.Select)
	if declared != nil && (def.Default || isSelected && selection.Name.Name == "uninitialized" || def.Mutable && isName(def.Value, "uninitialized")) {
		return &typed.Zero{Node: typed.Node{Span: def.Span, Typ: declared}}
	}
	if def.Value == nil {
		return s.refuse(source.Errorf(def.Span, "`%s` needs a value", def.Pattern.Pos().Text()))
	}
	return c.definitionValue(def.Value, s, declared)
}

func (c *Checker) defineBinding(b *binding) {
	if b.checking != pending {
		return
	}
	b.checking = started
	defer func() { b.checking = finished }()
	s := b.scope.derive()
	s.static = false
	if home := s.home().class; b.def.Value == nil && !b.def.Default && home != nil && !home.IsModule() {
		for _, sym := range b.symbols {
			sym.WrittenType()
		}
		return
	}
	if !isPlainName(b.def.Pattern) || b.result != nil {
		c.definitionCode(s, func() typed.Expr { return c.definePattern(b, s) })
		return
	}
	sym := b.symbols[0]
	s.defining = sym
	expected := sym.WrittenType()
	if expected == nil {
		expected = c.inheritedType(sym)
	}
	value := c.initialValue(b.def, s, expected)
	if !definitionOf(sym).isWritten {
		sym.SetType(c.inferredType(sym, value.Type()))
	}
	if !c.deferRefusal(sym, value) {
		b.code = []typed.Expr{c.let(sym, c.namedValue(sym, value))}
	}
}

// definePattern checks a val that has a pattern, or a top-level `<-`, and returns what it matches.
func (c *Checker) definePattern(b *binding, s *scope) typed.Expr {
	var declared types.Type
	if pattern, ok := b.def.Pattern.(*ast.TypedPattern); ok && b.result == nil {
		declared = c.properType(pattern.Type, s)
	} else if b.def.Type != nil {
		declared = c.properType(b.def.Type, s)
	}
	value := c.ascribe(c.initialValue(b.def, s, declared), declared)
	if b.result != nil {
		b.effect, value = value, c.read(b.result.SetType(c.boundResult(value, s)))
	}
	names := s.nest()
	b.code = c.destructure(b.def.Pattern, value, names)
	for _, sym := range b.symbols {
		sym.SetType(types.Invalid{})
		if matched := names.names.Lookup(sym.Name, types.Terms); matched != nil {
			sym.SetType(c.inferredType(sym, matched[0].Type()))
			b.code = append(b.code, c.let(sym, c.read(matched[0])))
		}
	}
	return value
}

// boundResult returns the type of what a top-level `<-` binds.
func (c *Checker) boundResult(value typed.Expr, s *scope) types.Type {
	if effect := c.effectOf(value.Type()); effect != nil {
		return effect.Args[2]
	}
	if !c.IsInvalid(value.Type()) {
		s.report(source.Errorf(value.Pos(), "`<-` needs an effect, but this is %s", c.describe(value.Type())).
			WithHint("write `val name = ...` for a plain value"))
	}
	return types.Invalid{}
}

// defineStatement checks a definition or import, and returns the code that it runs where it stands.
func (c *Checker) defineStatement(st statement) []typed.Expr {
	if st.clause != nil {
		c.checkImport(st.node.(*ast.Import), st.clause)
	}
	for _, sym := range st.symbols {
		c.define(sym)
	}
	if st.binding == nil {
		return nil
	}
	c.defineBinding(st.binding)
	return slices.Clip(st.binding.code)
}

// runStatement checks any statement whose value is not used.
func (c *Checker) runStatement(st statement) []typed.Expr {
	node, isExpr := st.node.(ast.Expr)
	if !isExpr {
		return c.defineStatement(st)
	}
	s := st.scope
	if s.static {
		s = s.nest()
	}
	value := c.definitionValue(node, s, nil)
	c.checkDiscarded(value, s)
	return []typed.Expr{value}
}
