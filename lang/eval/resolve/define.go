package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// define resolves the code of a symbol that is not in the library's index, once.
func (r *Resolver) define(sym *symbol) {
	if sym.lowering != pending {
		return
	}
	sym.lowering = started
	switch {
	case sym.binding != nil:
		r.defineBinding(sym.binding)
	case sym.kind == classSymbol || sym.kind == objectSymbol:
		r.defineClass(sym.class)
	case sym.kind == aliasSymbol:
		r.defineAlias(sym)
	case sym.isMethod() || sym.kind == lazySymbol:
		r.defineCode(sym)
	}
	sym.lowering = finished
}

func (r *Resolver) defineAlias(sym *symbol) {
	if r.boundOf(sym); sym.has(ast.Opaque) && sym.static {
		size := len(r.opaques)
		r.opaques = append(r.opaques, sym)
		r.onRefusal(func() { r.opaques = r.opaques[:size] })
	}
}

func (r *Resolver) defineCode(sym *symbol) {
	fn := r.functionOf(sym)
	if !isDeferred(sym) {
		fn.SetBody(r.bodyOf(sym))
	}
	if sym.isMethod() {
		for _, p := range sym.signature.params {
			if p.defaultValue != nil {
				r.defaultFunction(p)
			}
		}
		r.noteMain(sym)
	}
}

func (r *Resolver) initialValue(def *ast.ValDef, s *scope, declared *typ) typed {
	selection, isSelected := def.Value.(*ast.Select)
	if def.Default || isSelected && selection.Name.Name == "uninitialized" || def.Mutable && isName(def.Value, "uninitialized") {
		return typed{constant(zeroOf(declared)), declared}
	}
	return r.checkedExpr(def.Value, s, declared)
}

func (r *Resolver) defineBinding(b *binding) {
	if b.lowering != pending {
		return
	}
	b.lowering = started
	defer func() { b.lowering = finished }()
	s := b.scope.derive()
	s.static = false
	if b.def.Value == nil && !b.def.Default {
		if home := s.home().class; home == nil || home.isModule() {
			r.report(source.Errorf(b.def.Span, "`%s` needs a value", b.def.Pattern.Pos().Text()))
		}
		return
	}
	if _, simple := b.def.Pattern.(*ast.VarPattern); simple && b.result == nil {
		sym := b.symbols[0]
		s.defining = sym
		value := r.initialValue(b.def, s, r.declaredType(sym))
		r.setInferredType(sym, value.typ)
		b.code = []ir.Expr{r.initialise(sym, value.expr)}
		return
	}
	declared := r.typeFrom(b.def.Type, s)
	value := r.initialValue(b.def, s, declared)
	if declared != nil {
		value.typ = declared
	}
	if b.result != nil {
		b.effect, value = value.expr, typed{local(b.result), r.baseType(value.typ, r.known.effect).arg(2)}
	}
	names := s.nest()
	b.code = r.destructure(b.def.Pattern, value, names)
	for _, sym := range b.symbols {
		if matched := names.names.lookup(sym.name, terms); matched != nil {
			r.declaredType(sym)
			r.setInferredType(sym, matched[0].typ)
			b.code = append(b.code, r.initialise(sym, local(matched[0].variable)))
		}
	}
}

// defineStatement resolves a definition or import, and returns the code that it runs where it stands.
func (r *Resolver) defineStatement(st statement) []ir.Expr {
	if st.clause != nil {
		r.checkImport(st.node.(*ast.Import), st.clause)
	}
	for _, sym := range st.symbols {
		r.define(sym)
	}
	if st.binding == nil {
		return nil
	}
	r.defineBinding(st.binding)
	return st.binding.code
}

// runStatement resolves any statement whose value is not used.
func (r *Resolver) runStatement(st statement) []ir.Expr {
	node, isExpr := st.node.(ast.Expr)
	if !isExpr {
		return r.defineStatement(st)
	}
	s := st.scope
	if s.static {
		s = s.nest()
	}
	value := r.expr(node, s, nil)
	r.checkDiscarded(value, node, s)
	return []ir.Expr{value.expr}
}

// defineClass resolves everything in a class.
func (r *Resolver) defineClass(c *class) {
	r.layout(c)
	r.define(r.primaryConstructor(c))
	for _, sym := range slices.Concat(c.declared.symbols, c.constructors) {
		r.define(sym)
	}
	if c.IsObject {
		r.functionOf(c.symbol)
	} else if c.symbol.takesReceiver() {
		r.allocatorOf(c)
	}
	if c.entries == nil {
		r.checkClass(c)
		r.noteApp(c)
	}
}
