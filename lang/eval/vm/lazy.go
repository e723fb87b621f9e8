package vm

import (
	"zrepl/lang/eval/ir"
	rt "zrepl/runtime"
)

// boxed stands in a lazy place for a result that cannot be stored as it is. That is null, which means not yet
// evaluated, a contested result, an object that other fibers must not see yet, and the zero of a val that is unset.
type boxed struct {
	result                Value
	contested, unfinished bool
	broken                *ir.Class // of an object whose initialiser has thrown the result
}

// IsUnfilled reports whether a lazy place needs FillLazy, once no other fiber is building the object in it.
func (t *Thread) IsUnfilled(location *Value) bool {
	if len(t.locks) > 0 {
		t.awaitUnfinished(location)
	}
	return location.IsNull()
}

// FillLazy evaluates the value of a lazy place that is still null. If another fiber is already doing so, and has
// blocked or been paused, it waits for that one, as it would for the JVM's lock.
func (t *Thread) FillLazy(location *Value, initial func() Value) {
	if t.await(lockName{place: location}); !location.IsNull() {
		return
	}
	var result Value
	held := t.take(hold{place: location})
	defer func() {
		*location = result // An initialiser that throws leaves no half-built object behind.
		t.release(held)
	}()
	if contested := t.Contested(location, func() { result = initial() }); contested || result.IsNull() {
		result = rt.Of(&boxed{result: result, contested: contested})
	}
}

// FillObject is FillLazy for a static object, which the JVM initialises as a class: if that throws, it is never
// tried again. The body of an App is no initialiser, but the program.
func (t *Thread) FillObject(location *Value, class *ir.Class, initial func() Value) {
	thrown := t.Try(func() { t.FillLazy(location, initial) })
	if thrown == nil {
		return
	}
	if class.Extends(t.Class("scala.App")) {
		t.Rethrow(thrown)
	}
	t.Fiber.Touch(rt.Wrote, location)
	*location = rt.Of(&boxed{result: thrown.Value, contested: true, broken: class})
	if t.IsInstance(thrown.Value, "java.lang.Error") {
		t.Rethrow(thrown)
	}
	t.Raise(t.Static("java.lang.ExceptionInInitializerError", Value{}, thrown.Value))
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
	if box.broken != nil {
		first := t.Static("java.lang.ExceptionInInitializerError", String("Exception "+t.Show(box.result)))
		t.Raise(t.Static("java.lang.NoClassDefFoundError", String("Could not initialize class "+box.broken.BinaryName), first))
	}
	return box.result
}

// Unset returns what an object's val holds before it is set. ReadLazy gives the zero, and no fast path does.
func Unset(zero Value) Value { return rt.Of(&boxed{result: zero}) }

// AwaitObject waits for another fiber that is initialising the object in a global slot. It is for code inside
// the object, which the initialiser may have handed to a thread.
func (t *Thread) AwaitObject(slot int) {
	if len(t.locks) > 0 {
		t.awaitUnfinished(t.Global(slot))
	}
}

func (t *Thread) awaitUnfinished(location *Value) {
	if box, isBoxed := location.Ref().(*boxed); isBoxed && box.unfinished {
		t.await(lockName{place: location})
	}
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
