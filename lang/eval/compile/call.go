package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// arguments returns a call's arguments, followed by the variables that its function captures.
func (s scope) arguments(call *ir.Call) []ir.Expr {
	if call.Function.Carrier != nil {
		return call.Args
	}
	return slices.Concat(call.Args, locals(s.captures(call.Function)))
}

func (s scope) call(call *ir.Call) vm.Eval {
	switch fn := call.Function; {
	case s.isBuilt(call) && s.worthFusing(call):
		return s.fusedNode(call)
	case fn.Name == nowNative:
		return s.now(call)
	case fn.Native != nil:
		if update := s.refUpdate(call); update != nil {
			return update
		}
		return s.native(call)
	case s.isTail && fn == s.function:
		return s.loopBack(call)
	}
	if class := s.recordClass(call); class != nil {
		return s.record(call, class)
	}
	c := &plainCall{compiler: s.Compiler, callee: s.Code(call.Function), site: call.Site, inLibrary: call.Function.Library}
	c.args = s.passing(s.arguments(call))
	return func(t *vm.Thread, r registers) vm.Value {
		if c.callee.Plain.Body == nil {
			c.compiler.CompileEval(c.callee, &c.callee.Plain)
		}
		callee := t.Reserve(c.callee.Plain.Size)
		for arg := c.args; arg != nil; arg = arg.next {
			*callee.At(arg.slot) = arg.value.get(t, r)
		}
		if c.inLibrary {
			t.Fiber.MoveTo(c.site)
		}
		if !t.Descend(c.site) {
			t.MakeRoom(c.site)
		}
		result := c.callee.Plain.Body(t, callee)
		t.Ascend(callee)
		return result
	}
}

type plainCall struct {
	compiler  *Compiler
	callee    *vm.Code
	args      *argument
	site      rt.Site
	inLibrary bool
}

// argument is a statement for the callee's window. They form a list, whose loop has the least to save across calls.
type argument struct {
	statement
	next *argument
}

func (s scope) passing(args []ir.Expr) (first *argument) {
	for i, value := range slices.Backward(s.operands(args)) {
		first = &argument{statement{rt.Nth(1 + i), value}, first}
	}
	return first
}

// again is the result of a self tail call, which has put its arguments in place.
type again struct{}

// looping compiles a function's body, as a loop if it calls itself in tail position.
func (s scope) looping(fn *ir.Function) vm.Eval {
	s.isTail = true
	body := values().compile(s, fn.Body())
	if !s.loops {
		return body
	}
	return func(t *vm.Thread, r registers) vm.Value {
		for {
			result := body(t, r)
			if _, repeat := result.Ref().(again); !repeat {
				return result
			}
			t.Burn()
		}
	}
}

func (s scope) loopBack(call *ir.Call) vm.Eval {
	s.loops = true
	site := call.Site
	return after(s.handOver(call.Args, 0), func(t *vm.Thread, _ registers) vm.Value {
		t.Fiber.MoveTo(site)
		return rt.Of(again{})
	})
}

// handOver returns the statements that put arguments in the window that starts at an index of this one.
// One whose place a later argument still reads waits in a free register.
func (s scope) handOver(args []ir.Expr, start int) []statement {
	lastReader := map[rt.Register]int{}
	for i, arg := range args {
		for _, v := range s.freeIn(arg) {
			if slot, ok := s.slot(v); ok {
				lastReader[slot] = i
			}
		}
	}
	inner := s
	for inner.live <= start+len(args) {
		inner, _ = inner.reserve()
	}
	var stats, moves []statement
	for i, arg := range args {
		place, value := rt.Nth(start+1+i), inner.operand(arg)
		switch {
		case value.eval == nil && value.slot == place:
		case lastReader[place] > i:
			var waiting rt.Register
			inner, waiting = inner.reserve()
			stats, moves = append(stats, statement{waiting, value}), append(moves, statement{place, operand{slot: waiting}})
		default:
			stats = append(stats, statement{place, value})
		}
	}
	return append(stats, moves...)
}

func (s scope) invoke(invoke *ir.Invoke) vm.Eval {
	callee, site := s.operand(invoke.Function), invoke.Site
	if len(invoke.Args) == 1 {
		only := s.operand(invoke.Args[0])
		return func(t *vm.Thread, r registers) vm.Value {
			fn, arg := callee.get(t, r), only.get(t, r)
			t.Fiber.MoveTo(site)
			return t.Apply(fn, arg)
		}
	}
	args := s.operands(invoke.Args)
	return func(t *vm.Thread, r registers) vm.Value {
		fn, held := callee.get(t, r), t.Reserve(1+len(args))
		evalInto(held.Values(), args, t, r)
		t.Fiber.MoveTo(site)
		result := t.Apply(fn, held.Values()...)
		t.Release(held)
		return result
	}
}

// closure compiles the making of a function value or, if byName, of a thunk.
func (s scope) closure(fn *ir.Function, byName bool) vm.Eval {
	callee, captured := s.Code(fn), s.operands(locals(s.captures(fn)))
	create := func(t *vm.Thread, r registers) vm.Value {
		closure := vm.NewClosure(callee, len(captured))
		evalInto(closure.Captured, captured, t, r)
		if byName {
			return rt.Of((*vm.Thunk)(closure))
		}
		return rt.Of(closure)
	}
	if len(captured) == 0 {
		return always(create(nil, registers{}))
	}
	return create
}
