package runtime

// ZipWithPar runs an effect and a by-name effect on two fibers, and combines their values with a function.
// If either fails, it stops the other and waits for it.
func ZipWithPar(site Site, left *Effect, right, combine Value) *Effect {
	return opZipPar.atThree(site, left.Value(), right, combine)
}

// zipped is the Parallel of two sides, with room for them.
type zipped struct {
	Parallel
	sides    [2]Value
	branches [2]*Fiber
}

var opZipPar = &Op{Perform: func(f *Fiber, left, operands Value) Next {
	right, combine := f.effectOf(operands.Ref().(*pair).first), operands.Ref().(*pair).second
	if value, ok := literal(left.Effect()); ok {
		return f.besideLiteral(right, literalSide{combine, value, true})
	}
	if value, ok := literal(right); ok {
		return f.besideLiteral(left.Effect(), literalSide{combine, value, false})
	}
	z := new(zipped)
	z.sides[0], z.sides[1] = left, right.Value()
	z.items, z.fn, z.each, z.zips = z.sides[:], combine, runSide, true
	return z.start(f, z.branches[:])
}}

func literal(e *Effect) (Value, bool) { return e.a, e.op == opSuccess }

// literalSide is a side of ZipWithPar that is only a value.
type literalSide struct {
	combine, value Value
	isLeft         bool
}

// besideLiteral forks nothing, but the other side still runs restored inside the operator's mask.
func (f *Fiber) besideLiteral(side *Effect, other literalSide) Next {
	found := f.Mask()
	ThenWith(f, other, func(f *Fiber, other literalSide, result Value) Next {
		if other.isLeft {
			return Return(f.Call2(other.combine, other.value, result))
		}
		return Return(f.Call2(other.combine, result, other.value))
	})
	return f.within(found.Interruptible, side.Value())
}

func runSide(_ *Fiber, _, effect Value) Next { return Run(effect.Effect()) }

// combine follows the success of both sides, whose FiberRefs it inherits in the order in which they ended.
func (p *Parallel) combine(f *Fiber) Next {
	f.Inherit(p.Branches[p.first].bindings)
	f.Inherit(p.Branches[1-p.first].bindings)
	return f.Repeat(Return(f.Call2(p.fn, p.Branches[0].next.value, p.Branches[1].next.value)))
}
