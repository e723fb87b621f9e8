package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func finalizerNatives() vm.Natives {
	return vm.Natives{
		"zio.Finalizer.always":        pushing(rt.Ensuring),
		"zio.Finalizer.onExit":        pushing(rt.OnExit),
		"zio.Finalizer.onError":       pushing(rt.OnError),
		"zio.Finalizer.onInterrupt":   pushing(rt.OnInterrupt),
		"zio.Finalizer.onTermination": pushing(rt.OnTermination),
		"zio.Finalizer.release":       pushingRelease(rt.Release),
		"zio.Finalizer.releaseExit":   pushingRelease(rt.ReleaseExit),

		"zio.ZIO.scoped":           rt.OpScoped,
		"zio.ZIO.addRelease":       rt.OpAddRelease,
		"zio.ZIO.addReleaseExit":   rt.OpAddReleaseExit,
		"zio.ZIO.addFinalizer":     rt.OpAddFinalizer,
		"zio.ZIO.addFinalizerExit": rt.OpAddFinalizerExit,

		"zio.Scope.create": func(t *vm.Thread, limit Value) Value {
			return rt.Of(rt.Announce(t.Fiber, &rt.Scope{Strategy: limit.Int()}))
		},
		"zio.Scope.endless":          func(*vm.Thread) Value { return rt.Of(&rt.Scope{Endless: true}) },
		"zio.Scope.ofBootstrap":      func(t *vm.Thread) Value { return rt.Of(&t.Fiber.Scheduler().Scopes().Bootstrap) },
		"zio.Scope.ofProcess":        func(t *vm.Thread) Value { return rt.Of(&t.Fiber.Scheduler().Scopes().Process) },
		"zio.Scope.current":          func(t *vm.Thread) Value { return rt.Of(t.Fiber.Scope()) },
		"zio.Scope#limit":            func(_ *vm.Thread, scope Value) Value { return rt.Int(scope.Ref().(*rt.Scope).Strategy) },
		"zio.Scope#addFinalizer":     rt.OpScopeAdd,
		"zio.Scope#addFinalizerExit": rt.OpScopeAddExit,
		"zio.Scope#extend":           rt.OpScopeExtend,
		"zio.Scope#forkLimited":      rt.OpScopeFork,
		"zio.Scope.Closeable#close":  rt.OpScopeClose,
		"zio.Scope.Closeable#use":    rt.OpScopeUse,
		"zio.Scope.Closeable#size":   func(t *vm.Thread, scope Value) Value { return rt.Int(scope.Ref().(*rt.Scope).Size(t.Fiber)) },
	}
}

func pushing(frame *rt.Handler) func(t *vm.Thread, cleanup Value) Value {
	return func(t *vm.Thread, cleanup Value) Value {
		t.Fiber.Push(frame, cleanup)
		return rt.Unit()
	}
}

func pushingRelease(frame *rt.Handler) func(t *vm.Thread, release, resource Value) Value {
	return func(t *vm.Thread, release, resource Value) Value {
		t.Fiber.PushRelease(frame, release, resource)
		return rt.Unit()
	}
}
