package runtime

// Scope holds finalizers until it is closed, and then runs them, newest first. The zero Scope is open and empty.
type Scope struct {
	// Strategy is InSequence, InParallel, or the most finalizers to run at once.
	Strategy int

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

// RootScope returns the scope of fibers that have been given none.
func (s *Scheduler) RootScope() *Scope { return &s.rootScope }

// Scope returns the scope that the fiber's resources go into.
func (f *Fiber) Scope() *Scope {
	if scope, ok := f.Get(CurrentScope).Ref().(*Scope); ok {
		return scope
	}
	return f.scheduler.RootScope()
}

// Size returns the number of finalizers that the scope holds. The fiber is the one that asks.
func (s *Scope) Size(f *Fiber) int {
	f.Touch(Read, s)
	return s.size
}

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
	f.Touch(Wrote, s)
	if s.closed {
		return Return(Unit())
	}
	s.closed, s.result, s.size = true, result, 0
	if s.Strategy == InSequence {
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
	if entry.action == nil {
		// As in ZIO, a function that throws instead of giving an effect abandons the finalizers that are left.
		f.MoveTo(entry.site)
		count, a, b := entry.cleanup.arguments(entry.subject, s.result)
		entry.cleanup = cleanup{f.scheduler.host.Call(f, entry.cleanup.fn, count, a, b), takesNothing}
	}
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
	f.Then(func(causes Value) Next {
		for _, cause := range causes.Ref().(*Values).Items {
			s.failed = both(s.failed, cause.Ref().(*Cause))
		}
		return s.outcome(f)
	})
	limit := s.Strategy
	if limit == InParallel {
		limit = f.parallelism()
	}
	p := &Parallel{items: entries, each: func(f *Fiber, _, entry Value) Next {
		f.Push(takeCause, Value{})
		return entry.Ref().(*scopeEntry).run(f, s.result)
	}}
	p.collect(f)
	return f.foreachPar(p, limit)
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
