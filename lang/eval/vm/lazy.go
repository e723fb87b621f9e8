package vm

import rt "zrepl/runtime"

// boxed stands in a lazy place for a result that cannot be stored as it is. That is null, which means not yet
// evaluated, and a contested result.
type boxed struct {
	result    Value
	contested bool
}

// initialiser is a fiber that is evaluating a lazy place, and the Blocker of those that want the result meanwhile.
type initialiser struct {
	fiber   *rt.Fiber
	waiters rt.WaitList
}

func (i *initialiser) Cancel(waiter *rt.Fiber) *rt.Effect {
	i.waiters.Remove(waiter)
	return nil
}

// FillLazy evaluates the value of a lazy place that is still null. If another fiber is already doing so, and has
// blocked or been paused, it waits for that one, as it would for the JVM's lock.
func (t *Thread) FillLazy(location *Value, initial func() Value) {
	for other := t.initialisers[location]; other != nil && other.fiber != t.Fiber; other = t.initialisers[location] {
		t.Fiber.Touch(rt.Read, location)
		other.waiters.Add(t.Fiber)
		t.Suspend(func(f *rt.Fiber) rt.Next { return f.Block(other) })
	}
	if !location.IsNull() {
		return
	}
	own := &initialiser{fiber: t.Fiber}
	t.initialisers[location] = own
	defer func() {
		delete(t.initialisers, location)
		own.waiters.ResumeAll(rt.Return(rt.Unit()))
	}()
	var result Value
	contested := t.Contested(location, func() { result = t.Synchronized(initial) })
	if *location = result; contested || result.IsNull() {
		*location = rt.Of(&boxed{result, contested})
	}
}

// ReadLazy returns the value of a lazy place that has been filled.
func (t *Thread) ReadLazy(location *Value) Value {
	box, isBoxed := location.Ref().(*boxed)
	if !isBoxed {
		return *location
	}
	if box.contested {
		t.Fiber.Touch(rt.Read, location)
	}
	return box.result
}

// Contested evaluates something lazy, and reports whether a search must treat it as shared from now on.
// That is so if evaluating it had effects, since it then matters which fiber came first.
func (t *Thread) Contested(object any, evaluate func()) bool {
	scheduler := t.Fiber.Scheduler()
	events := scheduler.Events()
	evaluate()
	contested := scheduler.IsSearched() && scheduler.Events() != events
	if contested {
		t.Fiber.Touch(rt.Wrote, object)
	}
	return contested
}
