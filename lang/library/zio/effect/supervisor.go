package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// supervision is the rt.Watcher of the FiberRef that holds a Supervisor.
type supervision struct{}

func (supervision) Starting(f *rt.Fiber, supervisor Value, started, parent *rt.Fiber, e *rt.Effect) {
	var forker Value
	if parent != nil {
		forker = rt.Of(parent)
	}
	vm.ThreadOf(f).Static("zio.Supervisor.starting", supervisor, e.Value(), forker, rt.Of(started))
}

func (supervision) Ending(f *rt.Fiber, supervisor Value, exit *rt.Exit) {
	vm.ThreadOf(f).Static("zio.Supervisor.ending", supervisor, rt.Of(exit))
}

func supervisorNatives() vm.Natives {
	return vm.Natives{
		"zio.Supervisor.watch": doing(func(_ *rt.Fiber, slot Value) { slotOf(slot).Watcher = supervision{} }),
		"zio.Supervisor.hearsSwitches": func(t *vm.Thread, supervisor Value) Value {
			const count = 2 // the fiber and the Unsafe
			return rt.Bool(t.MethodOf(supervisor, "onResume", count) != "zio.Supervisor#onResume" ||
				t.MethodOf(supervisor, "onSuspend", count) != "zio.Supervisor#onSuspend")
		},
	}
}
