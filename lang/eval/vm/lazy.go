package vm

import rt "zrepl/runtime"

// boxed stands in a lazy place for a result that cannot be stored as it is. That is null, which means not yet
// evaluated, a contested result, and an object that other fibers must not see yet.
type boxed struct {
	result                Value
	contested, unfinished bool
}

// FillLazy evaluates the value of a lazy place that is still null. If another fiber is already doing so, and has
// blocked or been paused, it waits for that one, as it would for the JVM's lock.
func (t *Thread) FillLazy(location *Value, initial func() Value) {
	if t.await(lockName{place: location}); !location.IsNull() {
		return
	}
	var result Value
	defer t.release(t.take(hold{place: location}))
	contested := t.Contested(location, func() { result = initial() })
	if *location = result; contested || result.IsNull() {
		*location = rt.Of(&boxed{result: result, contested: contested})
	}
}

// ReadLazy returns the value of a lazy place that has been filled.
func (t *Thread) ReadLazy(location *Value) Value {
	box, isBoxed := location.Ref().(*boxed)
	if !isBoxed {
		return *location
	}
	if box.unfinished {
		if t.await(lockName{place: location}); location.Ref() != any(box) {
			return t.ReadLazy(location)
		}
	}
	if box.contested {
		t.Fiber.Touch(rt.Read, location)
	}
	return box.result
}

// hide makes other fibers wait for an object, which is stored before its body runs so that this can refer to it.
// The body of an App is no initialiser, but the program.
func (t *Thread) hide(location *Value) {
	if _, isBoxed := location.Ref().(*boxed); !isBoxed && !location.IsNull() && !t.IsInstance(*location, "scala.App") {
		*location = rt.Of(&boxed{result: *location, contested: true, unfinished: true})
	}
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
