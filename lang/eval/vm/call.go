package vm

import (
	"fmt"

	rt "zrepl/runtime"
)

// Apply calls a function value, or anything else that has an apply method. As in Scala, a function of several
// parameters accepts a tuple, and a block of cases accepts several arguments.
func (t *Thread) Apply(fn Value, args ...Value) Value {
	if closure, ok := fn.Ref().(*Closure); ok && closure.Code.Arity == len(args) {
		return t.call(closure.Code, &closure.Code.Plain, args, closure.Captured)
	}
	if own, ok := fn.Ref().(Applier); ok && len(args) == 1 {
		t.Burn()
		return own.Apply(t, args[0])
	}
	// The copy keeps args from escaping to the heap on the fast path.
	held := t.reserve(1 + len(args))
	fill(held, rt.Nth(1), args)
	result := t.applyOther(fn, held.Values())
	t.unreserve(held)
	return result
}

// ApplyTo is Apply for arguments in registers.
func (t *Thread) ApplyTo(fn Value, args []Operand, r Registers) Value {
	held := t.reserve(1 + len(args))
	pass(args, r.window, held)
	result := t.Apply(fn, held.Values()...)
	t.unreserve(held)
	return result
}

func (t *Thread) applyOther(fn Value, args []Value) Value {
	if _, isByName := fn.Ref().(*Thunk); isByName {
		return t.Apply(t.Force(fn), args...)
	}
	arity, isFunction := Arity(fn)
	if !isFunction {
		return t.Invoke(fn, "apply", args...)
	}
	if len(args) == 1 {
		if tuple, ok := args[0].Ref().(*Tuple); ok && len(tuple.Items) == arity {
			return t.Apply(fn, tuple.Items...)
		}
	} else if arity == 1 && len(args) > 1 {
		return t.Apply(fn, NewTuple(args...))
	}
	return t.Stop(Mistake, fmt.Sprintf("a function that takes %s is given %s", arguments(arity), arguments(len(args))), "")
}

func arguments(count int) string {
	if count == 1 {
		return "1 argument"
	}
	return fmt.Sprintf("%d arguments", count)
}

func (t *Thread) call(code *Code, entry *Entry, args, captured []Value) Value {
	if entry.Start == nil {
		t.compile(code, entry)
	}
	top := t.top
	r := t.reserve(entry.Size)
	if len(args) == 1 { // Most calls from Go have one, and the check in fill covers its register too.
		fill(r, rt.Nth(2), captured)
		*r.At(rt.Nth(1)) = args[0]
	} else {
		fill(r, fill(r, rt.Nth(1), args), captured)
	}
	site := t.Fiber.Site()
	if !t.descend(site) {
		t.makeRoom(site)
	}
	result, _ := t.execute(t.Fiber, entry.Start, r).Returned()
	t.top = top
	t.depth--
	t.Fiber.MoveTo(site)
	return result
}

const tooManyArguments = "a function is given more arguments than it has registers"

// fill puts values in the registers from one on, and returns the register that follows them.
func fill(r rt.Window, from rt.Register, values []Value) rt.Register {
	if from+rt.Nth(len(values)) > rt.Nth(r.Size()) {
		panic(tooManyArguments)
	}
	for _, v := range values {
		*r.At(from) = v
		from += rt.Nth(1)
	}
	return from
}

// Enter makes a call that does not count as one, with arguments from the given registers.
func (t *Thread) Enter(call *Call, r Registers) Value {
	if !call.isLinked {
		t.link(call)
	}
	entry, top := &call.Code.Plain, t.top
	callee := t.reserve(entry.Size)
	pass(call.Args, r.window, callee)
	result, _ := t.execute(t.Fiber, entry.Start, callee).Returned()
	t.top = top
	return result
}

// link makes a call ready. A window only ever grows, so arguments that fit now always will.
func (t *Thread) link(call *Call) {
	entry := &call.Code.Plain
	if entry.Start == nil {
		t.compile(call.Code, entry)
	}
	if len(call.Args) >= entry.Size {
		panic(tooManyArguments)
	}
	call.isLinked = true
}

// pass puts arguments in the first registers of another window, which has room for them.
func pass(args []Operand, from, to rt.Window) {
	for i := range args {
		*to.At(rt.Nth(1 + i)) = args[i].in(from)
	}
}

// Force evaluates a by-name argument.
func (t *Thread) Force(arg Value) Value {
	if thunk, ok := arg.Ref().(*Thunk); ok {
		return t.call(thunk.Code, &thunk.Code.Plain, nil, thunk.Captured)
	}
	return arg
}

// Transact is Call for a function that gives a transaction, which it runs with a journal as far as it can.
// It reports false, having done nothing, for a function that has no code.
func (t *Thread) Transact(journal, fn Value, count int, arg Value) (Value, bool) {
	closure := runnable(fn, count)
	if closure == nil {
		return Value{}, false
	}
	return t.call(closure.Code, &closure.Code.Transact, []Value{journal, arg}[:1+count], closure.Captured), true
}

// ApplyPartial applies a partial function, and reports false if it is not defined for arg.
func (t *Thread) ApplyPartial(fn, arg Value) (Value, bool) {
	if closure, ok := fn.Ref().(*Closure); ok && closure.Code.Function.Partial {
		result := t.call(closure.Code, &closure.Code.Partial, []Value{arg}, closure.Captured)
		return result, result != NoMatch()
	}
	if !t.IsDefinedAt(fn, arg) {
		return Value{}, false
	}
	return t.Apply(fn, arg), true
}

// IsDefinedAt reports whether a partial function applies to arg. A plain function always does.
func (t *Thread) IsDefinedAt(fn, arg Value) bool {
	if closure, ok := fn.Ref().(*Closure); ok && closure.Code.Function.Partial {
		return t.call(closure.Code, &closure.Code.Defined, []Value{arg}, closure.Captured).Bool()
	}
	_, isFunction := Arity(fn)
	return isFunction || t.Invoke(fn, "isDefinedAt", arg).Bool()
}

// Invoke calls a method by name, with one argument list or, if there are no arguments, none.
func (t *Thread) Invoke(receiver Value, name string, args ...Value) Value {
	code := t.compiler.Method(name, len(args))
	return t.call(code, &code.Plain, []Value{receiver}, args)
}

// Static applies a library path as source code would: t.Static("zio.Duration.fromNanos", n) calls a method,
// t.Static("java.io.IOException", message) constructs a class, and t.Static("zio.LogLevel.Info") reads a member.
func (t *Thread) Static(path string, args ...Value) Value {
	return t.CallCode(t.compiler.Static(path, len(args)), args...)
}

// CallCode calls code that captures nothing.
func (t *Thread) CallCode(code *Code, args ...Value) Value {
	return t.call(code, &code.Plain, args, nil)
}

// Call implements rt.Host. Natives use Apply and Force.
func (t *Thread) Call(f *rt.Fiber, fn Value, count int, a, b Value) Value {
	if t.on(f); count == 0 {
		return t.Force(fn)
	}
	return t.Apply(fn, []Value{a, b}[:count]...)
}
