package runtime

// Watcher is told about fibers through one of their FiberRefs, whose value it is given. Unlike an Observer, it is a
// part of the program.
type Watcher interface {
	// Starting is called by f before a fiber that it has made can run e. The forker is f, or nil for plain code.
	Starting(f *Fiber, value Value, started, forker *Fiber, e *Effect)
	// Ending is called by f when its children have ended, before it publishes its exit.
	Ending(f *Fiber, value Value, exit *Exit)
}

// launchWatched is launch for a fiber that may have a Watcher, which is told once the fiber exists and before it can run.
func (f *Fiber) launchWatched(started *Fiber, e *Effect, forker, parent *Fiber) *Fiber {
	started.site, started.activity = started.id.Site, f.scheduler.spares.take()
	started.parent = parent
	f.note(Forked, started, nil)
	for b := started.bindings; b != nil && b.forks; b = b.next {
		if b.ref.Watcher != nil {
			b.ref.Watcher.Starting(f, b.value, started, forker, e)
		}
	}
	f.scheduler.act()
	started.enrol(parent)
	started.Resume(Run(e))
	return started
}

// announceEnd makes the calls that f's FiberRefs ask for at its end, and reports whether there were any.
func (f *Fiber) announceEnd(result Next) bool {
	called := f.reportUnhandled(result.Raised())
	for b := f.bindings; b != nil && b.forks; b = b.next {
		if b.ref.Watcher != nil {
			b.ref.Watcher.Ending(f, b.value, result.exit())
			called = true
		}
	}
	return called
}

// reportUnhandled calls the Unhandled function of one of the fiber's refs, and reports whether it did.
func (f *Fiber) reportUnhandled(cause *Cause) bool {
	for b := f.bindings; b != nil && cause != nil; b = b.next {
		if !b.ref.Unhandled.IsNull() && f.role != RoleMemo && !cause.IsInterruptedOnly() {
			f.Call(b.ref.Unhandled, Of(cause))
			return true
		}
	}
	return false
}
