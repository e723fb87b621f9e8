package effect

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func refNatives() vm.Natives {
	return vm.Natives{
		"zio.Ref.create":             func(t *vm.Thread, value Value) Value { return rt.Of(rt.Announce(t.Fiber, rt.NewRef(value))) },
		"zio.Ref.Atomic#current":     vm.Intrinsic{Form: ir.RefGet},
		"zio.Ref.Atomic#replace":     vm.Intrinsic{Form: ir.RefReplace},
		"zio.Ref.Atomic#exchange":    vm.Intrinsic{Form: ir.RefExchange},
		"zio.Ref.Atomic#mayBeShared": doing(func(f *rt.Fiber, ref Value) { f.TouchFirst(rt.Wrote, ref.Ref()) }),
		"zio.Ref.Atomic#store": func(t *vm.Thread, ref, value Value) Value {
			ref.Ref().(*rt.Ref).Set(t.Fiber, value)
			return rt.Unit()
		},
	}
}
