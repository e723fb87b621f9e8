package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

const nonLocalReturn = "scala.runtime.NonLocalReturnControl"

// piece says what a function is of a method, if it was compiled apart from that.
type piece struct {
	method *ir.Function // whose tail calls can go back to the start
	label  *ir.Var      // of the method's returns
	isBody bool         // so those only have to end this function
}

// returnable compiles its body apart, with the label as a parameter. If that is the body of the frame's own method,
// it takes the method's parameters first, so that a tail call can still be a loop.
func (s scope) returnable(returnable *ir.Returnable, g goal) {
	method := new(ir.Function)
	if _, isTail := g.(returning); isTail && s.method.Body() == ir.Expr(returnable) {
		method = s.method
	}
	object := s.Class("scala.Any")
	s, label := s.temporary(evaluating("label", nil, func(*vm.Thread, registers) vm.Value { return rt.Of(vm.NewInstance(object, 0)) }))
	s = s.alias(returnable.Label, label)
	params := append(slices.Clone(method.Params), returnable.Label)
	code, captured := s.enclose(params, returnable.Body)
	s.pieces[code.Function] = piece{method, returnable.Label, true}
	if code.Function.Carrier = method.Carrier; method.Carrier != nil {
		captured = nil // A tail call may bring another receiver, with its own.
	}
	s, outcome := s.attempt(&vm.Call{Code: code, Args: append(s.variables(params), captured...)})
	result := &ir.Local{Var: new(ir.Var)}
	s, slot := s.conclude(outcome, g).temporary(vm.Instr{Op: vm.OpNative2, A: label, B: outcome, Data: returned, Note: &vm.Note{Name: "returned"}})
	s.alias(result.Var, slot).compile(result, g)
}

// returned gives the value of a return to a label, and sends anything else on its way.
func returned(t *vm.Thread, label, outcome vm.Value) vm.Value {
	switch thrown := outcome.Ref().(*vm.Thrown); {
	case rt.Of(thrown.Target) == label:
		return thrown.Value
	case thrown.Target == nil && t.IsInstance(thrown.Value, nonLocalReturn) && t.Invoke(thrown.Value, "key") == label:
		return t.Invoke(thrown.Value, "value")
	default:
		return t.Rethrow(thrown)
	}
}

// leave compiles a return. One from inside a function value is an exception like any other, as on the JVM.
func (s scope) leave(e *ir.Return, g into) {
	if s.isBody && s.isOwn(e) { // No handler can be in between.
		s.compile(e.Value, returning{})
		return
	}
	isLocal := s.isOwn(e) && !s.nonLocal[e]
	s, parts := s.operands([]ir.Expr{e.Value, e.Target})
	s.put(g, evaluating("leave", parts, func(t *vm.Thread, r registers) vm.Value {
		value, label := parts[0].In(r), parts[1].In(r)
		if at(t, e.Site); isLocal {
			return t.Rethrow(&vm.Thrown{Value: value, Target: label.Ref().(*vm.Instance)})
		}
		return t.Raise(t.Static(nonLocalReturn, label, value))
	}))
}

func (p piece) isOwn(e *ir.Return) bool {
	target, ok := e.Target.(*ir.Local)
	return ok && target.Var == p.label
}

// bodyOf returns the body of a lambda or a by-name argument, to be compiled in place. Its returns stay what they were.
func (s scope) bodyOf(fn *ir.Function) ir.Expr {
	var mark func(ir.Expr)
	mark = func(e ir.Expr) {
		if e, ok := e.(*ir.Return); ok && s.isOwn(e) {
			s.nonLocal[e] = true
		}
		if functionOf(e) == nil {
			ir.EachChild(e, mark)
		}
	}
	if s.label != nil {
		mark(fn.Body())
	}
	return fn.Body()
}
