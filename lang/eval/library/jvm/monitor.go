package jvm

import (
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// Monitor stands for the state of one of the JVM's concurrent objects. Each use of the state is declared on it,
// and it is the Blocker of the plain code that waits for a change.
type Monitor struct{ waiters rt.WaitList }

// Cancel has nothing to do, since a waiter withdraws itself.
func (*Monitor) Cancel(*rt.Fiber) *rt.Effect { return nil }

func monitorNatives() vm.Natives {
	return vm.Natives{
		"java.util.concurrent.Monitor.new": func(t *vm.Thread) Value { return rt.Of(rt.Announce(t.Fiber, new(Monitor))) },
		"java.util.concurrent.Monitor#read": func(t *vm.Thread, monitor Value) Value {
			t.Fiber.TouchGuarded(rt.Read, monitor.Ref())
			return rt.Unit()
		},
		"java.util.concurrent.Monitor#wrote": wrote,
		"java.util.concurrent.Monitor#block": block,
		"java.lang.Thread.spawn":             func(t *vm.Thread, work Value) Value { return rt.Of(t.Fiber.SpawnThread(t.Effect(work))) },
	}
}

func wrote(t *vm.Thread, monitor Value) Value {
	m := monitor.Ref().(*Monitor)
	t.Fiber.TouchGuarded(rt.Wrote, m)
	for waiter := range m.waiters.All() {
		if waiter.Blocker() != nil {
			waiter.Unblock(rt.Return(rt.Unit()))
		}
	}
	return rt.Unit()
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
	t.Suspend(func(f *rt.Fiber) rt.Next { return f.Block(blocker) })
	if timed {
		limit -= f.Scheduler().LogicalTime() - began
	}
	return rt.Long(int64(limit))
}
