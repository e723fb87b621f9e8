package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func primitiveNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#flatMap": rt.OpFlatMap,
		"zio.ZIO#map":     rt.OpMap,
		"zio.ZIO#foldCauseZIO": func(t *vm.Thread, self, onCause, onValue Value) *rt.Effect {
			return rt.Fold(t.Effect(self), onCause, onValue)
		},
		"zio.ZIO.succeed":        rt.OpSucceed,
		"zio.ZIO.suspendSucceed": rt.OpSuspend,
	}
}
