package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

// typeOf returns the type of a value, or the result type of a method. If none is written it resolves the definition.
func (r *Resolver) typeOf(sym *symbol) *typ {
	if r.declaredType(sym); !sym.isWritten && sym.entry == nil {
		r.define(sym)
	}
	return sym.typ
}

// declaredType returns the type that is written for a symbol, or else for the member that it overrides.
func (r *Resolver) declaredType(sym *symbol) *typ {
	if sym.typing != pending {
		return sym.typ
	}
	sym.typing, sym.isWritten = started, true
	switch {
	case sym.synthesize != nil:
		r.signatureOf(sym)
	case sym.kind == constructorSymbol:
		sym.typ = r.thisType(sym.owner)
	case sym.class != nil:
		sym.typ = sym.class.plain
	default:
		if written, s := r.writtenType(sym); written != nil {
			sym.typ = r.typeFrom(written, s)
		} else {
			sym.typ, sym.isWritten = r.inheritedType(sym), false
		}
	}
	sym.typing = finished
	return sym.typ
}

func (r *Resolver) writtenType(sym *symbol) (ast.Type, *scope) {
	switch def := r.syntax(sym).(type) {
	case *ast.DefDef:
		return def.Result, r.signatureOf(sym).scope
	case *ast.ValDef:
		if _, simple := def.Pattern.(*ast.VarPattern); simple || sym.kind == lazySymbol {
			return def.Type, r.scopeOf(sym)
		}
	}
	return nil, nil
}

func (r *Resolver) inheritedType(sym *symbol) *typ {
	parent := r.overridden(sym)
	if parent == nil {
		return nil
	}
	t := r.declaredType(parent)
	if !parent.isWritten {
		return nil
	}
	if parent.isMethod() {
		var own []*symbol
		if sym.isMethod() {
			own = sym.signature.typeParams
		}
		t = substitute(t, bind(parent.signature.typeParams, mapped(own, paramType)))
	}
	return substitute(t, r.seenFrom(r.thisType(sym.owner), parent.owner))
}

// infer gives a symbol the type of its definition, unless one is written.
func (r *Resolver) infer(sym *symbol, t *typ) {
	if !sym.isWritten && t != nil {
		sym.typ = bounded(t)
	}
}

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
			if p.written != nil {
				r.defaultFunction(p)
			}
		}
		r.noteMain(sym)
	}
}

// isDeferred reports whether a symbol's code waits until it is first compiled.
func isDeferred(sym *symbol) bool {
	return sym.entry != nil || sym.owner != nil && sym.owner.entries != nil || sym.shortcut != nil
}

func (r *Resolver) giveBody(fn *ir.Function, sym *symbol, lower func() ir.Expr) {
	if isDeferred(sym) {
		fn.DeferBody(lower)
	} else {
		fn.SetBody(lower())
	}
}

// newFunction makes a function that is placed as host is: it may take a receiver, and may capture variables.
func (r *Resolver) newFunction(host *symbol, name string, params []*ir.Var) *ir.Function {
	fn := &ir.Function{Name: name, Params: params, Library: r.scopeOf(host).library, Closed: host.static}
	if host.takesReceiver() {
		fn.Params = slices.Concat([]*ir.Var{host.owner.self}, params)
		if fn.Closed = host.owner.symbol.static; !fn.Closed {
			fn.Carrier = host.owner.Class
			fn.Carrier.Carried = append(fn.Carrier.Carried, fn)
		}
	}
	return fn
}

// functionOf returns the function of a method, or the one that initialises a lazy val or an object.
func (r *Resolver) functionOf(sym *symbol) *ir.Function {
	if sym.function != nil {
		return sym.function
	}
	var params []*ir.Var
	if sym.isMethod() {
		params = r.signatureOf(sym).variables()
	}
	fn := r.newFunction(sym, sym.path(), params)
	sym.function = fn
	fn.Effectful = sym.isMethod() && r.declaredType(sym).is(r.known.effect) && sym.isWritten
	if sym.kind == constructorSymbol && sym.owner.native {
		fn.Params = params
	}
	switch {
	case r.hasNativeBody(sym):
		r.attachNative(fn, nativeKey(sym))
	case sym.kind == objectSymbol && sym.class.native:
		r.attachNative(fn, sym.class.path+".new")
	case sym.kind == objectSymbol || isDeferred(sym):
		fn.DeferBody(func() ir.Expr { return r.bodyOf(sym) })
	}
	return fn
}

func (r *Resolver) hasNativeBody(sym *symbol) bool {
	if sym.kind == objectSymbol || sym.shortcut != nil || !isDeferred(sym) {
		return false
	}
	switch def := r.syntax(sym).(type) {
	case *ast.DefDef:
		return isNative(def.Body)
	case *ast.ValDef:
		return isNative(def.Value)
	}
	return sym.owner.native
}

func (r *Resolver) attachNative(fn *ir.Function, key string) {
	for _, module := range r.modules {
		if fn.Native = module.Natives[key]; fn.Native != nil {
			return
		}
	}
	fn.SetBody(&ir.Mistake{Message: "zrepl does not support `" + key + "`"})
}

func (r *Resolver) bodyOf(sym *symbol) ir.Expr {
	switch {
	case sym.shortcut != nil:
		var receiver ir.Expr
		if sym.takesReceiver() {
			receiver = local(sym.owner.self)
		}
		return sym.shortcut(0, receiver, mapped(sym.signature.variables(), local))
	case sym.kind == objectSymbol:
		return r.objectInitialiser(sym)
	case sym.kind == constructorSymbol:
		return r.constructorBody(sym)
	case sym.isAbstract() || r.syntax(sym) == nil:
		if sym.owner == nil || sym.owner.isPackage() {
			return r.refuse(sym.scope, source.Errorf(sym.span, "`%s` has no body", sym.name).WithHint("only a member of a trait or abstract class can leave it out")).expr
		}
		return &ir.Mistake{Message: "`" + sym.path() + "` is not implemented"}
	}
	declared := r.declaredType(sym)
	var value typed
	if def, isMethod := sym.node.(*ast.DefDef); isMethod {
		value = r.methodBody(def.Body, sym.signature.scope, declared)
	} else {
		s := r.codeScope(sym)
		s.defining = sym
		value = r.initialValue(sym.node.(*ast.ValDef), s, declared)
	}
	r.infer(sym, value.typ)
	return value.expr
}

func (r *Resolver) methodBody(body ast.Expr, params *scope, expected *typ) typed {
	if body == nil {
		return typed{expr: &ir.Mistake{Message: "a definition in zrepl's library could not be parsed"}}
	}
	s := params.derive()
	s.method = &returns{label: &ir.Var{Name: "return"}, expected: expected}
	value := r.checked(body, s, expected)
	if s.method.count > 0 {
		if value.expr = s.method.dropInTail(value.expr); s.method.count > 0 {
			value.expr = &ir.Returnable{Label: s.method.label, Body: value.expr}
		}
	}
	return value
}

func (r *Resolver) initialValue(def *ast.ValDef, s *scope, declared *typ) typed {
	if name, ok := def.Value.(*ast.Select); def.Default || ok && name.Name.Name == "uninitialized" {
		return typed{&ir.Const{Value: zeroOf(declared)}, declared}
	}
	if name, ok := def.Value.(*ast.Ident); ok && name.Name == "uninitialized" && def.Mutable {
		return typed{&ir.Const{Value: zeroOf(declared)}, declared}
	}
	return r.checked(def.Value, s, declared)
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
		r.infer(sym, value.typ)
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
			r.infer(sym, matched[0].typ)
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
