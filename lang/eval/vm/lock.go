package vm

import (
	"iter"
	"slices"

	rt "zrepl/runtime"
)

// No other fiber can want a lock until its holder is suspended. So taking one only notes it on the call stack, and
// Suspend makes an rt.Lock of it. To a search, likewise, a lock that is taken and released within one step is only read.

// hold is a lock that the running code has taken: the monitor of an object, or else a lazy place that it is filling.
type hold struct {
	object Value
	place  *Value
	site   rt.Site
	// published is set once Suspend has seen it. It then has a lock, unless that was held already.
	published bool
	lock      *rt.Lock
}

// lockName tells locks apart. Equal strings count as one object, as literals do on the JVM.
type lockName struct {
	object Value
	text   string
	place  *Value
}

// StandIn is a value that is made afresh at each use, where the JVM has one object.
type StandIn interface{ Original() Value }

func monitorOf(object Value) lockName {
	if text, isString := AsString(object); isString {
		return lockName{text: text}
	}
	if standIn, ok := object.Ref().(StandIn); ok {
		object = standIn.Original()
	}
	return lockName{object: object}
}

// Monitor is what events call the lock of an object.
type Monitor struct{ name lockName }

func (h *hold) name() lockName {
	if h.place != nil {
		return lockName{place: h.place}
	}
	return monitorOf(h.object)
}

func (t *Thread) touchLock(access rt.EventKind, name lockName) {
	if name.place != nil {
		t.Fiber.Touch(access, name.place)
	} else {
		t.Fiber.Touch(access, Monitor{name})
	}
}

// Synchronized evaluates a by-name body with the monitor of an object, which its holder may take again.
func (t *Thread) Synchronized(object, body Value) Value {
	if t.Fiber.Scheduler().IsSearched() {
		t.announce(monitorOf(object))
	}
	if len(t.locks) > 0 {
		t.await(monitorOf(object))
	}
	defer t.release(t.take(hold{object: object}))
	return t.Force(body)
}

// announce lets a search give other fibers a turn before a monitor is taken. Taking it under another lock counts as
// a write, since the order then decides whether there is a deadlock.
func (t *Thread) announce(name lockName) {
	switch {
	case t.hasTaken(name):
	case len(t.holds) > 0:
		t.Fiber.TouchGuarded(rt.Wrote, Monitor{name})
	default:
		t.Fiber.TouchGuarded(rt.Read, Monitor{name})
	}
}

func (t *Thread) hasTaken(name lockName) bool {
	return slices.ContainsFunc(t.holds, func(h hold) bool { return h.name() == name })
}

// await blocks while another fiber has a lock.
func (t *Thread) await(name lockName) {
	for lock := t.locks[name]; lock != nil && lock.Excludes(t.Fiber); lock = t.locks[name] {
		t.touchLock(rt.Read, name)
		t.Suspend(lock.Await)
		t.touchLock(rt.Read, name)
	}
}

// take returns what to give to release.
func (t *Thread) take(h hold) (index int) {
	h.site = t.Fiber.Site()
	t.holds = append(t.holds, h)
	return len(t.holds) - 1
}

func (t *Thread) release(index int) {
	if index >= len(t.holds) {
		return // The run was closed while this code was suspended.
	}
	h := &t.holds[index]
	if t.holds = t.holds[:index]; h.lock != nil {
		t.unlock(h.name(), h.lock)
	}
}

func (t *Thread) lock(name lockName, lock *rt.Lock) {
	t.touchLock(rt.Wrote, name)
	t.locks[name] = lock
}

func (t *Thread) unlock(name lockName, lock *rt.Lock) {
	if t.locks[name] == lock { // Ctrl-C can break a wait, during which it is not held.
		t.touchLock(rt.Wrote, name)
		delete(t.locks, name)
		lock.Release()
	}
}

// publishLocks makes the running code's locks hold against other fibers.
func (t *Thread) publishLocks() {
	for i := range t.holds {
		h := &t.holds[i]
		if h.place != nil {
			t.hide(h.place)
		}
		if !h.published && t.locks[h.name()] == nil {
			h.lock = &rt.Lock{Holder: t.Fiber, Site: h.site, Initialises: h.place != nil}
			t.lock(h.name(), h.lock)
		}
		h.published = true
	}
}

// Monitors yields those that the running code holds.
func (t *Thread) Monitors() iter.Seq[Monitor] {
	return func(yield func(Monitor) bool) {
		for i := range t.holds {
			if h := &t.holds[i]; h.place == nil && !yield(Monitor{h.name()}) {
				return
			}
		}
	}
}

// HoldsLock reports whether the running code is in a synchronized block or an initialiser.
func (t *Thread) HoldsLock() bool { return len(t.holds) > 0 }

// OwnMonitor returns the monitor of an object, and throws unless the running code holds it.
func (t *Thread) OwnMonitor(object Value) Monitor {
	name := monitorOf(object)
	if lock := t.locks[name]; !t.hasTaken(name) && (lock == nil || lock.Excludes(t.Fiber)) {
		t.Throw("java.lang.IllegalMonitorStateException", "current thread is not owner")
	}
	return Monitor{name}
}

// Without gives up a monitor that the running code holds for the time of a wait, and takes it again even if that throws.
func (t *Thread) Without(monitor Monitor, wait func()) {
	t.publishLocks()
	lock := t.locks[monitor.name]
	t.unlock(monitor.name, lock)
	thrown := t.Try(wait)
	t.await(monitor.name)
	if t.lock(monitor.name, lock); thrown != nil {
		t.Rethrow(thrown)
	}
}
