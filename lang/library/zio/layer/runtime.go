package layer

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func runtimeNatives() vm.Natives {
	return vm.Natives{
		"zio.Runtime.start": func(t *vm.Thread, effect, environment, refs, flags Value) Value {
			env := asEnvironment(t, environment)
			return rt.Of(t.Fiber.StartRoot(t.Effect(effect), vm.As[*rt.Bindings](t, refs, "a FiberRefs"), func(root *rt.Fiber) {
				root.AdoptFlags(t.Int(flags))
				env.install(root)
			}))
		},
		"zio.Runtime.runUntilPause": func(t *vm.Thread, fiber Value) Value {
			t.Fiber.LendThread(fiber.Ref().(*rt.Fiber), t.Block)
			return rt.Unit()
		},
		"zio.Runtime.finish": func(t *vm.Thread, fiber Value) Value {
			root := fiber.Ref().(*rt.Fiber)
			t.Fiber.LendThread(root, nil)
			t.Suspend(func(f *rt.Fiber) rt.Next { return f.BlockOn(root) })
			return rt.Of(root.Exit())
		},
	}
}
