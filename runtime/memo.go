package runtime

// memo is an effect that runs once, with its latest run.
type memo struct {
	effect *Effect
	latest *memoRun
}

// memoRun publishes its result as soon as it has one, without waiting for any children of its fiber to stop.
type memoRun struct {
	settled *Promise
	result  Next
	// before is the interrupts that its fiber had read when the effect began, and signals is those at its end, if
	// they are others. As in ZIO they pass to the callers along with its FiberRefs.
	before, signals *Cause
}

// OpMemoize gives an effect that runs the operand once, as a child of its first caller, and ends as that run did.
// A run that was only interrupted is forgotten, and the other callers that waited for it try again.
var OpMemoize = &Op{Perform: func(f *Fiber, effect, _ Value) Next {
	return Return(Announce(f, &memo{effect: effect.Effect()}).getter().Value())
}}

func (m *memo) getter() *Effect { return DoWith(m, func(f *Fiber, m *memo) Next { return m.get(f) }) }

func (m *memo) get(f *Fiber) Next {
	f.Touch(Read, m)
	run := m.latest
	if run != nil && (run.settled.Poll(f) == nil || !wasInterrupted(run.result)) {
		return m.await(f, run, false)
	}
	f.Touch(Wrote, m)
	run = &memoRun{settled: f.NewPromise(Value{})}
	m.latest = run
	// ZIO forks only in its next step, so that an interrupt can leave a run that never starts. Here none can.
	if f.inbox != nil && f.isOpen() {
		f.Emit(Event{Kind: Assumed, Text: "a memoized effect survives an interrupt of its first caller just as that starts it"})
	}
	run.settled.Source = f.spawnFor(run, 0, RoleMemo, opMemoRun.Of(m.effect.Value(), Of(run)), f.Supervisor())
	return m.await(f, run, true)
}

func (m *memo) await(f *Fiber, run *memoRun, isStarter bool) Next {
	type caller struct {
		memo      *memo
		run       *memoRun
		isStarter bool
	}
	ThenWith(f, caller{m, run, isStarter}, func(f *Fiber, c caller, _ Value) Next {
		run := c.run
		if !c.isStarter && wasInterrupted(run.result) {
			return Run(c.memo.getter())
		}
		if run.result.Raised() == nil {
			f.Inherit(run.settled.Source.bindings)
			if run.signals != nil {
				f.SetInterrupts(run.signals)
			}
		}
		return f.Repeat(run.result)
	})
	return run.settled.Await(f)
}

var opMemoRun = &Op{Perform: func(f *Fiber, effect, run Value) Next {
	run.Ref().(*memoRun).before = f.pending
	f.Push(memoRan, run)
	return Run(effect.Effect())
}}

var memoRan = always(func(f *Fiber, run Value, result Next) Next {
	run.Ref().(*memoRun).settle(f, result)
	return result
})

// fiberDone settles a run whose frame an interrupt has skipped.
func (r *memoRun) fiberDone(f *Fiber) { r.settle(f, f.next) }

func (r *memoRun) settle(f *Fiber, result Next) {
	if r.settled.Complete(f, Return(Unit())) {
		if r.result = result; f.pending != r.before {
			r.signals = f.pending
		}
	}
}
