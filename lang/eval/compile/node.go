package compile

import (
	"slices"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// nodeOperands is how many values an effect holds.
const nodeOperands = 2

// worthFusing reports whether building a primitive's node would take more than one allocation.
func (s scope) worthFusing(call *ir.Call) bool {
	return fusedForm(call.Function) != nil && slices.ContainsFunc(call.Args, func(arg ir.Expr) bool { return !isAtom(arg) })
}

// fusedNode compiles a tree of primitives that is kept as a value. It becomes a single node, whose operation is
// the tree's direct code and whose operands are the variables that the tree uses.
func (s scope) fusedNode(call *ir.Call) vm.Eval {
	fn := (&ir.Function{Library: true}).SetBody(call)
	s.roots[fn] = s.root
	site, callee, captured := call.Site, s.Code(fn), locals(s.captures(fn))
	if len(captured) > nodeOperands {
		operands := s.operands(captured)
		return func(t *vm.Thread, r registers) vm.Value {
			t.Fiber.MoveTo(site)
			node, held := vm.NewSuspended(t.Fiber.Site(), callee, len(operands))
			evalInto(held, operands, t, r)
			return rt.Of(node)
		}
	}
	op := &rt.Op{Perform: func(f *rt.Fiber, a, b vm.Value) rt.Next {
		t := vm.ThreadOf(f)
		if !f.HasRoom(callee.Run.Size) {
			t.Prepare(callee)
		}
		r := f.NewWindow()
		*r.At(rt.Nth(1)), *r.At(rt.Nth(2)) = a, b
		return callee.Run.Body(t, r)
	}}
	if len(captured) == 0 && site != 0 {
		return always(rt.Of(op.At(site, vm.Value{}, vm.Value{})))
	}
	first, second := s.twoOperands(captured)
	return func(t *vm.Thread, r registers) vm.Value {
		t.Fiber.MoveTo(site)
		return rt.Of(op.At(t.Fiber.Site(), first.get(t, r), second.get(t, r)))
	}
}
