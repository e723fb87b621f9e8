package effect

import (
	"zrepl/lang/eval/ir"
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

func primitiveNatives() vm.Natives {
	return vm.Natives{
		"zio.ZIO#flatMap": vm.Intrinsic{Form: ir.FlatMap, Native: rt.OpFlatMap},
		"zio.ZIO#map":     vm.Intrinsic{Form: ir.Map, Native: rt.OpMap},
		"zio.ZIO#foldCauseZIO": vm.Intrinsic{Form: ir.Fold, Native: func(t *vm.Thread, self, onCause, onValue Value) *rt.Effect {
			return rt.Fold(t.Effect(self), onCause, onValue)
		}},
		"zio.ZIO.succeed":        vm.Intrinsic{Form: ir.Succeed, Native: rt.OpSucceed},
		"zio.ZIO.suspendSucceed": vm.Intrinsic{Form: ir.Suspend, Native: rt.OpSuspend},
		"zio.ZIO.fail":           vm.Intrinsic{Form: ir.Fail, Native: rt.OpFail},
		"zio.ZIO.die":            vm.Intrinsic{Form: ir.Fail, Native: rt.OpDie},
		"zio.ZIO.failCause":      vm.Intrinsic{Form: ir.Fail, Native: rt.OpFailCause},
		"zio.ZIO.never":          rt.OpNever,
		"zio.ZIO.yieldNow":       rt.OpYield,
		"zio.ZIO.sleepNanos":     rt.OpSleep,
		"zio.ZIO.nanosOf":        func(t *vm.Thread, duration Value) Value { return rt.Long(int64(AsDuration(t, duration))) },

		"zio.ZIO#uninterruptible":     vm.Intrinsic{Form: ir.Uninterruptible, Native: rt.OpUninterruptible},
		"zio.ZIO#interruptible":       vm.Intrinsic{Form: ir.Interruptible, Native: rt.OpInterruptible},
		"zio.ZIO.uninterruptible":     vm.Intrinsic{Form: ir.Uninterruptible, Native: rt.OpUninterruptible},
		"zio.ZIO.interruptible":       vm.Intrinsic{Form: ir.Interruptible, Native: rt.OpInterruptible},
		"zio.ZIO.uninterruptibleMask": vm.Intrinsic{Form: ir.Mask, Native: rt.OpUninterruptibleMask},
		"zio.ZIO.interruptibleMask":   rt.OpInterruptibleMask,
		"zio.ZIO.interrupt":           rt.OpInterruptSelf,
		"zio.ZIO.interruptAs":         rt.OpInterruptSelf,
		"zio.ZIO.allowInterrupt":      rt.OpAllowInterrupt,

		"zio.ZIO.InterruptibilityRestorer#apply": vm.Intrinsic{Form: ir.Restore, Native: rt.OpRestore},
		"zio.ZIO.InterruptibilityRestorer#isParentRegionInterruptible": func(_ *vm.Thread, restorer Value) Value {
			return rt.Bool(restorer.Ref().(*rt.Restorer).Interruptible)
		},

		"zio.ZIOApp.onShutDown":      limitShutDown,
		"zio.ZIOApp.halt":            rt.OpHalt,
		"zio.ZIOAppArgs.commandLine": (*vm.Thread).Args,
	}
}

// limitShutDown has Ctrl-C start an application's watchdog, if it has a limit of its own.
func limitShutDown(t *vm.Thread, app Value) Value {
	if t.MethodOf(app, "gracefulShutdownTimeout", 0) != "zio.ZIOApp#gracefulShutdownTimeout" {
		t.Fiber.Scheduler().SetWatchdog(t.Effect(t.Static("zio.ZIOApp.watchdog", app)))
	}
	return rt.Unit()
}
