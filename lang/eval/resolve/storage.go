package resolve

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/parser/ast"
	rt "zrepl/runtime"
)

// place returns where a var, a lazy val, an object or a val that is not local is kept.
func (r *Resolver) place(sym *symbol, receiver ir.Expr) ir.Place {
	switch {
	case sym.static:
		if sym.global == nil {
			sym.global = &ir.Global{Slot: r.globals, Mutability: r.mutability(sym)}
			r.globals++
			if object := sym.owner; object != nil && object.isStaticObject() && !object.library && sym.isStrict() {
				sym.global.Object = r.place(object.symbol, nil).(*ir.Global)
			}
		}
		return sym.global
	case sym.owner != nil:
		return &ir.Select{Object: receiver, Field: r.fieldOf(sym)}
	}
	return &ir.Cell{Of: local(variableOf(sym)), Mutability: r.mutability(sym)}
}

func (r *Resolver) mutability(sym *symbol) ir.Mutability {
	if sym.kind != varSymbol || sym.scope == nil { // A member of the library has no scope until it is parsed.
		return ir.Mutability{Mutable: sym.kind == varSymbol}
	}
	return ir.Mutability{Mutable: true, Declared: r.site(r.scopeOf(sym), sym.span, sym.name)}
}

func variableOf(sym *symbol) *ir.Var {
	if sym.variable == nil {
		sym.variable = &ir.Var{Name: sym.name}
	}
	return sym.variable
}

func (r *Resolver) fieldOf(sym *symbol) *ir.Field {
	if sym.field == nil {
		sym.field = &ir.Field{Name: sym.name, Mutability: r.mutability(sym)}
	}
	return sym.field
}

// read returns the value of any term but a method or a package.
func (r *Resolver) read(sym *symbol, receiver ir.Expr) ir.Expr {
	var value ir.Expr
	switch {
	case sym.shortcut != nil:
		return sym.shortcut(0, receiver, nil)
	case sym.kind == objectSymbol && sym.static:
		return r.staticObject(sym.class)
	case !sym.isStrict(), sym.static && sym.entry != nil:
		return r.readLazily(sym, receiver)
	case sym.kind == valSymbol && sym.isLocal():
		value = local(variableOf(sym))
	default:
		value = r.place(sym, receiver)
	}
	if sym.byName {
		return &ir.Force{Value: value}
	}
	return value
}

func (r *Resolver) readLazily(sym *symbol, receiver ir.Expr) ir.Expr {
	var before sequence
	if sym.takesReceiver() {
		receiver = before.hold(receiver)
	}
	return before.then(&ir.Lazy{Place: r.place(sym, receiver), Init: callOn(r.functionOf(sym), sym, receiver)})
}

// readMember reads a parameterless member of an instance whose class is known not to override it.
func (r *Resolver) readMember(sym *symbol, receiver ir.Expr) ir.Expr {
	if sym.isMethod() {
		return callOn(r.functionOf(sym), sym, receiver)
	}
	return r.read(sym, receiver)
}

func (r *Resolver) staticObject(c *class) ir.Expr {
	if c.instance == nil {
		if c.instance = (&ir.Call{Function: r.functionOf(c.symbol)}); !c.native {
			lazy := r.readLazily(c.symbol, nil).(*ir.Lazy)
			if c.instance = lazy; !c.library {
				lazy.Object = c.Class
			}
		}
	}
	return c.instance
}

// initialise gives a strict val or var its first value.
func (r *Resolver) initialise(sym *symbol, value ir.Expr) ir.Expr {
	switch {
	case sym.takesReceiver():
		return &ir.Assign{Place: r.place(sym, local(sym.owner.self)), Value: value}
	case sym.static:
		return &ir.Assign{Place: r.place(sym, nil), Value: value}
	case sym.kind == varSymbol:
		value = &ir.NewCell{Value: value}
	}
	return &ir.Let{Var: variableOf(sym), Value: value}
}

// zeroOf returns what a field of some type reads as before it is initialised.
func zeroOf(t *typ) rt.Value {
	switch kind := t.scalar(); kind {
	case rt.KindRef:
		return rt.Value{}
	case rt.KindUnit:
		return rt.Unit()
	case rt.KindBool:
		return rt.Bool(false)
	default:
		return vm.Widen(rt.Int(0), kind)
	}
}

const setterSuffix = "_="

// setter returns the method that assigns a member var.
func (r *Resolver) setter(target *symbol) *symbol {
	sym := &symbol{
		name: target.name + setterSuffix, kind: methodSymbol, flags: target.flags &^ ast.Implicit, span: target.span,
		scope: target.owner.body, owner: target.owner, static: target.static,
	}
	if target.isAbstract() {
		sym.flags |= ast.Abstract
	}
	sym.synthesize = func() {
		sym.signature, sym.typ = r.simpleSignature(sym.scope, r.typeOf(target)), r.scalarType(rt.KindUnit)
	}
	sym.shortcut = func(at site, receiver ir.Expr, args []ir.Expr) ir.Expr {
		return &ir.Assign{Site: at, Place: r.place(target, receiver), Value: args[0]}
	}
	return sym
}
