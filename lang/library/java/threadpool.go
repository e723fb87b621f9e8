package java

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// threadPoolNatives keep what a hang report tells of a pool. No program can read it back, so no use is declared.
func threadPoolNatives() vm.Natives {
	const gauge = "java.util.concurrent.ThreadPoolExecutor.Gauge"
	return vm.Natives{
		gauge + ".new": func(t *vm.Thread) Value { return rt.Of(&rt.ThreadPool{Site: t.Fiber.Site()}) },
		gauge + "#backlog": func(_ *vm.Thread, pool, tasks Value) Value {
			pool.Ref().(*rt.ThreadPool).Backlog = tasks.Int()
			return rt.Unit()
		},
		gauge + "#serve": func(t *vm.Thread, pool, isBusy Value) Value {
			t.Fiber.Serve(pool.Ref().(*rt.ThreadPool), isBusy.Bool())
			return rt.Unit()
		},
	}
}
