package schedule

import (
	"cmp"

	"zrepl/lang/eval/vm"
	"zrepl/lang/library/scala/collection"
	"zrepl/lang/library/zio/effect"
	rt "zrepl/runtime"
)

// pair gives each input to two schedules. It goes on while both do, or while either does if it is lenient.
type pair struct {
	sides   [2]Value
	start   Value
	lenient bool
	join    Value // combines their Intervals; null for the intersection, or the union if lenient
	zip     Value // combines their outputs
}

func pairing(lenient bool) func(t *vm.Thread, left, right, join, zip Value) Value {
	return func(t *vm.Thread, left, right, join, zip Value) Value {
		start := vm.NewTuple(t.Invoke(left, "initial"), t.Invoke(right, "initial"))
		return rt.Of(&pair{[2]Value{left, right}, start, lenient, join, zip})
	}
}

func (p *pair) initial(*vm.Thread) Value { return p.start }

func (p *pair) take(t *vm.Thread, s *step) rt.Next {
	m := &meeting{pair: p, frame: afterSide, whole: s}
	m.steps[0].state, m.steps[1].state = collection.PairOf(t, s.state)
	return m.takeSide(t, 0, s.now)
}

// plan combines the plans of the two sides.
func (p *pair) plan(t *vm.Thread, left, right *step) Value {
	switch {
	case left.isDone() || right.isDone():
		if p.lenient {
			return cmp.Or(left.plan, right.plan)
		}
		return Value{}
	case p.join.IsNull() && effect.IsDuration(left.plan) && effect.IsDuration(right.plan):
		if effect.CompareDurations(t, left.plan, right.plan) < 0 == p.lenient {
			return left.plan
		}
		return right.plan
	}
	first, second := t.Invoke(rt.Of(left), "times"), t.Invoke(rt.Of(right), "times")
	switch {
	case !p.join.IsNull():
		return t.Apply(p.join, first, second)
	case p.lenient:
		return t.Invoke(first, "union", second)
	}
	return t.Invoke(first, "intersect", second)
}

// meeting is a step of a pair in progress.
type meeting struct {
	*pair
	frame   *rt.Handler
	whole   *step
	steps   [2]step
	side    int // the one that is being stepped
	hasBoth bool
}

// afterSide is the frame of a meeting. Each meeting refers to it, since Go does not let a handler's own code name it.
var afterSide = &rt.Handler{OnValue: func(f *rt.Fiber, data, taken Value) rt.Next {
	return data.Ref().(*meeting).resume(vm.ThreadOf(f), asStep(taken))
}}

func (m *meeting) takeSide(t *vm.Thread, side int, now Value) rt.Next {
	m.side, m.steps[side].now, m.steps[side].offset, m.steps[side].in = side, now, m.whole.offset, m.whole.in
	t.Fiber.Push(m.frame, rt.Of(m))
	return take(t, m.sides[side], &m.steps[side])
}

func (m *meeting) resume(t *vm.Thread, taken *step) rt.Next {
	if m.steps[m.side] = *taken; !m.hasBoth {
		m.hasBoth = true
		return m.takeSide(t, 1, m.whole.now)
	}
	left, right := &m.steps[0], &m.steps[1]
	plan := m.plan(t, left, right)
	// While the two have no time in common, the earlier one is stepped again from the end of its interval.
	if !m.lenient && isEmpty(t, plan) {
		earlier := 1
		if t.Invoke(rt.Of(left), "precedes", rt.Of(right)).Bool() {
			earlier = 0
		}
		return m.takeSide(t, earlier, t.Invoke(rt.Of(&m.steps[earlier]), "end"))
	}
	m.whole.state, m.whole.out, m.whole.plan = vm.NewTuple(left.state, right.state), t.Apply(m.zip, left.out, right.out), plan
	return rt.Return(rt.Of(m.whole))
}

// isEmpty reports whether a plan is to go on within no interval.
func isEmpty(t *vm.Thread, plan Value) bool {
	return !effect.IsDuration(plan) && !plan.IsNull() && !t.Bool(t.Invoke(plan, "nonEmpty"))
}
