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
	case fn.Name == replaceNative && isUnary(call.Args[1]):
		return s.replace(call)
	case fn.Native != nil:
		return s.native(call)
	case fn == s.tailOf:
		return s.loopBack(call)
	}
	if record := s.record(call); record != nil {
		return record
	}
	c := &plainCall{s.Compiler, s.Code(call.Function), s.operands(s.arguments(call)), call.Site, call.Function.Library}
	return func(t *vm.Thread, r []vm.Value) vm.Value {
		entry := &c.callee.Plain
		if entry.Body == nil {
			c.compiler.CompileEval(c.callee, entry)
		}
		var registers []vm.Value
		if len(c.args) == 1 {
			arg := c.args[0].get(t, r)
			registers = t.Reserve(entry.Size)
			registers[0] = arg
		} else {
			registers = t.Reserve(entry.Size)
			evalInto(registers, c.args, t, r)
		}
		if c.inLibrary {
			t.Fiber.MoveTo(c.site)
		}
		if !t.Descend(c.site) {
			t.MakeRoom(c.site)
		}
		result := entry.Body(t, registers)
		t.Ascend(registers)
		return result
	}
}

// plainCall is the state of a call's closure. Behind one pointer, each part is loaded only where it is used;
// Go would load every captured variable on entry, and save each across calls.
type plainCall struct {
	compiler  *Compiler
	callee    *vm.Code
	args      []operand
	site      rt.Site
	inLibrary bool
}

// again is the result of a self tail call, which has put its arguments in place.
type again struct{}

// looping compiles a function's body, as a loop if it calls itself in tail position.
func (s scope) looping(fn *ir.Function) vm.Eval {
	s.tailOf = fn
	body := values().compile(s, fn.Body())
	if !s.loops {
		return body
	}
	return func(t *vm.Thread, r []vm.Value) vm.Value {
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
	args := s.handOver(call.Args)
	return func(t *vm.Thread, r []vm.Value) vm.Value {
		args.stage(t, r)
		args.deliver(r, r)
		t.Fiber.MoveTo(call.Site)
		return rt.Of(again{})
	}
}

// handOver passes arguments into registers that may overlap those from which they are computed.
// They are staged above all live registers, and then moved down.
type handOver struct {
	args  []operand
	first int
}

func (s scope) handOver(args []ir.Expr) *handOver {
	h := &handOver{first: s.live}
	for _, arg := range args {
		h.args = append(h.args, s.operand(arg))
		s, _ = s.reserve()
	}
	return h
}

func (h *handOver) stage(t *vm.Thread, r []vm.Value) {
	for i, arg := range h.args {
		r[h.first+i] = arg.get(t, r)
	}
}

func (h *handOver) deliver(to, from []vm.Value) {
	for i := range h.args {
		to[i] = from[h.first+i]
	}
}

func (s scope) invoke(invoke *ir.Invoke) vm.Eval {
	callee, args, site := s.operand(invoke.Function), s.operands(invoke.Args), invoke.Site
	return func(t *vm.Thread, r []vm.Value) vm.Value {
		fn, held := callee.get(t, r), t.Reserve(len(args))
		evalInto(held, args, t, r)
		t.Fiber.MoveTo(site)
		result := t.Apply(fn, held...)
		t.Release(held)
		return result
	}
}

// closure compiles the making of a function value or, if byName, of a thunk.
func (s scope) closure(fn *ir.Function, byName bool) vm.Eval {
	callee, captured := s.Code(fn), s.operands(locals(s.captures(fn)))
	create := func(t *vm.Thread, r []vm.Value) vm.Value {
		closure := vm.NewClosure(callee, len(captured))
		evalInto(closure.Captured, captured, t, r)
		if byName {
			return rt.Of((*vm.Thunk)(closure))
		}
		return rt.Of(closure)
	}
	if len(captured) == 0 {
		return always(create(nil, nil))
	}
	return create
}
