package runtime

// Role says why a fiber exists. A hidden fiber has the site of the operator that made it.
type Role uint8

// The roles of fibers.
const (
	RoleWritten  Role = iota // the program forked it
	RoleBranch               // it runs one side of a race or one element of a parallel operator
	RoleTimer                // it is the sleep of a timeout
	RoleWatcher              // it waits for a contestant of RaceAll
	RoleMemo                 // it runs a memoized effect for all its callers
	RoleWorker               // it runs work on behalf of an operator
	RoleThread               // it stands for a thread of the JVM, which no application waits for
	RoleTest                 // it runs one test of a spec
	RoleWatchdog             // it sleeps until the time limit of a test
)

// Role returns why the fiber exists.
func (f *Fiber) Role() Role { return f.role }

// forksPerTurn is the fork before which a fiber that has not paused lets others run.
const forksPerTurn = 128

// mustYield counts a fork, and reports whether the fiber has to yield before it.
func (f *Fiber) mustYield() bool {
	f.scheduler.forks++
	return f.scheduler.forks >= forksPerTurn && f.scheduler.searcher == nil
}

// Supervisor holds the *Fiber whose children a fiber's forks become, which is nil to make them daemons.
// While it holds null, they are the fiber's own.
var Supervisor = &FiberRef{Fork: func(*Fiber, Value) Value { return Value{} }, Private: true}

// Supervisor returns the fiber whose children f's forks become, or nil if they become daemons.
func (f *Fiber) Supervisor() *Fiber {
	if f.bindings != nil && f.bindings.forks {
		if chosen, ok := f.Get(Supervisor).Ref().(*Fiber); ok {
			return chosen
		}
	}
	return f
}

// The operations that start their operand on a new fiber, and give that *Fiber.
var (
	// OpFork starts a child.
	OpFork = forking(RoleWritten, (*Fiber).Supervisor)
	// OpForkDaemon starts a fiber that has no parent.
	OpForkDaemon = forking(RoleWritten, noParent)
	// OpForkWorker and OpForkDaemonWorker are the same for an operator's hidden fiber.
	OpForkWorker       = forking(RoleWorker, (*Fiber).Supervisor)
	OpForkDaemonWorker = forking(RoleWorker, noParent)
	// OpForkTest starts a child that runs a test.
	OpForkTest = forking(RoleTest, (*Fiber).Supervisor)
	// OpForkWatchdog starts a daemon that keeps a test's time limit.
	OpForkWatchdog = forking(RoleWatchdog, noParent)
)

func noParent(*Fiber) *Fiber { return nil }

func forking(role Role, parent func(*Fiber) *Fiber) *Op {
	op := new(Op)
	op.Perform = func(f *Fiber, effect, _ Value) Next {
		if f.mustYield() {
			return f.Yield(Run(op.Of(effect, Value{})))
		}
		return Return(Of(f.SpawnAs(role, effect.Effect(), parent(f))))
	}
	return op
}

// OpDisconnect runs its operand on a daemon and joins it. An interrupted caller signals the daemon and goes on.
var OpDisconnect = &Op{Perform: func(f *Fiber, effect, _ Value) Next {
	found := f.Mask()
	daemon := f.SpawnAs(RoleWorker, OpRestore.Of(Of(found), effect), nil)
	f.Push(forwardInterrupt, Of(daemon))
	if !f.EnterRegion(found.Interruptible) {
		return f.Deliver()
	}
	return f.join(daemon)
}}

var forwardInterrupt = always(func(f *Fiber, daemon Value, result Next) Next {
	if wasInterrupted(result) {
		f.Signal(daemon.Ref().(*Fiber), f.interruptBy(Value{}, ReasonCallerInterrupted))
	}
	return f.Repeat(result)
})
