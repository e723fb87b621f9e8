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

// ThreadFamily holds null, or how the name of the thread that a fiber stands for begins.
var ThreadFamily = &FiberRef{Private: true}

// InterruptThread sets the flag of target's thread, as f's doing, and ends the Block that it is in.
// The Block returns what broken makes, and that clears the flag.
func (f *Fiber) InterruptThread(target *Fiber, broken func() Next) {
	target = target.Guest()
	f.Touch(Wrote, &target.threadInterrupted)
	f.scheduler.declare(Wrote, target) // What happens depends on whether it is blocked.
	_, wantsLock := target.blocker.(*Lock)
	target.threadInterrupted = !target.inPlainCode || target.blocker == nil || wantsLock
	if !target.threadInterrupted {
		target.Unblock(broken())
	}
}

// IsThreadInterrupted reports to f whether the flag of target's thread is set.
func (f *Fiber) IsThreadInterrupted(target *Fiber) bool {
	target = target.Guest()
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

// StartRoot queues e on a new fiber that has no parent, as plain code outside any effect would. Unless it is nil,
// prepare gives it more than its bindings.
func (f *Fiber) StartRoot(e *Effect, bindings *Bindings, prepare func(root *Fiber)) *Fiber {
	s := f.scheduler
	root := &Fiber{id: FiberID{Number: s.nextNumber(), Site: f.site}, scheduler: s, interruptible: true, site: f.site}
	root.bindings = f.Forked(bindings, root.id.Number)
	if prepare != nil {
		prepare(root)
	}
	return f.launchWatched(root, e, nil, nil)
}
