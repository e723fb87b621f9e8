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
		"zio.ZIO.fail":           rt.OpFail,
		"zio.ZIO.die":            rt.OpDie,
		"zio.ZIO.failCause":      rt.OpFailCause,
		"zio.ZIO.never":          rt.OpNever,
		"zio.ZIO.yieldNow":       rt.OpYield,
		"zio.ZIO.sleepNanos":     rt.OpSleep,
		"zio.ZIO.nanosOf":        func(t *vm.Thread, duration Value) Value { return rt.Long(int64(AsDuration(t, duration))) },

		"zio.ZIO#uninterruptible":     rt.OpUninterruptible,
		"zio.ZIO#interruptible":       rt.OpInterruptible,
		"zio.ZIO.uninterruptible":     rt.OpUninterruptible,
		"zio.ZIO.interruptible":       rt.OpInterruptible,
		"zio.ZIO.uninterruptibleMask": rt.OpUninterruptibleMask,
		"zio.ZIO.interruptibleMask":   rt.OpInterruptibleMask,
		"zio.ZIO.interrupt":           rt.OpInterruptSelf,
		"zio.ZIO.interruptAs":         rt.OpInterruptSelf,
		"zio.ZIO.allowInterrupt":      rt.OpAllowInterrupt,

		"zio.ZIO.InterruptibilityRestorer#apply": rt.OpRestore,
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
