package runtime

import "time"

// Plain code believes that it runs on a JVM thread, which can sleep and has an interrupt flag of its own.
// That flag has nothing to do with interrupting the fiber: only InterruptThread sets it.

// InterruptThread sets the flag of target's thread, as f's doing, and ends the Block that it is in.
// The Block returns what broken makes, and that clears the flag.
func (f *Fiber) InterruptThread(target *Fiber, broken func() Next) {
	f.Touch(Wrote, &target.threadInterrupted)
	target.threadInterrupted = target.worker == nil || target.blocker == nil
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
