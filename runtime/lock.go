package runtime

// Lock is one of the JVM's own locks, and the Blocker of the plain code that wants it: the monitor of an object, or
// the right to initialise one. Not even InterruptThread ends that wait.
type Lock struct {
	Holder *Fiber
	// Site is where the holder took it.
	Site        Site
	Initialises bool

	waiters WaitList
}

// Cancel withdraws a waiter.
func (l *Lock) Cancel(waiter *Fiber) *Effect {
	l.waiters.Remove(waiter)
	return nil
}

// Excludes reports whether the lock keeps a fiber out. A fiber that the holder's plain code runs to its end is
// let in, since on the JVM it would start on the holder's thread.
func (l *Lock) Excludes(f *Fiber) bool {
	holder := l.Holder
	for holder != f {
		guest, isFiber := holder.blocker.(*Fiber)
		if !isFiber || !holder.inPlainCode {
			return true
		}
		holder = guest
	}
	return false
}

// Await blocks f until the lock is released. Another fiber may have taken it again by the time that f goes on.
func (l *Lock) Await(f *Fiber) Next {
	l.waiters.Add(f)
	return f.Block(l)
}

// Release wakes those that wait.
func (l *Lock) Release() { l.waiters.ResumeAll(Return(Unit())) }
