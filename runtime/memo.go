package runtime

// memo is an effect that runs once, with the fiber that runs it or has run it.
type memo struct {
	effect *Effect
	runner *Fiber
}

// OpMemoize gives an effect that runs the operand once, as a child of its first caller, and ends as that run did.
// A run that was only interrupted is forgotten, and the other callers that waited for it try again.
var OpMemoize = &Op{func(f *Fiber, effect, _ Value) Next {
	return Return(Do(Announce(f, &memo{effect: effect.Effect()}).get).Value())
}}

func (m *memo) get(f *Fiber) Next {
	if f.Touch(Read, m); m.runner != nil {
		f.Touch(Read, m.runner)
	}
	if m.runner == nil || m.runner.IsDone() && wasInterrupted(m.runner.next) {
		f.Touch(Wrote, m)
		m.runner = f.SpawnAs(RoleWorker, m.effect, f.Supervisor())
		return f.join(m.runner)
	}
	runner := m.runner
	f.Then(func(Value) Next {
		if wasInterrupted(runner.next) {
			return Run(Do(m.get))
		}
		return f.takeResult(runner)
	})
	return f.WaitFor(runner)
}
