package runtime

// Scope holds finalizers until it is closed, and then runs them, newest first. The zero Scope is open and empty.
type Scope struct {
	// Strategy is InSequence, InParallel, or the most finalizers to run at once.
	Strategy int
	// Endless is set for a scope that cannot be closed, and so keeps no finalizers.
	Endless bool

	newest *scopeEntry
	size   int
	closed bool
	result Next   // what it was closed with
	failed *Cause // the failures of the finalizers that have run
}

// The strategies of a Scope that set no limit of their own.
const (
	InSequence = 0
	InParallel = -1
)

// scopeEntry is one finalizer of a scope. Either cleanup makes it, or it is the runtime's own action.
type scopeEntry struct {
	cleanup      cleanup
	action       func(f *Fiber, subject Value, result Next) Next
	subject      Value     // the resource, or what the action works on
	environment  *Bindings // of the effect that added it, if that is to be restored
	site         Site
	restores     bool
	older, newer *scopeEntry
}

// Scope returns the scope that the fiber's resources go into.
func (f *Fiber) Scope() *Scope {
	if scope, ok := f.Get(CurrentScope).Ref().(*Scope); ok {
		return scope
	}
	return &f.scheduler.scopes.Run
}

// Size returns the number of finalizers that the scope holds. The fiber is the one that asks.
func (s *Scope) Size(f *Fiber) int {
	f.Touch(Read, s)
	return s.size
}

// Failure returns the cause with which the scope's finalizers have failed, or nil.
func (s *Scope) Failure() *Cause { return s.failed }

// add goes on with unit. A closed scope runs the finalizer first.
func (s *Scope) add(f *Fiber, entry *scopeEntry) Next {
	if s.link(f, entry) {
		return f.Repeat(Return(Unit()))
	}
	f.Push(replaceValue, Unit())
	return entry.run(f, s.result)
}

// link adds an entry, and reports whether the scope was open for that.
func (s *Scope) link(f *Fiber, entry *scopeEntry) bool {
	if s.Endless {
		return true
	}
	f.Touch(Wrote, s)
	if entry.site = f.site; s.closed {
		return false
	}
	if entry.older = s.newest; s.newest != nil {
		s.newest.newer = entry
	}
	s.newest = entry
	s.size++
	return true
}

func (s *Scope) remove(f *Fiber, entry *scopeEntry) {
	f.Touch(Wrote, s)
	if s.closed {
		return
	}
	if entry.older != nil {
		entry.older.newer = entry.newer
	}
	if entry.newer != nil {
		entry.newer.older = entry.older
	} else {
		s.newest = entry.older
	}
	entry.older, entry.newer = nil, nil // or a closed subscope would keep its siblings
	s.size--
}

// build has the entry's function give its effect. As in ZIO, a scope that closes does so outside the fold that
// collects failures, so a function that throws abandons the other finalizers.
func (e *scopeEntry) build(f *Fiber, result Next) {
	if e.action == nil {
		f.MoveTo(e.site)
		count, a, b := e.cleanup.arguments(e.subject, result)
		e.cleanup = cleanup{f.scheduler.host.Call(f, e.cleanup.fn, count, a, b), takesNothing}
	}
}

func (e *scopeEntry) run(f *Fiber, result Next) Next {
	f.MoveTo(e.site)
	if e.action != nil {
		return e.action(f, e.subject, result)
	}
	if e.restores && (e.environment.Get(CurrentScope) != f.Get(CurrentScope) || e.environment.Get(Services) != f.Get(Services)) {
		found := f.Mask()
		for _, ref := range [...]*FiberRef{CurrentScope, Services} {
			if value := e.environment.Get(ref); value != f.Get(ref) {
				f.bind(ref, value)
			}
		}
		f.announceFinalizer()
		if !f.EnterRegion(found.Interruptible) {
			return f.Deliver()
		}
	} else {
		f.announceFinalizer()
	}
	return e.cleanup.start(f, e.subject, result)
}

// close adds no mask, so an interrupt can abandon the finalizers that are left.
func (s *Scope) close(f *Fiber, result Next) Next {
	if s.Endless {
		return Return(Unit())
	}
	f.Touch(Wrote, s)
	if s.closed {
		return Return(Unit())
	}
	s.closed, s.result, s.size = true, result, 0
	if s.Strategy == InSequence || s.newest == nil || s.newest.older == nil {
		return s.runNewest(f)
	}
	return s.runTogether(f)
}

func (s *Scope) runNewest(f *Fiber) Next {
	entry := s.newest
	if entry == nil {
		return s.outcome(f)
	}
	s.newest = entry.older
	entry.build(f, s.result)
	f.Push(closing, Of(s))
	return entry.run(f, s.result)
}

func (s *Scope) outcome(f *Fiber) Next {
	if s.failed != nil {
		return f.Repeat(Raise(s.failed))
	}
	return f.Repeat(Return(Unit()))
}

var closing = new(Handler)

func init() {
	*closing = *always(func(f *Fiber, scope Value, result Next) Next {
		s := scope.Ref().(*Scope)
		s.failed = s.failed.Then(result.Raised())
		return s.runNewest(f)
	})
}

func (s *Scope) runTogether(f *Fiber) Next {
	var entries []Value
	for ; s.newest != nil; s.newest = s.newest.older {
		entries = append(entries, Of(s.newest))
	}
	ThenWith(f, s, func(f *Fiber, s *Scope, causes Value) Next {
		for _, cause := range causes.Ref().(*Values).Items {
			s.failed = both(s.failed, cause.Ref().(*Cause))
		}
		return s.outcome(f)
	})
	p := &Parallel{items: entries, fn: Of(s), each: func(f *Fiber, scope, item Value) Next {
		s, entry := scope.Ref().(*Scope), item.Ref().(*scopeEntry)
		entry.build(f, s.result)
		f.Push(takeCause, Value{})
		return entry.run(f, s.result)
	}}
	start := DoWith(p, func(f *Fiber, p *Parallel) Next {
		p.collect(f)
		return f.foreachPar(p, f.parallelism())
	})
	if s.Strategy == InParallel {
		return f.Enter(start.Value())
	}
	return f.Locally(Parallelism, Int(s.Strategy), start.Value())
}

// takeCause is the fold that gives a *Cause, which is nil after a success.
var takeCause = always(func(_ *Fiber, _ Value, result Next) Next { return Return(Of(result.Raised())) })

// subscope is a scope that its parent closes, and that its parent forgets if it is closed earlier.
type subscope struct {
	Scope
	parent           *Scope
	inParent, unlink scopeEntry
}

// fork goes on with unit, having made a new subscope one of s.
func (s *Scope) fork(f *Fiber, child *subscope) Next {
	if s.Endless {
		return Return(Unit())
	}
	child.parent = s
	child.inParent.action, child.inParent.subject = closeScope, Of(&child.Scope)
	child.unlink.action, child.unlink.subject = leaveParentScope, Of(child)
	child.link(f, &child.unlink)
	return s.add(f, &child.inParent)
}

func leaveParentScope(f *Fiber, scope Value, _ Next) Next {
	child := scope.Ref().(*subscope)
	child.parent.remove(f, &child.inParent)
	return Return(Unit())
}

func closeScope(f *Fiber, scope Value, result Next) Next {
	return scope.Ref().(*Scope).close(f, result)
}
