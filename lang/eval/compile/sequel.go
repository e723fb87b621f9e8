package compile

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// position is where an effect in run position stands among the frames of its own activation.
type position struct {
	// then takes the effect's value. It has no frame yet, and needs none if the effect only computes.
	// If it is nil, the value goes to the fiber's frames.
	then *sequel
	// protected is how many registers the frames protect, and so where a callee's window starts.
	protected int
	// depth counts the sequels that lead here, each of which may be a Go call.
	depth int
}

// sequel is code that goes on with the value of an effect, in the activation that started the effect.
type sequel struct {
	run     vm.Exec
	slot    rt.Register // receives the value
	live    int32
	site    rt.Site
	handler rt.Handler
}

// maxSequelDepth keeps a long for comprehension from filling the Go stack, which is small in a browser.
const maxSequelDepth = 32

// sequel compiles a function operand, given how to compile what it returns.
func (s scope) sequel(site rt.Site, fn ir.Expr, compile func(scope, ir.Expr) vm.Exec) *sequel {
	k := &sequel{slot: s.next(), live: int32(s.live), site: site}
	s.depth++
	if k.run = s.continuation(site, fn, compile); s.depth%maxSequelDepth == 0 {
		k.run = vm.Unwinding(k.run)
	}
	k.handler.OnValue = func(f *rt.Fiber, data, value vm.Value) rt.Next {
		r := f.Reenter(data)
		*r.At(k.slot) = value
		return k.run(vm.ThreadOf(f), r)
	}
	return k
}

// continuation compiles a function operand as code that finds its argument in the next free register.
func (s scope) continuation(site rt.Site, fn ir.Expr, compile func(scope, ir.Expr) vm.Exec) vm.Exec {
	arg := new(ir.Var)
	s, _ = s.bind(arg)
	return compile(s, &ir.Invoke{Site: site, Function: fn, Args: []ir.Expr{&ir.Local{Var: arg}}})
}

// framed compiles an effect that may wait, fail or push frames, having given the pending sequel its frame.
func (s scope) framed(compile func(scope) vm.Exec) vm.Exec {
	if s.then == nil {
		return compile(s)
	}
	return s.under(s.then, compile)
}

// under compiles an effect that runs under the frame of a sequel. If the effect has its value at once, the code
// takes the frame off again itself, which is quicker than the fiber's loop.
//
//go:noinline
func (s scope) under(k *sequel, compile func(scope) vm.Exec) vm.Exec {
	s.then, s.protected = nil, int(k.live)
	effect := compile(s)
	return func(t *vm.Thread, r registers) rt.Next {
		t.Fiber.MoveTo(k.site)
		t.Fiber.PushWindow(&k.handler, k.live)
		next := effect(t, r)
		value, returned := next.Returned()
		if !returned || !t.Fiber.IsUnder(&k.handler) {
			return next
		}
		r = t.Fiber.PopWindow()
		*r.At(k.slot) = value
		return k.run(t, r)
	}
}

// returning compiles a plain expression whose value is that of the effect.
func (s scope) returning(e ir.Expr) vm.Exec { return s.giving(s.operand(e)) }

//go:noinline
func (s scope) giving(result operand) vm.Exec {
	if s.then == nil {
		return func(t *vm.Thread, r registers) rt.Next { return rt.Return(result.get(t, r)) }
	}
	return after([]statement{{s.then.slot, result}}, s.then.run)
}
