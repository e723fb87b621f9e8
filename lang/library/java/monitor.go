package java

import (
	"math"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Monitor stands for the state of one of the JVM's concurrent objects. Each use of the state is declared on it,
// and it is the Blocker of the plain code that waits for a change.
type Monitor struct {
	waiters  rt.WaitList
	bins     *[binCount]Monitor
	isUnsafe bool
}

// IsUnsafe implements vm.MaybeUnsafe.
func (m *Monitor) IsUnsafe() bool { return m.isUnsafe }

const binCount = 16

// Cancel has nothing to do, since a waiter withdraws itself.
func (*Monitor) Cancel(*rt.Fiber) *rt.Effect { return nil }

func monitorNatives() vm.Natives {
	return vm.Natives{
		"java.util.concurrent.Monitor.new":    func(t *vm.Thread) Value { return rt.Of(rt.Announce(t.Fiber, new(Monitor))) },
		"java.util.concurrent.Monitor.unsafe": func(t *vm.Thread) Value { return rt.Of(rt.Announce(t.Fiber, &Monitor{isUnsafe: true})) },
		"java.util.concurrent.Monitor#read": func(t *vm.Thread, monitor Value) Value {
			t.Fiber.TouchGuarded(rt.Read, monitor.Ref())
			return rt.Unit()
		},
		"java.util.concurrent.Monitor#wrote":      wrote,
		"java.util.concurrent.Monitor#block":      block,
		"java.util.concurrent.Monitor#bin":        bin,
		"java.util.concurrent.Monitor.atomically": (*vm.Thread).Atomically,
		"java.util.concurrent.Monitor.awaitNanos": awaitNotice,
		"java.util.concurrent.Monitor.giveNotice": giveNotice,
		"java.lang.Thread.spawn":                  func(t *vm.Thread, work Value) Value { return rt.Of(t.Fiber.SpawnThread(t.Effect(work))) },
	}
}

func wrote(t *vm.Thread, monitor Value) Value {
	m := monitor.Ref().(*Monitor)
	t.Fiber.TouchGuarded(rt.Wrote, m)
	m.wake(math.MaxInt)
	return rt.Unit()
}

// wake ends the longest waits, up to a count.
func (m *Monitor) wake(count int) {
	for waiter := range m.waiters.All() {
		if count == 0 {
			return
		}
		if waiter.Blocker() != nil {
			waiter.Unblock(rt.Return(rt.Unit()))
			count--
		}
	}
}

func bin(_ *vm.Thread, monitor, hash Value) Value {
	m := monitor.Ref().(*Monitor)
	if m.bins == nil {
		m.bins = new([binCount]Monitor)
	}
	spread := uint32(hash.Int())
	return rt.Of(&m.bins[(spread^spread>>16)%binCount])
}

// block waits for the next change, or until some nanoseconds have passed. It returns how many are left.
func block(t *vm.Thread, monitor, nanos Value) Value {
	m, f, limit := monitor.Ref().(*Monitor), t.Fiber, time.Duration(nanos.Long())
	began, blocker := f.Scheduler().LogicalTime(), f.Alarm(limit)
	_, timed := blocker.(*rt.Timer)
	if !timed {
		blocker = m
	}
	m.waiters.Add(f)
	defer m.waiters.Remove(f)
	t.Block(blocker)
	if timed {
		limit -= f.Scheduler().LogicalTime() - began
	}
	return rt.Long(int64(limit))
}

// waitSets holds the fibers that are in wait, for each object that has any.
type waitSets struct{ of map[vm.Monitor]*Monitor }

func awaitNotice(t *vm.Thread, object, nanos Value) Value {
	if nanos.Long() < 0 {
		t.Throw("java.lang.IllegalArgumentException", "timeout value is negative")
	}
	own, sets := t.OwnMonitor(object), vm.State[waitSets](t)
	if t.Fiber.TakeThreadInterrupt() {
		t.Raise(t.Static("java.lang.InterruptedException"))
	}
	if t.Fiber.Touch(rt.Wrote, own); sets.of == nil {
		sets.of = map[vm.Monitor]*Monitor{}
	}
	if sets.of[own] == nil {
		sets.of[own] = new(Monitor)
	}
	set := sets.of[own]
	t.Without(own, func() {
		if block(t, rt.Of(set), nanos); set.waiters.First() == nil {
			delete(sets.of, own)
		}
	})
	return rt.Unit()
}

func giveNotice(t *vm.Thread, object, count Value) Value {
	own := t.OwnMonitor(object)
	t.Fiber.Touch(rt.Wrote, own)
	if set := vm.State[waitSets](t).of[own]; set != nil {
		set.wake(count.Int())
	}
	return rt.Unit()
}
