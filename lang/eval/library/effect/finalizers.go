package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func finalizerNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#ensuring":          rt.OpEnsuring,
		"zio.ZIO#onExit":            rt.OpOnExit,
		"zio.ZIO#onError":           rt.OpOnError,
		"zio.ZIO#onInterruptedOnly": rt.OpOnInterrupt,
		"zio.ZIO#onTermination":     rt.OpOnTermination,
		"zio.ZIO.acquireReleaseWith": func(_ *vm.Thread, acquire, release, use Value) *rt.Effect {
			return rt.AcquireReleaseWith(acquire, release, use)
		},
		"zio.ZIO.acquireReleaseExitWith": func(_ *vm.Thread, acquire, release, use Value) *rt.Effect {
			return rt.AcquireReleaseExitWith(acquire, release, use)
		},

		"zio.ZIO.scoped":             rt.OpScoped,
		"zio.ZIO.acquireRelease":     rt.OpAcquireRelease,
		"zio.ZIO.acquireReleaseExit": rt.OpAcquireReleaseExit,
		"zio.ZIO.addFinalizer":       rt.OpAddFinalizer,
		"zio.ZIO.addFinalizerExit":   rt.OpAddFinalizerExit,

		"zio.Scope.create":           func(_ *vm.Thread, limit Value) Value { return rt.Of(&rt.Scope{Strategy: limit.Int()}) },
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
