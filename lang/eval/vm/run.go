package vm

import rt "zrepl/runtime"

// maxNesting is how often compiled code and the runtime's operations may call one another before the Go stack is emptied.
const maxNesting = 8

// Continue implements rt.Host. A closure's body runs as an effect at once, without being built.
func (t *Thread) Continue(f *rt.Fiber, fn Value, count int, a, b Value) rt.Next {
	closure := runnable(fn, count)
	if t.on(f); closure == nil {
		return t.Run(t.Call(f, fn, count, a, b))
	}
	code := closure.Code
	if !f.HasRoom(code.Run.Size) {
		t.prepare(code)
	}
	r := f.NewWindow()
	if count > 0 {
		*r.At(rt.Nth(1)) = a
	}
	if count > 1 {
		*r.At(rt.Nth(2)) = b
	}
	fill(r, rt.Nth(1+count), closure.Captured)
	if t.nesting == maxNesting {
		f.Push(resumeAtStart, rt.Of(code.Run.Start))
		return rt.Return(Value{})
	}
	t.nesting++
	next := t.execute(f, code.Run.Start, r)
	t.nesting--
	return next
}

var resumeAtStart, opResume = &rt.Handler{Local: true}, new(rt.Op)

func init() { // Go would see a cycle in plain initialisers.
	opResume.Perform = func(f *rt.Fiber, at, _ Value) rt.Next {
		in := at.Ref().(*Instr)
		return ThreadOf(f).execute(f, in, f.Widen(in.size))
	}
	resumeAtStart.OnValue = opResume.Perform
}

// later returns the effect that takes the step for which an OpStep found no budget.
func (in *Instr) later() rt.Next {
	if in.Data == nil {
		in.Data = opResume.At(in.Site, rt.Of(in.Next), Value{})
	}
	return rt.Run(in.Data.(*rt.Effect))
}

// continueFrom is Continue for an OpContinue. It returns the code to go on with, in a new window, or else how the fiber goes on.
func (t *Thread) continueFrom(in *Instr, window *rt.Window) (*Instr, rt.Next) {
	r := *window
	fn, args := *r.At(in.A), in.Data.(*Call).Args
	if node, ok := fn.Ref().(*rt.Effect); ok && len(args) == 0 {
		return nil, rt.Run(node)
	}
	var held [MaxContinueArgs]Value
	for i := range args {
		held[i] = args[i].in(r)
	}
	t.Fiber.MoveTo(in.Site)
	closure := runnable(fn, len(args))
	if closure == nil {
		if len(args) == 0 {
			return t.runBuilt(fn, window)
		}
		return t.runBuilt(t.Apply(fn, held[:len(args)]...), window)
	}
	if t.Burn(); !t.Fiber.HasRoom(closure.Code.Run.Size) {
		t.prepare(closure.Code)
	}
	r = t.Fiber.NewWindow()
	*window = r
	fill(r, fill(r, rt.Nth(1), held[:len(args)]), closure.Captured)
	return closure.Code.Run.Start, rt.Next{}
}

// runBuilt goes on with what code in run position has built. Its results are those of continueFrom.
func (t *Thread) runBuilt(built Value, window *rt.Window) (*Instr, rt.Next) {
	f := t.Fiber
	if _, isNode := built.Ref().(*rt.Effect); isNode || !f.IsAhead() {
		return nil, t.Run(built)
	}
	at := f.TopHost().(*Resumption)
	*window = f.Reenter(f.Pop())
	*window.At(at.to) = built
	return at.Built, rt.Next{}
}

// MaxContinueArgs is how many arguments an OpContinue can pass.
const MaxContinueArgs = 4

func runnable(fn Value, count int) *Closure {
	switch fn := fn.Ref().(type) {
	case *Thunk:
		if count == 0 {
			return (*Closure)(fn)
		}
	case *Closure:
		if count > 0 && fn.Code.Arity == count {
			return fn
		}
	}
	return nil
}

// Performing returns the operation that runs code. What that captures are the operands or, if it is more than two,
// is held by the first, a *Closure.
//
//go:noinline
func Performing(code *Code, captures int) *rt.Op {
	code.isWide = captures > NodeOperands
	return &rt.Op{Host: code, Perform: func(f *rt.Fiber, a, b Value) rt.Next {
		t := ThreadOf(f)
		r := t.openNode(code, a, b)
		return t.execute(f, code.Run.Start, r)
	}}
}

// NodeOperands is how many values an effect holds.
const NodeOperands = 2

// NewWideNode returns an effect of such an operation, and the room for its values, in one allocation if they are few.
func NewWideNode(op *rt.Op, site rt.Site, captures int) (*rt.Effect, []Value) {
	both, captured := allocate[struct {
		effect rt.Effect
		held   Closure
	}](captures)
	both.held.Captured = captured
	both.effect = *op.At(site, rt.Of(&both.held), Value{})
	return &both.effect, captured
}

func (t *Thread) openNode(code *Code, a, b Value) rt.Window {
	if !t.Fiber.HasRoom(code.Run.Size) {
		t.prepare(code)
	}
	r := t.Fiber.NewWindow()
	if code.isWide {
		fill(r, rt.Nth(1), a.Ref().(*Closure).Captured)
	} else {
		*r.At(rt.Nth(1)), *r.At(rt.Nth(2)) = a, b
	}
	return r
}

// prepare compiles code for run position and makes room for it, if the fiber lacks room for its Run.Size.
//
//go:noinline
func (t *Thread) prepare(code *Code) {
	if code.Run.Start == nil {
		t.compile(code, &code.Run)
	}
	t.Fiber.MakeRoom(code.Run.Size)
}

// Run goes on with a value that must be an effect.
func (t *Thread) Run(effect Value) rt.Next {
	if node, ok := effect.Ref().(*rt.Effect); ok {
		return rt.Run(node)
	}
	return rt.Run(t.Effect(effect))
}

// Effect returns the effect that v must be.
func (t *Thread) Effect(v Value) *rt.Effect {
	effect := v.Effect()
	if effect == nil {
		if v.IsNull() {
			t.Throw("java.lang.NullPointerException", "an effect is null: is it a val that is defined further down?")
		}
		t.Stop(Mistake, "expected an effect here, but got "+t.Describe(v),
			"wrap a plain value in `ZIO.succeed(...)`, or use `map` in place of `flatMap`, or `=` in place of `<-`")
	}
	return effect
}
