package lower

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	"zrepl/lang/slice"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// takesReceiver reports whether the function of a symbol has an instance as its first parameter.
func takesReceiver(sym *types.Symbol) bool {
	if sym.Kind == types.Constructor {
		return !sym.Owner.Has(types.Native)
	}
	return sym.TakesReceiver()
}

// passed returns those of some parameters that a function receives.
func passed(params []*types.Symbol) []*types.Symbol {
	if !slices.ContainsFunc(params, isErased) {
		return params
	}
	return slices.DeleteFunc(slices.Clone(params), isErased)
}

func isErased(param *types.Symbol) bool { return param.Has(types.Erased) }

// newFunction makes a function that is placed as host is: it may take a receiver, and may capture variables.
func (l *Lowerer) newFunction(host *types.Symbol, name string, params []*types.Symbol) *ir.Function {
	fn := &ir.Function{Name: name, Params: slice.Map(passed(params), l.variable), Library: l.around(host).library, Closed: host.Has(types.Static)}
	if host.Kind == types.Constructor || host.TakesReceiver() {
		fn.Closed = host.Owner.Has(types.Static)
	}
	// A search lets other fibers in before each call on a stateful object of Java's, so those must stay calls.
	fn.NoInline = host.Owner != nil && host.Owner.Has(types.NoInline) || isJavaWithState(host.Owner)
	if takesReceiver(host) {
		fn.Params = slices.Insert(fn.Params, 0, l.self(host.Owner))
		if !fn.Closed {
			fn.Carrier = l.layout(host.Owner)
			fn.Carrier.Carried = append(fn.Carrier.Carried, fn)
		}
	}
	if !fn.Library {
		l.unfinished = append(l.unfinished, fn)
	}
	return fn
}

// function returns the function of a method, or the one that initialises a lazy val or an object.
func (l *Lowerer) function(sym *types.Symbol) *ir.Function {
	if takesReceiver(sym) && !sym.Owner.Has(types.Static) {
		l.layout(sym.Owner) // which makes the functions of all its members
	}
	if fn := l.functions[sym]; fn != nil {
		return fn
	}
	fn := l.newFunction(sym, sym.Path(), sym.Params())
	l.functions[sym] = fn
	fn.Effectful = sym.Kind == types.Method && l.isEffect(sym.WrittenType())
	if !sym.Has(types.Native) {
		return fn.DeferBody(func() ir.Expr { return l.body(sym) })
	}
	key := l.program.NativeKey(sym)
	for _, module := range l.modules {
		fn.Native = module.Natives[key]
		if intrinsic, ok := fn.Native.(vm.Intrinsic); ok {
			fn.Intrinsic, fn.Native = intrinsic.Form, intrinsic.Native
		}
		if fn.IsNative() {
			return fn
		}
	}
	return fn.SetBody(&ir.Mistake{Message: "zrepl does not support `" + key + "`"})
}

// isEffect reports whether a type, which may be nil, is that of a ZIO effect.
func (l *Lowerer) isEffect(t types.Type) bool {
	return t != nil && l.types.ClassOf(t) == l.libraryClass(effectClass)
}

func (l *Lowerer) body(sym *types.Symbol) ir.Expr {
	if sym.Kind == types.Object {
		return l.objectInitialiser(sym)
	}
	s, code := l.inside(sym), l.program.Body(sym)
	switch {
	case sym.Kind == types.Constructor:
		return s.constructorBody(sym, code)
	case code == nil:
		return &ir.Mistake{Message: "`" + sym.Path() + "` is not implemented"}
	}
	return s.methodBody(code)
}

// callOn calls the function of a symbol, with the receiver if it takes one.
func (l *Lowerer) callOn(at rt.Site, sym *types.Symbol, receiver ir.Expr, args []ir.Expr) ir.Expr {
	if takesReceiver(sym) {
		args = slices.Concat([]ir.Expr{receiver}, args)
	}
	return &ir.Call{Site: at, Function: l.function(sym), Args: args}
}

// defineAll makes the functions of some definitions.
func (l *Lowerer) defineAll(symbols []*types.Symbol) {
	for _, sym := range symbols {
		switch {
		case sym.Kind == types.Class, sym.Kind == types.Object:
			l.defineClass(sym)
		case sym.Has(types.UntypedParams): // Only its instances have code.
		case sym.Has(types.Synthetic) && sym.Owner != nil && sym.Owner.Has(types.Static): // It has no sites, and captures nothing.
		case sym.IsMethod(), sym.Kind == types.LazyVal:
			l.function(sym)
			for _, param := range sym.Params() {
				if param.Has(types.HasDefault) {
					l.defaultFunction(sym, param)
				}
			}
		}
	}
}

// finish lowers the bodies of the user's functions, so that all sites have their numbers before anything runs.
func (l *Lowerer) finish() {
	for i := 0; i < len(l.unfinished); i++ {
		l.unfinished[i].Body()
	}
	l.unfinished = nil
}

func (l *Lowerer) defineClass(class *types.Symbol) {
	c := l.class(class)
	if c.defined {
		return
	}
	c.defined = true
	l.layout(class)
	l.defineAll(class.Constructors())
	l.defineAll(class.Declared().Symbols)
	if class.Kind == types.Object {
		l.function(class)
	} else if class.TakesReceiver() {
		l.allocator(class)
	}
}
