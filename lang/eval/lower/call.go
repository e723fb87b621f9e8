package lower

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/typed"
	"zrepl/lang/types"
	rt "zrepl/runtime"
)

func (s scope) ref(e *typed.Ref) ir.Expr {
	var before sequence
	receiver := s.receiver(&before, e.Receiver, e.Sym)
	if receiver == nil {
		return before.then(s.read(e.Sym, nil))
	}
	return s.dispatch(s.siteOfCall(e.At, e.Sym), e.Receiver, receiver, e.Sym, nil)
}

func (s scope) call(e *typed.Call) ir.Expr {
	var before sequence
	var receiver ir.Expr
	at, method := s.siteOfCall(e.At, e.Method), e.Method
	switch class := underConstruction(e); {
	case class != nil:
		receiver = local(s.self(class))
	case method.Kind == types.Constructor:
		receiver = s.expr(e.Receiver)
	default:
		receiver = s.receiver(&before, e.Receiver, method)
	}
	if logic := s.shortCircuit(at, e, receiver); logic != nil {
		return logic
	}
	receiver, args := s.arguments(&before, at, e, receiver)
	switch {
	case receiver == nil, method.Kind == types.Constructor, e.Exact:
		return before.then(s.use(at, method, receiver, args))
	case e.Super == nil:
		return before.then(s.dispatch(at, e.Receiver, receiver, method, args))
	}
	send := &ir.Send{Site: at, Receiver: receiver, Name: "super." + method.Name, Args: args, Member: &superMember{method, e.Super}}
	if e.Super.Has(types.Trait) { // Its meaning depends on what the trait is mixed into.
		return before.then(send)
	}
	return before.then(s.link(send, e.Super))
}

// shortCircuit spells out a Boolean's &&, || and ! as a Match, which keeps the right operand in tail position.
// It returns nil for any other call.
func (s scope) shortCircuit(at rt.Site, e *typed.Call, left ir.Expr) ir.Expr {
	if owner := e.Method.Owner; owner == nil || !owner.Has(types.Primitive) || owner != s.libraryClass(booleanClass) {
		return nil
	}
	switch e.Method.Name {
	case "&&":
		return ifElse(at, left, s.expr(e.Args[0]), boolean(false))
	case "||":
		return ifElse(at, left, boolean(true), s.expr(e.Args[0]))
	case "unary_!":
		return ifElse(at, left, boolean(false), boolean(true))
	}
	return nil
}

// arguments returns the receiver and the arguments that are passed. If those are written out of order, or a default
// may look at them, it evaluates them in before.
func (s scope) arguments(before *sequence, at rt.Site, e *typed.Call, receiver ir.Expr) (ir.Expr, []ir.Expr) {
	params, holds := e.Method.Params(), e.Order != nil || slices.ContainsFunc(e.Args, s.looksBack)
	if _, isNew := receiver.(*ir.Alloc); holds && !isNew {
		receiver = before.hold(receiver)
	}
	args := make([]ir.Expr, len(params))
	pass := func(i int) {
		if args[i] != nil || isErased(params[i]) {
			return
		}
		var value ir.Expr
		if omitted, ok := e.Args[i].(*typed.Default); ok {
			value = s.omitted(at, e, omitted, receiver, withoutNils(args[:i]))
		} else {
			value = s.expr(e.Args[i])
		}
		if _, isLambda := value.(*ir.Lambda); params[i].Has(types.PassedByName) {
			value = s.delayed(value)
		} else if holds && !isLambda {
			value = before.hold(value)
		}
		args[i] = value
	}
	for _, i := range e.Order {
		if _, isOmitted := e.Args[i].(*typed.Default); !isOmitted {
			pass(i)
		}
	}
	for i := range args {
		pass(i)
	}
	return receiver, withoutNils(args)
}

func withoutNils(args []ir.Expr) []ir.Expr {
	return slices.DeleteFunc(slices.Clone(args), func(arg ir.Expr) bool { return arg == nil })
}

// dispatch uses a member that may depend on the class of its receiver.
//
// Even a member that cannot be overridden is sent, unless the receiver is `this` or an object. The guard on the
// receiver's class is then also the test for null, and tells the compiler where the fields are.
func (s scope) dispatch(at rt.Site, written typed.Expr, receiver ir.Expr, member *types.Symbol, args []ir.Expr) ir.Expr {
	send := &ir.Send{Site: at, Receiver: receiver, Name: member.Name, Args: args, Member: member, OnEffect: s.isEffect(written.Type())}
	switch written := written.(type) {
	case *typed.This:
		// The compiler has instructions for the operators that are sent to numbers.
		if class := written.Class; isFinal(class) && !class.Has(types.Primitive) {
			return s.link(send, s.erasure(class))
		}
		if isNeverOverridden(member) {
			return s.use(at, member, receiver, args)
		}
	case *typed.Ref:
		if written.Sym.Kind == types.Object {
			return s.link(send, written.Sym)
		}
	}
	if isTupleItem(member) {
		return s.link(send, s.erasure(member.Owner))
	}
	return send
}

func isTupleItem(member *types.Symbol) bool {
	return member.Has(types.Parameter) && member.Owner != nil && member.Owner.Has(types.TupleClass)
}

func isFinal(class *types.Symbol) bool {
	return class.Kind == types.Object || class.Has(types.Final|types.Anonymous)
}

func isNeverOverridden(member *types.Symbol) bool {
	return !member.Has(types.Abstract) && (member.Has(types.Final) || member.IsOwnToClass() ||
		member.Kind == types.Variable || member.Kind == types.Object || member.Has(types.Parameter) && member.Owner.Has(types.Case))
}

// use calls or reads the very symbol that it is given. The receiver may be nil if that takes none.
func (l *Lowerer) use(at rt.Site, sym *types.Symbol, receiver ir.Expr, args []ir.Expr) ir.Expr {
	if constructor := l.forwardedTo(sym); constructor != nil {
		return after(receiver, l.callOn(at, constructor, l.allocate(constructor.Owner, nil), args))
	}
	switch {
	case receiver != nil && !takesReceiver(sym):
		return after(receiver, l.use(at, sym, nil, args))
	case sym.IsMethod():
		return l.callOn(at, sym, receiver, args)
	}
	return l.read(sym, receiver)
}
