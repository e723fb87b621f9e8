package effect

import (
	"cmp"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func fiberNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#fork":             rt.OpFork,
		"zio.ZIO#forkDaemon":       rt.OpForkDaemon,
		"zio.ZIO#forkWorker":       rt.OpForkWorker,
		"zio.ZIO#forkDaemonWorker": rt.OpForkDaemonWorker,
		"zio.ZIO#forkIn":           rt.OpForkIn,
		"zio.ZIO#disconnect":       rt.OpDisconnect,
		"zio.ZIO#memoize":          rt.OpMemoize,

		"zio.Fiber.current":      func(t *vm.Thread) Value { return rt.Of(t.Fiber) },
		"zio.Fiber.supervisor":   func(t *vm.Thread) Value { return rt.Of(t.Fiber.Supervisor()) },
		"zio.Fiber.noSupervisor": func(*vm.Thread) Value { return rt.Of((*rt.Fiber)(nil)) },
		"zio.Fiber.liveRoots":    func(t *vm.Thread) Value { return withoutThreads(t.Fiber.Scheduler().LiveRoots()) },

		"zio.Fiber.Runtime#await":           rt.OpAwait,
		"zio.Fiber.Runtime#join":            rt.OpJoin,
		"zio.Fiber.Runtime#interrupt":       rt.OpInterrupt,
		"zio.Fiber.Runtime#interruptAs":     rt.OpInterrupt,
		"zio.Fiber.Runtime#interruptFork":   rt.OpInterruptFork,
		"zio.Fiber.Runtime#interruptAsFork": rt.OpInterruptFork,
		"zio.Fiber.Runtime#id":              func(_ *vm.Thread, fiber Value) Value { return rt.Of(fiber.Ref().(*rt.Fiber).ID()) },

		"zio.Fiber.Runtime#replacePending": func(t *vm.Thread, _, signals Value) Value {
			t.Fiber.SetInterrupts(asCause(t, signals))
			return rt.Unit()
		},

		"zio.Fiber.Runtime#exitOrNull":      exitOrNull,
		"zio.Fiber.Runtime#queryStatus":     queryStatus,
		"zio.Fiber.Runtime#blockingOn":      blockingOn,
		"zio.Fiber.Runtime#liveChildren":    reading(func(_ *vm.Thread, f *rt.Fiber) Value { return withoutThreads(f.LiveChildren()) }),
		"zio.Fiber.Runtime#bindings":        reading(func(_ *vm.Thread, f *rt.Fiber) Value { return rt.Of(f.Bindings()) }),
		"zio.Fiber.Runtime#flags":           reading(func(_ *vm.Thread, f *rt.Fiber) Value { return rt.Int(f.Flags()) }),
		"zio.Fiber.Runtime#isInterruptible": reading(func(_ *vm.Thread, f *rt.Fiber) Value { return rt.Bool(f.IsInterruptible()) }),
		"zio.Fiber.Runtime#isListed":        func(_ *vm.Thread, f Value) Value { return rt.Bool(f.Ref().(*rt.Fiber).IsListed()) },
		"zio.Fiber.Runtime#pending":         reading(func(_ *vm.Thread, f *rt.Fiber) Value { return rt.Of(cmp.Or(f.Interrupts(), rt.Empty)) }),
		"zio.Fiber.Runtime#currentTrace":    reading(func(_ *vm.Thread, f *rt.Fiber) Value { return rt.Of(new(f.Trace(true))) }),
	}
}

// reading makes a native that looks at a fiber. Looking at another fiber is a read of shared state.
func reading(read func(t *vm.Thread, f *rt.Fiber) Value) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, fiber Value) Value {
		f := fiber.Ref().(*rt.Fiber)
		if f != t.Fiber {
			t.Fiber.Touch(rt.Read, f)
		}
		return read(t, f)
	}
}

// withoutThreads lists fibers for the program, to which those that stand for JVM threads are no fibers.
func withoutThreads(fibers []*rt.Fiber) Value {
	seq := new(vm.ArraySeq)
	for _, f := range fibers {
		if f.Role() != rt.RoleThread {
			seq.Items = append(seq.Items, rt.Of(f))
		}
	}
	return rt.Of(seq)
}

func exitOrNull(t *vm.Thread, fiber Value) Value {
	f := fiber.Ref().(*rt.Fiber)
	if t.Fiber.Touch(rt.Read, rt.End{Fiber: f}); !f.IsDone() {
		return Value{}
	}
	return rt.Of(f.Exit())
}

func queryStatus(t *vm.Thread, fiber Value) Value {
	t.Fiber.QueryStatus(fiber.Ref().(*rt.Fiber))
	return rt.Unit()
}

// blockingOn returns the id of whoever f waits for, or null if it is not suspended. Blocked plain code counts as running,
// and so does a fiber that has a signal to read.
func blockingOn(t *vm.Thread, fiber Value) Value {
	f := fiber.Ref().(*rt.Fiber)
	if f != t.Fiber {
		t.Fiber.Touch(rt.Read, rt.Status{Fiber: f})
	}
	if f.Blocker() == nil && !f.IsOverdue() || f.IsInPlainCode() || f.HasUnreadSignal() {
		return Value{}
	}
	var id *rt.FiberID
	switch blocker := f.Blocker().(type) {
	case *rt.Fiber:
		id = blocker.ID()
	case *rt.Promise:
		id = blocker.Maker
	case *rt.Callback:
		id = blocker.BlockingOn
	case *rt.Race:
		id = blocker.Left.ID().Combine(blocker.Right.ID())
	}
	return rt.Of(cmp.Or(id, rt.NoFiber))
}
