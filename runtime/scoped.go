package runtime

// The operations on a *Scope, which is their first operand.
var (
	// OpScopeAdd adds a by-name finalizer.
	OpScopeAdd = addingTo(takesNothing)
	// OpScopeAddExit adds the finalizer that a function makes of the *Exit that the scope is closed with.
	OpScopeAddExit = addingTo(takesExit)
	// OpScopeClose closes the scope with a by-name *Exit. Every finalizer runs, and their failures are joined.
	OpScopeClose = &Op{Perform: func(f *Fiber, scope, exit Value) Next {
		return closeScope(f, scope, operand[*Exit](f, exit, "an Exit").next())
	}}
	// OpScopeFork gives a new *Scope that closes with this one at the latest. Its Strategy is an Int operand.
	OpScopeFork = &Op{Perform: func(f *Fiber, scope, strategy Value) Next {
		child := &subscope{Scope: Scope{Strategy: strategy.Int()}}
		f.Push(replaceValue, Of(Announce(f, &child.Scope)))
		return scope.Ref().(*Scope).fork(f, child)
	}}
	// OpScopeExtend runs a by-name effect whose resources go into the scope.
	OpScopeExtend = &Op{Perform: func(f *Fiber, scope, body Value) Next { return f.Locally(CurrentScope, scope, body) }}
	// OpScopeUse is OpScopeExtend, and then closes the scope, masked.
	OpScopeUse = &Op{Perform: (*Fiber).useScope}
)

func addingTo(takes takes) *Op {
	return &Op{Perform: func(f *Fiber, scope, fn Value) Next {
		return scope.Ref().(*Scope).add(f, &scopeEntry{cleanup: cleanup{fn, takes}})
	}}
}

func (f *Fiber) useScope(scope, body Value) Next {
	found := f.Mask()
	// The scope stays current while it closes, which spares its finalizers from binding it again.
	f.bind(CurrentScope, scope)
	f.Push(closeOnExit, scope)
	if !f.IsSplit() || !found.Interruptible {
		return f.within(found.Interruptible, body)
	}
	// As in Locally, there is one step in which an interrupt leaves the scope current for good.
	type entry struct {
		bound, outer *Bindings
		body         Value
	}
	e := entry{f.bindings, f.bindings.outer, body}
	e.bound.outer = e.bound
	return f.within(true, DoWith(e, func(f *Fiber, e entry) Next {
		e.bound.outer = e.outer
		return f.Enter(e.body)
	}).Value())
}

var closeOnExit = local(always(func(f *Fiber, scope Value, result Next) Next {
	f.holdResult(result)
	// Closing is a step of its own, since the scope's fibers may go on after its last effect.
	if !f.Step() {
		return Run(OpScopeClose.Of(scope, Of(result.exit())))
	}
	return closeScope(f, scope, result)
}))

// The operations on the fiber's current scope.
var (
	// OpScoped runs a by-name effect with a new scope, and then closes that, masked.
	OpScoped = &Op{Perform: func(f *Fiber, body, _ Value) Next { return f.useScope(Of(Announce(f, new(Scope))), body) }}
	// OpAddFinalizer is OpScopeAdd, with a finalizer that keeps the present environment.
	OpAddFinalizer = &Op{Perform: func(f *Fiber, fn, _ Value) Next { return f.addFinalizer(cleanup{fn, takesNothing}, Value{}) }}
	// OpAddFinalizerExit is the same for OpScopeAddExit.
	OpAddFinalizerExit = &Op{Perform: func(f *Fiber, fn, _ Value) Next { return f.addFinalizer(cleanup{fn, takesExit}, Value{}) }}
	// OpAddRelease adds the finalizer that a function makes of a resource, and gives that resource.
	OpAddRelease = addingRelease(takesResource)
	// OpAddReleaseExit is OpAddRelease with a function that also takes the scope's *Exit.
	OpAddReleaseExit = addingRelease(takesResourceAndExit)
)

func (f *Fiber) addFinalizer(c cleanup, resource Value) Next {
	return f.Scope().add(f, &scopeEntry{cleanup: c, subject: resource, environment: f.bindings, restores: true})
}

func addingRelease(takes takes) *Op {
	return &Op{Perform: func(f *Fiber, release, resource Value) Next {
		f.Push(heldValue, resource)
		return f.addFinalizer(cleanup{release, takes}, resource)
	}}
}
