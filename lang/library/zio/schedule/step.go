package schedule

import (
	"zrepl/lang/eval/vm"
	"zrepl/lang/library/zio/effect"
	rt "zrepl/runtime"
)

// step is one decision of a schedule. It starts with the time, the input and the state so far.
type step struct {
	now, in Value
	offset  Value // the ZoneOffset of now, or null for the clock's
	state   Value
	out     Value
	plan    Value // a Duration to go on from, the Intervals to go on in, or null to stop
}

func asStep(v Value) *step { return v.Ref().(*step) }

func (s *step) isDone() bool { return s.plan.IsNull() }

// schedule is any Schedule but one that the program has written as a class.
type schedule interface {
	initial(t *vm.Thread) Value
	// take goes on with a step that has been taken: s itself, filled in, or another with its time and input.
	take(t *vm.Thread, s *step) rt.Next
}

var opTake = &rt.Op{Perform: func(f *rt.Fiber, self, s Value) rt.Next { return takeNow(vm.ThreadOf(f), self, asStep(s)) }}

// take is opTake without a node. An interrupt can land before each part of a schedule.
func take(t *vm.Thread, self Value, s *step) rt.Next {
	if !t.Fiber.Step() {
		return rt.Run(opTake.Of(self, rt.Of(s)))
	}
	return takeNow(t, self, s)
}

func takeNow(t *vm.Thread, self Value, s *step) rt.Next {
	if native, ok := self.Ref().(schedule); ok {
		return native.take(t, s)
	}
	return t.Run(t.Invoke(self, "takeOwn", rt.Of(s)))
}

// made is a schedule whose step is the effect that a function gives. Its initial state may be by-name.
type made struct{ start, stepper Value }

func (m *made) initial(t *vm.Thread) Value { return t.Force(m.start) }

func (m *made) take(t *vm.Thread, s *step) rt.Next {
	return t.Fiber.Continue2(m.stepper, rt.Of(s), s.state)
}

// pure is a schedule whose function gives the step itself.
type pure struct{ made }

func (p *pure) take(t *vm.Thread, s *step) rt.Next {
	return rt.Return(t.Apply(p.stepper, rt.Of(s), s.state))
}

// counter goes on a number of times with the same pause, and outputs how often it has before.
type counter struct {
	times int64
	pause Value
}

func (*counter) initial(*vm.Thread) Value { return rt.Long(0) }

func (c *counter) take(t *vm.Thread, s *step) rt.Next {
	runs := t.Long(s.state)
	s.state, s.out, s.plan = rt.Long(runs+1), s.state, Value{}
	if runs < c.times {
		s.plan = effect.AddDurations(t, s.now, c.pause)
	}
	return rt.Return(rt.Of(s))
}

// gate outputs each input, and goes on at once if that passes a test.
type gate struct{ test Value }

func (*gate) initial(*vm.Thread) Value { return rt.Unit() }

func (g *gate) take(t *vm.Thread, s *step) rt.Next {
	if s.out, s.plan = s.in, (Value{}); t.Bool(t.Apply(g.test, s.in)) {
		s.plan = s.now
	}
	return rt.Return(rt.Of(s))
}
