package vm

import (
	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// execute runs code until it returns a value or, in run position, until the fiber's own loop has to go on.
//
// It is one flat switch, so that an instruction costs no call. Its speed hangs on the few machine instructions at the
// head of the loop lying in one 32-byte block; docs/speed.md says how to check that after a change to its variables.
func (t *Thread) execute(f *rt.Fiber, in *Instr, r rt.Window) rt.Next {
	depth := t.depth
	for {
		var next rt.Next
		switch in.Op {
		case OpJump:
			in = in.shorten()
			continue
		case OpLoop:
			f.MoveTo(in.Site)
			t.Burn()
			in = in.Next
		case OpMove:
			*r.At(in.To) = in.B.in(r)
			in = in.Next
		case OpEval:
			*r.At(in.To) = in.Data.(Eval)(t, Registers{r})
			in = in.Next
		case OpSwitch:
			in, r = t.dispatch(in, r)
			continue

		case OpIncrease:
			x := *r.At(in.A)
			if !x.Is(rt.KindInt) {
				goto other
			}
			*r.At(in.To) = rt.Int(x.Int() + in.Number)
			in = in.Next
		case OpAdd:
			x, y := *r.At(in.A), in.B.in(r)
			if x.Width()|y.Width() > 1 {
				goto calculate
			}
			*r.At(in.To) = whole(x.Long()+y.Long(), x.Width()|y.Width())
			in = in.Next
		case OpSubtract:
			x, y := *r.At(in.A), in.B.in(r)
			if x.Width()|y.Width() > 1 {
				goto calculate
			}
			*r.At(in.To) = whole(x.Long()-y.Long(), x.Width()|y.Width())
			in = in.Next
		case OpMultiply:
			x, y := *r.At(in.A), in.B.in(r)
			if x.Width()|y.Width() > 1 {
				goto calculate
			}
			*r.At(in.To) = whole(x.Long()*y.Long(), x.Width()|y.Width())
			in = in.Next
		case OpDivide:
			x, y := *r.At(in.A), in.B.in(r)
			if x.Width()|y.Width() > 1 || y.Long() <= 0 {
				goto calculate
			}
			*r.At(in.To) = whole(x.Long()/y.Long(), x.Width()|y.Width())
			in = in.Next
		case OpRemainder:
			x, y := *r.At(in.A), in.B.in(r)
			if x.Width()|y.Width() > 1 || y.Long() <= 0 {
				goto calculate
			}
			*r.At(in.To) = whole(x.Long()%y.Long(), x.Width()|y.Width())
			in = in.Next

		case OpIfWithin:
			x := *r.At(in.A)
			if !x.Is(rt.KindInt) {
				goto other
			}
			if uint64(x.Long()-int64(in.Number)) > uint64(in.B.Value.Long()) {
				in = in.Else
				continue
			}
			in = in.Next
		case OpIfNumber:
			if !IsNumber(*r.At(in.A)) {
				in = in.Else
				continue
			}
			in = in.Next
		case OpIfCompare:
			x, y := *r.At(in.A), in.B.in(r)
			if x.Width()|y.Width() > 1 {
				in = t.compare(in, x, y)
				continue
			}
			if !Compare(in.Operator, x.Long(), y.Long()) {
				in = in.Else
				continue
			}
			in = in.Next
		case OpIfEqual:
			if x, y := *r.At(in.A), in.B.in(r); x.Width()|y.Width() > 1 {
				if !t.Equal(x, y) {
					in = in.Else
					continue
				}
			} else if x.Long() != y.Long() {
				in = in.Else
				continue
			}
			in = in.Next
		case OpIfTrue:
			if v := *r.At(in.A); !v.Is(rt.KindBool) {
				f.MoveTo(in.Site)
				t.Bool(v)
			} else if !v.Bool() {
				in = in.Else
				continue
			}
			in = in.Next

		case OpIfInstance:
			if v, ok := r.At(in.A).Ref().(*Instance); !ok || v.Class != in.Data.(*ir.Class) || r.Size() < in.Number {
				in = in.Else
				continue
			}
			in = in.Next
		case OpIfShape:
			if r.At(in.A).Shape() != uintptr(in.B.Value.Long()) || r.Size() < in.Number {
				in = in.Else
				continue
			}
			in = in.Next
		case OpIfVariant:
			v, variant := *r.At(in.A), in.Data.(*Variant)
			if v.Shape() != uintptr(in.B.Value.Long()) || r.Size() < in.Number || variant.Of(v) != variant.Name {
				in = in.Else
				continue
			}
			in = in.Next

		case OpField:
			*r.At(in.To) = r.At(in.A).Ref().(*Instance).Fields[in.Number]
			in = in.Next
		case OpSelect:
			v, ok := r.At(in.A).Ref().(*Instance)
			if !ok || v.Class != in.Data.(*FieldCache).Class {
				goto other
			}
			*r.At(in.To) = v.Fields[in.Data.(*FieldCache).Index]
			in = in.Next
		case OpGlobal:
			v := *t.Global(in.Number)
			if _, isBoxed := v.Ref().(*boxed); isBoxed || v.IsNull() {
				goto other
			}
			*r.At(in.To) = v
			in = in.Next
		case OpLoad:
			location := t.InCell(*r.At(in.A))
			f.TouchPlain(rt.Read, location, rt.Site(in.Number))
			*r.At(in.To) = *location
			in = in.Next
		case OpStore:
			location := t.InCell(*r.At(in.A))
			f.MoveTo(in.Site)
			f.TouchPlain(rt.Wrote, location, rt.Site(in.Number))
			*location = in.B.in(r)
			in = in.Next
		case OpNext:
			var element Value
			ints, ok := r.At(in.A).Ref().(*Ints)
			if f.MoveTo(in.Site); ok {
				element, ok = ints.Next(t)
			} else {
				element, ok = r.At(in.A).Ref().(Iterator).Next(t)
			}
			if !ok {
				in = in.Else
				continue
			}
			*r.At(in.To) = element
			in = in.Next
		case OpRefGet:
			*r.At(in.To) = r.At(in.A).Ref().(*rt.Ref).Get(f)
			in = in.Next
		case OpRefCommit:
			ref := r.At(in.A).Ref().(*rt.Ref)
			if !ref.Holds(*r.At(in.To)) {
				in = in.Else
				continue
			}
			ref.Commit(f, in.B.in(r))
			in = in.Next

		case OpNative1:
			f.MoveTo(in.Site)
			*r.At(in.To) = in.Data.(func(*Thread, Value) Value)(t, in.B.in(r))
			t.checkTime(f)
			in = in.Next
		case OpNative2:
			f.MoveTo(in.Site)
			*r.At(in.To) = in.Data.(func(*Thread, Value, Value) Value)(t, *r.At(in.A), in.B.in(r))
			t.checkTime(f)
			in = in.Next
		case OpNativeN:
			*r.At(in.To) = in.Data.(Eval)(t, Registers{r})
			t.checkTime(f)
			in = in.Next
		case OpNode:
			f.MoveTo(in.Site)
			node := in.Data.(*rt.Op).At(f.Site(), in.first(r), in.B.in(r))
			*r.At(in.To) = rt.Of(node)
			in = in.Next
		case OpCall:
			call := in.Data.(*Call)
			if !call.isLinked {
				t.link(call)
			}
			if f.MoveTo(rt.Site(in.Number)); !t.descend(in.Site) {
				t.makeRoom(in.Site)
			}
			from := &t.callers[t.depth-1]
			from.in, from.r = in, r
			callee := t.reserve(call.Code.Plain.Size)
			pass(call.Args, r, callee)
			in, r = call.Code.Plain.Start, callee
			continue
		case OpReturn:
			result := in.B.in(r)
			if t.depth == depth {
				return rt.Return(result)
			}
			t.unreserve(r)
			t.depth--
			in, r = t.callers[t.depth].in, t.callers[t.depth].r
			*r.At(in.To) = result
			in = in.Next

		case OpStep:
			if f.MoveTo(in.Site); !f.Step() {
				return in.later()
			}
			in = in.Next
		case OpPush:
			f.MoveTo(in.Site)
			f.PushWindow(&in.Data.(*Resumption).handler, int32(in.Number))
			in = in.Next
		case OpPushAhead:
			f.MoveTo(in.Site)
			f.PushWindowAhead(&in.Data.(*Resumption).handler, int32(in.Number))
			in = in.Next
		case OpPop:
			f.Pop()
			in = in.Next
		case OpMask:
			*r.At(in.To) = rt.Of(f.Mask())
			in = in.Next
		case OpRegion:
			if !f.EnterRegion(in.B.in(r).Ref().(*rt.Restorer).Interruptible) {
				return f.Deliver()
			}
			in = in.Next
		case OpSucceed:
			next = rt.Return(in.B.in(r))
			goto resume
		case OpPerform:
			a := in.first(r)
			if f.MoveTo(in.Site); !f.Step() {
				return rt.Run(in.Data.(*rt.Op).At(in.Site, a, in.B.in(r)))
			}
			next = in.Data.(*rt.Op).Perform(f, a, in.B.in(r))
			goto resume
		case OpFinish:
			return in.Data.(Finish)(t, Registers{r})
		case OpRun:
			if node, ok := in.B.in(r).Ref().(*rt.Effect); ok {
				next = rt.Run(node)
				goto resume
			}
			if exit, ok := in.B.in(r).Ref().(*rt.Exit); ok && !f.IsAhead() {
				next = rt.Run(exit.Effect())
				goto resume
			}
			if in, next = t.runBuilt(in.B.in(r), &r); in == nil {
				goto resume
			}
			continue
		case OpContinue:
			if in, next = t.continueFrom(in, &r); in == nil {
				goto resume
			}
			continue
		case OpTailCall:
			f.MoveTo(in.Site)
			t.Burn()
			code := in.Data.(*Code)
			if !f.HasRoom(code.Run.Size) {
				t.prepare(code)
			}
			in, r = code.Run.Start, f.NewWindow()
			continue
		}
		continue

	other:
		in = in.Other
		continue

	calculate:
		in = t.calculate(in, r)
		continue

	resume: // An effect, or a value for a frame of compiled code, need not go through the fiber's loop.
		if value, returned := next.Returned(); returned {
			at, isCompiled := f.TopHost().(*Resumption)
			if !isCompiled {
				return next
			}
			in, r = at.next, f.Reenter(f.Pop())
			*r.At(at.to) = value
			continue
		}
		node := next.Effect()
		if node == nil || !f.StepTo(node) {
			return next
		}
		op, a, b := node.Parts()
		code, isCompiled := op.Host.(*Code)
		if !isCompiled {
			next = op.Perform(f, a, b)
			goto resume
		}
		r = t.openNode(code, a, b)
		in = code.Run.Start
	}
}

// shorten turns a jump into a copy of the instruction that it leads to, unless that may still change.
func (in *Instr) shorten() *Instr {
	if in.Next.Op == OpSwitch {
		return in.Next
	}
	*in = *in.Next
	return in
}

// dispatch finishes an OpSwitch. Its target may need a larger window than there was when this activation began.
func (t *Thread) dispatch(in *Instr, r rt.Window) (*Instr, rt.Window) {
	isRun := in.Number != 0 // A guard may take the instruction's place.
	target := in.Data.(Switch)(t, *r.At(in.A))
	switch target.verify(); {
	case target.Size <= r.Size():
		return target.Start, r
	case isRun:
		return target.Start, t.Fiber.Widen(target.Size)
	}
	return target.Start, t.widen(r, target.Size)
}

// calculate finishes an operation that is not on whole numbers, and returns the instruction to go on with.
func (t *Thread) calculate(in *Instr, r rt.Window) *Instr {
	t.Fiber.MoveTo(in.Site)
	result, ok := t.Arithmetic(in.Operator, *r.At(in.A), in.B.in(r))
	if !ok {
		return in.Other
	}
	*r.At(in.To) = result
	return in.Next
}

// compare is calculate for a test.
func (t *Thread) compare(in *Instr, x, y Value) *Instr {
	switch holds, ok := t.Arithmetic(in.Operator, x, y); {
	case !ok:
		return in.Other
	case holds.Bool():
		return in.Next
	}
	return in.Else
}

// InCell returns the location of the local variable whose cell a register holds.
func (t *Thread) InCell(cell Value) *Value {
	found, ok := cell.Ref().(*Cell)
	if !ok {
		t.refuseEarlyUse()
	}
	return &found.Value
}

func (t *Thread) refuseEarlyUse() {
	t.Stop(Mistake, "a variable is used here before its definition has run", "")
}
