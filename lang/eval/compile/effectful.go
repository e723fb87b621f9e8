package compile

import (
	"slices"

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

// isEffectful reports whether e is likely to give an effect. Only speed depends on the answer.
func (c *Compiler) isEffectful(e ir.Expr) bool {
	switch e := e.(type) {
	case *ir.Call:
		return c.givesEffect(e.Function)
	case *ir.Block:
		return c.isEffectful(e.Result)
	case *ir.Send:
		return isSequencing(e) && c.isEffectful(e.Receiver)
	case *ir.Match:
		return c.isEffectful(e.Otherwise) || slices.ContainsFunc(e.Cases, func(k ir.Case) bool { return c.isEffectful(k.Body) })
	}
	return false
}

// givesEffect is isEffectful for a call of fn. The program's own functions need not say so.
func (c *Compiler) givesEffect(fn *ir.Function) bool {
	if fn.Effectful || fn.Library || fn.Native != nil {
		return fn.Effectful
	}
	gives, seen := c.effectful[fn]
	if !seen {
		c.effectful[fn] = false // while its own calls are looked at
		gives = c.isEffectful(fn.Body())
		c.effectful[fn] = gives
	}
	return gives
}

// distribute moves the pending sends, up to those that only sequence, into the branches of a match that gives an
// effect. There they may meet a primitive, so that the effect is never built. It reports whether it has.
func (u *unfolding) distribute() bool {
	match, ok := u.head.(*ir.Match)
	if !ok || !u.Fusing || u.pending.sequencing || !u.isEffectful(match) {
		return false
	}
	var sends []*ir.Send
	rest, room := u.pending, 2*maxInlinedNodes/(1+len(match.Cases))
	effect, givesEffect := &ir.Local{Var: new(ir.Var)}, true
	for ; rest != nil && !rest.sequencing; rest = rest.outer {
		send := withReceiver(rest.Send, effect)
		if !fitsIn(&room, send) {
			return false
		}
		sends, givesEffect = append(sends, send), givesEffect && u.isEffectful(u.linker.Link(send, u.Class("zio.ZIO")))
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
	if u.head, u.pending = spread, rest; rest != nil && givesEffect {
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
	if !u.isRun || !u.pending.sequencing {
		return false
	}
	trial, start := *u, new(vm.Instr)
	trial.at, trial.head = start, u.linker.Static(suspendPrimitive, []ir.Expr{u.head})
	if trial.advance(); trial.pending != nil {
		return false
	}
	first := u.firstOf(trial.head)
	if first == nil || first == trial.head || first.Function.Name != suspendPrimitive {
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
		if name := call.Function.Name; name != mapPrimitive && name != flatMapPrimitive {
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
