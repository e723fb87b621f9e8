package compile

import (
	"math"

	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// The library's loops keep their state in registers, and jump back after each turn. A turn of effects takes a step,
// so only a plain loop needs an OpLoop to let other fibers run.

// declare evaluates an expression into a register of its own, which the loop may then overwrite.
func (s scope) declare(e ir.Expr) (scope, *ir.Local, rt.Register) {
	variable := &ir.Local{Var: new(ir.Var)}
	s, slot := s.store(e, into{slot: s.next()}).bind(variable.Var)
	return s, variable, slot
}

// turn compiles one turn of a loop, whose value goes where the given goal says.
func (s scope) turn(call *ir.Call, effect ir.Expr, result into, g running) {
	g.then = &sequel{into: result, live: s.live, site: call.Site}
	s.compile(effect, g)
}

// repeated returns the effect that a loop runs again and again. An operation whose operands must be built is built once.
func (s scope) repeated(effect ir.Expr) (scope, ir.Expr) {
	if call, isCall := effect.(*ir.Call); !isCall || call.Function.Intrinsic.IsEffect() {
		return s, effect
	}
	s, built, _ := s.declare(effect)
	return s, built
}

func applied(call *ir.Call, index int, args ...ir.Expr) ir.Expr {
	return &ir.Invoke{Site: call.Site, Function: call.Args[index], Args: args}
}

// traverse(elements)(zero)(f)(merge), or foldOver with the same parameters
func (s scope) traverse(call *ir.Call, g running) {
	s, elements := s.step(call).iterator(call, &ir.Force{Value: call.Args[0]})
	s, state, stateSlot := s.declare(&ir.Force{Value: call.Args[1]})
	s, _, count := s.declare(constant(rt.Int(0)))
	item := &ir.Local{Var: new(ir.Var)} // an element, and then the value of its effect
	inner, slot := s.bind(item.Var)
	body, merge, merged, done := new(vm.Instr), new(vm.Instr), new(vm.Instr), new(vm.Instr)
	s.end(vm.Instr{Op: vm.OpNext, Site: call.Site, A: elements, To: slot, Next: body, Else: done})
	inner.from(body).turn(call, applied(call, 2, state, item), into{slot: slot, next: merge}, g)
	inner.from(merge).compile(applied(call, 3, state, item), into{slot: stateSlot, next: merged})
	inner.from(merged).put(into{slot: count, next: s.at}, vm.Instr{Op: vm.OpIncrease, A: count, Number: 1, Other: s.at})
	if call.Function.Intrinsic == ir.Traverse {
		single, other := new(vm.Instr), new(vm.Instr)
		s.from(done).end(branching{yes: single, no: other}.within(count, 1, 1, other))
		s.from(single).compile(state, g.ofValue())
		done = other
	}
	s.from(done).step(call).compile(state, g.ofValue())
}

// iterate(initial)(cont)(body)
func (s scope) iterate(call *ir.Call, g running) {
	s, state, slot := s.step(call).declare(&ir.Force{Value: call.Args[0]})
	goesOn := branching{new(vm.Instr), new(vm.Instr), call.Site}
	s.compile(applied(call, 1, state), goesOn)
	s.from(goesOn.yes).turn(call, applied(call, 2, state), into{slot: slot, next: s.at}, g)
	s.from(goesOn.no).step(call).compile(state, g.ofValue())
}

// effect.repeatN(count), whose count is evaluated once the first turn has ended
func (s scope) repeatN(call *ir.Call, g running) {
	s, effect := s.step(call).repeated(call.Args[0])
	s, _, left := s.declare(constant(vm.Value{}))
	last := &ir.Local{Var: new(ir.Var)}
	inner, slot := s.bind(last.Var)
	ended, count, decide, again, done := new(vm.Instr), new(vm.Instr), new(vm.Instr), new(vm.Instr), new(vm.Instr)
	s.turn(call, effect, into{slot: slot, next: ended}, g)
	inner.from(ended).end(vm.Instr{Op: vm.OpIfNumber, A: left, Next: decide, Else: count})
	counted, first := inner.from(count).operand(byName(call))
	counted.put(into{slot: left, next: decide}, unary("int", call.Site, first, asInt))
	inner.from(decide).end(branching{yes: again, no: done}.within(left, 1, math.MaxInt32, done))
	inner.from(again).put(into{slot: left, next: s.at}, vm.Instr{Op: vm.OpIncrease, A: left, Number: -1, Other: done})
	inner.from(done).step(call).compile(last, g.ofValue())
}

func asInt(t *vm.Thread, n vm.Value) vm.Value { return rt.Int(t.Int(n)) }

func (s scope) forever(call *ir.Call, g running) {
	s, effect := s.step(call).repeated(call.Args[0])
	_, free := s.reserve()
	s.turn(call, effect, into{free, s.at, true}, g)
}

// collection.foreach(f), or collection.foldLeft(zero)(f)
func (s scope) pass(call *ir.Call, g into) {
	s, call = s.holdArguments(call, s.isInPlace)
	folds, zero := call.Function.Intrinsic == ir.FoldLeft, constant(rt.Unit())
	if folds {
		zero = call.Args[1]
	}
	s, state, stateSlot := s.declare(zero)
	s, elements := s.iterator(call, call.Args[0])
	item := &ir.Local{Var: new(ir.Var)}
	inner, slot := s.bind(item.Var)
	body, back, done := new(vm.Instr), &vm.Instr{Op: vm.OpLoop, Next: s.at}, new(vm.Instr)
	s.end(vm.Instr{Op: vm.OpNext, Site: call.Site, A: elements, To: slot, Next: body, Else: done})
	if folds {
		inner.from(body).compile(applied(call, 2, state, item), into{slot: stateSlot, next: back})
	} else {
		inner.from(body).statement(applied(call, 1, item)).jump(back)
	}
	s.from(done).compile(state, g)
}

// iterator has a loop's native start the pass over a collection, for an OpNext.
func (s scope) iterator(loop *ir.Call, collection ir.Expr) (scope, rt.Register) {
	s, held := s.operand(collection)
	return s.temporary(unary("iterator", loop.Site, held, loop.Function.Native.(func(*vm.Thread, vm.Value) vm.Value)))
}
