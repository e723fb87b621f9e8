package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// doing makes a native of something that the calling fiber does with one argument, which may be absent.
func doing(act func(f *rt.Fiber, arg Value)) func(*vm.Thread, Value) Value {
	return func(t *vm.Thread, arg Value) Value {
		act(t.Fiber, arg)
		return rt.Unit()
	}
}

func submissionOf(v Value) *rt.Submission { return v.Ref().(*rt.Submission) }

func executorNatives() vm.Natives {
	const submission = "zio.Dispatcher.Submission#"
	return vm.Natives{
		"zio.ZIO.blocking":                   rt.OpBlocking,
		"zio.FiberRef.Slot.executor":         func(*vm.Thread) Value { return rt.Of(rt.Executor) },
		"zio.FiberRef.Slot.blockingExecutor": func(*vm.Thread) Value { return rt.Of(rt.BlockingExecutor) },
		"zio.Fiber.Runtime#linger":           doing(func(f *rt.Fiber, _ Value) { f.Linger() }),

		"zio.Dispatcher.engage":          doing(func(f *rt.Fiber, loop Value) { f.Dispatch(loop.Effect()) }),
		"zio.Dispatcher.follow":          doing(func(f *rt.Fiber, slot Value) { f.Follow(slotOf(slot)) }),
		"zio.Dispatcher.awaitSubmission": rt.OpAwaitSubmission,
		"zio.Dispatcher.take": func(t *vm.Thread) Value {
			if next := t.Fiber.NextSubmission(); next != nil {
				return rt.Of(next)
			}
			return Value{}
		},
		"zio.Dispatcher.sent": func(t *vm.Thread) Value {
			t.Fiber.Sent()
			return rt.Unit()
		},

		submission + "fiber":      func(_ *vm.Thread, s Value) Value { return rt.Of(submissionOf(s).Fiber) },
		submission + "executor":   func(_ *vm.Thread, s Value) Value { return submissionOf(s).Executor },
		submission + "isLeaving":  func(_ *vm.Thread, s Value) Value { return rt.Bool(submissionOf(s).Leaving) },
		submission + "isFollowed": func(_ *vm.Thread, s Value) Value { return rt.Bool(submissionOf(s).Fiber.IsFollowed()) },
		submission + "reject":     doing(func(f *rt.Fiber, s Value) { f.Reject(submissionOf(s)) }),
		submission + "carry":      func(t *vm.Thread, s Value) Value { return rt.Bool(t.Fiber.Carry(submissionOf(s), t.Block)) },

		"java.lang.Thread.carrier": func(t *vm.Thread) Value { return rt.Of(t.Fiber.Thread()) },
		"java.lang.Thread.spawnNamed": func(t *vm.Thread, family, work Value) Value {
			t.Fiber.SpawnThread(t.Effect(work)).Set(rt.ThreadFamily, family)
			return rt.Unit()
		},
		"zio.Fiber.Runtime#threadFamily": reading(func(_ *vm.Thread, f *rt.Fiber) Value { return f.Get(rt.ThreadFamily) }),
	}
}
