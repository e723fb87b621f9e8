package compile

import "zrepl/lang/eval/ir"

// unfolding is an expression on its way to plainer nodes: a head, and the methods that are still to be called on it,
// innermost first.
//
// It keeps building an effect apart from running it. Whatever building must evaluate is compiled at once,
// in order. What is left of a chain of primitives is inert: building it can neither fail nor be observed, so it
// can be run without being built.
type unfolding struct {
	scope
	isRun   bool    // the value is an effect, to be run at once
	run     running // the goal, if so
	head    ir.Expr
	pending *pendingSend
}

type pendingSend struct {
	*ir.Send
	outer *pendingSend
	// sequencing is set if this send and all outer ones only add steps after their receiver.
	sequencing bool
}

// advance rewrites until the head is plain and nothing is pending, or the head's class is unknown.
func (u *unfolding) advance() {
	for u.reduceHead() || u.linkNext() {
	}
}

func (u *unfolding) evaluate(stat ir.Expr) { u.scope = u.statement(stat) }

func (u *unfolding) reduceHead() bool {
	switch e := u.head.(type) {
	case *ir.Block:
		for _, stat := range e.Stats {
			u.evaluate(stat)
		}
		u.head = e.Result
	case *ir.Send:
		return u.reduceSend(e)
	case *ir.Call:
		return u.Fusing && !u.settled[e] && u.reduceCall(e)
	case *ir.Force:
		thunk, ok := e.Value.(*ir.Thunk)
		if ok {
			u.head = u.bodyOf(thunk.Function)
		} else if local, isVariable := e.Value.(*ir.Local); isVariable && local.Var.Evaluated || !isVariable && u.isInert(e.Value) {
			u.head = e.Value
		} else {
			return false
		}
	case *ir.Invoke:
		lambda, ok := e.Function.(*ir.Lambda)
		if !ok || len(lambda.Function.Params) != len(e.Args) {
			return false
		}
		for i, param := range lambda.Function.Params {
			u.evaluate(&ir.Let{Var: param, Value: e.Args[i]})
		}
		u.head = u.bodyOf(lambda.Function)
	default:
		return false
	}
	return true
}

func (u *unfolding) reduceSend(send *ir.Send) bool {
	if _, isArithmetic := arithmeticOf(send); isArithmetic {
		return false
	}
	u.postpone(send)
	u.head = send.Receiver
	return true
}

func (u *unfolding) postpone(send *ir.Send) {
	u.pending = &pendingSend{send, u.pending, isSequencing(send) && (u.pending == nil || u.pending.sequencing)}
}

func (u *unfolding) reduceCall(call *ir.Call) bool {
	if isPrimitive(call.Function) {
		settled := &ir.Call{Site: call.Site, Function: call.Function}
		for _, arg := range call.Args {
			arg = u.inert(arg)
			if stm, ok := arg.(*ir.Call); ok && stm.Function.Intrinsic.IsTransaction() && !call.Function.Intrinsic.IsTransaction() {
				arg = u.let(arg) // A commit needs it built, which is then done once however often that runs.
			}
			settled.Args = append(settled.Args, arg)
		}
		u.head, u.settled[settled] = settled, true
		return true
	}
	if u.recordClass(call) != nil {
		return false
	}
	template := u.admit(call)
	if template != nil {
		u.head = u.inline(call, template)
	}
	return template != nil
}

// inert returns an inert expression with the value of e, having compiled what that takes.
func (u *unfolding) inert(e ir.Expr) ir.Expr {
	switch e.(type) {
	case *ir.Call, *ir.Send:
		inner := unfolding{scope: u.scope, head: e}
		inner.advance()
		u.scope, e = inner.scope, inner.expression()
	}
	if u.isInert(e) {
		return e
	}
	return u.let(e)
}

func (u *unfolding) let(e ir.Expr) ir.Expr {
	_, isThunk := e.(*ir.Thunk)
	temporary := &ir.Var{Evaluated: !isThunk && !isAtom(e)}
	u.evaluate(&ir.Let{Var: temporary, Value: e})
	return &ir.Local{Var: temporary}
}

// expression puts the pending sends back around the head.
func (u *unfolding) expression() ir.Expr {
	e := u.head
	for p := u.pending; p != nil; p = p.outer {
		e = withReceiver(p.Send, e)
	}
	return e
}

func withReceiver(send *ir.Send, receiver ir.Expr) *ir.Send {
	moved := *send
	moved.Receiver = receiver
	return &moved
}

func isAtom(e ir.Expr) bool {
	switch e.(type) {
	case *ir.Const, *ir.Local:
		return true
	}
	return false
}

func (c *Compiler) isInert(e ir.Expr) bool { return isAtom(e) || functionOf(e) != nil || c.isBuilt(e) }

// isBuilt reports whether e is a primitive effect or transaction with inert operands.
func (c *Compiler) isBuilt(e ir.Expr) bool {
	_, isCall := e.(*ir.Call)
	return isCall && c.settled[e]
}

// linkNext applies the innermost pending send, if the class of the head is known.
func (u *unfolding) linkNext() bool {
	if u.pending == nil {
		return false
	}
	class := u.classOf(u.head)
	if class != nil {
		u.head, u.pending = u.linker.Link(withReceiver(u.pending.Send, u.head), class), u.pending.outer
		return true
	}
	switch u.head.(type) {
	case *ir.Call, *ir.Match: // These may be compiled to run, with nothing built.
		return u.putOff() || u.distribute()
	}
	return false
}

// soleArgument returns the argument of a send that has exactly one, and otherwise nil.
func soleArgument(send *ir.Send) ir.Expr {
	if len(send.Args) != 1 {
		return nil
	}
	return send.Args[0]
}
