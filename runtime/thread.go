package runtime

import "time"

// Plain code believes that it runs on a JVM thread, which can sleep and has an interrupt flag of its own.
// That flag has nothing to do with interrupting the fiber: only InterruptThread sets it.

// SpawnThread queues e on a daemon that stands for another thread, and so takes neither f's region nor its FiberRefs.
func (f *Fiber) SpawnThread(e *Effect) *Fiber {
	s := f.scheduler
	thread := &Fiber{id: FiberID{Number: s.nextNumber(), Site: f.site}, scheduler: s, role: RoleThread, interruptible: true}
	thread.launch(e, f, nil)
	return thread
}

// Blocking holds whether a fiber belongs on the pool of threads for blocking work.
var Blocking = &FiberRef{Initial: Bool(false), Private: true}

// OpBlocking runs its by-name operand on the blocking pool. Moving there lets other fibers run.
var OpBlocking = &Op{Perform: func(f *Fiber, body, _ Value) Next {
	if f.Get(Blocking).Bool() {
		return f.Enter(body)
	}
	found := f.Mask()
	f.Push(linger, Value{})
	f.bind(Blocking, Bool(true))
	if !f.EnterRegion(found.Interruptible) {
		return f.Deliver()
	}
	return f.Yield(Run(OpSuspend.Of(body, Value{})))
}}

var linger = always(func(f *Fiber, _ Value, result Next) Next {
	f.lingering = true
	return result
})

// IsOnBlockingThread reports whether the fiber's plain code would find itself on a thread of the blocking pool.
func (f *Fiber) IsOnBlockingThread() bool { return f.lingering || f.Get(Blocking).Bool() }

// InterruptThread sets the flag of target's thread, as f's doing, and ends the Block that it is in.
// The Block returns what broken makes, and that clears the flag.
func (f *Fiber) InterruptThread(target *Fiber, broken func() Next) {
	f.Touch(Wrote, &target.threadInterrupted)
	_, wantsLock := target.blocker.(*Lock)
	target.threadInterrupted = !target.inPlainCode || target.blocker == nil || wantsLock
	if !target.threadInterrupted {
		target.Unblock(broken())
	}
}

// IsThreadInterrupted reports to f whether the flag of target's thread is set.
func (f *Fiber) IsThreadInterrupted(target *Fiber) bool {
	f.Touch(Read, &target.threadInterrupted)
	return target.threadInterrupted
}

// TakeThreadInterrupt clears the flag of the fiber's own thread, and reports whether it was set.
func (f *Fiber) TakeThreadInterrupt() bool {
	was := f.IsThreadInterrupted(f)
	if was {
		f.Touch(Wrote, &f.threadInterrupted)
		f.threadInterrupted = false
	}
	return was
}

// BlockFor is Block until a time has passed. With no time, it only lets other fibers run.
func (f *Fiber) BlockFor(duration time.Duration) Next {
	if duration <= 0 {
		return f.Pause()
	}
	return f.Block(f.Alarm(duration))
}

// StartRoot queues e on a new interruptible fiber that has no parent, as plain code outside any effect would.
func (f *Fiber) StartRoot(e *Effect, bindings *Bindings) *Fiber {
	root := f.Spawn(e, nil)
	root.interruptible, root.regionSite, root.bindings = true, 0, f.forkBindings(bindings, root.id.Number)
	return root
}
