package lower

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/typed"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

// defaultMember is the Member of a Send that asks for the default of a parameter, which an override may change.
type defaultMember struct{ method, param *types.Symbol }

// looksBack reports whether an argument is a default that may use the receiver or the arguments before it.
func (l *Lowerer) looksBack(arg typed.Expr) bool {
	omitted, ok := arg.(*typed.Default)
	if !ok {
		return false
	}
	_, isLiteral := l.program.Default(omitted.Param).(*typed.Const)
	return !isLiteral || mayGetOtherDefaults(omitted.Method)
}

func mayGetOtherDefaults(method *types.Symbol) bool {
	return method.Kind == types.Method && method.TakesReceiver() && !method.Has(types.Library|types.Synthetic) && !isFinal(method.Owner)
}

// omitted returns the value of an argument that a call leaves out.
func (s scope) omitted(at rt.Site, call *typed.Call, e *typed.Default, receiver ir.Expr, earlier []ir.Expr) ir.Expr {
	if receiver == nil && e.Method.Kind == types.Method && e.Method.TakesReceiver() {
		receiver = s.staticObject(call.Method.Owner) // It takes no receiver, but the method that it overrides does.
	}
	if e.Method.Kind == types.Constructor && e.Method.Owner.TakesReceiver() {
		receiver = s.outerInCall(call, e.Method.Owner)
	}
	if mayGetOtherDefaults(e.Method) {
		return &ir.Send{Site: at, Receiver: receiver, Name: "default", Args: earlier, Member: &defaultMember{e.Method, e.Param}}
	}
	return s.defaultValue(at, e.Method, e.Param, receiver, earlier)
}

// outerInCall returns the instance that an inner class is a member of, in a call of its constructor or its apply.
func (s scope) outerInCall(call *typed.Call, class *types.Symbol) ir.Expr {
	switch receiver := call.Receiver.(type) {
	case *typed.Alloc:
		return s.expr(receiver.Outer)
	case *typed.Ref:
		if receiver.Sym == class.Companion && receiver.Receiver != nil {
			return s.expr(receiver.Receiver)
		}
	}
	if base := s.types.BaseType(call.Receiver.Type(), class); base != nil {
		if outer := s.valueOfPath(base.Prefix, class.Owner); outer != nil {
			return outer
		}
	}
	return s.this(class.Owner)
}

// linkDefault returns the default that is in force for a class.
func (l *Lowerer) linkDefault(send *ir.Send, wanted *defaultMember, class *types.Symbol) ir.Expr {
	method, param := wanted.method, wanted.param
	index := slices.Index(method.Params(), param)
	for override := range l.overrides(wanted.method, class, class.Linearization()) {
		if params := override.Params(); index < len(params) && params[index].Has(types.HasDefault) {
			method, param = override, params[index]
			break
		}
	}
	return l.defaultValue(send.Site, method, param, send.Receiver, send.Args)
}

// defaultValue returns the default of a parameter. The receiver is an atom.
func (l *Lowerer) defaultValue(at rt.Site, method, param *types.Symbol, receiver ir.Expr, earlier []ir.Expr) ir.Expr {
	switch code := l.program.Default(param).(type) {
	case *typed.Const:
		return constant(valueOf(code.Value))
	case *typed.Ref: // as all those of a case class's copy are
		if this, ok := code.Receiver.(*typed.This); ok && this.Class == method.Owner && code.Sym.TakesReceiver() && method.Kind == types.Method && receiver != nil {
			return &ir.Send{Site: at, Receiver: receiver, Name: code.Sym.Name, Member: code.Sym}
		}
	}
	if takesReceiver(hostOfDefaults(method)) {
		earlier = slices.Concat([]ir.Expr{receiver}, earlier)
	}
	return &ir.Call{Site: at, Function: l.defaultFunction(method, param), Args: earlier}
}

// hostOfDefaults returns a symbol that is placed as the defaults of a method are. A constructor's have no instance
// yet, and are placed as its class is.
func hostOfDefaults(method *types.Symbol) *types.Symbol {
	if method.Kind != types.Constructor {
		return method
	}
	return &types.Symbol{Kind: types.Method, Owner: method.Owner.Owner, Flags: method.Owner.Flags & (types.Static | types.Library)}
}

// defaultFunction returns the function that makes a parameter's default of the arguments before it.
func (l *Lowerer) defaultFunction(method, param *types.Symbol) *ir.Function {
	fn := l.functions[param]
	if fn == nil {
		params := method.Params()
		fn = l.newFunction(hostOfDefaults(method), method.Path()+"$default$"+param.Name, params[:slices.Index(params, param)])
		l.functions[param] = fn.DeferBody(func() ir.Expr { return l.inside(method).expr(l.program.Default(param)) })
	}
	return fn
}
