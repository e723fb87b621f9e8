package runtime

// Observer hears what fibers do, as they do it. It may read their state, and must not change it.
type Observer interface{ Observe(Event) }

// Event is one thing that happened. Which of its later fields are set depends on its Kind.
type Event struct {
	Kind  EventKind
	Fiber *Fiber // who did it; the fiber's Site says where

	Other  *Fiber
	Cause  *Cause
	Value  Value
	Object any
	Text   string
	// Plain marks a use of the program's own mutable data. It has yet to happen, and the observer may Pause the fiber first.
	Plain bool
	// Guarded marks the start of a call on something that is made for sharing, Plain or not. The observer may Pause
	// the fiber here too. Each call is atomic, though a series of calls is not.
	Guarded bool
	// Declared is where a Plain Object was declared, if it is a variable.
	Declared Site
}

// EventKind tells events apart.
type EventKind uint8

// The kinds of Event.
const (
	Forked             EventKind = iota // Other is the new fiber
	Adopted                             // Other became a child of Fiber
	Waiting                             // Object is the Blocker
	Woken                               // by Other, or by the clock if that is nil; Object was the Blocker
	WaitCancelled                       // by an interrupt
	RegionChanged                       // the fiber has its new status
	InterruptRequested                  // Cause was sent to Other
	InterruptDeferred                   // Cause was read, but the fiber is masked or winding down
	InterruptDelivered                  // the fiber now fails with Cause
	ValueDropped                        // an interrupt took the place of Value
	HandlerSkipped                      // a fold was not called with Cause, as an interrupt is due
	HandlerEntered                      // a fold is called with Cause
	Unwinding                           // the fiber fails with Cause, or goes on failing
	Resumed                             // the fiber takes its first step, or its first after a pause
	CallbackIgnored                     // the fiber called back too late; Object is the *Callback
	FinalizerSkipped                    // its condition does not hold for Cause, which is nil after a success
	FinalizerStarted                    // if it is the canceler of a wait, WaitCancelled came just before
	FinalizerEnded
	Printed        // Text was written to the stream Object
	Read           // the step read the shared Object
	Wrote          // the step wrote the shared Object
	Made           // the step made the Object, which may come to be shared
	TimerCancelled // Value is its deadline, as a Long of nanoseconds
	TimeNeeded     // the program acts on what the clock reads
	Assumed        // Text is a clause that holds here, but need not on ZIO
	Relaying       // the fiber has Recipients
	WindingDown    // the fiber has its result
	Ended          // the fiber has published its exit
)

// Emit tells the observer, if there is one, about something that f did.
func (f *Fiber) Emit(event Event) {
	if f.scheduler.watched {
		f.emitAction(event)
	}
}

func (f *Fiber) emitAction(event Event) {
	s, acts := f.scheduler, event.Plain || event.Guarded || event.Kind == Printed
	if acts && s.splitsPlainCode {
		f.enterPlainCode()
	}
	if s.observer != nil {
		f.emit(event)
	}
	if acts {
		s.act()
		s.actedPlainly = event.Plain || event.Kind == Printed || s.actedPlainly
	}
}

// note is Emit for hot paths: without an observer it does not even build the event.
func (f *Fiber) note(kind EventKind, other *Fiber, cause *Cause) {
	if f.scheduler.observer != nil {
		f.emitNote(kind, other, cause)
	}
}

//go:noinline
func (f *Fiber) emitNote(kind EventKind, other *Fiber, cause *Cause) {
	if s := f.scheduler; s.countEvent(kind) {
		s.observer.Observe(Event{Kind: kind, Fiber: f, Other: other, Cause: cause})
	}
}

func (f *Fiber) emit(event Event) {
	if event.Fiber = f; f.scheduler.countEvent(event.Kind) {
		f.scheduler.observer.Observe(event)
	}
}

// countEvent reports whether the observer wants to hear the next event.
func (s *Scheduler) countEvent(kind EventKind) bool {
	if s.unwanted&(1<<kind) != 0 {
		return false
	}
	s.events++
	return s.events >= s.wantedEvent
}

// Touch declares that the current step reads or writes a shared object, which must be comparable.
// The access is Read or Wrote.
func (f *Fiber) Touch(access EventKind, object any) {
	if f.scheduler.watched {
		f.emitAccess(access, object)
	}
}

//go:noinline
func (f *Fiber) emitAccess(access EventKind, object any) {
	s := f.scheduler
	if s.observer != nil && s.countEvent(access) {
		s.observer.Observe(Event{Kind: access, Fiber: f, Object: object})
	}
	if access != Made {
		s.act()
	}
}

// TouchFirst is Touch for the start of an operation that plain code can call, and that has yet to look at its object.
func (f *Fiber) TouchFirst(access EventKind, object any) {
	if f.scheduler.watched {
		f.emitFirst(access, object)
	}
}

//go:noinline
func (f *Fiber) emitFirst(access EventKind, object any) {
	f.emitAction(Event{Kind: access, Object: object, Guarded: true})
}

// TouchPlain is Touch for a variable or a collection that has no protection of its own against races.
func (f *Fiber) TouchPlain(access EventKind, object any, declared Site) {
	if f.scheduler.watched {
		f.emitPlain(access, object, declared)
	}
}

//go:noinline
func (f *Fiber) emitPlain(access EventKind, object any, declared Site) {
	f.emitAction(Event{Kind: access, Object: object, Plain: true, Declared: declared})
}

// TouchGuarded is TouchPlain for an atomic, a lock or a concurrent collection.
func (f *Fiber) TouchGuarded(access EventKind, object any) {
	f.Emit(Event{Kind: access, Object: object, Plain: true, Guarded: true})
}

// Announce returns an object that f has just made. That gives it an identity which holds from one run to the next.
func Announce[T any](f *Fiber, object *T) *T {
	f.Touch(Made, object)
	return object
}
