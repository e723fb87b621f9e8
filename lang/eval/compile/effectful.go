package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
)

// isSequencing recognises the operators that put only map and flatMap frames on an effect,
// with arguments that are not evaluated before it runs.
func isSequencing(send *ir.Send) bool {
	isFunction := func(i int) bool {
		return i < len(send.Args) && (isAtom(send.Args[i]) || functionOf(send.Args[i]) != nil)
	}
	switch send.Name {
	case "*>", "<*", "<*>", "as", "unit", "zip", "zipLeft", "zipRight":
		return true
	case "flatMap", "map", "tap":
		return isFunction(0)
	case "zipWith":
		return isFunction(1)
	}
	return false
}

// distribute moves the pending sends, up to those that only sequence, into the branches of a match that gives an
// effect. There they may meet a primitive, so that the effect is never built. It reports whether it has.
func (u *unfolding) distribute() bool {
	match, ok := u.head.(*ir.Match)
	if !ok || !u.Fusing || u.pending.sequencing || !u.pending.OnEffect {
		return false
	}
	var sends []*ir.Send
	rest, room := u.pending, 2*maxInlinedNodes/(1+len(match.Cases))
	effect := &ir.Local{Var: new(ir.Var)}
	for ; rest != nil && !rest.sequencing; rest = rest.outer {
		send := withReceiver(rest.Send, effect)
		if !fitsIn(&room, send) {
			return false
		}
		sends = append(sends, send)
	}
	wrap := func(body ir.Expr) ir.Expr {
		for _, send := range sends {
			body = withReceiver(send, body)
		}
		return body
	}
	spread := &ir.Match{Site: match.Site, Otherwise: wrap(match.Otherwise)}
	for _, c := range match.Cases {
		spread.Cases = append(spread.Cases, ir.Case{Test: c.Test, Body: wrap(c.Body)})
	}
	if u.head, u.pending = spread, rest; rest != nil {
		u.putOff()
	}
	return true
}

// unbuilt is what becomes of an effect that putOff has taken, if it turns out to have a map and a flatMap of its own.
type unbuilt struct {
	pending *pendingSend
	goal    running
}

// putOff has the head built only under the frames of the pending sends, and reports whether they allow that.
// If all they do is push frames that let causes pass, it makes no difference whether it is built before or after.
// After, it need not be built at all. It stands in the chain as a suspendSucceed that takes no step.
func (u *unfolding) putOff() bool {
	if !u.isRun || !u.pending.OnEffect || !u.pending.sequencing {
		return false
	}
	trial, start := *u, new(vm.Instr)
	trial.at, trial.head = start, u.linker.Static("zio.ZIO.suspendSucceed", []ir.Expr{u.head})
	if trial.advance(); trial.pending != nil {
		return false
	}
	first := u.firstOf(trial.head)
	if first == nil || first == trial.head || first.Function.Intrinsic != ir.Suspend {
		return false
	}
	if thunk := functionOf(first.Args[0]); thunk == nil || thunk.Body() != u.head {
		return false
	}
	u.unbuilt[first] = unbuilt{u.pending, u.run}
	u.jump(start)
	*u = trial
	return true
}

// firstOf returns the primitive at the start of a chain of map and flatMap, or nil if something else is there.
func (c *Compiler) firstOf(chain ir.Expr) *ir.Call {
	for c.isBuilt(chain) {
		call := chain.(*ir.Call)
		if form := call.Function.Intrinsic; form != ir.Map && form != ir.FlatMap {
			return call
		}
		chain = call.Args[0]
	}
	return nil
}

// buildAhead compiles what putOff has left, under the sequel of the first send.
func (s scope) buildAhead(call *ir.Call, otherwise unbuilt, g running) {
	built, frame := &ir.Local{Var: new(ir.Var)}, g.then.resumption()
	frame.Built = new(vm.Instr)
	inner, _ := s.bind(built.Var) // in the sequel's register
	inner.from(frame.Built).dispatch(built, otherwise.pending, otherwise.goal)
	s.ahead = g.then
	s.compile(functionOf(call.Args[0]).Body(), g)
}

// fitsIn takes the nodes of e from room, and reports whether there was enough.
func fitsIn(room *int, e ir.Expr) bool {
	if *room--; *room >= 0 {
		ir.EachChild(e, func(child ir.Expr) { fitsIn(room, child) })
	}
	return *room >= 0
}
