package resolve

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/parser/ast"
	"zrepl/lang/source"
)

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
	r.setInferredType(sym, value.typ)
	return value.expr
}
