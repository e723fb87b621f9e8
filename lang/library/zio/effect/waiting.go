package effect

import (
	"math"
	"time"

	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// waitingNatives are the promises, the callbacks, and the threads that plain code blocks.
func waitingNatives() vm.Natives {
	return vm.Natives{
		"zio.Promise.make":         rt.OpPromiseMake,
		"zio.Promise.makeAs":       rt.OpPromiseMake,
		"zio.Promise.unsafe.make":  func(t *vm.Thread, maker, _ Value) Value { return rt.Of(t.Fiber.NewPromise(maker)) },
		"zio.Promise#await":        rt.OpPromiseAwait,
		"zio.Promise#succeed":      rt.OpPromiseSucceed,
		"zio.Promise#completeWith": rt.OpPromiseCompleteWith,
		"zio.Promise#settle": func(t *vm.Thread, promise, effect Value) Value {
			t.Fiber.TouchFirst(rt.Wrote, promise.Ref())
			return rt.Bool(promise.Ref().(*rt.Promise).Complete(t.Fiber, rt.Run(t.Effect(effect))))
		},
		"zio.Promise#resultOrNull": func(t *vm.Thread, promise Value) Value {
			t.Fiber.TouchFirst(rt.Read, promise.Ref())
			if result := promise.Ref().(*rt.Promise).Poll(t.Fiber); result != nil {
				return result.Value()
			}
			return Value{}
		},

		"zio.ZIO.awaitCallback": rt.OpAsync,
		"zio.ZIO.Callback#answer": func(t *vm.Thread, callback, effect Value) Value {
			return rt.Bool(callback.Ref().(*rt.Callback).Answer(t.Fiber, t.Effect(effect)))
		},
		"zio.ZIO.Callback#precede": func(t *vm.Thread, callback, effect Value) Value {
			callback.Ref().(*rt.Callback).Precede(t.Effect(effect))
			return rt.Unit()
		},

		"java.lang.Thread.sleep":               sleepThread,
		"java.lang.Thread.interrupted":         func(t *vm.Thread) Value { return rt.Bool(t.Fiber.TakeThreadInterrupt()) },
		"zio.Fiber.Runtime#isOnBlockingThread": reading(func(_ *vm.Thread, f *rt.Fiber) Value { return rt.Bool(f.IsOnBlockingThread()) }),
		"zio.Fiber.Runtime#interruptThread": func(t *vm.Thread, fiber Value) Value {
			t.Fiber.InterruptThread(fiber.Ref().(*rt.Fiber), func() rt.Next { return rt.Raise(rt.Die(brokenSleep(t), rt.Trace{})) })
			return rt.Unit()
		},
		"zio.Fiber.Runtime#isThreadInterrupted": func(t *vm.Thread, fiber Value) Value {
			return rt.Bool(t.Fiber.IsThreadInterrupted(fiber.Ref().(*rt.Fiber)))
		},
	}
}

func brokenSleep(t *vm.Thread) Value {
	return t.Static("java.lang.InterruptedException", vm.String("sleep interrupted"))
}

func sleepThread(t *vm.Thread, millis Value) Value {
	duration := time.Duration(min(t.Long(millis), int64(math.MaxInt64/time.Millisecond))) * time.Millisecond
	if millis.Long() < 0 {
		t.Throw("java.lang.IllegalArgumentException", "timeout value is negative")
	}
	if t.Fiber.TakeThreadInterrupt() {
		t.Raise(brokenSleep(t))
	}
	return t.Suspend(func(f *rt.Fiber) rt.Next { return f.BlockFor(duration) })
}
