package runtime

// OpForkIn starts an effect on a daemon and gives the *Fiber. Closing the second operand, a by-name *Scope,
// interrupts the fiber and waits for it.
var OpForkIn = &Op{Perform: func(f *Fiber, effect, scope Value) Next {
	owner := operand[*Scope](f, scope, "a Scope")
	if f.mustYield() {
		return f.Yield(Run(opForkInNow.Of(effect, Of(owner))))
	}
	return f.forkIn(effect, Of(owner))
}}

var opForkInNow = &Op{Perform: (*Fiber).forkIn}

// scopedFork is the scope of a fiber that OpForkIn starts, with all that starting and stopping it take.
type scopedFork struct {
	subscope
	start         Effect
	stop          scopeEntry
	interruptible bool
}

func (f *Fiber) forkIn(effect, scope Value) Next {
	own := &scopedFork{interruptible: f.Mask().Interruptible}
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
		own.stop.action, own.stop.subject = stopUnlessSelf, Of(f.Spawn(&own.start, nil))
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
