package effect

import (
	"zrepl/lang/eval/vm"
	rt "zrepl/runtime"
)

// AsExit returns the exit that an argument must be.
func AsExit(t *vm.Thread, arg Value) *rt.Exit { return vm.As[*rt.Exit](t, arg, "an Exit") }

func exitNatives() vm.Natives {
	result := func(t *vm.Thread, exit Value) Value { return AsExit(t, exit).Result() }
	cause := func(t *vm.Thread, exit Value) Value { return rt.Of(AsExit(t, exit).Cause()) }
	return vm.Natives{
		"zio.Exit.Success.new":   func(_ *vm.Thread, value Value) Value { return rt.Of(rt.Success(value)) },
		"zio.Exit.Failure.new":   func(t *vm.Thread, cause Value) Value { return rt.Of(rt.Failure(AsCause(t, cause))) },
		"zio.Exit.Success#value": result,
		"zio.Exit.Failure#cause": cause,
		"zio.Exit#result":        result,
		"zio.Exit#failure":       cause,
		"zio.Exit#isSuccess":     func(t *vm.Thread, exit Value) Value { return rt.Bool(AsExit(t, exit).Cause() == nil) },
		"zio.Exit#toString":      func(t *vm.Thread, exit Value) Value { return vm.String(ShowExit(t, AsExit(t, exit))) },
	}
}
