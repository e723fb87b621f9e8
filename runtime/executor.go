package runtime

// The FiberRefs that say where a fiber runs. Each holds false for ZIO's default pool of threads, true for its blocking
// pool, or else an executor of the host's. Only the last kind has to find the fiber a thread; see Submission.
var (
	// Executor is null unless the fiber is locked to one.
	Executor = new(FiberRef)
	// BlockingExecutor is the one that OpBlocking moves to.
	BlockingExecutor = &FiberRef{Initial: Bool(true)}
)

func isOwnExecutor(executor Value) bool {
	return !executor.IsNull() && executor != Bool(false) && executor != Bool(true)
}

// OpBlocking runs its by-name operand on the BlockingExecutor. Moving there lets other fibers run.
var OpBlocking = &Op{Perform: func(f *Fiber, body, _ Value) Next {
	blocking := f.Get(BlockingExecutor)
	if f.Get(Executor) == blocking {
		return f.Enter(body)
	}
	found := f.Mask()
	f.Push(unblocked, blocking)
	f.bind(Executor, blocking)
	if !f.EnterRegion(found.Interruptible) {
		return f.Deliver()
	}
	return f.Yield(Run(OpSuspend.Of(body, Value{})))
}}

// unblocked moves a fiber back if it is locked to an executor. Otherwise it keeps its thread until it next pauses.
var unblocked = always(func(f *Fiber, blocking Value, result Next) Next {
	if !f.Get(Executor).IsNull() || f.Flags()&flagEagerShiftBack != 0 {
		return f.Yield(result)
	}
	f.lingering = blocking == Bool(true)
	return result
})

// Linger keeps the fiber on its thread of the blocking pool, if it has one, until it next pauses.
func (f *Fiber) Linger() { f.lingering = f.IsOnBlockingThread() }

// IsOnBlockingThread reports whether the fiber's plain code would find itself on a thread of the blocking pool.
func (f *Fiber) IsOnBlockingThread() bool { return f.lingering || f.Get(Executor) == Bool(true) }

// ThreadPool is what a hang report needs to know of a pool of threads. The pool itself is the host's.
type ThreadPool struct {
	Site Site
	// Backlog is how many tasks wait for a thread.
	Backlog int
}

// poolThread holds the *poolDuty of a fiber that stands for a thread of a ThreadPool.
var poolThread = &FiberRef{Private: true}

type poolDuty struct {
	pool   *ThreadPool
	isBusy bool
}

// Serve records that f is a thread of a pool, and whether it has a task.
func (f *Fiber) Serve(pool *ThreadPool, isBusy bool) {
	f.bindings = (*Bindings)(nil).With(f.id.Number, poolThread, Of(&poolDuty{pool, isBusy}))
}

// ThreadPool returns the pool of which f is a thread, or nil, and whether it has a task.
func (f *Fiber) ThreadPool() (pool *ThreadPool, isBusy bool) {
	if duty, ok := f.Get(poolThread).Ref().(*poolDuty); ok {
		return duty.pool, duty.isBusy
	}
	return nil, false
}

// IsSpareThread reports whether f only stands by for work that an executor may be given.
func (f *Fiber) IsSpareThread() bool {
	pool, isBusy := f.ThreadPool()
	_, isDispatcher := f.blocker.(*dispatch)
	return isDispatcher || pool != nil && !isBusy
}
