package runtime

// The operations that start an effect on a daemon and give the *Fiber. Closing the second operand, a by-name *Scope,
// interrupts the fiber and waits for it.
var (
	// OpForkIn starts a fiber of the program's.
	OpForkIn = forkingIn(RoleWritten)
	// OpForkWorkerIn starts an operator's hidden fiber.
	OpForkWorkerIn = forkingIn(RoleWorker)
)

func forkingIn(role Role) *Op {
	now := &Op{Perform: func(f *Fiber, effect, scope Value) Next { return f.forkIn(role, effect, scope) }}
	return &Op{Perform: func(f *Fiber, effect, scope Value) Next {
		owner := operand[*Scope](f, scope, "a Scope")
		if f.mustYield() {
			return f.Yield(Run(now.Of(effect, Of(owner))))
		}
		return f.forkIn(role, effect, Of(owner))
	}}
}

// scopedFork is the scope of a fiber that OpForkIn starts, with all that starting and stopping it take.
type scopedFork struct {
	subscope
	start         Effect
	stop          scopeEntry
	interruptible bool
	role          Role
}

func (f *Fiber) forkIn(role Role, effect, scope Value) Next {
	own := &scopedFork{role: role, interruptible: f.Mask().Interruptible}
	own.start.op, own.start.a, own.start.b = opRunScoped, Of(own), effect
	f.Touch(Made, &own.Scope)
	f.Push(spawnScoped, Of(own))
	return scope.Ref().(*Scope).fork(f, &own.subscope)
}

var (
	opRunScoped = &Op{Perform: func(daemon *Fiber, fork, effect Value) Next {
		own := fork.Ref().(*scopedFork)
		own.start.b = Value{} // which the scope would keep for as long as the fiber runs
		daemon.Push(closeOnExit, Of(&own.Scope))
		return daemon.within(own.interruptible, effect)
	}}
	spawnScoped = &Handler{OnValue: func(f *Fiber, fork, _ Value) Next {
		own := fork.Ref().(*scopedFork)
		own.stop.action, own.stop.subject = stopUnlessSelf, Of(f.SpawnAs(own.role, &own.start, nil))
		f.Push(replaceValue, own.stop.subject)
		// In a step of its own, since the daemon may start before a scope that has closed meanwhile stops it.
		f.Push(addStop, fork)
		return f.Repeat(Return(Unit()))
	}}
	addStop = &Handler{OnValue: func(f *Fiber, fork, _ Value) Next {
		own := fork.Ref().(*scopedFork)
		return own.add(f, &own.stop)
	}}
	stopScoped = &Handler{OnValue: func(f *Fiber, target, _ Value) Next {
		return f.stop(target.Ref().(*Fiber), ReasonScopeClosed)
	}}
)

func stopUnlessSelf(f *Fiber, target Value, _ Next) Next {
	if target == Of(f) {
		return Return(Unit())
	}
	// In a step of its own, since the target may go on after the finalizer before this one.
	f.Push(stopScoped, target)
	return f.Repeat(Return(Unit()))
}
