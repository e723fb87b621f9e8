package runtime

import (
	"fmt"
	"slices"
)

// The statuses that an application ends with.
const (
	StatusSuccess  = 0
	StatusFailure  = 1
	StatusShutDown = 130
)

// OpApplication runs its first, by-name operand as a whole program, and gives a status as an Int.
// It must be all that is left for its fiber to do, and it never fails. When the operand has ended:
//
//  1. The fiber's Scope closes.
//  2. The fiber's children are interrupted and awaited.
//  3. After a failure, it runs the effect that the second operand, a function, makes of the *Cause.
//     It does not if ShutDown was the only reason.
//  4. The Bootstrap scope closes.
//  5. All other root fibers are interrupted and awaited.
//  6. The Process scope closes.
var OpApplication = &Op{Perform: func(f *Fiber, program, report Value) Next {
	// No frame ends this mask, or an interrupt would take the place of the status.
	f.setStatus(false, f.site)
	f.Push(applicationEnded, report)
	f.Push(closeOnExit, Of(f.Scope()))
	return f.within(true, program)
}}

// Scopes are those that last as long as an application, in the order in which they close.
type Scopes struct {
	// Run is the scope of fibers that have been given none.
	Run Scope
	// Bootstrap holds what must outlast the main fiber's children.
	Bootstrap Scope
	// Process holds what the JVM's shutdown hooks would release.
	Process Scope
}

// Scopes returns the scopes of the scheduler's application.
func (s *Scheduler) Scopes() *Scopes { return &s.scopes }

// Halt is the error with which Run returns after OpHalt.
type Halt struct{ Status int }

func (h Halt) Error() string { return fmt.Sprintf("the program exited with status %d", h.Status) }

// OpHalt stops the scheduler at once, with a Halt whose Status is an Int operand. No finalizer runs.
var OpHalt = &Op{Perform: func(f *Fiber, status, _ Value) Next {
	f.scheduler.abort(Halt{status.Int()})
	return f.Park(Never{})
}}

// ShutDown interrupts f from outside, as Ctrl-C does. Call it between turns, such as through Post.
func (f *Fiber) ShutDown() {
	f.scheduler.shutDown = true
	f.Signal(f, Interrupt(NoFiber, f.Trace(false).For(ReasonShutDown)))
	if watchdog := f.scheduler.watchdog; watchdog != nil && !f.IsDone() {
		f.scheduler.watchdog = nil
		f.SpawnThread(watchdog)
	}
}

// SetWatchdog gives ShutDown an effect to start on a thread of its own, which may limit how long the rest takes.
func (s *Scheduler) SetWatchdog(e *Effect) { s.watchdog = e }

var applicationEnded = always(func(f *Fiber, report Value, result Next) Next {
	f.windDown()
	cause, s := result.Raised(), f.scheduler
	ThenWith(f, cause != nil, func(f *Fiber, failed bool, _ Value) Next {
		switch s := f.scheduler; {
		case s.shutDown:
			return Return(Int(StatusShutDown))
		case failed || s.scopes.Bootstrap.Failure() != nil:
			return Return(Int(StatusFailure))
		}
		return Return(Int(StatusSuccess))
	})
	f.thenClose(&s.scopes.Process, Return(Unit()))
	f.Push(stopRoots, Value{})
	f.thenClose(&s.scopes.Bootstrap, result)
	if cause != nil && (!s.shutDown || !cause.IsInterruptedOnly()) {
		ThenWith(f, pair{report, Of(cause)}, func(f *Fiber, call pair, _ Value) Next {
			f.reportUnhandled(call.second.Ref().(*Cause))
			return f.Continue(call.first, call.second)
		})
	}
	return f.outliveChildren()
})

// thenClose pushes the frame that closes a scope, whatever came before, and that goes on with unit.
func (f *Fiber) thenClose(scope *Scope, result Next) { f.Push(closeLast, Of(&scopeEnd{scope, result})) }

// scopeEnd is a scope, with the result that it is to be closed with.
type scopeEnd struct {
	scope  *Scope
	result Next
}

var closeLast = always(func(f *Fiber, data Value, _ Next) Next {
	c := data.Ref().(*scopeEnd)
	if c.scope.size == 0 {
		return Return(Unit())
	}
	f.Push(outliving, Value{})
	return c.scope.close(f, c.result)
})

var outliving = always(func(f *Fiber, _ Value, _ Next) Next { return f.outliveChildren() })

// outliveChildren goes on with unit once f, which is winding down, has no child left.
func (f *Fiber) outliveChildren() Next {
	if !f.hasChildren() {
		return Return(Unit())
	}
	ThenWith(f, struct{}{}, func(f *Fiber, _ struct{}, _ Value) Next { return f.outliveChildren() })
	return f.stopChildren()
}

var stopRoots = always(func(f *Fiber, _ Value, _ Next) Next {
	roots := slices.DeleteFunc(f.scheduler.LiveRoots(), func(root *Fiber) bool { return root == f || !root.IsListed() })
	return f.stopAll(roots, slices.Clone(roots), f.interruptBy(Value{}, ReasonApplicationEnded))
})
